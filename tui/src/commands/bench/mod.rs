//! `bench`: throughput on this machine.

mod measure;
mod suite;

use std::fmt::{self, Display};
use std::time::Duration;

use anyhow::{Result, ensure};
use mobstep_core::internals::collide::Gather;
use mobstep_core::internals::sim::{MAX_TICKS, State};
use serde::Serialize;

use super::sweep::gather_parser;
use super::{Outcome, Output};
use crate::input::{self, MapFlags};
use crate::text::{counted, grouped};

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
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    const MAX_LENGTH: f64 = 3600.0;
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= MAX_LENGTH);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or(format!("expected a number above 0, up to the limit of {MAX_LENGTH}"))
}

/// Each figure has its JSON key, and the words that follow it in the table.
#[derive(Default)]
struct Report(Vec<(&'static str, &'static str, f64)>);

impl Report {
    fn add(&mut self, key: &'static str, words: &'static str, figure: f64) {
        self.0.push((key, words, figure));
    }

    fn add_searches(&mut self, state: &State, time: Duration) {
        if let Some((searches, nodes_per_search)) = measure::searches(state, time) {
            self.add("nodes_per_s", "path nodes a second", searches * nodes_per_search);
            self.add("searches_per_s", "path searches a second", searches);
            self.add("nodes_per_search", "nodes a search", nodes_per_search);
        }
    }
}

impl Args {
    pub fn run(&self, output: &mut Output) -> Result<Outcome> {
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
        report.add_searches(&state, self.seconds);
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
            !report.0.is_empty(),
            "{}: nothing to time: no mob that searches, no sweep, crowd or spawner",
            opened.name
        );
        Ok(report)
    }
}

impl Serialize for Report {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, _, figure)| (key, figure)))
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "On {}:", counted(rayon::current_num_threads(), "thread"))?;
        for &(_, words, figure) in &self.0 {
            let figure = if figure < 100.0 { format!("{figure:.2}") } else { grouped(figure) };
            writeln!(f, "{figure:>14}  {words}")?;
        }
        Ok(())
    }
}
