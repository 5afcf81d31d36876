//! One long run of a farm, counted after its warm-up.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Counts;
use crate::math::{BlockPos, TICKS_PER_HOUR};
use crate::rules::Category;
use crate::sim::{IdleSkipper, Scenario, Scratch, SetupError, State};
use crate::trace::{Attempt, EntityId, EventKind, Failure, TickEvent};
use crate::world::World;

/// Long enough for a farm to fill and a dungeon to reach its cap: about 25 batches.
const WARM_UP: u64 = TICKS_PER_HOUR / 6;
/// Five times the mean life of a mob that is left to despawn.
const NATURAL_WARM_UP: u64 = 7000;
/// For the water of a map's layers to spread.
const FLOW_WARM_UP: u64 = 200;
const PROGRESS_TICKS: u64 = TICKS_PER_HOUR / 64;
/// Where mobs are is noted this often.
const CENSUS_TICKS: u64 = 16;

pub struct Trial {
    pub state: State,
    /// Nothing is counted up to this tick.
    pub warm_up: u64,
    /// Without `heat` and `stays`, which are quicker to count below.
    pub counts: Counts,
    first_world: World,
    idle: IdleSkipper,
    remove_after: Option<u64>,
    /// The tick in which each spawned mob was made, kept only while something could collect it.
    births: FxHashMap<EntityId, u64>,
    heat: FxHashMap<BlockPos, u64>,
    stays: FxHashMap<BlockPos, u64>,
}

fn ending_of(what: EventKind) -> Option<usize> {
    match what {
        EventKind::Collected => Some(0),
        EventKind::Died { .. } => Some(1),
        EventKind::Despawned => Some(2),
        _ => None,
    }
}

impl Counts {
    pub(super) fn count_attempt(&mut self, attempt: &Attempt) {
        self.attempts += 1;
        if let Some(failure) = attempt.failure {
            *self.failures.entry(failure).or_default() += 1;
        }
        if let (Some(Failure::Collision), Some(block)) = (attempt.failure, attempt.block) {
            *self.collisions_by_level.entry(block.y).or_default() += 1;
        }
    }
}

/// If mobs pile up, so that there is no steady state: how many there are after how many ticks.
///
/// They do if the spawners have made far more than their caps hold, and most of those are still there.
pub fn pile_up(
    scenario: &Scenario,
    remove_after: Option<u64>,
) -> Result<Option<(usize, u64)>, SetupError> {
    const STRETCH: u64 = WARM_UP / 4;
    if remove_after.is_some() || scenario.natural.is_some() {
        return Ok(None);
    }
    let scratch = &mut Scratch::default();
    let (mut trial, mut counts) = (Trial::new(scenario, None, scratch)?, Counts::default());
    let held: u32 = scenario.spawners.iter().map(|(spec, _)| spec.max_nearby + spec.count).sum();
    while counts.ticks < TICKS_PER_HOUR
        && (counts.spawned < 6 * u64::from(held) || counts.ticks == 0)
    {
        trial.run(STRETCH, scratch, &mut counts);
    }
    let left = trial
        .state
        .entities
        .identities
        .iter()
        .filter(|identity| identity.spawned_in.is_some() && !identity.companion)
        .count();
    Ok((left > 3 * held as usize && 2 * left as u64 > counts.spawned)
        .then_some((left, counts.ticks)))
}

impl Trial {
    pub fn new(
        scenario: &Scenario,
        remove_after: Option<u64>,
        scratch: &mut Scratch,
    ) -> Result<Self, SetupError> {
        let state = State::new(scenario, scratch)?;
        // The steady state begins after the last edit, and once the first mobs have been removed.
        let last_edit = state.constants.edits.last().map_or(0, |edit| edit.tick);
        let settling = match (state.is_natural && state.spawners.is_empty(), remove_after) {
            (true, Some(_)) if state.bookings.is_flowing() => FLOW_WARM_UP,
            (true, Some(_)) => 0,
            (true, None) => NATURAL_WARM_UP,
            (false, _) => WARM_UP,
        };
        let (warm_up, first_world) =
            (settling + last_edit + remove_after.unwrap_or(0), state.world.clone());
        let (idle, births, heat, stays, counts) = Default::default();
        Ok(Trial { state, warm_up, counts, first_world, idle, remove_after, births, heat, stays })
    }

    pub fn advance(&mut self, ticks: u64, scratch: &mut Scratch, progress: &(dyn Fn(u64) + Sync)) {
        let end = self.state.tick + ticks;
        if self.state.tick < self.warm_up {
            self.run(self.warm_up.min(end) - self.state.tick, scratch, &mut Counts::default());
            self.heat.clear();
            self.stays.clear();
        }
        let mut counts = std::mem::take(&mut self.counts);
        while self.state.tick < end {
            let stretch = PROGRESS_TICKS.min(end - self.state.tick);
            self.run(stretch, scratch, &mut counts);
            progress(stretch);
        }
        self.counts = counts;
    }

    pub fn counts(&self) -> Counts {
        Counts {
            heat: BTreeMap::from_iter(self.heat.clone()),
            stays: BTreeMap::from_iter(self.stays.clone()),
            ..self.counts.clone()
        }
    }

    fn run(&mut self, ticks: u64, scratch: &mut Scratch, counts: &mut Counts) {
        let end = self.state.tick + ticks;
        counts.ticks += ticks;
        while self.state.tick < end {
            let skip_until = self.next_removal().map_or(end, |tick| tick.min(end)) - 1;
            let censuses = self.state.tick / CENSUS_TICKS;
            self.idle.advance(&mut self.state, scratch, skip_until);
            self.count(scratch, counts);
            // Nothing has moved in the ticks that were skipped.
            if let due @ 1.. = self.state.tick / CENSUS_TICKS - censuses {
                self.take_census(due * CENSUS_TICKS, counts);
            }
            self.state.clear_removed(scratch);
            if self.next_removal().is_some_and(|tick| tick <= self.state.tick) {
                self.remove_the_old(scratch);
            }
        }
    }

    /// Rows are in order of birth, so the first spawned mob is the next to go.
    fn next_removal(&self) -> Option<u64> {
        let age = self.remove_after?;
        Some(self.state.entities.identities.iter().find_map(|identity| identity.spawned_in)? + age)
    }

    fn remove_the_old(&mut self, scratch: &mut Scratch) {
        let born_by = self.state.tick - self.remove_after.unwrap_or(0);
        for identity in &mut self.state.entities.identities {
            if identity.spawned_in.is_some_and(|tick| tick <= born_by) {
                identity.removed = true;
                self.births.remove(&identity.id);
            }
        }
        self.state.clear_removed(scratch);
    }

    fn take_census(&mut self, ticks: u64, counts: &mut Counts) {
        let entities = &self.state.entities;
        for row in (0..entities.len()).filter(|&row| {
            entities.identities[row].spawned_in.is_some() && !entities.identities[row].companion
        }) {
            *self.stays.entry(entities.bodies[row].at.cell()).or_default() += ticks;
            if entities
                .counted_kind(row)
                .is_some_and(|kind| kind.spawn.category == Category::Monster)
            {
                counts.monster_ticks += ticks;
            }
        }
    }

    fn count(&mut self, scratch: &Scratch, counts: &mut Counts) {
        counts.ticks_lost_to_cap += scratch.attempt_log.ticks_lost_to_cap;
        for attempt in &scratch.attempt_log.attempts {
            counts.count_attempt(attempt);
            if attempt.failure.is_none() {
                counts.spawned += 1;
                *counts.by_spawner.entry(attempt.spawner).or_default() += 1;
                *counts.by_kind.entry(attempt.kind).or_default() += 1;
                *self.heat.entry(attempt.cell).or_default() += 1;
            }
        }

        for &TickEvent { what, entity, at, kind } in &scratch.events {
            let Some(id) = entity else { continue };
            if let Some(column) = ending_of(what) {
                counts.endings.entry(kind).or_default()[column] += 1;
            }
            match what {
                EventKind::SpawnedNaturally => {
                    counts.spawned += 1;
                    *counts.by_kind.entry(kind).or_default() += 1;
                    *self.heat.entry(at.cell()).or_default() += 1;
                }
                EventKind::Despawned => counts.despawned += 1,
                // Without its lure a farm stops, and has no rate to measure.
                EventKind::Trampled { block } => {
                    *counts.trampled.entry(block).or_default() += 1;
                    _ = self.state.world.set(block, self.first_world.state(block));
                    if let Some(row) = self.state.entities.row_of(id) {
                        self.state.entities.identities[row].removed = true;
                    }
                }
                EventKind::Spawned { .. } if !self.state.constants.collectors.is_empty() => {
                    self.births.insert(id, self.state.tick);
                }
                EventKind::Collected => {
                    counts.collected += 1;
                    if let Some(born) = self.births.remove(&id) {
                        counts.journeys =
                            (counts.journeys.0 + self.state.tick - born, counts.journeys.1 + 1);
                    }
                }
                EventKind::Died { by } => {
                    counts.died += 1;
                    *counts.deaths.entry((by, at.cell())).or_default() += 1;
                    self.births.remove(&id);
                }
                _ => {}
            }
        }
    }
}
