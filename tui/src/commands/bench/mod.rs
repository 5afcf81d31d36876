//! `bench`: throughput on this machine.

mod measure;
mod report;
mod suite;

use std::time::Duration;

use anyhow::{Result, ensure};
use measure::Caches;
use mobstep_core::internals::collide::Gather;
use mobstep_core::internals::math::forgo_avx2;
use mobstep_core::internals::sim::{MAX_TICKS, State};
use report::Report;

use super::sweep::gather_parser;
use super::{Outcome, Output};
use crate::input::{self, MapFlags};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The map whose searches, sweeps or crowd to time [default: a built-in suite]
    map: Option<String>,
    #[command(flatten)]
    flags: MapFlags,
    /// How long to time each workload
    #[arg(long, value_name = "S", default_value = "1", value_parser = parse_seconds)]
    seconds: Duration,
    /// How the map's sweeps gather shapes
    #[arg(long, default_value = "axis", value_parser = gather_parser())]
    gather: Gather,
    /// Time the map's first N ticks instead, over and over from a fresh start
    #[arg(long, value_name = "N", requires = "map", value_parser = clap::value_parser!(u64).range(1..=MAX_TICKS))]
    ticks: Option<u64>,
    /// Time only the map's searches, each with nothing known about the world
    #[arg(long, requires = "map", conflicts_with_all = ["ticks", "churn"])]
    cold: bool,
    /// Time only the map's searches, each just after the block under the mob has changed
    #[arg(long, requires = "map", conflicts_with = "ticks")]
    churn: bool,
    /// Run as a processor without AVX2 does
    #[arg(long)]
    no_avx2: bool,
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    const MAX_LENGTH: f64 = 3600.0;
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= MAX_LENGTH);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or(format!("expected a number above 0, up to the limit of {MAX_LENGTH}"))
}

impl Args {
    pub fn run(&self, output: &mut Output) -> Result<Outcome> {
        if self.no_avx2 {
            rayon::broadcast(|_| forgo_avx2());
        }
        let report = match &self.map {
            Some(map) => self.time_map(map, output)?,
            None => suite::run(self.seconds, output)?,
        };
        output.report(&report, &report)
    }

    fn time_map(&self, map: &str, output: &mut Output) -> Result<Report> {
        let opened = super::open(&input::read_source(map)?, &self.flags, output)?;
        let (scenario, mut report) = (&opened.scenario, Report::default());
        let state = State::placed(scenario)?;
        if let Some(ticks) = self.ticks {
            report.add(
                "ticks_per_s",
                "ticks a second",
                measure::first_ticks(&state, ticks, self.seconds),
            );
            return Ok(report);
        }
        if self.cold || self.churn {
            report.add_searches(
                &state,
                if self.cold { Caches::Cold } else { Caches::Churning },
                self.seconds,
            );
            ensure!(!report.is_empty(), "{}: nothing to time: no mob searches", opened.name);
            return Ok(report);
        }
        report.add_warm_and_cold_searches(&state, self.seconds);
        if !scenario.sweeps.is_empty() {
            report.add(
                "sweeps_per_s",
                "sweeps a second",
                measure::sweeps(scenario, self.gather, self.seconds),
            );
        }
        if !state.crowds.is_empty() {
            report.add(
                "unit_steps_per_s",
                "crowd unit steps a second",
                measure::unit_steps(&state, self.seconds),
            );
        }
        if !scenario.spawners.is_empty() || !scenario.tnt.is_empty() {
            report.add("ticks_per_s", "ticks a second", measure::ticks(&state, self.seconds));
        }
        ensure!(
            !report.is_empty(),
            "{}: nothing to time: no mob that searches, no sweep, crowd or spawner",
            opened.name
        );
        Ok(report)
    }
}
