//! Where each kind can spawn naturally, why not elsewhere, and the lights that would stop it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rustc_hash::FxHashSet;

use crate::interrupt::checkpoint;
use crate::math::{Aabb, BlockBox, BlockPos, Face, Vec3};
use crate::rules::{BlockFlags, Category, MobKind, SpawnEntry, StateId};
use crate::sim::Scenario;
use crate::spawn::{Habitat, NEAREST, NaturalSpec, far_limit};
use crate::trace::Failure;
use crate::world::{LightCache, World};

/// How far a torch's light goes. In the nether it is still enough at half that.
const TORCH_REACH: [u32; 3] = [13, 6, 13];
const MAX_TORCHES: usize = 2000;

/// A map, as natural spawning meets it.
pub struct Survey<'a> {
    scenario: &'a Scenario,
    world: World,
    spec: NaturalSpec,
    solids: Vec<Aabb>,
    players: Vec<Vec3>,
    lights: LightCache,
}

/// Torches that leave no monster a cell, as far as light can.
pub struct Proofing {
    pub torches: Vec<BlockPos>,
    /// The cells in which some monster can still spawn once they are placed.
    pub left: Vec<BlockPos>,
}

impl<'a> Survey<'a> {
    pub fn new(scenario: &'a Scenario, world: &World) -> Self {
        let mut world = world.clone();
        world.setting.lights_the_end = true;
        let players = scenario.players.iter().map(|player| player.at).collect();
        Survey {
            scenario,
            world,
            spec: scenario.natural_spec(),
            solids: scenario.solid_boxes(),
            players,
            lights: LightCache::default(),
        }
    }

    fn parts(&mut self) -> (Habitat<'_>, &mut LightCache) {
        let Survey { scenario, world, spec, solids, players, lights } = self;
        (Habitat { world, spec, structures: &scenario.structures, solids, players }, lights)
    }

    pub fn kinds(&mut self, categories: &[Category]) -> Vec<&'static MobKind> {
        self.parts().0.kinds(categories)
    }

    pub fn list(&mut self, cell: BlockPos, category: Category) -> &'static [SpawnEntry] {
        self.parts().0.list(cell, category)
    }

    pub fn chance(&mut self, kind: &'static MobKind, cell: BlockPos) -> Result<f64, Failure> {
        let (habitat, lights) = self.parts();
        habitat.whole_chance(lights, kind, cell)
    }

    /// For each kind, its cells by rising y, then z, then x, with the chance that a try there succeeds.
    pub fn cells(
        &mut self,
        kinds: &[&'static MobKind],
    ) -> BTreeMap<&'static str, Vec<(BlockPos, f64)>> {
        // Every kind needs a block under it, or a fluid round it.
        let world = &self.world;
        let near_blocks = world
            .cells()
            .flat_map(|(cell, _)| [cell, cell.above()])
            .filter(|&cell| !world.block(cell).is(BlockFlags::CUBE));
        let cells = BTreeSet::from_iter(near_blocks.map(|cell| (cell.y, cell.z, cell.x)));
        let of_kind = |&kind: &&'static MobKind| {
            checkpoint();
            let cells = cells.iter().map(|&(y, z, x)| BlockPos::new(x, y, z));
            (
                kind.name,
                cells.filter_map(|cell| Some((cell, self.chance(kind, cell).ok()?))).collect(),
            )
        };
        kinds.iter().map(of_kind).collect()
    }

    /// Over the middle of the cells where monsters can spawn, the lowest place that has most of them in range.
    pub fn best_stand(&mut self) -> Vec3 {
        let kinds = self.kinds(&[Category::Monster]);
        let cells = Vec::from_iter(BTreeSet::from_iter(
            self.cells(&kinds).into_values().flatten().map(|pair| pair.0),
        ));
        let area =
            cells.iter().copied().map(BlockBox::of).reduce(BlockBox::union).or(self.world.bounds());
        let BlockBox { min, max } = area.unwrap_or(BlockBox::of(BlockPos::ZERO));
        let in_range = |stand: &Vec3| {
            let distances = cells.iter().map(|cell| (cell.bottom_centre() - *stand).length());
            distances
                .filter(|&distance| distance > NEAREST && distance <= far_limit(Category::Monster))
                .count()
        };
        let stands = (min.y..=max.y + NEAREST as i32 + 1)
            .rev()
            .map(|y| min.zip(max, i32::midpoint).with_y(y).bottom_centre());
        stands.max_by_key(in_range).unwrap_or_default()
    }

    /// The cells that a torch here would light enough. Light that a slab's shape would stop is counted too.
    fn lit_by(&self, torch: BlockPos) -> FxHashSet<BlockPos> {
        let (mut lit, mut waiting) = (FxHashSet::from_iter([torch]), VecDeque::from([(torch, 0)]));
        while let Some((cell, steps)) = waiting.pop_front()
            && steps < TORCH_REACH[self.world.setting.dimension as usize]
        {
            let onward = Face::ALL
                .into_iter()
                .map(|face| cell + face.step())
                .filter(|&next| self.world.block(next).opacity <= 1 && lit.insert(next));
            waiting.extend(onward.map(|next| (next, steps + 1)));
        }
        lit
    }

    /// Takes out each torch that later ones have made needless.
    fn drop_spare_torches(
        &mut self,
        torches: &mut Vec<BlockPos>,
        floors: &BTreeSet<BlockPos>,
        kinds: &[&'static MobKind],
    ) {
        torches.retain(|&place| {
            checkpoint();
            let lit =
                Vec::from_iter(self.lit_by(place).into_iter().filter(|cell| floors.contains(cell)));
            let count_dark = |survey: &mut Self| {
                lit.iter()
                    .filter(|&&cell| kinds.iter().any(|kind| survey.chance(kind, cell).is_ok()))
                    .count()
            };
            let (before, Ok(torch)) = (count_dark(self), self.world.place(place, StateId::AIR))
            else {
                return true;
            };
            let is_needed = count_dark(self) > before;
            if is_needed {
                _ = self.world.place(place, torch);
            }
            is_needed
        });
    }

    /// Greedy: the first cell still dark gets the torch, of a sample of those that would light it, that lights most.
    /// Each torch is then placed, and the cells are tested again.
    pub fn proof(mut self) -> Proofing {
        const SAMPLE: usize = 24;
        let (kinds, mut torches, mut hopeless) =
            (self.kinds(&[Category::Monster]), Vec::new(), Vec::new());
        let mut dark =
            BTreeSet::from_iter(self.cells(&kinds).into_values().flatten().map(|pair| pair.0));
        let (floors, torch) = (dark.clone(), self.world.rules().blocks().builtin("torch"));
        while let Some(&first) = dark.first()
            && torches.len() < MAX_TORCHES
        {
            checkpoint();
            let mut places = Vec::from_iter(
                self.lit_by(first)
                    .into_iter()
                    .filter(|&cell| floors.contains(&cell) && self.world.block(cell).is_air()),
            );
            places.sort_by_key(|&cell| (std::cmp::Reverse(cell.manhattan(first)), cell));
            let sample = places
                .iter()
                .step_by(places.len().div_ceil(SAMPLE).max(1))
                .map(|&place| (place, self.lit_by(place)));
            let best =
                sample.max_by_key(|(_, lit)| lit.iter().filter(|cell| dark.contains(cell)).count());
            if let Some((place, lit)) = best
                && self.world.place(place, torch).is_ok()
            {
                let before = dark.len();
                dark.retain(|&cell| {
                    !lit.contains(&cell) || kinds.iter().any(|kind| self.chance(kind, cell).is_ok())
                });
                if dark.len() < before {
                    torches.push(place);
                    continue;
                }
                // Slimes, for one, mind no light.
                _ = self.world.place(place, Default::default());
            }
            hopeless.extend(dark.pop_first());
        }
        self.drop_spare_torches(&mut torches, &floors, &kinds);
        let left = hopeless
            .into_iter()
            .chain(dark)
            .filter(|&cell| kinds.iter().any(|kind| self.chance(kind, cell).is_ok()))
            .collect();
        Proofing { torches, left }
    }
}
