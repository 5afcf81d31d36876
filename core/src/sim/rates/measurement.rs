//! Trials that run side by side, a stretch at a time, so that a figure sharpens for as long as its caller likes.

use super::problems::SpawnerProblem;
use super::trial::Trial;
use super::{Counts, Rates, RatesRequest, TRIALS, problems};
use crate::math::{Rng, TICKS_PER_HOUR};
use crate::sim::{Scenario, Scratch, SetupError, State};
use crate::threads;
/// Student's t for 15 degrees of freedom, at 95%.
const STUDENT_T: f64 = 2.131;

pub struct Measurement {
    trials: Vec<Trial>,
    /// One for each thread. The light of a large build takes long to work out, so trials share it.
    scratches: Vec<Scratch>,
    problems: Vec<(usize, SpawnerProblem)>,
    /// With no trial to report, the failures of the dry run say what is wrong.
    dry_run_counts: Counts,
    /// Of each spawner that works.
    ceilings: Vec<f64>,
    spawners: usize,
}

/// `progress` is called from every thread, with the ticks that have just been measured.
pub fn measure_rates(
    scenario: &Scenario,
    request: RatesRequest,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Rates, SetupError> {
    let mut measurement = Measurement::new(scenario, request.remove_after)?;
    measurement.run_to(request.hours, progress);
    Ok(measurement.rates())
}

impl Measurement {
    pub fn new(scenario: &Scenario, remove_after: Option<u64>) -> Result<Self, SetupError> {
        let (problems, dry_run_counts) = problems::find(State::placed(scenario)?);
        let works = |index: usize| problems.iter().all(|problem| problem.0 != index);
        let ceilings = Vec::from_iter(
            scenario
                .spawners
                .iter()
                .enumerate()
                .filter(|pair| works(pair.0))
                .map(|pair| pair.1.0.ceiling()),
        );
        let mut scratches =
            Vec::from_iter((0..threads::count().min(TRIALS as usize)).map(|_| Scratch::default()));
        let trial = |number| {
            let seed = Rng::stream(scenario.seed, number).next_u64();
            let mut trial = Trial::new(
                &Scenario { seed, ..scenario.clone() },
                remove_after,
                &mut scratches[0],
            )?;
            // A spawner that can never succeed would try, and fail, in every tick.
            problems.iter().for_each(|problem| trial.state.spawners.awake[problem.0] = false);
            Ok(trial)
        };
        let count = if ceilings.is_empty() && scenario.natural.is_none() { 0 } else { TRIALS };
        let trials = (0..count).map(trial).collect::<Result<_, SetupError>>()?;
        Ok(Measurement {
            trials,
            scratches,
            problems,
            dry_run_counts,
            ceilings,
            spawners: scenario.spawners.len(),
        })
    }

    /// For comparing versions of a farm, which need not have settled fully.
    pub fn limit_warm_up(&mut self, ticks: u64) {
        self.trials.iter_mut().for_each(|trial| trial.warm_up = trial.warm_up.min(ticks));
    }

    fn each_trial(&mut self, work: impl Fn(&mut Trial, &mut Scratch) + Sync) {
        let share = self.trials.len().div_ceil(self.scratches.len()).max(1);
        let shares = self.trials.chunks_mut(share).zip(&mut self.scratches);
        threads::map(shares, |(trials, scratch)| {
            trials.iter_mut().for_each(|trial| work(trial, scratch));
        });
    }

    /// Runs each trial for so many ticks, warming up first.
    pub fn advance(&mut self, ticks: u64) {
        self.each_trial(|trial, scratch| trial.advance(ticks, scratch, &|_| {}));
    }

    /// Goes on until so many game hours have been measured in all.
    pub fn run_to(&mut self, hours: f64, progress: &(dyn Fn(u64) + Sync)) {
        let ticks = RatesRequest { hours, remove_after: None }.ticks_a_trial();
        self.each_trial(|trial, scratch| {
            trial.advance(
                (trial.warm_up + ticks).saturating_sub(trial.state.tick),
                scratch,
                progress,
            );
        });
    }

    /// As [`Measurement::run_to`], but for at most `stretch` ticks of each trial. Returns the share that is done.
    pub fn run_toward(&mut self, hours: f64, stretch: u64) -> f64 {
        let ticks = RatesRequest { hours, remove_after: None }.ticks_a_trial();
        let Some(first) = self.trials.first() else { return 1.0 };
        let (now, end) = (first.state.tick, first.warm_up + ticks);
        let stretch = stretch.min(end.saturating_sub(now));
        self.advance(stretch);
        (now + stretch) as f64 / end as f64
    }

    /// From 0 to 1.
    pub fn warmed_up(&self) -> f64 {
        self.trials
            .first()
            .map_or(1.0, |trial| (trial.state.tick as f64 / trial.warm_up as f64).min(1.0))
    }

    /// Whether there is anything to measure.
    pub fn has_trials(&self) -> bool {
        !self.trials.is_empty()
    }

    pub fn hours(&self) -> f64 {
        self.trials.iter().map(|trial| trial.counts.ticks).sum::<u64>() as f64
            / TICKS_PER_HOUR as f64
    }

    pub fn rates(&self) -> Rates {
        let trials = Vec::from_iter(self.trials.iter().map(Trial::counts));
        let of = |count: &dyn Fn(&Counts) -> u64| {
            interval(trials.iter().map(|counts| counts.per_hour(count(counts))))
        };
        let counts = trials.iter().fold(
            if self.has_trials() { Counts::default() } else { self.dry_run_counts.clone() },
            Counts::add,
        );
        Rates {
            interval: of(&|counts| counts.spawned),
            collected_interval: of(&|counts| counts.collected),
            died_interval: of(&|counts| counts.died),
            despawned_interval: of(&|counts| counts.despawned),
            kind_intervals: counts
                .by_kind
                .keys()
                .map(|&kind| (kind, of(&|counts| counts.by_kind.get(kind).copied().unwrap_or(0))))
                .collect(),
            ceiling: self.ceilings.iter().fold(0.0, |sum, ceiling| sum + ceiling),
            working_spawners: self.ceilings.len(),
            spawner_intervals: (0..self.spawners)
                .map(|index| of(&|counts| counts.made_by(index)))
                .collect(),
            problems: self.problems.clone(),
            counts,
        }
    }
}

fn interval(rates: impl Iterator<Item = f64> + Clone) -> [f64; 2] {
    let count = TRIALS as f64;
    let mean = rates.clone().fold(0.0, |sum, rate| sum + rate) / count;
    let variance = rates.fold(0.0, |sum, rate| sum + (rate - mean).powi(2)) / (count - 1.0);
    let half = STUDENT_T * (variance / count).sqrt();
    [(mean - half).max(0.0), mean + half]
}
