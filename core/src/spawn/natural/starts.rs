//! The starts of one tick, and the caps that hold them back.
//!
//! Each start has a generator of its own, made from the tick, the chunk and the category. A start that cannot
//! succeed is therefore skipped without any effect on the others.

use std::collections::BTreeSet;

use super::habitat::Habitat;
use super::live_levels::LiveLevels;
use super::pack::Start;
use super::spec::{NaturalSpec, StructureSpec, cap_of};
use crate::entity::{Entities, TickContext};
use crate::math::{Aabb, BlockBox, BlockPos, Rng, Vec3, hash_fields};
use crate::rules::{BlockFlags, Category, MobKind, SpawnPlacement};
use crate::trace::Observer;
use crate::world::World;

const CHUNKS_OF_A_PLAYER: u32 = 289;
/// A player is near a chunk whose centre is closer than this, seen from above.
const CHUNK_RANGE: f64 = 128.0;
const CREATURE_PERIOD: u64 = 400;

/// All that is fixed about a map's natural spawning.
#[derive(Debug)]
pub struct Natural {
    pub spec: NaturalSpec,
    pub structures: Vec<StructureSpec>,
    pub players: Vec<Vec3>,
    /// The lowest corners of the chunks that take part and may hold blocks.
    chunks: Vec<BlockPos>,
    /// How many chunks count toward the global cap.
    counted_chunks: u32,
    /// Each category that is tried, and whether any of its kinds needs a floor, or a fluid.
    categories: Vec<(Category, [bool; 2])>,
    /// By the number of a list's entry. `None` for a kind that the release lacks.
    pub(super) kinds: Vec<Option<&'static MobKind>>,
}

#[derive(Debug, Default)]
pub struct NaturalScratch {
    levels: LiveLevels,
    /// With the key that puts their chunks in a random order.
    starts: Vec<(u64, Category, BlockPos, Rng)>,
    /// Each player's own count of each category.
    counts: Vec<[u32; Category::ALL.len()]>,
    /// Runs every start, for comparison.
    pub skips_nothing: bool,
}

fn is_near(player: Vec3, cell: BlockPos) -> bool {
    (BlockPos::new((cell.x & !15) + 8, 0, (cell.z & !15) + 8).corner() - player)
        .horizontal_squared()
        < CHUNK_RANGE * CHUNK_RANGE
}

impl Natural {
    /// `area` holds every block that the map can come to have.
    pub fn new(
        world: &World,
        area: Option<BlockBox>,
        spec: NaturalSpec,
        structures: Vec<StructureSpec>,
        players: Vec<Vec3>,
    ) -> Self {
        let habitat =
            Habitat { world, spec: &spec, structures: &structures, solids: &[], players: &players };
        let square = |player: &Vec3| {
            BlockBox::of(BlockPos::new(player.cell().x >> 4, 0, player.cell().z >> 4))
                .grown(8)
                .cells()
                .filter(|chunk| chunk.y == 0)
        };
        let counted = BTreeSet::from_iter(
            players
                .iter()
                .flat_map(square)
                .map(|chunk| BlockPos::new(chunk.x << 4, 0, chunk.z << 4)),
        );
        let is_on_the_map = |chunk: BlockPos| {
            area.is_some_and(|area| {
                area.intersection(BlockBox {
                    min: chunk.with_y(area.min.y),
                    max: chunk.offset(15, area.min.y, 15),
                })
                .is_some()
            })
        };
        let takes_part = |&chunk: &BlockPos| {
            is_on_the_map(chunk)
                && habitat.is_chunk_inside_border(chunk)
                && players.iter().any(|&player| is_near(player, chunk))
        };
        let needs = |category| {
            let minds_fluid = Vec::from_iter(habitat.kinds(&[category]).iter().map(|kind| {
                matches!(kind.spawn.placement, SpawnPlacement::Ground | SpawnPlacement::Any)
            }));
            (category, [minds_fluid.contains(&true), minds_fluid.contains(&false)])
        };
        let categories = Category::ALL
            .iter()
            .copied()
            .filter(|category| spec.categories.contains(category))
            .map(needs)
            .collect();
        let (chunks, mut kinds) =
            (counted.iter().copied().filter(takes_part).collect(), Vec::new());
        for entry in Category::ALL.iter().flat_map(|&category| habitat.entries(category)) {
            kinds.resize(kinds.len().max(entry.number + 1), None);
            kinds[entry.number] = world.rules().mob_kind(entry.kind).ok();
        }
        Natural {
            chunks,
            counted_chunks: counted.len() as u32,
            categories,
            kinds,
            spec,
            structures,
            players,
        }
    }

    pub fn habitat<'a>(&'a self, world: &'a World, solids: &'a [Aabb]) -> Habitat<'a> {
        Habitat {
            world,
            spec: &self.spec,
            structures: &self.structures,
            solids,
            players: &self.players,
        }
    }

    pub fn global_cap(&self, category: Category) -> u32 {
        cap_of(category) * self.counted_chunks / CHUNKS_OF_A_PLAYER
    }

    /// Returns how many mobs were made.
    pub fn tick<O: Observer>(
        &self,
        context: &mut TickContext<O>,
        entities: &mut Entities,
        scratch: &mut NaturalScratch,
    ) -> u64 {
        self.draw_starts(context, entities.seed, scratch);
        if scratch.starts.is_empty() {
            return 0;
        }
        scratch.starts.sort_unstable_by_key(|start| (start.0, start.1));
        let (global, mut made) = (self.count(entities, &mut scratch.counts), 0);
        context.scratch.nearby.rebuild(entities);
        for (_, category, first, rng) in scratch.starts.drain(..) {
            let mut own_counts = self.players.iter().zip(&scratch.counts);
            let has_room = own_counts.any(|(&player, counts)| {
                is_near(player, first) && counts[category as usize] < cap_of(category)
            });
            if has_room && global[category as usize] < self.global_cap(category) {
                let first_new = entities.len();
                made +=
                    Start { natural: self, context, entities, category, rng, made: 0 }.run(first);
                (first_new..entities.len())
                    .for_each(|row| _ = self.count_one(entities, row, &mut scratch.counts));
            }
        }
        made
    }

    fn draw_starts<O>(&self, context: &TickContext<O>, seed: u64, scratch: &mut NaturalScratch) {
        let (world, seed) = (&*context.world, Rng::stream(!seed, context.tick).state());
        let bottom = self.habitat(world, &[]).bottom();
        scratch.levels.catch_up(world);
        for &(category, needs) in &self.categories {
            if category == Category::Creature && !context.clock().is_multiple_of(CREATURE_PERIOD) {
                continue;
            }
            for (number, chunk) in (0u64..).step_by(Category::ALL.len()).zip(&self.chunks) {
                let mut rng = Rng::stream(seed, number + category as u64);
                let place = rng.below(256) as i32;
                let column = chunk.offset(place & 15, 0, place >> 4);
                let Some(top) = scratch.levels.height(world, column).filter(|&top| top >= bottom)
                else {
                    continue;
                };
                let first = column.with_y(rng.between(bottom, top + 1));
                if first.y > bottom
                    && (scratch.levels.is_live(first, needs) || scratch.skips_nothing)
                    && !world.block(first).is(BlockFlags::CONDUCTS)
                {
                    scratch.starts.push((Rng::stream(!seed, number).state(), category, first, rng));
                }
            }
        }
    }

    /// Fills in each player's counts, and returns the global ones.
    fn count(
        &self,
        entities: &Entities,
        own: &mut Vec<[u32; Category::ALL.len()]>,
    ) -> [u32; Category::ALL.len()] {
        let mut global = std::array::from_fn(|index| self.spec.counted(Category::ALL[index]));
        own.clear();
        own.extend(
            self.players.iter().map(|&player| {
                if is_near(player, self.players[0].cell()) { global } else { [0; _] }
            }),
        );
        for category in (0..entities.len()).filter_map(|row| self.count_one(entities, row, own)) {
            global[category as usize] += 1;
        }
        global
    }

    fn count_one(
        &self,
        entities: &Entities,
        row: usize,
        own: &mut [[u32; Category::ALL.len()]],
    ) -> Option<Category> {
        let category = entities.counted_kind(row)?.spawn.category;
        for (&player, counts) in self.players.iter().zip(own) {
            counts[category as usize] += u32::from(is_near(player, entities.bodies[row].at.cell()));
        }
        Some(category)
    }
}

hash_fields!(Natural { spec, structures, players, chunks } except {
    // These follow from the others.
    counted_chunks, categories, kinds,
});
