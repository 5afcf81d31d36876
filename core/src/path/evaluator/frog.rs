//! Where the frog differs from other amphibians. Its liking for lily pads is a matter of typing.

use super::*;

/// In water a frog starts at its feet, not half a block above them.
pub const START_LIFT: f64 = 0.0;
/// Ten below sea level.
const SHALLOWS_END: i32 = 53;

/// Deep water costs a frog one more each time that it is listed.
pub fn penalise_deep_water<O, N: NodeStore>(context: &mut Context<O, N>, listed: &[N::Id]) {
    for &id in listed {
        let node = context.nodes.facts(id);
        if !node.is_closed && node.kind == PathType::Water && node.at.y < SHALLOWS_END {
            context.nodes.penalise(id, 1.0);
            context.is_uncacheable = true;
        }
    }
}
