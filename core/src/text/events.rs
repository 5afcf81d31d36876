//! Events, clips and failed attempts, in plain words.

use crate::explain::Survey;
use crate::math::{Axis, BlockPos};
use crate::rules::MobKind;
use crate::trace::{EventKind, Failure, GiveUp, GoalEvent, Owner, SpotRefusal};
use crate::world::World;

use super::counted;

/// What follows the name of the entity that it happened to.
pub fn event_in_words(what: EventKind) -> String {
    match what {
        EventKind::Planned { nodes, reached: true } => {
            format!("planned {}", counted(nodes, "node"))
        }
        EventKind::Planned { nodes, .. } => {
            format!("planned {}, falling short", counted(nodes, "node"))
        }
        EventKind::Arrived => "arrived".into(),
        EventKind::GaveUp { why: GiveUp::Stuck } => "gave up: stuck for 100 ticks".into(),
        EventKind::GaveUp { why: GiveUp::Timeout } => "gave up: too long on one node".into(),
        EventKind::GaveUp { why: GiveUp::NoPath } => "gave up: no path".into(),
        EventKind::GaveUp { why: GiveUp::PartialPath } => "gave up: its path ends short".into(),
        EventKind::GaveUp { why: GiveUp::Site } => "gave its bed or workstation up".into(),
        EventKind::Used { block } => format!("used its bed or workstation at {block}"),
        EventKind::Collided => "collided".into(),
        EventKind::Teleported => "teleported".into(),
        EventKind::Targeted { target } => format!("took {target} for its target"),
        EventKind::Jumped => "jumped".into(),
        EventKind::Hurt { by, damage, health } => {
            let [damage, health] = [damage, health].map(|value| (value * 100.0).round() / 100.0);
            format!("took {damage} {by} damage, and has {health} left")
        }
        EventKind::Converted { into, id } => format!("turned into {into} {id}"),
        EventKind::Died { by } => format!("died: {by}"),
        EventKind::Spawned { .. } => "spawned".into(),
        EventKind::SpawnedNaturally => "spawned naturally".into(),
        EventKind::Despawned => "despawned".into(),
        EventKind::Collected => "was collected".into(),
        EventKind::Exploded => "exploded".into(),
        EventKind::Door { open: true, block } => format!("opened the door at {block}"),
        EventKind::Door { block, .. } => format!("shut the door at {block}"),
        EventKind::Trampled { block } => format!("broke the turtle egg at {block}"),
        EventKind::Edited { block } => format!("at {block} changed"),
    }
}

pub fn stopper_in_words(world: &World, owner: Owner) -> String {
    match owner {
        Owner::Block(cell) => format!("{} at {cell}", world.name_at(cell)),
        Owner::Entity => "a solid entity".into(),
        Owner::Border => "the world border".into(),
    }
}

pub fn clip_in_words(axis: Axis, wanted: f64, allowed: f64) -> String {
    // Adding zero turns -0 into 0.
    format!("{axis} wants {wanted:+.4}, gets {:+.4}", allowed + 0.0)
}

/// What follows "the attempt".
pub fn failure_in_words(failure: Failure) -> &'static str {
    match failure {
        Failure::Collision => "hit a block",
        Failure::Peaceful => "came on peaceful",
        Failure::Light => "had the wrong light",
        Failure::Floor => "had the wrong floor",
        Failure::Dry => "lacked water",
        Failure::Height => "came at the wrong height",
        Failure::Covered => "had something overhead",
        Failure::TooNear => "came within 24 blocks of a player",
        Failure::TooFar => "came too far from a player, or past the border",
        Failure::Unlisted => "came where the kind is on no list",
        Failure::Chance => "lost the draw of its light or kind",
        Failure::Natural => "broke a natural spawn rule",
        Failure::Cap => "met the nearby cap",
        Failure::Bright => "found it uncomfortable",
        Failure::Fluid => "fell in a fluid",
        Failure::Entity => "hit another entity",
    }
}

pub fn spot_in_words(weight: Result<f32, SpotRefusal>) -> String {
    match weight {
        Ok(weight) => format!("scores {weight:.2}"),
        Err(SpotRefusal::NoFloor) => "no full floor".into(),
        Err(SpotRefusal::Water) => "in water".into(),
        Err(SpotRefusal::Costly) => "not a free place".into(),
    }
}

pub fn decision_in_words(event: GoalEvent) -> String {
    match event {
        GoalEvent::Started(goal) => format!("Its goal `{goal}` starts."),
        GoalEvent::Stopped(goal, None) => {
            format!("Its goal `{goal}` stops, having no reason to go on.")
        }
        GoalEvent::Stopped(goal, Some(stronger)) => {
            format!("Its goal `{goal}` stops, for the stronger `{stronger}`.")
        }
        GoalEvent::Spot(cell, weight) => {
            format!("It tries {cell} for a spot: {}.", spot_in_words(weight))
        }
        GoalEvent::Chose(Some(cell)) => {
            format!("It chooses {cell}, the first of the tries with the best score.")
        }
        GoalEvent::Chose(None) => "None of its ten tries gives a spot, so it stays.".into(),
    }
}

/// For each kind that natural spawning may try in a cell, its chance there or the test that fails.
pub fn spawn_chances_in_words(
    survey: &mut Survey,
    kinds: &[&'static MobKind],
    cell: BlockPos,
) -> Vec<String> {
    let mut verdicts = std::collections::BTreeMap::<_, Vec<_>>::new();
    for kind in kinds {
        let verdict = match survey.chance(kind, cell) {
            Ok(chance) => format!("At {cell}, {:.0}% of tries succeed", 100.0 * chance),
            Err(failure) => format!("Every try at {cell} {}", failure_in_words(failure)),
        };
        verdicts.entry(verdict).or_default().push(kind.name);
    }
    verdicts
        .into_iter()
        .map(|(verdict, kinds)| format!("{verdict}: {}.", kinds.join(", ")))
        .collect()
}
