//! What the figures say to do next.

use mobstep_core::internals::sim::{Rates, Scenario, SpawnerProblem};
use mobstep_core::internals::spawn::SpawnerSpec;
use mobstep_core::internals::trace::Failure;

use crate::text::failure_in_words;

/// A loss below this share is not worth a change to the build.
const MIN_LOSS_SHARE: f64 = 0.05;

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

fn remedy(failure: Failure) -> &'static str {
    match failure {
        Failure::Collision => "clear the spawn volume",
        Failure::Peaceful => "raise the difficulty",
        Failure::Light | Failure::Bright => "look for the light with the UI's light overlay",
        Failure::Floor => "lay a floor that this kind accepts",
        Failure::Natural => "see what this kind needs to spawn",
        Failure::Cap | Failure::Entity => "move mobs out of the spawner's box sooner",
        Failure::Fluid => "lower the water below the spawn volume",
    }
}

/// The share of the attempts that hit a block on the worst level, and what to do about it.
fn worst_level(scenario: &Scenario, rates: &Rates) -> Option<(f64, String)> {
    let (&y, &count) = rates.counts.collisions_by_level.iter().max_by_key(|(_, count)| **count)?;
    let spawner = scenario
        .spawners
        .iter()
        .map(|(spawner, _)| spawner.at.y)
        .min_by_key(|at| at.abs_diff(y))?;
    let (what, remedy) = match y - spawner {
        2.. => ("the ceiling", "raise it"),
        ..0 => ("the floor", "dig it out"),
        _ => ("a block", "widen the room"),
    };
    let share = count as f64 / rates.counts.attempts as f64;
    Some((share, format!("{:.0}% of attempts hit {what} at y {y}: {remedy}.", 100.0 * share)))
}

/// The largest loss, if it is worth mending.
pub fn next_step(scenario: &Scenario, rates: &Rates) -> Option<String> {
    let counts = &rates.counts;
    let by_cause =
        counts.failures.iter().filter(|(failure, _)| **failure != Failure::Collision).map(
            |(&failure, &count)| {
                let share = count as f64 / counts.attempts as f64;
                (
                    share,
                    format!(
                        "{:.0}% of attempts {}: {}.",
                        100.0 * share,
                        failure_in_words(failure),
                        remedy(failure)
                    ),
                )
            },
        );
    let capped = counts.ticks_lost_to_cap as f64
        / (counts.ticks * rates.working_spawners as u64).max(1) as f64;
    let to_cap = (
        capped,
        format!(
            "{:.0}% of the time is lost to the nearby cap: {}.",
            100.0 * capped,
            remedy(Failure::Cap)
        ),
    );
    let dying = if scenario.collectors.is_empty() {
        0.0
    } else {
        counts.died as f64 / counts.spawned.max(1) as f64
    };
    let to_death =
        (dying, format!("{:.0}% of the mobs die before they reach a collector.", 100.0 * dying));
    let losses = by_cause.chain(worst_level(scenario, rates)).chain([to_cap, to_death]);
    losses
        .filter(|loss| loss.0 >= MIN_LOSS_SHARE)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|loss| loss.1)
}
