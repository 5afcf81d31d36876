//! The figures of `rates`, as JSON and as text with heat maps.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};

use crate::explain::machinery;
use crate::explain::{FarmLimits, Remedy};
use crate::math::{BlockPos, TICKS_PER_HOUR, TICKS_PER_SECOND};
use crate::sim::{Rates, RatesRequest, Scenario};
use crate::trace::Failure;
use serde::Serialize;

use super::natural::{NaturalReport, write_limits};
use super::problems::problem_in_words;
use crate::text::{Deaths, Picture, failure_in_words, grouped};

const MAX_LEVELS_DRAWN: usize = 9;
const MANY_CELLS: usize = 1500;
const MAX_SPAWNERS_LISTED: usize = 32;

#[derive(Serialize)]
struct OwnRate<'a> {
    at: BlockPos,
    kind: &'a str,
    per_hour: f64,
    interval: [f64; 2],
}

fn remedy_in_words(Remedy { text, per_hour, .. }: &Remedy) -> String {
    format!("{text}: {per_hour:.0} an hour.")
}

#[derive(Serialize)]
pub struct Report<'a> {
    per_hour: f64,
    interval: [f64; 2],
    collected_per_hour: f64,
    collected_interval: [f64; 2],
    died_per_hour: f64,
    deaths: Deaths,
    despawned_per_hour: f64,
    #[serde(flatten)]
    natural: Option<NaturalReport>,
    /// What would act in the game, and does not here.
    machinery: Option<String>,
    ceiling: f64,
    by_kind: BTreeMap<&'static str, f64>,
    hours: f64,
    attempts: u64,
    failures: &'a BTreeMap<Failure, u64>,
    hours_lost_to_cap: f64,
    mean_ticks_to_collector: Option<f64>,
    assumed_player: bool,
    troubles: Vec<String>,
    advice: Option<String>,
    tried: Vec<Remedy>,
    pub piles_up: bool,
    #[serde(flatten)]
    pub limits: Option<FarmLimits>,
    trampled_per_hour: f64,
    kind_intervals: &'a BTreeMap<&'static str, [f64; 2]>,
    spawners: Vec<OwnRate<'a>>,
    heat: Vec<(i32, i32, i32, u64)>,
    #[serde(skip)]
    scenario: &'a Scenario,
    #[serde(skip)]
    remove_after: Option<u64>,
}

impl<'a> Report<'a> {
    pub fn new(
        scenario: &'a Scenario,
        rates: &'a Rates,
        request: RatesRequest,
        assumed_player: bool,
        tried: Vec<Remedy>,
    ) -> Self {
        let counts = &rates.counts;
        let (journey_ticks, journeys) = counts.journeys;
        let troubles = rates
            .problems
            .iter()
            .map(|(index, problem)| problem_in_words(&scenario.spawners[*index].0, problem));
        Report {
            per_hour: counts.per_hour(counts.spawned),
            interval: rates.interval,
            collected_per_hour: counts.per_hour(counts.collected),
            collected_interval: rates.collected_interval,
            died_per_hour: counts.per_hour(counts.died),
            deaths: Deaths::of(&counts.deaths),
            despawned_per_hour: counts.per_hour(counts.despawned),
            natural: NaturalReport::of(scenario, rates),
            machinery: machinery(scenario),
            ceiling: rates.ceiling,
            by_kind: counts
                .by_kind
                .iter()
                .map(|(&kind, &count)| (kind, counts.per_hour(count)))
                .collect(),
            hours: request.hours,
            attempts: counts.attempts,
            failures: &counts.failures,
            hours_lost_to_cap: counts.ticks_lost_to_cap as f64
                / TICKS_PER_HOUR as f64
                / rates.working_spawners.max(1) as f64,
            mean_ticks_to_collector: (journeys > 0).then(|| journey_ticks as f64 / journeys as f64),
            assumed_player,
            troubles: troubles.collect(),
            advice: tried.first().map(remedy_in_words),
            tried,
            piles_up: false,
            limits: None,
            trampled_per_hour: counts.per_hour(counts.trampled.values().sum()),
            kind_intervals: &rates.kind_intervals,
            spawners: (scenario.spawners.iter().zip(&rates.spawner_intervals).enumerate())
                .map(|(index, ((spec, _), &interval))| OwnRate {
                    at: spec.at,
                    kind: spec.label(),
                    per_hour: counts.per_hour(counts.made_by(index)),
                    interval,
                })
                .collect(),
            heat: counts
                .heat
                .iter()
                .map(|(cell, &count)| (cell.x, cell.y, cell.z, count))
                .collect(),
            scenario,
            remove_after: request.remove_after,
        }
    }

    fn write_figures(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rate = |label: &str, rate: f64, [low, high]: [f64; 2]| {
            writeln!(f, "{label:<10} {rate:>8.1} an hour  (95% interval {low:.1} to {high:.1})")
        };
        rate("Spawned", self.per_hour, self.interval)?;
        if !self.scenario.collectors.is_empty() {
            rate("Collected", self.collected_per_hour, self.collected_interval)?;
        }
        if self.ceiling > 0.0 {
            let share = 100.0 * self.per_hour / self.ceiling;
            writeln!(
                f,
                "{:<10} {:>8.1} an hour  (this gives {share:.0}% of it)",
                "Ceiling", self.ceiling
            )?;
        }
        for OwnRate { at, kind, per_hour, interval: [low, high] } in
            self.spawners.iter().take(MAX_SPAWNERS_LISTED).filter(|_| self.spawners.len() > 1)
        {
            writeln!(f, "  {kind} spawner at {at}: {per_hour:.1} an hour ({low:.1} to {high:.1})")?;
        }
        if self.by_kind.len() > 1 {
            for (kind, rate) in &self.by_kind {
                let [low, high] = self.kind_intervals[kind];
                writeln!(f, "  {kind:<16} {rate:>8.1} an hour  ({low:.1} to {high:.1})")?;
            }
        }
        if self.died_per_hour > 0.0 {
            write!(
                f,
                "{:<10} {:>8.1} an hour. In all:\n{}",
                "Died", self.died_per_hour, self.deaths
            )?;
        }
        self.natural
            .iter()
            .filter(|_| self.remove_after != Some(0))
            .try_for_each(|natural| write!(f, "{natural}"))?;
        if self.attempts > 0 {
            writeln!(f, "\nOf {} attempts:", grouped(self.attempts as f64))?;
        }
        for (&failure, &count) in self.failures {
            let share = 100.0 * count as f64 / self.attempts as f64;
            writeln!(f, "  {share:>5.1}% {} ({failure})", failure_in_words(failure))?;
        }
        if self.ceiling > 0.0 {
            writeln!(
                f,
                "Lost to the nearby cap: {:.1} of {} hours",
                self.hours_lost_to_cap, self.hours
            )?;
        }
        self.mean_ticks_to_collector.iter().try_for_each(|ticks| {
            writeln!(
                f,
                "From spawn to collector: {:.1} s on average",
                ticks / TICKS_PER_SECOND as f64
            )
        })
    }

    fn write_heat(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(hottest) = self.heat.iter().map(|cell| cell.3).max() else { return Ok(()) };
        writeln!(f, "\nWhere mobs appear, from 1 (seldom) to 9 (most often):")?;
        let levels = BTreeSet::from_iter(self.heat.iter().map(|cell| cell.1));
        // A large farm's levels are much alike, and each fills a screen.
        let most = if self.heat.len() > MANY_CELLS { 1 } else { MAX_LEVELS_DRAWN };
        for &level in levels.iter().rev().take(most) {
            let mut picture = Picture::new(&self.scenario.world, level).cropped();
            for &(x, y, z, count) in self.heat.iter().filter(|cell| cell.1 == level) {
                picture.mark(
                    BlockPos::new(x, y, z),
                    char::from(b'0' + (9 * count).div_ceil(hottest) as u8),
                    "",
                );
            }
            write!(f, "\n{picture}")?;
        }
        Ok(())
    }
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(machinery) = &self.machinery {
            writeln!(
                f,
                "This rate leaves out what these would do in the game, which the farm \
                 may rest on: {machinery}. A dispenser's water can be stated as an \
                 [[edit]] with `every`.\n"
            )?;
        }
        if let Some(player) =
            self.scenario.players.first().filter(|_| self.assumed_player && self.natural.is_some())
        {
            writeln!(
                f,
                "There is no player, so one is assumed at {:.1}; --player X,Y,Z places one.\n",
                player.at
            )?;
        } else if self.assumed_player {
            writeln!(
                f,
                "There is no player, so one is assumed in range of every spawner; --player X,Y,Z places one.\n"
            )?;
        }
        self.troubles.iter().try_for_each(|problem| writeln!(f, "{problem}"))?;
        self.write_figures(f)?;

        if !self.tried.is_empty() {
            writeln!(f, "\nTried, and found to help:")?;
        }
        self.tried.iter().try_for_each(|remedy| writeln!(f, "  {}", remedy_in_words(remedy)))?;
        self.limits.iter().try_for_each(|limits| write_limits(f, limits))?;
        if self.limits.as_ref().is_some_and(|limits| limits.spawnable_per_hour == 0.0) {
            writeln!(
                f,
                "Nothing spawns. `mobstep spawnable` lists the cells where anything \
                 can, and with --at says why a cell fails."
            )?;
        }
        let is_stuck = self.per_hour < 0.05 * self.ceiling;
        if is_stuck && self.remove_after.is_none() && self.scenario.collectors.is_empty() {
            writeln!(
                f,
                "Nothing takes the mobs away. --collect BOX adds a collector, and --remove-after 0 gives the room's best."
            )?;
        }
        self.write_heat(f)
    }
}
