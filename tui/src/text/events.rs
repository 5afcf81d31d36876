//! Notices, clips and failed attempts, in plain words.

use mobstep_core::internals::math::Axis;
use mobstep_core::internals::trace::{Failure, GiveUp, Happening, Owner};
use mobstep_core::internals::world::World;

use super::counted;

/// What follows the name of the entity that it happened to.
pub fn happening_in_words(what: Happening) -> String {
    match what {
        Happening::Planned { nodes, reached: true } => {
            format!("planned {}", counted(nodes, "node"))
        }
        Happening::Planned { nodes, .. } => {
            format!("planned {}, falling short", counted(nodes, "node"))
        }
        Happening::Arrived => "arrived".into(),
        Happening::GaveUp { why: GiveUp::Stuck } => "gave up: stuck for 100 ticks".into(),
        Happening::GaveUp { why: GiveUp::Timeout } => "gave up: too long on one node".into(),
        Happening::GaveUp { why: GiveUp::NoPath } => "gave up: no path".into(),
        Happening::GaveUp { why: GiveUp::PartialPath } => "gave up: its path ends short".into(),
        Happening::Collided => "collided".into(),
        Happening::Jumped => "jumped".into(),
        Happening::Hurt { by, damage } => format!("took {damage} {by} damage"),
        Happening::Died { by } => format!("died: {by}"),
        Happening::Spawned { .. } => "spawned".into(),
        Happening::Collected => "was collected".into(),
        Happening::Exploded => "exploded".into(),
        Happening::Door { open: true, block } => format!("opened the door at {block}"),
        Happening::Door { block, .. } => format!("shut the door at {block}"),
        Happening::Edited { block } => format!("at {block} changed"),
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
        Failure::Natural => "broke a natural spawn rule",
        Failure::Cap => "met the nearby cap",
        Failure::Bright => "found it uncomfortable",
        Failure::Fluid => "fell in a fluid",
        Failure::Entity => "hit another entity",
    }
}
