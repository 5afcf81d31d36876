//! How many mobs a farm gives.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{Error, ErrorKind, Simulation, checks};
use crate::explain::{
    PILED_UP_HOURS, machinery, pile_up_warning, prepare_rates, trampling_warning,
};
use crate::limits;
use crate::sim::{Measurement, pile_up};

/// The ticks of each trial between two looks at the caller's flag.
const STRETCH: u64 = 200;

/// Mobs in a game hour.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rate {
    /// The mean.
    pub per_hour: f64,
    /// Its 95% interval.
    pub interval: [f64; 2],
}

/// A farm's steady state.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rates {
    /// From spawners, and naturally.
    pub spawned: Rate,
    /// Taken by collectors.
    pub collected: Rate,
    /// Of any cause.
    pub died: Rate,
    /// Far from players.
    pub despawned: Rate,
    /// What spawned, by the name of its kind.
    pub by_kind: Vec<(&'static str, Rate)>,
    /// What was assumed or left out, and could change these figures. The wording may change.
    pub warnings: Vec<String>,
}

impl Simulation {
    /// Measures so many game hours of the simulation's map, with its present blocks, in 16 trials on all threads.
    /// The simulation itself stays as it is, and mobs that were added to it take no part.
    ///
    /// With `remove_after`, each spawned mob is taken away at that age in ticks. Raise `cancel` from any thread to stop.
    ///
    /// ```
    /// # #[cfg(feature = "parsers")] {
    /// use std::sync::atomic::AtomicBool;
    /// use mobstep_core::{Map, Simulation};
    ///
    /// let map = Map::parse("outside = 'dark'\n[[spawner]]\nat = [0, 5, 0]\nkind = 'zombie'")?;
    /// let rates = Simulation::new(&map)?.rates(20.0, Some(0), &AtomicBool::new(false))?;
    /// assert!((500.0..600.0).contains(&rates.spawned.per_hour));
    /// # }
    /// # Ok::<(), mobstep_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it is cancelled, nothing spawns on the map, or a number is out of range.
    pub fn rates(
        &self,
        hours: f64,
        remove_after: Option<u64>,
        cancel: &AtomicBool,
    ) -> Result<Rates, Error> {
        let mut hours = checks::within("the hours", hours, 0.001..=limits::HOURS)?;
        checks::within("the age of removal", remove_after.unwrap_or(0), 0..=limits::REMOVE_AFTER)?;
        let (state, mut scenario) = (self.timeline.state(), self.scenario.clone());
        if scenario.spawners.is_empty() && scenario.natural.is_none() {
            return Err(Error::new(
                ErrorKind::InvalidInput,
                "the map has neither a spawner nor natural spawning",
            ));
        }
        scenario.world = state.world.clone();
        scenario.edits.retain(|edit| edit.every.is_some() || edit.tick > state.tick);
        let (assumed_player, mut warnings) = prepare_rates(&mut scenario).map_err(Error::of)?;
        warnings.extend(assumed_player.then(|| "the map has no player, so one is assumed".into()));
        warnings.extend(
            machinery(&scenario)
                .map(|names| format!("these act in the game, and not here: {names}")),
        );
        if let Some(pile) = pile_up(&scenario, remove_after).map_err(Error::of)? {
            hours = hours.min(PILED_UP_HOURS);
            warnings.push(pile_up_warning(pile));
        }
        let mut measurement = Measurement::new(&scenario, remove_after).map_err(Error::of)?;
        loop {
            if cancel.load(Ordering::Relaxed) {
                return Err(Error::new(ErrorKind::Cancelled, "the measurement was cancelled"));
            } else if measurement.run_toward(hours, STRETCH) >= 1.0 {
                break;
            }
        }
        let found = measurement.rates();
        warnings.extend(trampling_warning(&found));
        let (counts, rate) = (&found.counts, |count, interval| Rate {
            per_hour: found.counts.per_hour(count),
            interval,
        });
        Ok(Rates {
            spawned: rate(counts.spawned, found.interval),
            collected: rate(counts.collected, found.collected_interval),
            died: rate(counts.died, found.died_interval),
            despawned: rate(counts.despawned, found.despawned_interval),
            by_kind: counts
                .by_kind
                .iter()
                .map(|(&kind, &count)| (kind, rate(count, found.kind_intervals[kind])))
                .collect(),
            warnings,
        })
    }
}
