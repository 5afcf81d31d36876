//! `rates`: spawns an hour in the steady state.

mod advice;
mod report;

use anyhow::{Result, ensure};
use mobstep_core::internals::explain::light_could_leak_in;
use mobstep_core::internals::map::limits::ALTITUDE;
use mobstep_core::internals::math::TICKS_PER_HOUR;
use mobstep_core::internals::sim::{MAX_TICKS, PlayerSpec, RatesRequest, Scenario, measure_rates};
use report::Report;

use super::{MapArgs, Outcome, Output};

/// Each trial's warm-up lasts at least as long as a mob may stay.
const MAX_REMOVE_AFTER: u64 = 10 * TICKS_PER_HOUR;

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
        let mut opened = self.map.open(output)?;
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
        let request = RatesRequest { hours: self.hours, remove_after: self.remove_after };
        let progress = output.progress("Measuring", Some(request.total_ticks()));
        let rates = measure_rates(scenario, request, &|ticks| progress.advance(ticks))?;
        drop(progress);
        let report = Report::new(scenario, &rates, request, assumed_player);
        output.report(&report, &report)
    }
}
