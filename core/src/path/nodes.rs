//! The nodes of one search, in an arena, found by the game's 32-bit key.

use std::ops::{Index, IndexMut};

use bumpalo::Bump;
use bumpalo::collections::Vec;

use super::Heap;
use super::moves::MOST_RISE;
use super::window::{Slot, Slots, Window};
use crate::math::{BlockBox, BlockPos};
use crate::rules::PathType;

pub type NodeId = u32;
/// The first node of every pool is a blank that stands for none. It may be read and written, which
/// spares the search a branch for each neighbour.
pub const NO_NODE: NodeId = 0;

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub at: BlockPos,
    pub slot: u32,
    /// The next node in the same slot.
    next: NodeId,
    pub parent: NodeId,
    pub g: f32,
    /// What an offer must cost less than: infinity at first, then g, and minus infinity once closed.
    pub bar: f32,
    pub walked: f32,
    pub malus: f32,
    pub kind: PathType,
}

impl Node {
    #[inline(always)]
    fn new(at: BlockPos, slot: usize, next: NodeId) -> Self {
        let (slot, kind) = (slot as u32, PathType::Blocked);
        Node {
            at,
            slot,
            next,
            parent: NO_NODE,
            g: 0.0,
            bar: f32::INFINITY,
            walked: 0.0,
            malus: 0.0,
            kind,
        }
    }

    #[inline(always)]
    pub fn is_closed(&self) -> bool {
        self.bar == f32::NEG_INFINITY
    }

    #[inline(always)]
    pub fn close(&mut self) {
        self.bar = f32::NEG_INFINITY;
    }
}

/// The game's key. Cells at least 128 apart can share one, and then share a node.
#[inline(always)]
pub fn key(at: BlockPos) -> u32 {
    let [x, y, z] = [at.x as u32, at.y as u32, at.z as u32];
    y & 0xFF | (x & 0x7FFF) << 8 | z << 24 | x & 1 << 31 | (z >> 31) << 15
}

pub struct NodePool<'a> {
    nodes: Vec<'a, Node>,
    slots: &'a mut Slots,
    window: Window,
    /// The columns beside the nodes that were blocked after being queued.
    marred: Option<BlockBox>,
    pub heap: Heap<'a>,
    /// See [`moves`](super::moves).
    pub is_tangled: bool,
}

impl<'a> NodePool<'a> {
    pub const BYTES_PER_NODE: usize = size_of::<Node>() + Heap::BYTES_PER_ITEM;

    pub fn new(arena: &'a Bump, slots: &'a mut Slots, centre: BlockPos, capacity: usize) -> Self {
        let (nodes, heap) = (Vec::with_capacity_in(capacity, arena), Heap::new(arena, capacity));
        let mut pool = NodePool {
            nodes,
            slots,
            window: Window::around(centre),
            heap,
            marred: None,
            is_tangled: false,
        };
        pool.add(centre, 0);
        pool
    }

    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    /// The latest node of a slot.
    #[inline(always)]
    pub fn in_slot(&self, slot: usize) -> NodeId {
        self.slots.0[slot]
    }

    #[inline(always)]
    pub fn add(&mut self, at: BlockPos, slot: usize) -> NodeId {
        let id = self.heap.enrol();
        self.nodes.push(Node::new(at, slot, std::mem::replace(&mut self.slots.0[slot], id)));
        id
    }

    /// The node for a cell, made fresh if there is none.
    #[inline(always)]
    pub fn get(&mut self, at: BlockPos) -> NodeId {
        let slot = match self.window.slot(at) {
            Slot::Own(slot) => slot,
            Slot::Spare(slot) => return self.get_spare(at, slot),
            Slot::Shared(slot) => {
                self.is_tangled = true;
                slot
            }
        };
        match self.in_slot(slot) {
            NO_NODE => self.add(at, slot),
            id => id,
        }
    }

    #[inline(never)]
    fn get_spare(&mut self, at: BlockPos, slot: usize) -> NodeId {
        let mut id = self.in_slot(slot);
        while id != NO_NODE && key(self[id].at) != key(at) {
            id = self[id].next;
        }
        self.is_tangled |= id != NO_NODE && self[id].at != at;
        if id == NO_NODE { self.add(at, slot) } else { id }
    }

    /// Sets a node's type, and raises its malus to at least `malus`.
    #[inline(always)]
    pub fn touch(&mut self, at: BlockPos, kind: PathType, malus: f32) -> NodeId {
        let id = self.get(at);
        let node = &mut self[id];
        node.kind = kind;
        node.malus = if malus > node.malus { malus } else { node.malus };
        id
    }

    /// Sets a node's type and malus outright.
    pub fn stamp(&mut self, at: BlockPos, kind: PathType, malus: f32) -> NodeId {
        let id = self.get(at);
        (self[id].kind, self[id].malus) = (kind, malus);
        id
    }

    /// Makes a node impassable, until it is next touched.
    pub fn block(&mut self, at: BlockPos) -> NodeId {
        let id = self.stamp(at, PathType::Blocked, -1.0);
        if self[id].parent != NO_NODE || self[id].is_closed() {
            let beside = BlockBox::of(at).grown(1);
            self.marred = Some(self.marred.map_or(beside, |marred| marred.union(beside)));
        }
        id
    }

    /// Whether a cell's noted moves lead into the window, and past no node that a lookup would mend.
    #[inline(always)]
    pub fn is_plain_around(&self, at: BlockPos) -> bool {
        self.window.holds_well(at, MOST_RISE)
            && self.marred.is_none_or(|marred| !marred.contains(at.with_y(marred.min.y)))
    }

    /// A node and its ancestors, back to the start.
    pub fn lineage(&self, last: NodeId) -> impl Iterator<Item = &Node> {
        let node = |id: NodeId| (id != NO_NODE).then(|| &self[id]);
        std::iter::successors(node(last), move |child| node(child.parent))
    }
}

impl Drop for NodePool<'_> {
    fn drop(&mut self) {
        for node in &self.nodes {
            self.slots.0[node.slot as usize] = NO_NODE;
        }
    }
}

impl Index<NodeId> for NodePool<'_> {
    type Output = Node;

    #[inline(always)]
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }
}

impl IndexMut<NodeId> for NodePool<'_> {
    #[inline(always)]
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id as usize]
    }
}
