//! The spawners that give nothing, in words.

use crate::sim::SpawnerProblem;
use crate::spawn::SpawnerSpec;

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
