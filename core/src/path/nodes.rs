//! The nodes of one search, in an arena, found by the game's 32-bit key.

use std::hint::select_unpredictable;
use std::ops::{Index, IndexMut};

use bumpalo::Bump;
use bumpalo::collections::Vec;

use super::Heap;
use super::fast::MAX_RISE;
use super::node_store::NodeFacts;
use super::window::{Slot, Slots};
use crate::math::{BlockBox, BlockPos};
use crate::rules::PathType;

pub type NodeId = u32;
/// The first node of every pool is a blank that stands for none. It may be read and written, which
/// spares the search a branch for each neighbour.
pub const NO_NODE: NodeId = 0;

/// Blank nodes are laid out this many at a time, which leaves little to do for each new one.
const BATCH: usize = 32;

#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub struct Node {
    pub at: BlockPos,
    pub slot: u32,
    /// The next node in the same slot.
    next: NodeId,
    pub parent: NodeId,
    pub g: f32,
    /// What a tentative g must be less than: infinity at first, then g, and minus infinity once closed.
    pub best_g: f32,
    pub walked: f32,
    pub malus: f32,
    pub kind: PathType,
}

impl Node {
    const BLANK: Node = Node {
        at: BlockPos::ZERO,
        slot: 0,
        next: NO_NODE,
        parent: NO_NODE,
        g: 0.0,
        best_g: f32::INFINITY,
        walked: 0.0,
        malus: 0.0,
        kind: PathType::Blocked,
    };

    /// Whether it is impassable or in the air. The [fast search](super::fast) leaves such a node to the evaluator.
    #[inline(always)]
    pub fn is_irregular(&self) -> bool {
        self.malus < 0.0 || self.kind == PathType::Open
    }

    #[inline(always)]
    pub fn is_closed(&self) -> bool {
        self.best_g == f32::NEG_INFINITY
    }

    /// Sets the type, and raises the malus to at least `malus`.
    #[inline(always)]
    pub fn touch(&mut self, kind: PathType, malus: f32) {
        self.kind = kind;
        self.malus = if malus > self.malus { malus } else { self.malus };
    }

    #[inline(always)]
    pub fn facts(&self) -> NodeFacts {
        NodeFacts { at: self.at, kind: self.kind, malus: self.malus, is_closed: self.is_closed() }
    }

    #[inline(always)]
    pub fn close(&mut self) {
        self.best_g = f32::NEG_INFINITY;
    }
}

/// The game's key. Cells at least 128 apart can share one, and then share a node.
#[inline(always)]
pub fn key(at: BlockPos) -> u32 {
    let [x, y, z] = [at.x as u32, at.y as u32, at.z as u32];
    y & 0xFF | (x & 0x7FFF) << 8 | z << 24 | x & 1 << 31 | (z >> 31) << 15
}

pub struct NodePool<'a> {
    /// The first `count` are in use, and the rest are blank.
    nodes: Vec<'a, Node>,
    count: NodeId,
    slots: Slots<'a>,
    /// The columns beside the nodes that were irregular when queued or since, or whose key a far cell has: a bit for each x,
    /// in a word for each z, both modulo 64.
    barred_columns: [u64; 64],
    /// The box round the first so many nodes.
    extent: Option<(NodeId, BlockBox)>,
    pub heap: Heap<'a>,
    /// Two cells have met with one key, which the [fast search](super::fast) cannot follow.
    pub needs_exact_search: bool,
}

impl<'a> NodePool<'a> {
    pub const BYTES_PER_NODE: usize = size_of::<Node>() + Heap::BYTES_PER_ITEM;

    pub fn new(arena: &'a Bump, slots: Slots<'a>, capacity: usize) -> Self {
        let (nodes, heap) = (Vec::with_capacity_in(capacity, arena), Heap::new(arena, capacity));
        let mut pool = NodePool {
            nodes,
            count: 0,
            slots,
            heap,
            barred_columns: [0; _],
            extent: None,
            needs_exact_search: false,
        };
        pool.lay_out_blanks();
        pool.count = 1;
        pool
    }

    /// How many nodes the pool has taken room for.
    pub fn room(&self) -> usize {
        self.nodes.len()
    }

    #[cold]
    fn lay_out_blanks(&mut self) {
        self.nodes.extend_from_slice_copy(&[Node::BLANK; BATCH]);
        self.heap.make_room::<BATCH>();
    }

    /// The latest node of a slot.
    #[inline(always)]
    pub fn in_slot(&mut self, slot: u32) -> NodeId {
        *self.slots.first_in(slot)
    }

    #[inline(always)]
    fn add(&mut self, at: BlockPos, slot: u32) -> NodeId {
        let next = std::mem::replace(self.slots.first_in(slot), NO_NODE);
        let (id, node) = self.claim(at, slot);
        node.next = next;
        id
    }

    /// The node of a cell that has a slot to itself, made fresh if there is none. Which of the two
    /// it will be is too even to predict.
    #[inline(always)]
    pub fn claim(&mut self, at: BlockPos, slot: u32) -> (NodeId, &mut Node) {
        if self.count as usize == self.nodes.len() {
            self.lay_out_blanks();
        }
        let holder = self.slots.first_in(slot);
        let is_fresh = *holder == NO_NODE;
        let id = select_unpredictable(is_fresh, self.count, *holder);
        (*holder, self.count) = (id, self.count + u32::from(is_fresh));
        let node = &mut self.nodes[id as usize];
        (node.at, node.slot) = (at, slot);
        (id, node)
    }

    /// The node for a cell, made fresh if there is none.
    #[inline(always)]
    pub fn get(&mut self, at: BlockPos) -> NodeId {
        let slot = match self.slots.of(at) {
            Slot::Own(slot) => slot,
            Slot::Spare(slot) => return self.get_spare(at, slot),
            Slot::AboveOrBelowShared(slot) => {
                self.needs_exact_search = true;
                return self.get_spare(at, slot);
            }
            Slot::Shared(slot, twin) => {
                self.keep_fast_search_from(twin);
                slot
            }
        };
        match self.in_slot(slot) {
            NO_NODE => self.add(at, slot),
            id => id,
        }
    }

    /// The fast search makes no node for some cells that it looks at, so it must not have been beside a cell whose key
    /// another has, nor come there later.
    #[cold]
    fn keep_fast_search_from(&mut self, cell: BlockPos) {
        let (counted, extent) = self.extent.unwrap_or((1, BlockBox::of(self.nodes[1].at)));
        let extent = self.nodes[counted as usize..self.count as usize]
            .iter()
            .fold(extent, |extent, node| extent.union(BlockBox::of(node.at)));
        self.extent = Some((self.count, extent));
        self.needs_exact_search |= extent.grown(1).contains(cell.with_y(extent.min.y));
        self.bar_columns_round(cell);
    }

    /// Keeps the fast search from expanding any node that could look at this cell.
    pub fn bar_columns_round(&mut self, at: BlockPos) {
        for z in at.z - 1..at.z + 2 {
            self.barred_columns[z as usize % 64] |= 0b111_u64.rotate_left((at.x - 1) as u32);
        }
    }

    #[inline(always)]
    fn is_barred(&self, at: BlockPos) -> bool {
        self.barred_columns[at.z as usize % 64] >> (at.x & 63) & 1 == 1
    }

    #[inline(never)]
    fn get_spare(&mut self, at: BlockPos, slot: u32) -> NodeId {
        let mut id = self.in_slot(slot);
        while id != NO_NODE && key(self[id].at) != key(at) {
            id = self[id].next;
        }
        self.needs_exact_search |= id != NO_NODE && self[id].at != at;
        if id == NO_NODE { self.add(at, slot) } else { id }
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
            self.bar_columns_round(at);
        }
        id
    }

    /// Whether the cached successors of a node lead into the window, and past no node that a
    /// lookup would mend.
    #[inline(always)]
    pub fn can_use_successors(&self, &Node { at, .. }: &Node) -> bool {
        self.slots.surrounds(at, MAX_RISE) && !self.is_barred(at)
    }

    /// Whether the cells all round one have slots of their own.
    #[inline(always)]
    pub fn surrounds(&self, at: BlockPos) -> bool {
        self.slots.surrounds(at, 1) && !self.is_barred(at)
    }

    /// A node and its ancestors, back to the start.
    pub fn ancestors(&self, last: NodeId) -> impl Iterator<Item = &Node> {
        let node = |id: NodeId| (id != NO_NODE).then(|| &self[id]);
        std::iter::successors(node(last), move |child| node(child.parent))
    }
}

impl Drop for NodePool<'_> {
    fn drop(&mut self) {
        for node in &self.nodes[..self.count as usize] {
            *self.slots.first_in(node.slot) = NO_NODE;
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
