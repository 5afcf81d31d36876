//! The routine steps of a walker's search: offering a node's neighbours a way through it by its
//! noted moves, all eight at once.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};

use super::moves::{CachedSuccessors, MOVES, Successors};
use super::nodes::{Node, NodeId, NodePool};
use super::search::WEIGHT;
use super::targets::{Targets, squared_distance};
use super::window::slots_beside;
use crate::math::{BlockPos, with_vectors};

/// Expands nodes until the next one is not routine, or `most` are done. Says how many that was.
///
/// A node is routine if its moves are noted and hold, it is within `range` of `origin`, and it ends nothing.
#[inline(never)]
pub fn expand_cached(
    nodes: &mut NodePool,
    targets: &mut Targets,
    known: &CachedSuccessors,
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
            && let Some(moves) = known.from(from.at)
        {
            left -= 1;
            nodes[current].close();
            // Weighing comes first so that the processor can finish it while the heap is mended.
            let offers = Relaxations::compute(simd, nodes, targets, &from, known, moves, range);
            nodes.heap.pop();
            offers.apply(nodes, targets, current, known, moves);
        }
        most - left
    })
}

/// All eight offers, weighed without a branch. Few of them are accepted.
struct Relaxations {
    /// One bit for each.
    accepted: u32,
    slots: [u32; MOVES],
    cells: [[i32; MOVES]; 3],
    walked: [f32; MOVES],
    maluses: [f32; MOVES],
    g: [f32; MOVES],
    /// The distance to the first target.
    remaining: [f32; MOVES],
    /// Where each one's own moves are.
    places: [i32; MOVES],
}

/// As [`distance`](super::targets::distance), of each lane from the origin.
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
        known: &CachedSuccessors,
        moves: Successors,
        range: f32,
    ) -> Self {
        let steps @ [dx, dy, dz] = moves.steps(simd);
        let length = lengths(steps);
        let walked = length + from.walked;
        let slots = slots_beside(from.slot, steps).to_array();
        let mut neighbours = [0; MOVES];
        for (id, slot) in neighbours.iter_mut().zip(slots) {
            *id = nodes.in_slot(slot);
        }
        let best_g = f32x8::from_fn(
            simd,
            #[inline(always)]
            |lane| nodes[neighbours[lane]].best_g,
        );
        // The game writes this even when it then turns the offer down.
        for (id, walked) in neighbours.into_iter().zip(walked.to_array()) {
            nodes[id].walked = walked;
        }
        let maluses = f32x8::from_fn(
            simd,
            #[inline(always)]
            |lane| known.malus(moves, lane),
        );
        let g = length + from.g + maluses;
        let accepted = walked.simd_lt(range) & g.simd_lt(best_g);
        let ([x, y, z], target) =
            ([dx + from.at.x, dy + from.at.y, dz + from.at.z], targets.first());
        Relaxations {
            accepted: accepted.to_bitmask() as u32,
            slots,
            cells: [x.to_array(), y.to_array(), z.to_array()],
            walked: walked.to_array(),
            maluses: maluses.to_array(),
            g: g.to_array(),
            remaining: lengths([x - target.x, y - target.y, z - target.z]).to_array(),
            places: known.first_places(x, z).to_array(),
        }
    }

    #[inline(always)]
    fn apply(
        &self,
        nodes: &mut NodePool,
        targets: &mut Targets,
        current: NodeId,
        known: &CachedSuccessors,
        moves: Successors,
    ) {
        let mut left = self.accepted;
        while left != 0 {
            let lane = left.trailing_zeros() as usize % MOVES;
            left &= left - 1;
            let ([x, y, z], g, kind) = (&self.cells, self.g[lane], moves.kind(lane));
            let at = BlockPos::new(x[lane], y[lane], z[lane]);
            let (id, node) = nodes.claim(at, self.slots[lane]);
            (node.walked, node.malus, node.kind) = (self.walked[lane], self.maluses[lane], kind);
            (node.parent, node.g, node.best_g) = (current, g, g);
            let h = targets.score_given_first(id, &node.at, self.remaining[lane]);
            known.warm(self.places[lane]);
            nodes.heap.lift(id, g + h * WEIGHT);
        }
    }
}
