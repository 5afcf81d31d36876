//! `rates`: spawns an hour in the steady state.

mod cut;
mod problems;
mod report;

use anyhow::{Result, ensure};
use mobstep_core::internals::explain::{light_could_leak_in, remedies};
use mobstep_core::internals::map::limits::ALTITUDE;
use mobstep_core::internals::math::TICKS_PER_HOUR;
use mobstep_core::internals::sim::{
    MAX_TICKS, PlayerSpec, RatesRequest, Scenario, measure_rates, pile_up,
};
use report::Report;

use super::{MapArgs, Outcome, Output};
use crate::text::seconds;

/// Each trial's warm-up lasts at least as long as a mob may stay.
const MAX_REMOVE_AFTER: u64 = 10 * TICKS_PER_HOUR;

/// How long a farm is measured in which every hour is slower to run than the last.
const PILED_UP_HOURS: f64 = 1.0;
/// Changes are tried only on maps with this many spawners at most, since each takes a run of its own.
const MAX_ADVISED: usize = 16;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// How many game hours to measure
    #[arg(long, value_name = "H", default_value_t = 100.0, value_parser = parse_hours)]
    hours: f64,
    /// Take each mob away at this age. With 0, at the end of the tick that made it
    #[arg(long, value_name = "TICKS", value_parser = clap::value_parser!(u64).range(..=MAX_REMOVE_AFTER))]
    remove_after: Option<u64>,
}

fn parse_hours(text: &str) -> Result<f64, String> {
    const MAX_HOURS: f64 = 100_000.0;
    let hours = text.parse().ok().filter(|&hours| hours > 0.0 && hours <= MAX_HOURS);
    hours.ok_or(format!("expected a number above 0, up to the limit of {MAX_HOURS}"))
}

/// Wakes every spawner, by a player who is in nobody's way.
fn assume_player(scenario: &mut Scenario) {
    let at = scenario.spawners[0].0.at.bottom_centre().with_y(ALTITUDE);
    scenario.players.push(PlayerSpec { at, name: None });
    for (spawner, _) in
        scenario.spawners.iter_mut().filter(|(spawner, _)| spawner.player_range != 0)
    {
        spawner.player_range = -1;
    }
}

impl Args {
    pub fn run(&self, output: &mut Output) -> Result<Outcome> {
        let mut opened = cut::open_whole(&self.map, output)?;
        let scenario = &mut opened.scenario;
        ensure!(!scenario.spawners.is_empty(), "{}: there is no spawner to measure", opened.name);
        ensure!(
            scenario.edits.last().is_none_or(|edit| edit.tick <= MAX_TICKS / 100),
            "the steady state begins after the last [[edit]], and the limit for that is tick {}",
            MAX_TICKS / 100
        );
        let assumed_player = scenario.players.is_empty();
        if assumed_player {
            assume_player(scenario);
        }
        let spawners = scenario.spawners.iter().map(|(spawner, _)| spawner);
        let exposed = spawners.filter(|spawner| {
            scenario.is_cut_out && light_could_leak_in(&scenario.world, spawner.volume())
        });
        output.warn(exposed.map(|spawner| {
            format!(
                "light from beyond the cut could reach the spawner at {}, and is taken to be dark; a larger --box would include it",
                spawner.at
            )
        }));
        let mut request = RatesRequest { hours: self.hours, remove_after: self.remove_after };
        let pile = {
            let _progress = output.progress("Warming up", None);
            pile_up(scenario, self.remove_after)?
        };
        if let Some((count, ticks)) = pile {
            request.hours = request.hours.min(PILED_UP_HOURS);
            output.warn([format!(
                "mobs pile up: {count} are there after {:.0} game minutes, and nothing takes them away. There is no steady state, so an hour at most is measured. --collect BOX or --remove-after TICKS removes them",
                seconds(ticks) / 60.0
            )]);
        }
        let progress = output.progress("Measuring", Some(request.total_ticks()));
        let rates = measure_rates(scenario, request, &|ticks| progress.advance(ticks))?;
        drop(progress);
        let progress = output.progress("Trying changes", None);
        let tried = if scenario.spawners.len() <= MAX_ADVISED && pile.is_none() {
            remedies(scenario, request, &rates)?
        } else {
            Vec::new()
        };
        drop(progress);
        let mut report = Report::new(scenario, &rates, request, assumed_player, tried);
        report.piles_up = pile.is_some();
        output.report(&report, &report)
    }
}
