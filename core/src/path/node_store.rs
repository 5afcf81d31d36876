//! What an evaluator needs of a search's nodes.

use super::nodes::{NodeId, NodePool};
use crate::math::BlockPos;
use crate::rules::PathType;

/// What an evaluator reads of a node.
#[derive(Clone, Copy)]
pub struct NodeFacts {
    pub at: BlockPos,
    pub kind: PathType,
    pub malus: f32,
    pub is_closed: bool,
}

pub trait NodeStore {
    type Id: Copy;

    fn facts(&self, id: Self::Id) -> NodeFacts;

    /// Sets a node's type, and raises its malus to at least `malus`.
    fn touch(&mut self, at: BlockPos, kind: PathType, malus: f32) -> Self::Id;

    /// Makes a node impassable, until it is next touched.
    fn block(&mut self, at: BlockPos) -> Self::Id;

    /// A closed node, for a fence or a shut door.
    fn placeholder(&mut self, at: BlockPos, kind: PathType) -> Self::Id;

    /// Adds to a node's malus, for the rest of the search.
    fn penalise(&mut self, id: Self::Id, penalty: f32);

    /// Notes that what is listed may rest on writes that the [fast search](super::fast) skips.
    fn need_exact_search(&mut self) {}
}

impl NodeStore for NodePool<'_> {
    type Id = NodeId;

    #[inline(always)]
    fn facts(&self, id: NodeId) -> NodeFacts {
        self[id].facts()
    }

    #[inline(always)]
    fn touch(&mut self, at: BlockPos, kind: PathType, malus: f32) -> NodeId {
        let id = self.get(at);
        self[id].touch(kind, malus);
        id
    }

    fn block(&mut self, at: BlockPos) -> NodeId {
        NodePool::block(self, at)
    }

    fn placeholder(&mut self, at: BlockPos, kind: PathType) -> NodeId {
        let id = self.stamp(at, kind, kind.default_malus());
        self[id].close();
        id
    }

    #[inline(always)]
    fn penalise(&mut self, id: NodeId, penalty: f32) {
        self[id].malus += penalty;
    }

    fn need_exact_search(&mut self) {
        self.needs_exact_search = true;
    }
}

/// The nodes of no search: each is new whenever it is looked at. What an evaluator lists from these is a
/// fact about the world, which the [fast search](super::fast) caches. The function hears of each touch.
pub struct FreshNodes<F>(pub F);

impl<F: FnMut(BlockPos, PathType)> NodeStore for FreshNodes<F> {
    type Id = NodeFacts;

    #[inline(always)]
    fn facts(&self, node: NodeFacts) -> NodeFacts {
        node
    }

    #[inline(always)]
    fn touch(&mut self, at: BlockPos, kind: PathType, malus: f32) -> NodeFacts {
        self.0(at, kind);
        NodeFacts { at, kind, malus, is_closed: false }
    }

    #[inline(always)]
    fn block(&mut self, at: BlockPos) -> NodeFacts {
        NodeFacts { at, kind: PathType::Blocked, malus: -1.0, is_closed: false }
    }

    #[inline(always)]
    fn placeholder(&mut self, at: BlockPos, kind: PathType) -> NodeFacts {
        NodeFacts { at, kind, malus: kind.default_malus(), is_closed: true }
    }

    #[inline(always)]
    fn penalise(&mut self, _: NodeFacts, _: f32) {}
}
