//! The figures that natural spawning adds to `rates`.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use crate::explain::FarmLimits;
use crate::math::BlockPos;
use crate::rules::Category;
use crate::sim::{Rates, Scenario, State};
use serde::Serialize;

use crate::text::seconds;

const PLACES_LISTED: usize = 5;
/// A cap that is this full on average turns most starts away.
const FULL: f64 = 0.9;

#[derive(Serialize)]
struct Endings {
    collected: f64,
    died: f64,
    despawned: f64,
}

#[derive(Serialize)]
pub struct NaturalReport {
    despawned_interval: [f64; 2],
    died_interval: [f64; 2],
    endings_by_kind: BTreeMap<&'static str, Endings>,
    mean_life_ticks: Option<f64>,
    /// The mean share of the monster cap that is taken.
    cap_fill: f64,
    /// The cells in which mobs stay longest, each with how many are there on average.
    longest_stays: Vec<(BlockPos, f64)>,
    #[serde(skip)]
    despawned: f64,
}

impl NaturalReport {
    pub fn of(scenario: &Scenario, rates: &Rates) -> Option<Self> {
        let (state, counts) = (State::placed(scenario).ok()?, &rates.counts);
        let (natural, ticks) = (state.constants.natural.as_ref()?, counts.ticks.max(1) as f64);
        let mut stays =
            Vec::from_iter(counts.stays.iter().map(|(&cell, &stay)| (cell, stay as f64 / ticks)));
        let alive: f64 = stays.iter().map(|stay| stay.1).sum();
        stays.sort_by(|a, b| b.1.total_cmp(&a.1));
        stays.truncate(PLACES_LISTED);
        let endings = |&counted: &[u64; 3]| {
            let [collected, died, despawned] = counted.map(|count| counts.per_hour(count));
            Endings { collected, died, despawned }
        };
        let monsters = counts.monster_ticks as f64 / ticks
            + f64::from(natural.spec.counted(Category::Monster));
        Some(NaturalReport {
            despawned: counts.per_hour(counts.despawned),
            despawned_interval: rates.despawned_interval,
            died_interval: rates.died_interval,
            endings_by_kind: counts
                .endings
                .iter()
                .map(|(&kind, counted)| (kind, endings(counted)))
                .collect(),
            // By Little's law.
            mean_life_ticks: (counts.spawned > 0).then(|| alive * ticks / counts.spawned as f64),
            cap_fill: monsters / f64::from(natural.global_cap(Category::Monster)),
            longest_stays: stays,
        })
    }
}

impl Display for NaturalReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(life) = self.mean_life_ticks.filter(|_| !self.longest_stays.is_empty()) else {
            return Ok(());
        };
        let [low, high] = self.despawned_interval;
        writeln!(
            f,
            "{:<10} {:>8.1} an hour  (95% interval {low:.1} to {high:.1})",
            "Despawned", self.despawned
        )?;
        writeln!(
            f,
            "A mob lives {:.1} s on average, and the monster cap is {:.0}% full.",
            life * seconds(1),
            100.0 * self.cap_fill
        )?;
        for (kind, Endings { collected, died, despawned }) in
            self.endings_by_kind.iter().filter(|_| self.endings_by_kind.len() > 1)
        {
            writeln!(
                f,
                "  {kind:<16} {collected:>8.1} collected, {died:.1} died, {despawned:.1} despawned"
            )?;
        }
        if self.cap_fill > FULL {
            writeln!(f, "The cap limits this farm: only taking mobs away sooner gives more.")?;
        }
        let places = Vec::from_iter(
            self.longest_stays.iter().map(|(cell, mobs)| format!("{cell} ({mobs:.2})")),
        );
        writeln!(
            f,
            "Mobs stay longest at, with how many are there on average: {}.",
            places.join(", ")
        )
    }
}

pub fn write_limits(f: &mut fmt::Formatter<'_>, limits: &FarmLimits) -> fmt::Result {
    writeln!(
        f,
        "\nWith each mob taken away at once, {:.0} an hour would spawn.",
        limits.spawnable_per_hour
    )?;
    if limits.wasted_packs > 0.0 {
        writeln!(
            f,
            "{:.0}% of the packs draw a kind that never spawns here: {}.",
            100.0 * limits.wasted_packs,
            limits.wasting_kinds.join(", ")
        )?;
    }
    if !limits.no_help.is_empty() {
        writeln!(
            f,
            "These gain the farm nothing. With each mob taken away at once, so many would spawn:"
        )?;
    }
    limits.no_help.iter().try_for_each(|tried| {
        writeln!(f, "  {}: {:.0} an hour.", tried.text, tried.spawnable_per_hour)
    })
}
