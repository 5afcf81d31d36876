//! One attempt of a spawner: where it falls, and the tests that it must pass.

use super::conditions::Site;
use super::{Entry, Logic, SpawnerSpec};
use crate::collide::{CollisionContext, first_collision};
use crate::entity::{Body, Entities, EntityType, Identity, NearbyGrid};
use crate::interrupt::checkpoint;
use crate::math::{Aabb, BlockPos, Rng, Vec3};
use crate::rules::{Difficulty, Dimension, Fluid, MobFlags, MobKind, NaturalCondition, SpawnTest};
use crate::trace::{Attempt, Failure};
use crate::world::{Light, LightCache, World};

const DROWNED_BELOW: i32 = 58;
const SLIMES_BELOW: i32 = 40;
const MIN_PLAYER_DISTANCE: f64 = 5.0;

/// The world as spawners meet it.
pub struct SpawnContext<'a> {
    pub world: &'a World,
    /// The boxes of solid entities, and of spawner minecarts.
    pub solids: &'a [Aabb],
    pub carts: &'a [Aabb],
    pub light: &'a mut LightCache,
    pub nearby: &'a mut NearbyGrid,
    pub entities: &'a mut Entities,
}

/// The attempts of one spawner with one entry.
pub struct Attempts<'a> {
    pub spawner: usize,
    pub spec: &'a SpawnerSpec,
    pub entry: &'a Entry,
    pub kind: &'static MobKind,
}

type Outcome = Result<(), (Failure, Option<BlockPos>)>;

fn require(holds: bool, otherwise: Failure) -> Outcome {
    if holds { Ok(()) } else { Err((otherwise, None)) }
}

impl Attempts<'_> {
    /// Draws a place and tests it. Returns the report, and where the mob's feet would be.
    pub fn attempt(&self, context: &mut SpawnContext, rng: &mut Rng) -> (Attempt, Vec3) {
        checkpoint();
        let range = f64::from(self.spec.range);
        let x = range * (rng.unit() - rng.unit());
        let y = f64::from(rng.between(-1, 1));
        let drawn =
            self.spec.at.bottom_centre() + Vec3::new(x, y, range * (rng.unit() - rng.unit()));
        let (spawn, legacy) = (&context.world.rules().spawn, self.spec.logic == Logic::Legacy);
        let mut place = <[f64; 3]>::from(drawn);
        if self.entry.pos.len() == place.len() || spawn.takes_partial_positions && !legacy {
            place.iter_mut().zip(&self.entry.pos).for_each(|(axis, own)| *axis = *own);
        }
        // In 1.8 the tests are made where the draw fell, and the mob is moved afterwards.
        let feet = if legacy { drawn } else { place.into() };
        let size = |side| {
            if self.kind.flags.contains(MobFlags::CUBE) {
                (side, side)
            } else {
                (self.kind.adult.width, self.kind.adult.height)
            }
        };
        let [bounds, own] = [spawn.cube_spawn_side, spawn.cube_side]
            .map(size)
            .map(|(w, h)| Aabb::standing(feet, w, h));
        let failure = self.test(context, rng, feet.cell(), bounds, own).err();
        let (failure, block) = (failure.map(|pair| pair.0), failure.and_then(|pair| pair.1));
        (
            Attempt {
                spawner: self.spawner,
                kind: self.kind.name,
                cell: feet.cell(),
                bounds,
                failure,
                block,
            },
            place.into(),
        )
    }

    fn test(
        &self,
        context: &mut SpawnContext,
        rng: &mut Rng,
        cell: BlockPos,
        spawn_box: Aabb,
        own: Aabb,
    ) -> Outcome {
        let legacy = self.spec.logic == Logic::Legacy;
        if legacy {
            self.test_cap(context)?;
        } else {
            test_room(context, spawn_box)?;
        }
        let is_exempt = context.world.rules().spawn.slimes_on_peaceful
            && self.kind.spawn.test == SpawnTest::Slime;
        let peaceful = context.world.setting.difficulty == Difficulty::Peaceful && !is_exempt;
        require(!(peaceful && self.kind.flags.contains(MobFlags::HOSTILE)), Failure::Peaceful)?;
        let light = context.light.at(context.world, cell);
        if self.entry.has_custom_rules() {
            require(self.is_within_custom_light(context.world, light), Failure::Light)?;
        } else {
            self.test_placement(context, rng, cell, light)?;
        }
        if legacy {
            test_room(context, own)?;
        } else {
            self.test_cap(context)?;
        }
        if !self.entry.has_custom_rules() {
            self.site(context, cell).comfort().map_err(|failure| (failure, None))?;
        }
        let wet =
            own.overlapped_cells().cells().find(|&at| context.world.block(at).fluid.is_some());
        if wet.is_some()
            && self.kind.spawn.minds_fluid()
            && self.kind.spawn.test != SpawnTest::Golem
        {
            return Err((Failure::Fluid, wet));
        }
        let crowded = !context.nearby.overlapping(context.entities, &own).is_empty();
        require(!crowded && !context.carts.iter().any(|cart| cart.overlaps(&own)), Failure::Entity)
    }

    fn is_within_custom_light(&self, world: &World, light: Light) -> bool {
        let dimming =
            if world.rules().spawn.custom_sky_is_dimmed { world.setting.sky_dimming() } else { 0 };
        self.entry.block_light.as_ref().is_none_or(|range| range.contains(&light.block))
            && self
                .entry
                .sky_light
                .as_ref()
                .is_none_or(|range| range.contains(&light.sky.saturating_sub(dimming)))
    }

    fn site<'a>(&self, context: &'a mut SpawnContext, cell: BlockPos) -> Site<'a> {
        Site { world: context.world, lights: context.light, kind: self.kind, cell }
    }

    fn test_placement(
        &self,
        context: &mut SpawnContext,
        rng: &mut Rng,
        cell: BlockPos,
        light: Light,
    ) -> Outcome {
        let (world, below) = (context.world, context.world.block(cell.below()));
        match self.kind.spawn.test {
            // A spawner waives the open sky, and the water of the drowned.
            SpawnTest::Dark | SpawnTest::DarkOpen | SpawnTest::Stray | SpawnTest::Drowned => {
                let nether = world.setting.dimension == Dimension::Nether;
                let unlit = light.block == 0 || nether || self.spec.logic == Logic::Legacy;
                let limit = if nether { 7 } else { rng.below(8) };
                let dark = u32::from(light.sky) <= rng.below(32)
                    && u32::from(light.perceived(&world.setting)) <= limit;
                require(unlit && dark, Failure::Light)?;
            }
            test => {
                let chance =
                    self.site(context, cell).test(test).map_err(|failure| (failure, None))?;
                require(chance == 1.0 || rng.chance(chance), Failure::Natural)?;
            }
        }
        let is_near_player = |(identity, body): (&Identity, &Body)| {
            identity.entity_type == EntityType::Player
                && (body.at - cell.centre()).length() < MIN_PLAYER_DISTANCE
        };
        let natural = match self.kind.spawn.under_spawner.unwrap_or(NaturalCondition::None) {
            NaturalCondition::None => true,
            NaturalCondition::DeepWater => {
                below.holds(Fluid::Water) && cell.y < DROWNED_BELOW && rng.below(40) == 0
            }
            NaturalCondition::NoPlayerNear => !context
                .entities
                .identities
                .iter()
                .zip(&context.entities.bodies)
                .any(is_near_player),
            NaturalCondition::SlimeChunk => cell.y < SLIMES_BELOW && rng.below(10) == 0,
        };
        require(natural, Failure::Natural)
    }

    fn test_cap(&self, context: &mut SpawnContext) -> Outcome {
        let exact =
            context.world.rules().spawn.counts_exact_kind && self.spec.logic != Logic::Legacy;
        let counts = |&&row: &&u32| {
            let other = context.entities.attributes[row as usize]
                .as_ref()
                .map(|attributes| attributes.kind);
            other.is_some_and(|other| {
                other.name == self.kind.name
                    || !exact && other.spawn.sub_kind_of == Some(self.kind.name)
            })
        };
        let near = context
            .nearby
            .overlapping(context.entities, &self.spec.cap_box())
            .iter()
            .filter(counts)
            .count();
        require(near < self.spec.max_nearby as usize, Failure::Cap)
    }
}

fn test_room(context: &SpawnContext, bounds: Aabb) -> Outcome {
    // With no entity to ask, the game takes every shape as seen from above.
    let mover = CollisionContext { feet: f64::INFINITY, ..CollisionContext::default() };
    match first_collision(context.world, &mover, bounds) {
        Some(block) => Err((Failure::Collision, Some(block))),
        None => {
            require(!context.solids.iter().any(|solid| solid.overlaps(&bounds)), Failure::Collision)
        }
    }
}
