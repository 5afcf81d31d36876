//! Reasons in plain words.

use super::Cause;
use crate::math::BlockPos;
use crate::path::Query;
use crate::rules::{Difficulty, MobFlags, MobKind, PathType, Role};
use crate::trace::{NoPath, Refusal, Verdict};
use crate::world::World;

pub(super) fn block_words(world: &World, cell: BlockPos) -> String {
    world.name_at(cell).replace('_', " ")
}

/// Why there is no path at all.
pub fn declined(why: NoPath, kind: &MobKind) -> String {
    let mob = kind.with_article();
    match why {
        NoPath::NoPathfinding if kind.name == "ender_dragon" => {
            "The ender dragon finds its way by a system of its own, which is not simulated.".into()
        }
        NoPath::NoPathfinding => {
            format!("No search runs: {mob} uses no pathfinding, and heads straight for a point.")
        }
        NoPath::NoTargets => "No search runs: there is no target.".into(),
        NoPath::BelowWorld => "No search runs: the mob is below the world.".into(),
        NoPath::Airborne => {
            format!("It is in the air: {mob} searches only on the ground, in a liquid or riding.")
        }
        NoPath::Stranded => format!("It is out of water: {mob} searches only in a liquid."),
        NoPath::Riding => format!("It is riding: {mob} does not search on a mount."),
    }
}

pub fn verdict_briefly(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Queued => "queued",
        Verdict::Improved => "cheaper now",
        Verdict::NoCheaper => "no cheaper",
        Verdict::TooFar => "out of range",
    }
}

/// A few words, for a list of neighbours.
pub fn refusal_briefly(world: &World, why: Refusal) -> String {
    let name = |block| block_words(world, block);
    match why {
        Refusal::Closed => "already expanded".into(),
        Refusal::Impassable { kind: PathType::Blocked, block } => {
            format!("{} in the way", name(block))
        }
        Refusal::Impassable { block, .. } => format!("won't cross {}", name(block)),
        Refusal::Jump { rise, .. } => format!("{rise} up: too high"),
        Refusal::Sticky { .. } => "no jump from honey".into(),
        Refusal::Headroom { .. } => "no head room".into(),
        Refusal::Drop { depth: Some(depth), .. } => format!("drop of {depth}: too deep"),
        Refusal::Drop { depth: None, .. } => "no floor below".into(),
        Refusal::Hemmed { block } => format!("can't slip past {}", name(block)),
        Refusal::Diagonal { .. } => "would cut a corner".into(),
        Refusal::Dry => "not water".into(),
    }
}

/// The rule behind a refusal of the cell `toward`, and a sentence that a player can act on.
pub(super) fn cause(query: &Query, toward: BlockPos, why: Refusal) -> Cause {
    let (world, attributes) = (query.world, query.search_mob.attributes);
    let mob = attributes.kind.with_article();
    let the = |block: BlockPos| format!("The {} at {block}", block_words(world, block));
    let (rule, at, text) = match why {
        Refusal::Impassable { kind, block } => (
            "impassable",
            block,
            format!("{} stops it: {}.", the(block), impassable(query, kind, block)),
        ),
        Refusal::Jump { rise, block } => {
            let most = attributes.step_height.max(1.125);
            (
                "jump",
                block,
                format!(
                    "{} is too high: its top is {rise} up, and {mob} climbs {most} at most, one cell at a time.",
                    the(block)
                ),
            )
        }
        Refusal::Sticky { block } => (
            "jump",
            block,
            format!("{} holds it down: no mob plans a jump from honey.", the(block)),
        ),
        Refusal::Headroom { block } => {
            let height = attributes.dimensions.height;
            (
                "headroom",
                block,
                format!(
                    "{} is in the way of its head: {mob} is {height} high, and needs room over both ends of a jump.",
                    the(block)
                ),
            )
        }
        Refusal::Drop { depth: Some(depth), limit } => (
            "drop",
            toward,
            format!(
                "The drop at {toward} is {depth} deep, and {mob} plans a drop of {limit} at most. Add a step."
            ),
        ),
        Refusal::Drop { depth: None, .. } => (
            "drop",
            toward,
            format!("There is no floor under {toward}, and {mob} plans no jump over a gap."),
        ),
        Refusal::Hemmed { block } => (
            "impassable",
            block,
            format!(
                "{} hems it in: from where it stands in that cell, it cannot slide out toward {toward}.",
                the(block)
            ),
        ),
        Refusal::Diagonal { block } => (
            "diagonal",
            block,
            format!(
                "{} closes the corner to {toward}: a diagonal move needs the cells on both sides of it.",
                the(block)
            ),
        ),
        Refusal::Dry => {
            ("impassable", toward, format!("There is no water at {toward} for {mob} to swim in."))
        }
        Refusal::Closed => {
            ("closed", toward, format!("The node at {toward} had been expanded already."))
        }
    };
    Cause { rule, at: Some(at), block: Some(world.name_at(at).to_owned()), text }
}

pub fn breaks_doors(world: &World, kind: &MobKind) -> bool {
    kind.flags.contains(MobFlags::MAY_BREAK_DOORS) && world.setting.difficulty == Difficulty::Hard
}

fn impassable(query: &Query, kind: PathType, block: BlockPos) -> String {
    let (attributes, role) = (query.search_mob.attributes, query.world.block(block).role);
    let mob = attributes.kind.with_article();
    match kind {
        PathType::Blocked if role == Role::Door => {
            format!("{mob} passes no door, even an open one")
        }
        PathType::Blocked if attributes.dimensions.width >= 1.0 => {
            format!(
                "no mob passes it, and {mob} needs a way {} blocks wide",
                (attributes.dimensions.width + 1.0) as i32
            )
        }
        PathType::Blocked | PathType::Leaves => {
            "no mob passes it, and there is no way round or over".into()
        }
        PathType::UnpassableRail => format!("{mob} crosses rails only when it starts on one"),
        PathType::DoorWoodClosed if breaks_doors(query.world, attributes.kind) => {
            format!("{mob} does not open doors. On hard, though, some spawn able to break this one")
        }
        PathType::DoorWoodClosed => format!("{mob} does not open doors"),
        PathType::DoorIronClosed => "no mob opens an iron door".into(),
        PathType::Fence if role == Role::Gate => "a shut gate is a fence to every mob".into(),
        PathType::Fence => "it is a block and a half high, and no mob jumps it".into(),
        _ => format!("{mob} refuses {} ({})", kind.words(), query.world.rules().type_name(kind)),
    }
}
