//! The targets of a search, each with the node that has come nearest to it.

use std::hint::select_unpredictable;
use std::iter::once;

use bumpalo::Bump;
use bumpalo::collections::Vec;

use super::nodes::{NO_NODE, NodeId, NodePool, key};
use super::{Path, PathNode, Request};
use crate::math::BlockPos;

/// The straight distance between two cells, summed in floats as the game does.
#[inline(always)]
pub fn distance(a: BlockPos, b: BlockPos) -> f32 {
    squared_distance(a, b).sqrt()
}

#[inline(always)]
pub fn squared_distance(a: BlockPos, b: BlockPos) -> f32 {
    let (dx, dy, dz) = ((a.x - b.x) as f32, (a.y - b.y) as f32, (a.z - b.z) as f32);
    dx * dx + dy * dy + dz * dz
}

struct Target {
    requested: BlockPos,
    /// The cell of the target's node, which differs from the requested one only if their keys collide.
    at: BlockPos,
    best: NodeId,
    record: f32,
    reached: bool,
}

impl Target {
    /// Notes a node's distance if it sets a record, and hands it on.
    #[inline(always)]
    fn note(&mut self, node: NodeId, distance: f32) -> f32 {
        let is_record = distance < self.record;
        self.best = select_unpredictable(is_record, node, self.best);
        self.record = if is_record { distance } else { self.record };
        distance
    }
}

/// Nearly every search has one target, so the first is kept at hand.
pub struct Targets<'a> {
    first: Target,
    others: Vec<'a, Target>,
    reach: u32,
    /// No cell within reach is further than this in a straight line, rounding included.
    near: f32,
}

impl<'a> Targets<'a> {
    pub const BYTES_PER_TARGET: usize = size_of::<Target>();

    pub fn new(arena: &'a Bump, request: Request, nodes: &mut NodePool) -> Self {
        debug_assert!(!request.targets.is_empty());
        let Request { targets: cells, reach } = request;
        let mut target = |requested: BlockPos| {
            let node = nodes.get(requested);
            Target {
                requested,
                at: nodes[node].at,
                best: NO_NODE,
                record: f32::MAX,
                reached: false,
            }
        };
        let (first, mut others) = (target(cells[0]), Vec::with_capacity_in(cells.len() - 1, arena));
        for (index, &requested) in cells.iter().enumerate().skip(1) {
            if !cells[..index].contains(&requested) {
                others.push(target(requested));
            }
        }
        Targets { first, others, reach, near: reach as f32 * 1.001 }
    }

    /// The distance from a node to the nearest target. Notes any record that it sets.
    #[inline(always)]
    pub fn score(&mut self, node: NodeId, at: BlockPos) -> f32 {
        self.score_given_first(node, &at, distance(at, self.first.at))
    }

    #[inline(always)]
    pub fn first(&self) -> BlockPos {
        self.first.at
    }

    /// As [`Targets::score`], given the distance to the first target. The cell is borrowed so that
    /// the search need not copy it for a call that it seldom makes.
    #[inline(always)]
    pub fn score_given_first(&mut self, node: NodeId, at: &BlockPos, to_first: f32) -> f32 {
        self.first.note(node, to_first);
        if self.others.is_empty() { to_first } else { self.score_others(node, at, to_first) }
    }

    #[cold]
    fn score_others(&mut self, node: NodeId, &at: &BlockPos, mut least: f32) -> f32 {
        for target in self.others.iter_mut() {
            let distance = target.note(node, distance(at, target.at));
            least = if distance < least { distance } else { least };
        }
        least
    }

    /// Whether a node that has been scored is within reach of any target.
    #[inline(always)]
    pub fn is_any_reached_from(&self, at: BlockPos) -> bool {
        // For most of a search no node has come near, and there is no need to measure this one.
        let is_reached = |target: &Target| at.manhattan(target.at) <= self.reach;
        self.first.record <= self.near && is_reached(&self.first)
            || self.others.iter().any(is_reached)
    }

    /// Flags every target within reach of a cell, and says whether there is one.
    #[inline(always)]
    pub fn arrive(&mut self, at: BlockPos) -> bool {
        let mut any = false;
        for target in once(&mut self.first).chain(&mut self.others) {
            target.reached = at.manhattan(target.at) <= self.reach;
            any |= target.reached;
        }
        any
    }

    /// Writes the path to the target that the game would choose.
    pub fn choose(&self, nodes: &NodePool, path: &mut Path) {
        let (all_buckets, reached_buckets) = table_sizes(1 + self.others.len());
        let rank = |target: &&Target| {
            // An exact tie falls to the order of the game's hash tables.
            let hash = (key(target.at) ^ key(target.at) >> 16) as usize;
            let length = nodes.ancestors(target.best).count();
            if target.reached {
                (false, 0, length, hash % reached_buckets, hash % all_buckets)
            } else {
                (
                    true,
                    nodes[target.best].at.manhattan(target.requested),
                    length,
                    0,
                    hash % all_buckets,
                )
            }
        };
        let best_of_several = || once(&self.first).chain(&self.others).min_by_key(rank);
        let chosen =
            (!self.others.is_empty()).then(best_of_several).flatten().unwrap_or(&self.first);
        path.target = chosen.requested;
        path.nodes.extend(
            nodes.ancestors(chosen.best).map(|node| PathNode { at: node.at, kind: node.kind }),
        );
        path.nodes.reverse();
    }
}

/// The sizes of the game's tables of all targets and of reached ones.
fn table_sizes(count: usize) -> (usize, usize) {
    let all = (count * 4).div_ceil(3).next_power_of_two().max(16);
    let reached = if count < 3 { count + 1 } else { count * 4 / 3 + 1 };
    (all, reached.next_power_of_two())
}
