//! The entities of a simulation: one row for each, in order of id, which is the order of a tick.

use super::{
    AiState, Body, EntityType, GoalState, Identity, MoveControl, MoveOrder, Navigator, Vitals,
};
use crate::math::trig::SineTable;
use crate::math::{Rng, Vec3, hash_fields, prefetch, prefetch_whole};
use crate::path::SearchMob;
use crate::rules::{Attributes, MobKind, Rules};
use crate::trace::{EntityId, EventKind, TickEvent};
use crate::world::World;

/// The most that a map may place. Spawners pause while a world holds this many.
pub const MAX_ENTITIES: usize = 100_000;
pub const TNT_SIDE: f32 = 0.98;
/// Width, height and eye height.
pub const PLAYER_SIZE: [f32; 3] = [0.6, 1.8, 1.62];
const PLAYER_HEALTH: f32 = 20.0;

/// Declares the columns. All that touches every column is written here, so none can fall out of step.
macro_rules! columns {
    ($($column:ident: $item:ty,)*) => {
        /// Every entity has a row in every column. Those that are not mobs have no attributes, and
        /// leave the columns after `vitals` unused.
        #[derive(Clone, Debug, Default)]
        pub struct Entities {
            $(pub $column: Vec<$item>,)*
            pub next_id: u32,
            /// With an entity's id, this gives it random numbers of its own.
            pub seed: u64,
            /// Whether a new mob without an order decides for itself.
            pub spawned_decide: bool,
        }

        struct Row {
            $($column: $item,)*
        }

        impl Entities {
            fn push(&mut self, row: Row) {
                $(self.$column.push(row.$column);)*
            }

            fn pop(&mut self) -> Option<Row> {
                Some(Row { $($column: self.$column.pop()?,)* })
            }

            #[inline(always)]
            fn prefetch_row(&self, row: usize) {
                $(prefetch_whole(self.$column.as_ptr().wrapping_add(row));)*
            }

            fn swap(&mut self, a: usize, b: usize) {
                $(self.$column.swap(a, b);)*
            }
        }

        hash_fields!(Entities { $($column,)* next_id, seed, spawned_decide });
    };
}

columns! {
    identities: Identity,
    bodies: Body,
    vitals: Vitals,
    attributes: Option<Attributes>,
    controls: MoveControl,
    navigators: Navigator,
    ai: AiState,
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

    /// 1 in the mob's first tick.
    pub fn age(&self, tick: u64) -> u64 {
        tick - self.identity.born
    }

    pub fn eyes(&self) -> Vec3 {
        self.body.at.raised(self.attributes.dimensions.eye_height.into())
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
        riding: identity.is_riding(),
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

    pub fn row_of(&self, id: EntityId) -> Option<usize> {
        // An entity's row is its id less the ids before it that have no row. That is mostly none of them, or all.
        let without_rows = (self.next_id as usize).saturating_sub(self.len());
        for row in [id.index(), id.index().saturating_sub(without_rows)] {
            if self.identities.get(row).is_some_and(|identity| identity.id == id) {
                return Some(row);
            }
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
            control: &mut self.controls[row],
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

    /// Starts fetching what a row's turn will read from beyond the columns, and the row after it.
    #[inline(always)]
    pub fn prefetch(&self, row: usize) {
        self.prefetch_row(row + 1);
        if let Some((navigator, ai)) = self.navigators.get(row).zip(self.ai.get(row)) {
            prefetch(navigator.path.nodes.as_ptr().wrapping_add(navigator.next));
            ai.goals.iter().for_each(|goals| prefetch_whole(&raw const **goals));
        }
    }

    pub fn eyes(&self, row: usize) -> Vec3 {
        let height = match (&self.attributes[row], self.identities[row].entity_type) {
            (Some(attributes), _) => attributes.dimensions.eye_height,
            (None, EntityType::Player) => PLAYER_SIZE[2],
            (None, _) => 0.0,
        };
        self.bodies[row].at.raised(height.into())
    }

    fn add(
        &mut self,
        kind: &'static str,
        entity_type: EntityType,
        body: Body,
        health: f32,
        order: Option<MoveOrder>,
    ) -> usize {
        let id = EntityId(self.next_id);
        debug_assert!(
            self.identities.last().is_none_or(|last| last.id <= id),
            "rows are in order of id"
        );
        self.next_id = id.0.saturating_add(1);
        self.push(Row {
            identities: Identity {
                id,
                kind,
                entity_type,
                born: 0,
                spawned_in: None,
                companion: false,
                mount: None,
                rider: None,
                vehicle: None,
                removed: false,
            },
            bodies: body,
            vitals: Vitals { health, ..Vitals::default() },
            attributes: None,
            controls: MoveControl::default(),
            navigators: Navigator::default(),
            ai: AiState::new(order, Rng::stream(self.seed, id.0.into())),
        });
        self.len() - 1
    }

    /// Adds a mob in full health, and returns its row.
    pub fn add_mob(&mut self, attributes: Attributes, at: Vec3, order: Option<MoveOrder>) -> usize {
        let body = Body::new(at, attributes.dimensions.width, attributes.dimensions.height);
        let row =
            self.add(attributes.kind.name, EntityType::Mob, body, attributes.max_health, order);
        self.attributes[row] = Some(attributes);
        row
    }

    /// Lets a mob decide for itself, if it has no order and its kind has goals.
    pub fn give_goals(&mut self, row: usize, rules: &'static Rules) {
        let Some(mob) = self.mob(row).filter(|mob| mob.ai.order.is_none() && !mob.attributes.no_ai)
        else {
            return;
        };
        if let Some(table) = rules.goals_of(mob.attributes.kind) {
            mob.ai.goals = Some(Box::new(GoalState::new(table, mob.attributes.dimensions.speed)));
            (mob.ai.decides, mob.control.heading) = (true, mob.control.yaw);
            (mob.attributes.instincts, mob.attributes.has_target, mob.attributes.avoids_sun) =
                (false, false, false);
        }
    }

    /// The kind of a mob that counts toward the caps of natural spawning.
    pub fn counted_kind(&self, row: usize) -> Option<&'static MobKind> {
        let attributes = self.attributes[row].as_ref()?;
        (!attributes.persistent && !self.identities[row].is_riding()).then_some(attributes.kind)
    }

    pub fn is_living(&self, row: usize) -> bool {
        self.vitals[row].is_alive() && !self.identities[row].removed
    }

    pub fn add_tnt(&mut self, at: Vec3, motion: Vec3, fuse: i32) -> usize {
        self.add(
            "tnt",
            EntityType::Tnt { fuse },
            Body { motion, ..Body::new(at, TNT_SIDE, TNT_SIDE) },
            0.0,
            None,
        )
    }

    pub fn add_player(&mut self, at: Vec3) -> usize {
        let body = Body { on_ground: true, ..Body::new(at, PLAYER_SIZE[0], PLAYER_SIZE[1]) };
        self.add("player", EntityType::Player, body, PLAYER_HEALTH, None)
    }

    /// Seats one entity on another. The mount does the walking, so it takes over any order.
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
        let (Some(own), Some(mounts)) = (&self.attributes[rider], &self.attributes[mount]) else {
            return;
        };
        let [x, y, z] = mounts.kind.saddle[usize::from(mounts.baby)].map(f64::from);
        let (sine, cosine) = SineTable::Double.sin_cos(self.controls[mount].yaw);
        let (sine, cosine) = (f64::from(sine), f64::from(cosine));
        let saddle = Vec3::new(x * cosine - z * sine, y - own.sit(), z * cosine + x * sine);
        let Body { width, height, .. } = self.bodies[rider];
        self.bodies[rider] = Body::new(self.bodies[mount].at + saddle, width, height);
        self.controls[rider].yaw = self.controls[mount].yaw;
    }

    /// Takes out the rows marked as removed, handing over the navigator of each.
    pub fn clear_removed(&mut self, mut recycle: impl FnMut(Navigator)) {
        let Some(first) = self.identities.iter().position(|identity| identity.removed) else {
            return;
        };
        let mut kept = first;
        for row in first..self.len() {
            if !self.identities[row].removed {
                self.swap(kept, row);
                kept += 1;
            }
        }
        while self.len() > kept
            && let Some(row) = self.pop()
        {
            recycle(row.navigators);
        }
        for row in 0..kept {
            let Identity { mount, rider, .. } = self.identities[row];
            let still_here = |id: Option<EntityId>| id.filter(|&id| self.row_of(id).is_some());
            (self.identities[row].mount, self.identities[row].rider) =
                (still_here(mount), still_here(rider));
        }
    }

    pub fn bytes(&self) -> usize {
        let paths = self.navigators.iter().map(|navigator| size_of_val(&*navigator.path.nodes));
        self.len() * size_of::<Row>()
            + paths.sum::<usize>()
            + self.ai.iter().filter(|ai| ai.decides).count() * size_of::<GoalState>()
    }
}
