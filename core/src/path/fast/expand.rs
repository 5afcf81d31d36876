//! Expanding a node by its cached successors: all eight edges are relaxed at once.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};

use super::successors::{CachedSuccessors, MAX_SUCCESSORS, Successors};
use crate::math::{BlockPos, with_vectors};
use crate::path::nodes::{Node, NodeId, NodePool};
use crate::path::search::WEIGHT;
use crate::path::targets::{Targets, squared_distance};
use crate::path::window::slots_beside;

/// Expands up to `most` nodes, and returns how many. It stops at a node that needs the exact search's
/// care: one without usable cached successors, near the end of `range` from `origin`, or at a target.
#[inline(never)]
pub fn expand_cached(
    nodes: &mut NodePool,
    targets: &mut Targets,
    cached: &CachedSuccessors,
    (origin, range): (BlockPos, f32),
    most: u32,
) -> u32 {
    with_vectors!(nodes, |simd, nodes| {
        // A node so near the edge that rounding could matter is left to the exact test.
        let well_inside = range * range - 1.0;
        let mut left = most;
        while left > 0
            && let Some((current, _)) = nodes.heap.peek()
            && let from = nodes[current]
            && !from.forces_exact_search()
            && squared_distance(origin, from.at) <= well_inside
            && nodes.can_use_successors(&from)
            && !targets.is_any_reached_from(from.at)
            && let Some(successors) = cached.get(from.at)
        {
            left -= 1;
            nodes[current].close();
            // The edges come first so that the processor can finish them while the heap is sifted.
            let edges =
                Relaxations::compute(simd, nodes, targets, &from, cached, successors, range);
            nodes.heap.pop();
            edges.apply(nodes, targets, current, cached, successors);
        }
        most - left
    })
}

/// The tentative g of all eight successors, worked out without a branch. Few are improvements.
struct Relaxations {
    /// A bit for each successor that gets a better g.
    accepted: u32,
    slots: [u32; MAX_SUCCESSORS],
    cells: [[i32; MAX_SUCCESSORS]; 3],
    walked: [f32; MAX_SUCCESSORS],
    maluses: [f32; MAX_SUCCESSORS],
    g: [f32; MAX_SUCCESSORS],
    /// The distance to the first target.
    remaining: [f32; MAX_SUCCESSORS],
    /// Where each successor's own entry is in the cache.
    places: [i32; MAX_SUCCESSORS],
}

/// As [`distance`](crate::path::targets::distance), of each lane from the origin.
#[inline(always)]
fn lengths<S: Simd>([x, y, z]: [i32x8<S>; 3]) -> f32x8<S> {
    let [x, y, z]: [f32x8<S>; 3] = [x.to_float(), y.to_float(), z.to_float()];
    (x * x + y * y + z * z).sqrt()
}

impl Relaxations {
    #[inline(always)]
    fn compute<S: Simd>(
        simd: S,
        nodes: &mut NodePool,
        targets: &Targets,
        from: &Node,
        cached: &CachedSuccessors,
        successors: Successors,
        range: f32,
    ) -> Self {
        let steps @ [dx, dy, dz] = successors.steps(simd);
        let length = lengths(steps);
        let walked = length + from.walked;
        let slots = slots_beside(from.slot, steps).to_array();
        let mut neighbours = [0; MAX_SUCCESSORS];
        for (id, slot) in neighbours.iter_mut().zip(slots) {
            *id = nodes.in_slot(slot);
        }
        let best_g = f32x8::from_fn(
            simd,
            #[inline(always)]
            |lane| nodes[neighbours[lane]].best_g,
        );
        // The game writes this even when the edge is no improvement.
        for (id, walked) in neighbours.into_iter().zip(walked.to_array()) {
            nodes[id].walked = walked;
        }
        let maluses = f32x8::from_fn(
            simd,
            #[inline(always)]
            |lane| cached.malus(successors, lane),
        );
        let g = length + from.g + maluses;
        let accepted = walked.simd_lt(range) & g.simd_lt(best_g);
        let [x, y, z] = [dx + from.at.x, dy + from.at.y, dz + from.at.z];
        let target = targets.first();
        Relaxations {
            accepted: accepted.to_bitmask() as u32,
            slots,
            cells: [x.to_array(), y.to_array(), z.to_array()],
            walked: walked.to_array(),
            maluses: maluses.to_array(),
            g: g.to_array(),
            remaining: lengths([x - target.x, y - target.y, z - target.z]).to_array(),
            places: cached.first_places(x, z).to_array(),
        }
    }

    #[inline(always)]
    fn apply(
        &self,
        nodes: &mut NodePool,
        targets: &mut Targets,
        current: NodeId,
        cached: &CachedSuccessors,
        successors: Successors,
    ) {
        let mut left = self.accepted;
        while left != 0 {
            let lane = left.trailing_zeros() as usize % MAX_SUCCESSORS;
            left &= left - 1;
            let ([x, y, z], g, kind) = (&self.cells, self.g[lane], successors.kind(lane));
            let at = BlockPos::new(x[lane], y[lane], z[lane]);
            let (id, node) = nodes.claim(at, self.slots[lane]);
            (node.walked, node.malus, node.kind) = (self.walked[lane], self.maluses[lane], kind);
            (node.parent, node.g, node.best_g) = (current, g, g);
            let h = targets.score_given_first(id, &node.at, self.remaining[lane]);
            cached.prefetch(self.places[lane]);
            nodes.heap.decrease_key(id, g + h * WEIGHT);
        }
    }
}
