//! The spawners that give nothing, in words.

use mobstep_core::internals::sim::{Rates, SpawnerProblem};
use mobstep_core::internals::spawn::SpawnerSpec;

use crate::text::failure_in_words;

pub fn problem_in_words(spawner: &SpawnerSpec, problem: &SpawnerProblem) -> String {
    let reason = match problem {
        SpawnerProblem::Asleep => {
            format!("is asleep: no player is within {} blocks of it", spawner.player_range)
        }
        SpawnerProblem::Empty => "has nothing to spawn".into(),
        SpawnerProblem::UnknownKind(kind) => {
            format!("makes `{kind}`, which is not a mob of these rules")
        }
        SpawnerProblem::AlwaysFails { kind, failure } => {
            format!(
                "can never make its {kind}: every attempt that got that far {}",
                failure_in_words(*failure)
            )
        }
    };
    format!("The spawner at {} {reason}.", spawner.at)
}

pub fn trampling_warning(rates: &Rates) -> Option<String> {
    let (egg, _) = rates.counts.trampled.iter().max_by_key(|entry| entry.1)?;
    let per_hour = rates.counts.per_hour(rates.counts.trampled.values().sum());
    Some(format!(
        "mobs reach the turtle egg at {egg} and break it, once in {:.1} minutes on average. In the game the farm then stops. This is its rate until then: each egg is put back, and the mob taken away",
        60.0 / per_hour
    ))
}
