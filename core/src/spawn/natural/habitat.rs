//! Whether a kind can spawn naturally in a cell, leaving other mobs aside.

use super::spec::{NaturalSpec, StructureSpec, far_limit};
use crate::collide::{CollisionContext, first_collision};
use crate::math::{Aabb, BOTTOM, BlockPos, Vec3};
use crate::rules::{
    BiomeFlags, Block, BlockFlags, Category, Difficulty, Dimension, Fluid, MobFlags, MobKind, Role,
    SpawnEntry, SpawnPlacement, SpawnTest,
};
use crate::spawn::conditions::{Odds, Site, is_clear, require};
use crate::trace::Failure;
use crate::world::{LightCache, World};

/// Nothing spawns this near to a player, or to the world's spawn.
pub const NEAREST: f64 = 24.0;
/// A swamp's chance of slimes, by the phase of the moon.
const MOON_CHANCES: [f64; 8] = [0.5, 0.375, 0.25, 0.125, 0.0, 0.125, 0.25, 0.375];

#[derive(Clone, Copy)]
pub struct Habitat<'a> {
    pub world: &'a World,
    pub spec: &'a NaturalSpec,
    pub structures: &'a [StructureSpec],
    pub solids: &'a [Aabb],
    pub players: &'a [Vec3],
}

fn is_floor(block: &Block, kind: &MobKind) -> bool {
    match block.role {
        Role::Magma => kind.flags.contains(MobFlags::FIRE_IMMUNE),
        Role::Leaves => matches!(kind.name, "ocelot" | "parrot"),
        Role::Ice => kind.spawn.test == SpawnTest::PolarBear,
        _ => block.is(BlockFlags::SPAWN_FLOOR),
    }
}

impl<'a> Habitat<'a> {
    /// The dimension's lowest level.
    pub fn bottom(&self) -> i32 {
        if self.world.setting.dimension == Dimension::Overworld { BOTTOM } else { 0 }
    }

    pub fn list(&self, cell: BlockPos, category: Category) -> &'static [SpawnEntry] {
        if self.structures.is_empty() {
            return self.world.biome(cell).list(category).unwrap_or_default();
        }
        let is_on_bricks = |structure: &&StructureSpec| {
            structure.kind.name == "fortress"
                && structure.bounds().contains(cell)
                && self.world.block(cell.below()).role == Role::NetherBricks
        };
        let structures = self
            .structures
            .iter()
            .filter(is_on_bricks)
            .chain(self.structures.iter().filter(|structure| structure.holds(cell)));
        structures
            .map(|structure| structure.kind)
            .chain([self.world.biome(cell)])
            .find_map(|lists| lists.list(category))
            .unwrap_or_default()
    }

    pub fn is_chunk_inside_border(&self, cell: BlockPos) -> bool {
        let (x, z) = (f64::from(cell.x & !15), f64::from(cell.z & !15));
        self.world.setting.border.is_none_or(|[west, north, east, south]| {
            x >= west && z >= north && x + 16.0 <= east && z + 16.0 <= south
        })
    }

    /// The square of the distance to the nearest player, if the cell is not too near to one, or out of bounds.
    #[inline]
    pub fn distance(&self, cell: BlockPos) -> Result<Option<f64>, Failure> {
        let spot = cell.bottom_centre();
        let squared =
            self.players.iter().map(|&player| (player - spot).length_squared()).reduce(f64::min);
        let is_at_spawn = self
            .spec
            .world_spawn
            .is_some_and(|spawn| (spawn.centre() - spot).length_squared() < NEAREST * NEAREST);
        require(
            !is_at_spawn && squared.is_none_or(|squared| squared > NEAREST * NEAREST),
            Failure::TooNear,
        )?;
        require(self.is_chunk_inside_border(cell), Failure::TooFar).map(|_| squared)
    }

    pub fn is_in_range(kind: &MobKind, squared: Option<f64>) -> bool {
        kind.spawn.category == Category::Creature
            || squared.is_none_or(|squared| squared <= far_limit(kind.spawn.category).powi(2))
    }

    fn placement(&self, kind: &MobKind, cell: BlockPos) -> Odds {
        let block = |up| self.world.block(cell.offset(0, up, 0));
        match kind.spawn.placement {
            SpawnPlacement::Ground => {
                require(is_floor(block(-1), kind), Failure::Floor)?;
                require(is_clear(block(0), kind) && is_clear(block(1), kind), Failure::Collision)?;
                require(block(0).fluid.is_none() && block(1).fluid.is_none(), Failure::Fluid)
            }
            SpawnPlacement::Water => Ok(require(block(0).holds(Fluid::Water), Failure::Dry)?
                * require(!block(1).is(BlockFlags::CONDUCTS), Failure::Covered)?),
            SpawnPlacement::Lava => require(block(0).holds(Fluid::Lava), Failure::Floor),
            SpawnPlacement::Any => Ok(1.0),
        }
    }

    /// Either a swamp by night or a slime chunk will do.
    fn slime_chance(&self, site: &mut Site) -> Odds {
        let cell = site.cell;
        let is_swamp = self.world.biome(cell).flags.contains(BiomeFlags::SURFACE_SLIMES)
            && (51..=69).contains(&cell.y);
        let swamp = if is_swamp {
            MOON_CHANCES[usize::from(self.spec.moon)] * site.dimness().unwrap_or(0.0)
        } else {
            0.0
        };
        let chance = if cell.y <= 39 && self.spec.is_slime_chunk(cell) { 0.1 } else { swamp };
        require(chance > 0.0, Failure::Natural).map(|_| chance)
    }

    /// The chance that a try passes the kind's placement, test, room and comfort. Most fail at the first.
    #[inline]
    pub fn chance(&self, lights: &mut LightCache, kind: &'static MobKind, cell: BlockPos) -> Odds {
        require(
            self.world.setting.difficulty != Difficulty::Peaceful
                || !kind.flags.contains(MobFlags::HOSTILE),
            Failure::Peaceful,
        )?;
        self.placement(kind, cell)?;
        self.chance_once_placed(lights, kind, cell)
    }

    fn chance_once_placed(
        &self,
        lights: &mut LightCache,
        kind: &'static MobKind,
        cell: BlockPos,
    ) -> Odds {
        let world = self.world;
        let site = &mut Site { world, lights, kind, cell };
        let chance = if kind.spawn.test == SpawnTest::Slime {
            self.slime_chance(site)?
        } else {
            site.test(kind.spawn.test)?
        };
        let (room, own) = (
            Aabb::standing(cell.bottom_centre(), kind.spawn.size[0], kind.spawn.size[1]),
            own_box(kind, cell),
        );
        let from_above = CollisionContext { feet: f64::INFINITY, ..CollisionContext::default() };
        require(
            first_collision(world, &from_above, room).is_none()
                && !self.solids.iter().any(|solid| solid.overlaps(&room)),
            Failure::Collision,
        )?;
        site.comfort()?;
        let is_dry =
            || own.overlapped_cells().cells().all(|cell| world.block(cell).fluid.is_none());
        require(!kind.spawn.minds_fluid() || is_dry(), Failure::Fluid).map(|_| chance)
    }

    /// As [`Habitat::chance`], with the cell's lists and its distance from the players.
    pub fn whole_chance(
        &self,
        lights: &mut LightCache,
        kind: &'static MobKind,
        cell: BlockPos,
    ) -> Odds {
        let is_listed = Category::ALL
            .iter()
            .any(|&category| self.list(cell, category).iter().any(|entry| entry.kind == kind.name));
        require(is_listed, Failure::Unlisted)?;
        require(cell.y > self.bottom(), Failure::Height)?;
        let chance = self.chance(lights, kind, cell)?;
        require(Self::is_in_range(kind, self.distance(cell)?), Failure::TooFar).map(|_| chance)
    }

    /// The entries of every list that the map has.
    pub fn entries(self, category: Category) -> impl Iterator<Item = &'static SpawnEntry> + 'a {
        let lists =
            self.structures.iter().map(|structure| structure.kind).chain(self.world.all_biomes());
        lists.filter_map(move |lists| lists.list(category)).flatten()
    }

    /// Each kind of the lists of these categories, once, in order of name.
    pub fn kinds(self, categories: &[Category]) -> Vec<&'static MobKind> {
        let names = std::collections::BTreeSet::from_iter(
            categories.iter().flat_map(|&category| self.entries(category)).map(|entry| entry.kind),
        );
        names.into_iter().filter_map(|name| self.world.rules().mob_kind(name).ok()).collect()
    }
}

pub fn own_box(kind: &MobKind, cell: BlockPos) -> Aabb {
    Aabb::standing(cell.bottom_centre(), kind.adult.width, kind.adult.height)
}
