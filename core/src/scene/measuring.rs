//! Measuring the map's rate on other threads, and comparing it with the rate before the edits.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Scene;
use crate::command::rates::{leave_out_the_cut, problem_in_words};
use crate::explain::{
    PILED_UP_HOURS, machinery, pile_up_warning, prepare_rates, share_known, trampling_warning,
};
use crate::limits;
use crate::math::{BlockBox, BlockPos};
use crate::sim::{Measurement, Rates, Scenario, pile_up};

/// A measurement ends once its interval is this share either way, or its time is up.
const PRECISION: f64 = 0.01;
const MAX_TIME: Duration = Duration::from_secs(120);
const REPORT_EVERY: Duration = Duration::from_millis(250);

/// Mobs an hour, and half the width of the 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub per_hour: f64,
    pub margin: f64,
}

impl Estimate {
    /// The two runs are taken to be independent. They share seeds, so this errs toward noise.
    pub fn minus(self, before: Estimate) -> Estimate {
        Estimate {
            per_hour: self.per_hour - before.per_hour,
            margin: self.margin.hypot(before.margin),
        }
    }

    pub fn is_beyond_noise(self) -> bool {
        self.per_hour.abs() > self.margin
    }
}

/// How far one measurement has got.
#[derive(Default)]
pub struct Reading {
    /// `None` while it warms up, and if it has failed, which `notes` then says.
    pub rates: Option<Rates>,
    pub hours: f64,
    /// From 0 to 1: of the warm-up, and then of the way to its precision.
    pub progress: f64,
    pub is_done: bool,
    /// What the figure leaves out or assumes, the weightiest first.
    pub notes: Vec<String>,
}

/// One version of the map being measured. Dropping it stops the work.
pub struct Run {
    pub reading: Reading,
    has_collectors: bool,
    readings: Receiver<Reading>,
    stop: Arc<AtomicBool>,
}

impl Drop for Run {
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
    }
}

impl Run {
    fn start(scenario: &Scenario, remove_after: Option<u64>, goes_live: bool) -> Self {
        let ((sender, readings), stop) = (mpsc::channel(), Arc::<AtomicBool>::default());
        let (own, stopped) = (scenario.clone(), stop.clone());
        std::thread::spawn(move || {
            // In a pool of its own, so that no key waits for its turn behind a trial.
            let pool = rayon::ThreadPoolBuilder::new().build().map_err(anyhow::Error::from);
            if let Err(error) = pool.and_then(|pool| {
                pool.install(|| measure(own, remove_after, goes_live, &stopped, &sender))
            }) {
                _ = sender.send(Reading {
                    is_done: true,
                    notes: vec![format!("{error:#}")],
                    ..Reading::default()
                });
            }
        });
        Run {
            reading: Reading::default(),
            has_collectors: !scenario.collectors.is_empty(),
            readings,
            stop,
        }
    }

    fn poll(&mut self) -> bool {
        self.readings.try_iter().last().map(|reading| self.reading = reading).is_some()
    }

    pub fn estimate(&self, is_collected: bool) -> Option<Estimate> {
        let Rates { counts, interval, collected_interval, .. } = self.reading.rates.as_ref()?;
        let (count, [_, high]) = if is_collected {
            (counts.collected, collected_interval)
        } else {
            (counts.spawned, interval)
        };
        Some(Estimate {
            per_hour: counts.per_hour(count),
            margin: (high - counts.per_hour(count)).max(0.0),
        })
    }
}

/// Makes a map ready, and says what had to be assumed or left out.
fn set_up(scenario: &mut Scenario, goes_live: bool) -> Result<Vec<String>> {
    let mut notes = Vec::from_iter(machinery(scenario).map(|names| {
        format!("it leaves out what these would do, which the farm may rest on: {names}")
    }));
    notes.extend(leave_out_the_cut(scenario));
    if goes_live {
        scenario.go_live();
        let lowest = scenario.world.bounds().unwrap_or(BlockBox::of(BlockPos::ZERO)).min.y;
        notes.push(format!(
            "with no spawner, this is natural spawning in the {}, from y = {lowest} \
             up: see `:dimension`, `:biome` and `:height`",
            scenario.world.setting.dimension
        ));
    }
    let (assumed_player, warnings) = prepare_rates(scenario)?;
    if let Some(player) = scenario.players.first().filter(|_| assumed_player) {
        let place = if scenario.natural.is_some() {
            format!("at {}", player.at.cell())
        } else {
            "in range".into()
        };
        notes.push(format!("a player is assumed {place}: `:player` places one"));
    }
    Ok([notes, warnings].concat())
}

fn findings(scenario: &Scenario, rates: &Rates, remove_after: Option<u64>) -> Vec<String> {
    let mut notes = Vec::from_iter(trampling_warning(rates));
    notes.extend(
        rates
            .problems
            .iter()
            .map(|(index, problem)| problem_in_words(&scenario.spawners[*index].0, problem)),
    );
    if rates.counts.per_hour(rates.counts.spawned) < 0.05 * rates.ceiling
        && remove_after.is_none()
        && scenario.collectors.is_empty()
    {
        notes.push(
            "nothing takes the mobs away: `:collector` does, and `:rates 0` gives the room's best"
                .into(),
        );
    }
    notes
}

fn measure(
    mut scenario: Scenario,
    remove_after: Option<u64>,
    goes_live: bool,
    stop: &AtomicBool,
    sender: &Sender<Reading>,
) -> Result<()> {
    let (started, mut notes) = (Instant::now(), set_up(&mut scenario, goes_live)?);
    let pile = pile_up(&scenario, remove_after)?;
    notes.extend(pile.map(pile_up_warning));
    // A spawner's ticks are mostly skipped, and it needs more of them.
    let (stretch, least_hours) = if scenario.natural.is_some() {
        (100, 0.5)
    } else if pile.is_some() {
        (500, PILED_UP_HOURS)
    } else {
        (2000, 8.0)
    };
    let (mut measurement, mut reported) =
        (Measurement::new(&scenario, remove_after)?, Instant::now());
    while !stop.load(Relaxed) {
        measurement.advance(stretch);
        let (rates, hours) = (measurement.rates(), measurement.hours());
        let known =
            if pile.is_some() { 1.0 } else { share_known(rates.output(&scenario).1, PRECISION) };
        let progress = known
            .min(hours / least_hours)
            .max(started.elapsed().div_duration_f64(MAX_TIME))
            .min(1.0);
        let has_figure = hours > 0.0 || !measurement.has_trials();
        let is_done = progress == 1.0 && hours > 0.0 || !measurement.has_trials();
        if progress == 1.0 {
            measurement.limit_warm_up(0);
        }
        if is_done || reported.elapsed() >= REPORT_EVERY {
            reported = Instant::now();
            _ = sender.send(Reading {
                notes: [
                    if has_figure { findings(&scenario, &rates, remove_after) } else { Vec::new() },
                    notes.clone(),
                ]
                .concat(),
                progress: if has_figure { progress } else { measurement.warmed_up() },
                rates: has_figure.then_some(rates),
                hours,
                is_done,
            });
        }
        if is_done {
            break;
        }
    }
    Ok(())
}

pub struct Measuring {
    pub now: Run,
    /// The map as it was at `:rates`, once it has been edited. Its figure goes on sharpening too.
    pub before: Option<Run>,
    pub remove_after: Option<u64>,
    /// The map had nothing that spawns, so each version is measured as `:live` would make it.
    goes_live: bool,
    /// Goes up with each new reading.
    pub readings: u64,
}

impl Measuring {
    /// Whether the figures count collected mobs, which they can only if every version has a collector.
    pub fn counts_collected(&self) -> bool {
        self.remove_after != Some(0)
            && self.before.iter().chain([&self.now]).all(|run| run.has_collectors)
    }

    /// Before the edits, and now.
    pub fn estimates(&self) -> [Option<Estimate>; 2] {
        [self.before.as_ref(), Some(&self.now)].map(|run| run?.estimate(self.counts_collected()))
    }

    pub fn is_done(&self) -> bool {
        self.before.iter().chain([&self.now]).all(|run| run.reading.is_done)
    }

    pub(super) fn after_an_edit(&mut self, scenario: &Scenario) {
        let old = std::mem::replace(
            &mut self.now,
            Run::start(scenario, self.remove_after, self.goes_live),
        );
        self.before.get_or_insert(old);
    }
}

impl Scene {
    pub fn measure(&mut self, remove_after: Option<u64>) {
        let remove_after = remove_after.map(|age| age.min(limits::REMOVE_AFTER));
        let goes_live = self.scenario().spawners.is_empty() && self.scenario().natural.is_none();
        self.measuring = Some(Measuring {
            now: Run::start(self.scenario(), remove_after, goes_live),
            goes_live,
            before: None,
            remove_after,
            readings: 0,
        });
        self.dismiss_question();
        self.drop_recording();
    }

    pub fn stop_measuring(&mut self) {
        self.measuring = None;
    }

    /// Says whether there is a new reading.
    pub(super) fn poll_measuring(&mut self) -> bool {
        let Some(measuring) = &mut self.measuring else { return false };
        let is_new = measuring.now.poll() | measuring.before.as_mut().is_some_and(Run::poll);
        measuring.readings += u64::from(is_new);
        is_new
    }
}
