//! `bench`: throughput on this machine.

mod measure;
mod report;
mod suite;

use std::time::Duration;

use anyhow::{Result, ensure};
use measure::Caches;

use crate::math::forgo_avx2;
use crate::sim::{MAX_TICKS, State};
use report::Report;

use super::sweep::gather_of;
use super::{MapInput, Outcome, Output, checks, classified};
use crate::Error;

/// Times a map's searches, sweeps, crowds and spawners, on each of rayon's threads at once.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Bench {
    /// How long to time each workload. With none, one second.
    pub seconds: Option<f64>,
    /// As [`Sweeps::whole_box`](super::Sweeps::whole_box).
    pub whole_box: bool,
    /// Time only the map's first so many ticks, over and over.
    pub ticks: Option<u64>,
    /// Time only the map's searches, each with nothing known about the world.
    pub cold: bool,
    /// Time only the map's searches, each just after the block under the mob has changed.
    pub churn: bool,
    /// Run as a processor without AVX2 does.
    pub no_avx2: bool,
    /// What the report calls the processor.
    pub processor: String,
}

const MAX_SECONDS: f64 = 3600.0;

impl Bench {
    /// Times a built-in suite, in place of a map.
    ///
    /// # Errors
    /// If `seconds` is out of range, or the output fails.
    pub fn run_suite(&self, output: &mut Output) -> Result<Outcome, Error> {
        self.report(output, suite::run).map_err(classified)
    }

    pub(super) fn answer(&self, map: &MapInput, output: &mut Output) -> Result<Outcome> {
        checks::above_zero("--ticks", self.ticks, MAX_TICKS)?;
        self.report(output, |time, output| self.time_map(map, time, output))
    }

    fn report(
        &self,
        output: &mut Output,
        measure: impl FnOnce(Duration, &mut Output) -> Result<Report> + Send,
    ) -> Result<Outcome> {
        checks::above_zero("--seconds", self.seconds, MAX_SECONDS)?;
        // Threads of its own, since one that has forgone AVX2 stays so.
        let (no_avx2, threads) = (
            self.no_avx2,
            rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()),
        );
        let threads = threads
            .start_handler(move |_| {
                if no_avx2 {
                    forgo_avx2();
                }
            })
            .build()?;
        let mut report = threads
            .install(|| measure(Duration::from_secs_f64(self.seconds.unwrap_or(1.0)), output))?;
        report.processor.clone_from(&self.processor);
        output.write(&report, &report)
    }

    fn time_map(&self, map: &MapInput, time: Duration, output: &mut Output) -> Result<Report> {
        let opened = map.open(output)?;
        let (scenario, mut report) = (&opened.scenario, Report::default());
        let state = State::placed(scenario)?;
        if let Some(ticks) = self.ticks {
            report.add("ticks_per_s", "ticks a second", measure::first_ticks(&state, ticks, time));
            return Ok(report);
        }
        if self.cold || self.churn {
            report.add_searches(
                &state,
                if self.cold { Caches::Cold } else { Caches::Churning },
                time,
            );
            ensure!(!report.is_empty(), "{}: nothing to time: no mob searches", opened.name);
            return Ok(report);
        }
        report.add_warm_and_cold_searches(&state, time);
        if !scenario.sweeps.is_empty() {
            report.add(
                "sweeps_per_s",
                "sweeps a second",
                measure::sweeps(scenario, gather_of(self.whole_box), time),
            );
        }
        if !state.crowds.is_empty() {
            report.add(
                "unit_steps_per_s",
                "crowd unit steps a second",
                measure::unit_steps(&state, time),
            );
        }
        if !scenario.spawners.is_empty() || !scenario.tnt.is_empty() {
            report.add("ticks_per_s", "ticks a second", measure::ticks(&state, time));
        }
        ensure!(
            !report.is_empty(),
            "{}: nothing to time: no mob that searches, no sweep, crowd or spawner",
            opened.name
        );
        Ok(report)
    }
}
