//! Where the frog differs from other amphibians. Its liking for lily pads is a matter of typing.

use super::*;

/// In water a frog starts at its feet, not half a block above them.
pub const START_LIFT: f64 = 0.0;
/// Ten below sea level.
const SHALLOWS_END: i32 = 53;

/// Deep water costs a frog one more each time that it is listed.
pub fn penalise_deep_water(nodes: &mut NodePool, listed: &[NodeId]) {
    for &id in listed {
        if !nodes[id].is_closed()
            && nodes[id].kind == PathType::Water
            && nodes[id].at.y < SHALLOWS_END
        {
            nodes[id].malus += 1.0;
        }
    }
}
