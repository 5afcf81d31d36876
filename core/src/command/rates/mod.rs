//! `rates`: spawns an hour in the steady state.

mod cut;
mod natural;
mod problems;
mod report;

use super::checks;
use crate::explain::{
    PILED_UP_HOURS, pile_up_warning, prepare_rates, share_known, trampling_warning,
};
use crate::limits;
pub use cut::leave_out_the_cut;
pub use problems::problem_in_words;

use std::time::Instant;

use crate::explain::{farm_limits, remedies};
use crate::sim::{self, Measurement, RatesRequest, Scenario, measure_rates, pile_up};
use anyhow::{Result, ensure};
use report::Report;

use super::{MapInput, Outcome, Output};

const USUAL_HOURS: f64 = 100.0;

/// Changes are tried only on maps with this many spawners at most, since each takes a run of its own.
const MAX_ADVISED: usize = 16;

/// Spawns an hour in the steady state, what is lost, and what would help.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rates {
    /// How many game hours to measure. With none, 100; or a live farm until it is known to 3%, for at most 30 s.
    pub hours: Option<f64>,
    /// Take each mob away at this age in ticks. With 0, at the end of the tick that made it.
    pub remove_after: Option<u64>,
    /// Only measure: try no changes, which can take longer than the measuring does.
    pub no_advice: bool,
}

fn measure(scenario: &Scenario, request: RatesRequest, output: &Output) -> Result<sim::Rates> {
    let progress = output.progress("Measuring", Some(request.total_ticks()));
    Ok(measure_rates(scenario, request, &|ticks| progress.advance(ticks))?)
}

/// Measures for longer and longer, until the interval is narrow or the time is up.
fn measure_until_known(
    scenario: &Scenario,
    request: &mut RatesRequest,
    output: &Output,
) -> Result<sim::Rates> {
    const PRECISION: f64 = 0.03;
    const SECONDS: f64 = 30.0;
    /// Of each trial, between two looks at the interval.
    const STRETCH: u64 = 500;
    const LEAST_HOURS: f64 = 0.5;
    let (started, progress) = (Instant::now(), output.progress("Measuring", Some(100)));
    let (mut measurement, mut percent) = (Measurement::new(scenario, request.remove_after)?, 0);
    loop {
        measurement.advance(STRETCH);
        let (rates, hours) = (measurement.rates(), measurement.hours());
        let known = share_known(rates.output(scenario).1, PRECISION);
        let done = known.min(hours / LEAST_HOURS).max(started.elapsed().as_secs_f64() / SECONDS);
        if done >= 1.0 && hours > 0.0 {
            request.hours = (hours * 100.0).round() / 100.0;
            return Ok(rates);
        } else if done >= 1.0 {
            // A farm that is too slow to settle in that time is measured as it is.
            measurement.limit_warm_up(0);
        }
        let now = percent.max((100.0 * done.min(1.0)) as u64);
        progress.advance(now - std::mem::replace(&mut percent, now));
    }
}

impl Rates {
    pub(super) fn answer(&self, map: &MapInput, output: &mut Output) -> Result<Outcome> {
        checks::above_zero("--hours", self.hours, limits::HOURS)?;
        checks::at_most("--remove-after", self.remove_after, limits::REMOVE_AFTER)?;
        let mut opened = cut::open_whole(map, output)?;
        let scenario = &mut opened.scenario;
        ensure!(
            !scenario.spawners.is_empty() || scenario.natural.is_some(),
            "{}: there is no spawner to measure; --live measures natural spawning",
            opened.name
        );
        let (assumed_player, warnings) = prepare_rates(scenario)?;
        output.warn(warnings);
        let mut request = RatesRequest {
            hours: self.hours.unwrap_or(USUAL_HOURS),
            remove_after: self.remove_after,
        };
        let pile = {
            let _progress = output.progress("Warming up", None);
            pile_up(scenario, self.remove_after)?
        };
        if let Some(pile) = pile {
            request.hours = request.hours.min(PILED_UP_HOURS);
            output.warn([
                pile_up_warning(pile) + ". --collect BOX or --remove-after TICKS removes them"
            ]);
        }
        let rates = match self.hours {
            None if scenario.natural.is_some() => {
                measure_until_known(scenario, &mut request, output)?
            }
            _ => measure(scenario, request, output)?,
        };
        let progress = output.progress("Trying changes", None);
        let limits = (scenario.natural.is_some() && !self.no_advice)
            .then(|| farm_limits(scenario, self.remove_after, &rates))
            .transpose()?;
        let tried = match &limits {
            Some(limits) => limits.remedies.clone(),
            None if !self.no_advice && scenario.spawners.len() <= MAX_ADVISED && pile.is_none() => {
                remedies(scenario, request, &rates)?
            }
            None => Vec::new(),
        };
        output.warn(trampling_warning(&rates));
        drop(progress);
        let mut report = Report::new(scenario, &rates, request, assumed_player, tried);
        (report.piles_up, report.limits) = (pile.is_some(), limits);
        output.write(&report, &report)
    }
}
