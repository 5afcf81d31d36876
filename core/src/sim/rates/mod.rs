//! Spawn rates in the steady state, from long independent trials.

mod measurement;
mod problems;
mod trial;

use std::collections::BTreeMap;

pub use measurement::{Measurement, measure_rates};
pub use problems::{SpawnerProblem, dry_run};
pub use trial::pile_up;

use super::Scenario;
use crate::math::{BlockPos, TICKS_PER_HOUR};
use crate::trace::{DamageSource, Failure};

/// Fixed, so that the result does not depend on the number of threads.
const TRIALS: u64 = 16;

#[derive(Clone, Copy, Debug)]
pub struct RatesRequest {
    /// Game hours to measure, over all trials and not counting their warm-up.
    pub hours: f64,
    /// Each spawned mob is taken away when it is this many ticks old.
    pub remove_after: Option<u64>,
}

impl RatesRequest {
    fn ticks_a_trial(&self) -> u64 {
        ((self.hours * TICKS_PER_HOUR as f64 / TRIALS as f64).ceil() as u64).max(1)
    }

    /// What `progress` will add up to.
    pub fn total_ticks(&self) -> u64 {
        self.ticks_a_trial() * TRIALS
    }
}

/// Counts over the measured ticks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Counts {
    pub ticks: u64,
    pub spawned: u64,
    pub collected: u64,
    pub died: u64,
    pub despawned: u64,
    /// The turtle eggs that mobs broke. Each is put back at once, and its breaker taken away.
    pub trampled: BTreeMap<BlockPos, u64>,
    /// By kind: how many were collected, died and despawned.
    pub endings: BTreeMap<&'static str, [u64; 3]>,
    /// The ticks that spawned mobs spent in each cell, and that monsters spent in the cap.
    pub stays: BTreeMap<BlockPos, u64>,
    pub monster_ticks: u64,
    /// By cause and cell.
    pub deaths: BTreeMap<(DamageSource, BlockPos), u64>,
    pub attempts: u64,
    /// By the spawner's place in the map's list.
    pub by_spawner: BTreeMap<usize, u64>,
    pub by_kind: BTreeMap<&'static str, u64>,
    pub failures: BTreeMap<Failure, u64>,
    /// Collisions, by the level of the block that was hit.
    pub collisions_by_level: BTreeMap<i32, u64>,
    /// Successes, by cell.
    pub heat: BTreeMap<BlockPos, u64>,
    /// Summed over the spawners.
    pub ticks_lost_to_cap: u64,
    /// From spawn to collector, summed over the spawned mobs that were collected, and their number.
    pub journeys: (u64, u64),
}

impl Counts {
    pub fn per_hour(&self, count: u64) -> f64 {
        count as f64 * TICKS_PER_HOUR as f64 / self.ticks.max(1) as f64
    }

    pub fn made_by(&self, spawner: usize) -> u64 {
        self.by_spawner.get(&spawner).copied().unwrap_or(0)
    }

    fn add(mut self, other: &Counts) -> Counts {
        fn merge<K: Ord + Copy>(total: &mut BTreeMap<K, u64>, part: &BTreeMap<K, u64>) {
            part.iter().for_each(|(key, count)| *total.entry(*key).or_default() += count);
        }
        self.ticks += other.ticks;
        self.spawned += other.spawned;
        self.collected += other.collected;
        self.died += other.died;
        self.despawned += other.despawned;
        self.monster_ticks += other.monster_ticks;
        merge(&mut self.stays, &other.stays);
        merge(&mut self.trampled, &other.trampled);
        for (&kind, endings) in &other.endings {
            self.endings
                .entry(kind)
                .or_default()
                .iter_mut()
                .zip(endings)
                .for_each(|(total, count)| *total += count);
        }
        self.attempts += other.attempts;
        self.ticks_lost_to_cap += other.ticks_lost_to_cap;
        self.journeys = (self.journeys.0 + other.journeys.0, self.journeys.1 + other.journeys.1);
        merge(&mut self.by_spawner, &other.by_spawner);
        merge(&mut self.by_kind, &other.by_kind);
        merge(&mut self.failures, &other.failures);
        merge(&mut self.collisions_by_level, &other.collisions_by_level);
        merge(&mut self.deaths, &other.deaths);
        merge(&mut self.heat, &other.heat);
        self
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rates {
    pub counts: Counts,
    /// The 95% intervals of spawned and of collected mobs an hour.
    pub interval: [f64; 2],
    pub collected_interval: [f64; 2],
    pub died_interval: [f64; 2],
    pub despawned_interval: [f64; 2],
    pub kind_intervals: BTreeMap<&'static str, [f64; 2]>,
    /// What the spawners that work would give an hour if no attempt failed.
    pub ceiling: f64,
    pub working_spawners: usize,
    /// The 95% interval of each spawner's own rate.
    pub spawner_intervals: Vec<[f64; 2]>,
    /// The spawners that give nothing, by their place in the map's list.
    pub problems: Vec<(usize, SpawnerProblem)>,
}

impl Rates {
    /// What a farm is judged by, an hour, with its interval: the mobs that it collects, if it has a collector.
    pub fn output(&self, scenario: &Scenario) -> (f64, [f64; 2]) {
        match &self.counts {
            counts if scenario.collectors.is_empty() => {
                (counts.per_hour(counts.spawned), self.interval)
            }
            counts => (counts.per_hour(counts.collected), self.collected_interval),
        }
    }
}
