//! One start: up to three packs, each a random walk of tries.

use super::habitat::{Habitat, own_box};
use super::set_up::{PackTraits, set_up};
use super::starts::Natural;
use crate::entity::{Entities, MAX_ENTITIES, TickContext};
use crate::math::{BlockPos, Rng};
use crate::rules::{BiomeFlags, Category, MobKind, SpawnEntry};
use crate::spawn::conditions::{Odds, require};
use crate::trace::{Actor, Attempt, Failure, Observer, TraceEvent};

const PACKS: usize = 3;
/// Where fish are few, this share of their packs comes to nothing.
const FEW_FISH: f64 = 0.98;

pub struct Start<'a, 'b, O> {
    pub natural: &'a Natural,
    pub context: &'a mut TickContext<'b, O>,
    pub entities: &'a mut Entities,
    pub category: Category,
    pub rng: Rng,
    pub made: u32,
}

impl<O: Observer> Start<'_, '_, O> {
    /// Returns how many mobs were made.
    pub fn run(mut self, first: BlockPos) -> u64 {
        _ = (0..PACKS).all(|_| self.run_pack(first));
        self.made.into()
    }

    fn habitat(&self) -> Habitat<'_> {
        self.natural.habitat(self.context.world, self.context.solids)
    }

    /// Says whether the start goes on.
    fn run_pack(&mut self, mut cell: BlockPos) -> bool {
        let (mut allowance, mut tries, mut chosen, mut traits) =
            (self.rng.between(1, 4), 0, None, PackTraits::default());
        while tries < allowance && self.entities.len() < MAX_ENTITIES {
            tries += 1;
            let dice = self.rng.below(6 * 6 * 6 * 6) as i32;
            cell = cell.offset(dice % 6 - dice / 6 % 6, 0, dice / 36 % 6 - dice / 216);
            let Ok(distance) = self.habitat().distance(cell) else { continue };
            if chosen.is_none() {
                chosen = self.draw_entry(cell);
                allowance =
                    chosen.map_or(0, |(entry, _)| self.rng.between(entry.least, entry.most));
            }
            let Some((entry, kind)) = chosen else { break };
            let failure = self.test(entry, kind, cell, distance).err();
            if O::ACTIVE {
                let attempt = Attempt {
                    spawner: usize::MAX,
                    kind: kind.name,
                    cell,
                    bounds: own_box(kind, cell),
                    failure,
                    block: None,
                };
                self.context.observer.see(TraceEvent::Turn(Actor::Natural));
                self.context.observer.see(TraceEvent::Spawn(attempt));
            }
            if failure.is_none() {
                set_up(self, kind, cell, &mut traits);
                self.made += 1;
                if self.made >= kind.spawn.start_limit || traits.is_loner {
                    return self.made < kind.spawn.start_limit;
                }
            }
        }
        true
    }

    fn draw_entry(&mut self, cell: BlockPos) -> Option<(&'static SpawnEntry, &'static MobKind)> {
        let is_sparse = self.category == Category::WaterAmbient
            && self.context.world.biome(cell).flags.contains(BiomeFlags::FEW_FISH);
        if is_sparse && self.rng.chance(FEW_FISH) {
            return None;
        }
        let list = self.habitat().list(cell, self.category);
        let mut ticket = self.rng.below(list.iter().map(|entry| entry.weight).sum());
        let entry = list.iter().find(|entry| {
            ticket.checked_sub(entry.weight).inspect(|&left| ticket = left).is_none()
        })?;
        // A kind that the release lacks ends its pack.
        Some((entry, self.natural.kinds[entry.number]?))
    }

    fn test(
        &mut self,
        entry: &SpawnEntry,
        kind: &'static MobKind,
        cell: BlockPos,
        distance: Option<f64>,
    ) -> Odds {
        require(Habitat::is_in_range(kind, distance), Failure::TooFar)?;
        let habitat = self.natural.habitat(self.context.world, self.context.solids);
        let chance = habitat.chance(&mut self.context.scratch.light, kind, cell)?;
        let is_same = |other: &SpawnEntry| {
            (other.least, other.most, other.number) == (entry.least, entry.most, entry.number)
        };
        require(habitat.list(cell, self.category).iter().any(is_same), Failure::Unlisted)?;
        require(self.rng.chance(chance), Failure::Chance)?;
        require(self.is_within_budget(kind, cell), Failure::Cap)?;
        require(
            self.context.scratch.nearby.overlapping(self.entities, &own_box(kind, cell)).is_empty(),
            Failure::Entity,
        )
    }

    /// In two biomes, mobs keep new ones at a distance.
    fn is_within_budget(&self, kind: &MobKind, cell: BlockPos) -> bool {
        let cost_of = |kind: &MobKind, cell| {
            self.context.world.quart_biome(cell).costs.iter().find(|cost| cost.kind == kind.name)
        };
        cost_of(kind, cell).is_none_or(|own| {
            let potential = |row: usize| {
                let other = self.entities.bodies[row].at.cell();
                Some(
                    cost_of(self.entities.counted_kind(row)?, other)?.charge
                        / (other - cell).corner().length(),
                )
            };
            own.charge * (0..self.entities.len()).filter_map(potential).sum::<f64>() <= own.budget
        })
    }
}
