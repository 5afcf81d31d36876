//! The entities of a simulation: one row for each, in order of id, which is the order of a tick.

use super::{AiState, Body, MoveControl, MoveOrder, Navigator, Vitals};
use crate::math::{Digest, Rng, Vec3};
use crate::path::SearchMob;
use crate::rules::Attributes;
use crate::trace::{EventKind, TickEvent};
use crate::world::World;

/// The most that a map may place. Spawners pause while a world holds this many.
pub const MAX_ENTITIES: usize = 100_000;
pub const TNT_SIDE: f32 = 0.98;
/// Width, height and eye height.
pub const PLAYER_SIZE: [f32; 3] = [0.6, 1.8, 1.62];
const PLAYER_HEALTH: f32 = 20.0;
/// Where a rider's feet are, as a share of its mount's height.
const SEAT_HEIGHT: f64 = 0.75;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Mob,
    Tnt { fuse: i32 },
    Player,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Identity {
    pub id: u32,
    pub kind: &'static str,
    pub class: Class,
    /// The tick that made it; 0 for what the map places.
    pub born: u64,
    /// It is the mount or the passenger that came with a mob, and counts in no total.
    pub companion: bool,
    /// The ids of its mount, and of its rider.
    pub mount: Option<u32>,
    pub rider: Option<u32>,
    /// It leaves at the end of this tick.
    pub removed: bool,
}

impl Identity {
    pub fn event(&self, what: EventKind, at: Vec3) -> TickEvent {
        TickEvent { what, entity: Some(self.id), kind: self.kind, at }
    }
}

/// Every entity has a row in every column. Those that are not mobs have no traits, and leave the
/// columns after `vitals` unused.
#[derive(Clone, Debug, Default)]
pub struct Entities {
    pub identities: Vec<Identity>,
    pub bodies: Vec<Body>,
    pub vitals: Vec<Vitals>,
    pub attributes: Vec<Option<Attributes>>,
    pub control: Vec<MoveControl>,
    pub navigators: Vec<Navigator>,
    pub ai: Vec<AiState>,
    pub next_id: u32,
    /// With an entity's id, this gives it random numbers of its own.
    pub seed: u64,
}

/// One mob's row.
pub struct Mob<'a> {
    pub identity: &'a mut Identity,
    pub body: &'a mut Body,
    pub vitals: &'a mut Vitals,
    pub attributes: &'a mut Attributes,
    pub control: &'a mut MoveControl,
    pub navigator: &'a mut Navigator,
    pub ai: &'a mut AiState,
}

impl Mob<'_> {
    pub fn search_mob(&self, world: &World) -> SearchMob<'_> {
        search_mob(world, self.identity, self.body, self.vitals, self.attributes, self.ai)
    }

    pub fn event(&self, what: EventKind) -> TickEvent {
        self.identity.event(what, self.body.at)
    }
}

#[inline]
fn search_mob<'a>(
    world: &World,
    identity: &Identity,
    body: &Body,
    vitals: &Vitals,
    attributes: &'a Attributes,
    ai: &AiState,
) -> SearchMob<'a> {
    SearchMob {
        attributes,
        at: body.at,
        on_ground: body.on_ground,
        in_water: body.water.inside,
        in_lava: body.lava.inside,
        riding: identity.mount.is_some(),
        fall_distance: body.fall_distance,
        fall_limit: attributes.fall_limit(world.rules(), vitals.health, world.setting.difficulty),
        seed: ai.rng.state(),
    }
}

impl Entities {
    pub fn len(&self) -> usize {
        self.identities.len()
    }

    pub fn is_empty(&self) -> bool {
        self.identities.is_empty()
    }

    pub fn row_of(&self, id: u32) -> Option<usize> {
        // Until one before it leaves, an entity's row is its id.
        if self.identities.get(id as usize).is_some_and(|identity| identity.id == id) {
            return Some(id as usize);
        }
        self.identities.binary_search_by_key(&id, |identity| identity.id).ok()
    }

    /// `None` if the row is not a mob's.
    #[inline(always)]
    pub fn mob(&mut self, row: usize) -> Option<Mob<'_>> {
        Some(Mob {
            attributes: self.attributes[row].as_mut()?,
            identity: &mut self.identities[row],
            body: &mut self.bodies[row],
            vitals: &mut self.vitals[row],
            control: &mut self.control[row],
            navigator: &mut self.navigators[row],
            ai: &mut self.ai[row],
        })
    }

    pub fn search_mob(&self, row: usize, world: &World) -> Option<SearchMob<'_>> {
        let attributes = self.attributes[row].as_ref()?;
        Some(search_mob(
            world,
            &self.identities[row],
            &self.bodies[row],
            &self.vitals[row],
            attributes,
            &self.ai[row],
        ))
    }

    pub fn eyes(&self, row: usize) -> Vec3 {
        let height = match (&self.attributes[row], self.identities[row].class) {
            (Some(attributes), _) => attributes.dimensions.eye_height,
            (None, Class::Player) => PLAYER_SIZE[2],
            (None, _) => 0.0,
        };
        self.bodies[row].at.raised(height.into())
    }

    fn add(
        &mut self,
        kind: &'static str,
        class: Class,
        body: Body,
        health: f32,
        order: Option<MoveOrder>,
    ) -> usize {
        let id = self.next_id;
        self.next_id = id.saturating_add(1);
        let (mount, rider) = (None, None);
        self.identities.push(Identity {
            id,
            kind,
            class,
            born: 0,
            companion: false,
            mount,
            rider,
            removed: false,
        });
        self.bodies.push(body);
        self.vitals.push(Vitals { health, ..Vitals::default() });
        self.attributes.push(None);
        self.control.push(MoveControl::default());
        self.navigators.push(Navigator::default());
        self.ai.push(AiState::new(order, Rng::stream(self.seed, id.into())));
        self.len() - 1
    }

    /// Adds a mob in full health, and returns its row.
    pub fn add_mob(&mut self, attributes: Attributes, at: Vec3, order: Option<MoveOrder>) -> usize {
        let body = Body::new(at, attributes.dimensions.width, attributes.dimensions.height);
        let row =
            self.add(attributes.kind.name, Class::Mob, body, attributes.kind.max_health, order);
        self.attributes[row] = Some(attributes);
        row
    }

    pub fn add_tnt(&mut self, at: Vec3, motion: Vec3, fuse: i32) -> usize {
        self.add(
            "tnt",
            Class::Tnt { fuse },
            Body { motion, ..Body::new(at, TNT_SIDE, TNT_SIDE) },
            0.0,
            None,
        )
    }

    pub fn add_player(&mut self, at: Vec3) -> usize {
        let body = Body { on_ground: true, ..Body::new(at, PLAYER_SIZE[0], PLAYER_SIZE[1]) };
        self.add("player", Class::Player, body, PLAYER_HEALTH, None)
    }

    /// Seats one entity on another. The mount does the walking, so it takes over any errand.
    pub fn mount(&mut self, rider: usize, mount: usize) {
        self.identities[rider].mount = Some(self.identities[mount].id);
        self.identities[mount].rider = Some(self.identities[rider].id);
        if let Some(order) = self.ai[rider].order.take() {
            self.ai[rider].unplanned = false;
            self.ai[mount] = AiState::new(Some(order), self.ai[mount].rng);
        }
        self.seat(rider, mount);
    }

    /// Moves a rider to where its mount now is.
    pub fn seat(&mut self, rider: usize, mount: usize) {
        let Body { at, height, .. } = self.bodies[mount];
        let Body { width, height: own_height, .. } = self.bodies[rider];
        self.bodies[rider] =
            Body::new(at.raised(f64::from(height) * SEAT_HEIGHT), width, own_height);
        self.control[rider].yaw = self.control[mount].yaw;
    }

    /// Takes out the rows marked as removed, handing over the navigator of each.
    pub fn clear_removed(&mut self, mut recycle: impl FnMut(Navigator)) {
        let Some(first) = self.identities.iter().position(|identity| identity.removed) else {
            return;
        };
        let mut kept = first;
        for row in first..self.len() {
            if !self.identities[row].removed {
                self.identities.swap(kept, row);
                self.bodies.swap(kept, row);
                self.vitals.swap(kept, row);
                self.attributes.swap(kept, row);
                self.control.swap(kept, row);
                self.navigators.swap(kept, row);
                self.ai.swap(kept, row);
                kept += 1;
            }
        }
        self.identities.truncate(kept);
        self.bodies.truncate(kept);
        self.vitals.truncate(kept);
        self.attributes.truncate(kept);
        self.control.truncate(kept);
        self.navigators.drain(kept..).for_each(&mut recycle);
        self.ai.truncate(kept);
        for row in 0..kept {
            let Identity { mount, rider, .. } = self.identities[row];
            let still_here = |id: Option<u32>| id.filter(|&id| self.row_of(id).is_some());
            (self.identities[row].mount, self.identities[row].rider) =
                (still_here(mount), still_here(rider));
        }
    }

    pub fn bytes(&self) -> usize {
        type Row = (Identity, Body, Vitals, Option<Attributes>, MoveControl, Navigator, AiState);
        let paths = self.navigators.iter().map(|navigator| size_of_val(&*navigator.path.nodes));
        self.len() * size_of::<Row>() + paths.sum::<usize>()
    }

    pub fn digest(&self, digest: &mut Digest) {
        for row in 0..self.len() {
            let (control, navigator) = (&self.control[row], &self.navigators[row]);
            digest.word(self.identities[row].id.into()).text(self.identities[row].kind);
            if let Class::Tnt { fuse } = self.identities[row].class {
                digest.word(fuse as u64);
            }
            self.bodies[row].digest(digest);
            digest.float(self.vitals[row].health).word(self.ai[row].rng.state());
            digest.float(control.yaw).float(control.pitch).float(control.speed);
            digest
                .word(navigator.next as u64)
                .word(navigator.ticks)
                .word(navigator.replan_pending.into());
            for cell in navigator.path.cells() {
                digest.cell(cell);
            }
        }
    }
}
