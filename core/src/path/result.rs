//! A path, as a search returns it.

use crate::math::{BlockPos, hash_fields};
use crate::rules::PathType;
use crate::trace::Ending;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PathNode {
    pub at: BlockPos,
    pub kind: PathType,
}

/// A search writes into one of these, so that its buffer can be used again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    /// From the start to the node that came nearest. Empty if there is no path at all.
    pub nodes: Vec<PathNode>,
    /// The target that the path leads to, or toward.
    pub target: BlockPos,
    pub ending: Ending,
    /// How many nodes were popped.
    pub expanded: u32,
}

impl Path {
    pub fn clear(&mut self) {
        self.nodes.clear();
        (self.ending, self.expanded) = (Ending::Exhausted, 0);
    }

    /// Most paths that do not reach still lead somewhere near, and mobs follow them.
    pub fn reached(&self) -> bool {
        self.ending == Ending::Reached
    }

    /// The Manhattan distance from the last node to the target.
    pub fn distance(&self) -> Option<u32> {
        self.nodes.last().map(|last| last.at.manhattan(self.target))
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = BlockPos> + ExactSizeIterator {
        self.nodes.iter().map(|node| node.at)
    }
}

hash_fields!(PathNode { at, kind });
hash_fields!(Path { nodes, target, ending, expanded });
