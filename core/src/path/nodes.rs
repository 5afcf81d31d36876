//! The nodes of one search, in an arena, found by the game's 32-bit key.

use std::ops::{Index, IndexMut};

use bumpalo::Bump;
use bumpalo::collections::Vec;

use super::Heap;
use crate::math::BlockPos;
use crate::rules::PathType;

pub type NodeId = u32;
pub const NO_NODE: NodeId = u32::MAX;

/// Cells within 64 of each other across, and 16 in height, never share a bucket.
const BUCKETS: usize = 64 * 64 * 16;

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub at: BlockPos,
    key: u32,
    /// The next node in the same bucket.
    next: NodeId,
    pub parent: NodeId,
    pub g: f32,
    pub walked: f32,
    pub malus: f32,
    pub kind: PathType,
    pub closed: bool,
}

/// The game's key. Cells at least 128 apart can share one, and then share a node.
#[inline(always)]
pub fn key(at: BlockPos) -> u32 {
    let [x, y, z] = [at.x as u32, at.y as u32, at.z as u32];
    y & 0xFF | (x & 0x7FFF) << 8 | z << 24 | x & 1 << 31 | (z >> 31) << 15
}

/// Only bits that the key keeps whole take part, so equal keys share a bucket.
#[inline(always)]
fn bucket(at: BlockPos) -> usize {
    (at.x & 63 | (at.z & 63) << 6 | (at.y & 15) << 12) as usize
}

/// The first node of each bucket. It outlives a search, which leaves it empty.
#[derive(Debug)]
pub struct Buckets(Box<[NodeId; BUCKETS]>);

impl Default for Buckets {
    fn default() -> Self {
        Buckets(vec![NO_NODE; BUCKETS].try_into().expect("the length is right"))
    }
}

pub struct NodePool<'a> {
    nodes: Vec<'a, Node>,
    buckets: &'a mut [NodeId; BUCKETS],
    pub heap: Heap<'a>,
}

impl<'a> NodePool<'a> {
    pub const BYTES_PER_NODE: usize = size_of::<Node>() + Heap::BYTES_PER_ITEM;

    pub fn new(arena: &'a Bump, buckets: &'a mut Buckets, capacity: usize) -> Self {
        let nodes = Vec::with_capacity_in(capacity, arena);
        NodePool { nodes, buckets: &mut buckets.0, heap: Heap::new(arena, capacity) }
    }

    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    /// The node for a cell, made fresh if there is none.
    #[inline(always)]
    pub fn get(&mut self, at: BlockPos) -> NodeId {
        let (key, first) = (key(at), self.buckets[bucket(at)]);
        let mut id = first;
        while let Some(node) = self.nodes.get(id as usize) {
            if node.key == key {
                return id;
            }
            id = node.next;
        }
        let (kind, parent) = (PathType::Blocked, NO_NODE);
        self.nodes.push(Node {
            at,
            key,
            next: first,
            parent,
            g: 0.0,
            walked: 0.0,
            malus: 0.0,
            kind,
            closed: false,
        });
        let id = self.heap.enrol();
        self.buckets[bucket(at)] = id;
        id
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
        self.stamp(at, PathType::Blocked, -1.0)
    }

    /// A node and its ancestors, back to the start.
    pub fn lineage(&self, last: NodeId) -> impl Iterator<Item = &Node> {
        let node = |id: NodeId| self.nodes.get(id as usize);
        std::iter::successors(node(last), move |child| node(child.parent))
    }
}

impl Drop for NodePool<'_> {
    fn drop(&mut self) {
        for node in &self.nodes {
            self.buckets[bucket(node.at)] = NO_NODE;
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
