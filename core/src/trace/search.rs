//! Events of a path search.

use crate::math::{BlockPos, hash_variants};
use crate::rules::PathType;

/// A node's fields at the moment of an event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NodeView {
    pub at: BlockPos,
    pub kind: PathType,
    pub malus: f32,
    pub g: f32,
    pub h: f32,
    pub f: f32,
    pub walked: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SearchEvent {
    /// No search ran.
    Declined(NoPath),
    Started {
        start: NodeView,
        range: f32,
        max_pops: u32,
    },
    /// A target, after snapping.
    Target(BlockPos),
    Popped(NodeView),
    /// The popped node is as far from the start as the range, so it is not expanded.
    BeyondRange,
    /// The cell `toward`, beside the popped node, gave no neighbour.
    Refused {
        toward: BlockPos,
        why: Refusal,
    },
    /// A neighbour, with the cost of the way to it through the popped node.
    Relaxed {
        node: NodeView,
        tentative_g: f32,
        verdict: Verdict,
    },
    Ended(Ending),
}

/// Why a request gave no path at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoPath {
    NoPathfinding,
    NoTargets,
    BelowWorld,
    /// A walker that is neither on the ground, in a liquid nor riding.
    Airborne,
    /// A swimmer out of water.
    Stranded,
    /// A flyer on a mount.
    Riding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Queued,
    /// The node was queued already, and this way is cheaper.
    Improved,
    NoCheaper,
    /// The distance walked would reach the range.
    TooFar,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    Reached,
    /// No node was left to try.
    #[default]
    Exhausted,
    OutOfBudget,
}

/// Why a cell gave no neighbour. `block` is the cell of the block to blame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    /// The cell's node has been expanded already.
    Closed,
    Impassable {
        kind: PathType,
        block: BlockPos,
    },
    /// There is a place to stand, but it is this much higher.
    Jump {
        rise: f32,
        block: BlockPos,
    },
    /// The mob stands in honey, and cannot jump.
    Sticky {
        block: BlockPos,
    },
    Headroom {
        block: BlockPos,
    },
    /// The drop is deeper than the mob's fall limit. `depth` is `None` over the void.
    Drop {
        depth: Option<u32>,
        limit: i32,
    },
    /// The mob shares its cell with a fence or door, and cannot slide out this way.
    Hemmed {
        block: BlockPos,
    },
    /// A diagonal move needs the cells on both sides of it.
    Diagonal {
        block: BlockPos,
    },
    /// A swimmer needs water; an amphibian needs it to move straight up or down.
    Dry,
}

hash_variants!(Ending);
