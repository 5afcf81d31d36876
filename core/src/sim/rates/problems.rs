//! Finding, before any trial, the spawners that will give nothing.

use super::Counts;
use crate::entity::{Entities, EntityType};
use crate::sim::{Scratch, State};
use crate::spawn::{Entry, SpawnContext};
use crate::trace::{Attempt, Failure};
use crate::world::WorldError;

/// An entry that fails this many attempts in a row is taken never to succeed.
const DRY_RUN_ATTEMPTS: usize = 100_000;

#[derive(Clone, Debug, PartialEq)]
pub enum SpawnerProblem {
    /// No player is within the spawner's range.
    Asleep,
    /// The spawner has no entry, or makes no attempts.
    Empty,
    /// None of the spawner's entries is a mob of these rules; this is the first.
    UnknownKind(String),
    /// This entry always fails, at the latest at this test. Once drawn, it is retried for ever.
    AlwaysFails { kind: String, failure: Failure },
}

/// Hands `work` an endless run of attempts by one spawner with one entry. They change nothing.
pub fn dry_run<T>(
    state: &State,
    scratch: &mut Scratch,
    spawner: usize,
    entry: &Entry,
    work: impl FnOnce(&mut dyn Iterator<Item = Attempt>) -> T,
) -> T {
    // Mobs come and go, but players stay where they are.
    let mut entities = Entities::default();
    for (identity, body) in state.entities.identities.iter().zip(&state.entities.bodies) {
        if identity.entity_type == EntityType::Player {
            entities.add_player(body.at);
        }
    }
    let light = &mut scratch.tick.light;
    let nearby = &mut scratch.tick.nearby;
    let constants = &state.constants;
    nearby.rebuild(&entities);
    let mut context = SpawnContext {
        world: &state.world,
        solids: &constants.solids,
        carts: &constants.carts,
        light,
        nearby,
        entities: &mut entities,
    };
    work(&mut state.spawners.dry_run(spawner, entry, &mut context))
}

/// The spawners with a problem once every edit has been made, and the counts of their failed attempts.
pub fn find(mut state: State) -> (Vec<(usize, SpawnerProblem)>, Counts) {
    for edit in &state.constants.edits {
        let outcome = state.world.set(edit.at, edit.block);
        debug_assert!(
            !matches!(outcome, Err(WorldError::OutsideMap(_))),
            "setting up makes room for every edit"
        );
    }
    // What keeps changing may let a spawner work at times, so then no spawner is given up for its attempts.
    let is_changing = state.bookings.is_flowing() || !state.constants.repeating_edits.is_empty();
    let (mut scratch, mut failed) = (Scratch::default(), Counts::default());
    let mut problem_of = |index: usize| {
        let spec = &state.spawners.specs[index].0;
        if spec.count == 0 || spec.entries().next().is_none() {
            return Some(SpawnerProblem::Empty);
        } else if spec.lasting_entries().all(|entry| entry.kind.is_err()) {
            return Some(SpawnerProblem::UnknownKind(spec.label().to_owned()));
        } else if !state.spawners.awake[index] {
            return Some(SpawnerProblem::Asleep);
        } else if is_changing {
            return None;
        }
        spec.first.iter().chain(spec.lasting_entries()).filter(|entry| entry.kind.is_ok()).find_map(
            |entry| {
                let mut counts = Counts::default();
                let succeeds = dry_run(&state, &mut scratch, index, entry, |attempts| {
                    attempts
                        .take(DRY_RUN_ATTEMPTS)
                        .inspect(|attempt| counts.count_attempt(attempt))
                        .any(|attempt| attempt.failure.is_none())
                });
                if succeeds {
                    return None;
                }
                // The last test that any attempt got to is the one that stands in the way.
                let failure = *counts.failures.keys().next_back()?;
                failed = std::mem::take(&mut failed).add(&counts);
                Some(SpawnerProblem::AlwaysFails { kind: entry.name().to_owned(), failure })
            },
        )
    };
    let problems =
        (0..state.spawners.len()).filter_map(|index| Some((index, problem_of(index)?))).collect();
    (problems, failed)
}
