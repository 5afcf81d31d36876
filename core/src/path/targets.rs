//! The targets of a search, each with the node that has come nearest to it.

use std::hint::select_unpredictable;

use bumpalo::Bump;
use bumpalo::collections::Vec;

use super::nodes::{NO_NODE, NodeId, NodePool, key};
use super::{Path, PathNode};
use crate::math::BlockPos;

/// The straight distance between two cells, summed in floats as the game does.
#[inline(always)]
pub fn distance(a: BlockPos, b: BlockPos) -> f32 {
    let (dx, dy, dz) = ((a.x - b.x) as f32, (a.y - b.y) as f32, (a.z - b.z) as f32);
    (dx * dx + dy * dy + dz * dz).sqrt()
}

struct Target {
    requested: BlockPos,
    /// Its node's cell, which differs from the requested one only if their keys collide.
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

pub struct Targets<'a>(Vec<'a, Target>);

impl<'a> Targets<'a> {
    pub const BYTES_PER_TARGET: usize = size_of::<Target>();

    pub fn new(arena: &'a Bump, cells: &[BlockPos], nodes: &mut NodePool) -> Self {
        let mut targets = Vec::with_capacity_in(cells.len(), arena);
        for (index, &requested) in cells.iter().enumerate() {
            if !cells[..index].contains(&requested) {
                let node = nodes.get(requested);
                targets.push(Target {
                    requested,
                    at: nodes[node].at,
                    best: NO_NODE,
                    record: f32::MAX,
                    reached: false,
                });
            }
        }
        Targets(targets)
    }

    /// The distance from a node to the nearest target. Notes any record that it sets.
    #[inline(always)]
    pub fn score(&mut self, node: NodeId, at: BlockPos) -> f32 {
        let mut least = f32::MAX;
        for target in self.0.iter_mut() {
            let distance = target.note(node, distance(at, target.at));
            least = if distance < least { distance } else { least };
        }
        least
    }

    /// The target, if there is just one.
    #[inline(always)]
    pub fn only(&self) -> Option<BlockPos> {
        if let [only] = &self.0[..] { Some(only.at) } else { None }
    }

    /// As [`Targets::score`], given the distance to the only target.
    #[inline(always)]
    pub fn note_only(&mut self, node: NodeId, distance: f32) -> f32 {
        self.0[0].note(node, distance)
    }

    /// Flags every target within `reach` of a cell, and says whether there is one.
    #[inline(always)]
    pub fn arrive(&mut self, at: BlockPos, reach: u32) -> bool {
        let mut any = false;
        for target in self.0.iter_mut() {
            target.reached = at.manhattan(target.at) <= reach;
            any |= target.reached;
        }
        any
    }

    /// Writes the path to the target that the game would choose.
    pub fn choose(&self, nodes: &NodePool, path: &mut Path) {
        let (all_buckets, reached_buckets) = table_sizes(self.0.len());
        let rank = |target: &&Target| {
            // An exact tie falls to the order of the game's hash tables.
            let hash = (key(target.at) ^ key(target.at) >> 16) as usize;
            let length = nodes.lineage(target.best).count();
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
        let chosen = match self.0.as_slice() {
            [only] => Some(only),
            several => several.iter().min_by_key(rank),
        };
        if let Some(chosen) = chosen {
            path.target = chosen.requested;
            path.nodes.extend(
                nodes.lineage(chosen.best).map(|node| PathNode { at: node.at, kind: node.kind }),
            );
            path.nodes.reverse();
        }
    }
}

/// The sizes of the game's tables of all targets and of reached ones.
fn table_sizes(count: usize) -> (usize, usize) {
    let all = (count * 4).div_ceil(3).next_power_of_two().max(16);
    let reached = if count < 3 { count + 1 } else { count * 4 / 3 + 1 };
    (all, reached.next_power_of_two())
}
