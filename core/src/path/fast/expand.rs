//! Expanding a node by its cached successors: all eight edges are relaxed at once.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};

use super::successors::{CachedSuccessors, MAX_SUCCESSORS, Successors};
use super::{Bounds, queue};
use crate::math::{BlockPos, with_vectors};
use crate::path::evaluator::{Context, Evaluate, Neighbours};
use crate::path::node_store::{FreshNodes, NodeFacts, NodeStore};
use crate::path::nodes::{Node, NodeId, NodePool};
use crate::path::targets::{Targets, distance};
use crate::path::window::{slot_offset, slots_beside};
use crate::rules::{PathType, SpecialCase};
use crate::trace::Observer;

/// Stops at a node that needs the exact search's care.
#[inline(never)]
pub fn expand_cached<O: Observer>(
    context: &mut Context<O>,
    evaluator: &mut impl Evaluate,
    targets: &mut Targets,
    cached: &mut CachedSuccessors,
    bounds: Bounds,
) -> u32 {
    // A warden measures its steps as if they were level.
    let rise_mask = if context.search_mob.attributes.is(SpecialCase::Warden) { 0 } else { -1 };
    let mut nobody = ();
    let fresh = &mut Context::new(
        context.world,
        context.search_mob,
        context.cache,
        FreshNodes(|_, _| {}),
        &mut nobody,
    );
    with_vectors!(&mut context.nodes, |simd, nodes| {
        let mut left = bounds.most;
        while left > 0
            && let Some((current, _)) = nodes.heap.peek()
            && let from = nodes[current]
            && !from.is_irregular()
            && bounds.is_ordinary(from.at, targets)
            && nodes.can_use_successors(&from)
            && let Some(place) =
                cached.find(from.at).or_else(|| list_successors(fresh, evaluator, cached, from.at))
        {
            let successors = cached.at(place);
            left -= 1;
            nodes[current].close();
            // The edges come first so that the processor can finish them while the heap is sifted.
            let edges = Relaxations::compute(
                simd,
                nodes,
                targets,
                &from,
                cached,
                successors,
                (bounds.range, rise_mask),
            );
            nodes.heap.pop();
            edges.apply(nodes, targets, current, cached, successors);
            if let Some(rises) = successors.vertical() {
                relax_vertical(
                    nodes,
                    targets,
                    (current, &from),
                    rises,
                    cached.cost(PathType::Water),
                    bounds.range,
                );
            }
        }
        bounds.most - left
    })
}

/// Asks the evaluator about a cell, and returns where its answer is cached, if it can be.
#[inline(never)]
fn list_successors(
    fresh: &mut Context<(), impl NodeStore<Id = NodeFacts>>,
    evaluator: &mut impl Evaluate,
    cached: &mut CachedSuccessors,
    at: BlockPos,
) -> Option<usize> {
    fresh.is_uncacheable = false;
    if let Some(steps) = evaluator.plain_steps(fresh, at) {
        return if fresh.is_uncacheable { None } else { cached.insert_level(at, &steps) };
    }
    let mut listed = Neighbours::new();

    // Of the node itself, an evaluator reads only its place, and that it is passable.
    evaluator.expand(
        fresh,
        NodeFacts { at, kind: PathType::Walkable, malus: 0.0, is_closed: true },
        &mut listed,
    );
    if fresh.is_uncacheable { None } else { cached.insert(at, &listed) }
}

/// An amphibian's ways straight up and down, which lead into water. A rise of 0 leads to the node itself, which is closed.
#[inline(always)]
fn relax_vertical(
    nodes: &mut NodePool,
    targets: &mut Targets,
    (current, from): (NodeId, &Node),
    rises: [i32; 2],
    malus: f32,
    range: f32,
) {
    for rise in rises {
        let (step, length) = (BlockPos::new(0, rise, 0), rise.abs() as f32);
        let (id, node) =
            nodes.claim(from.at + step, from.slot.wrapping_add_signed(slot_offset(step)));
        let g = from.g + length + malus;
        node.walked = from.walked + length;
        if (node.walked < range) & (g < node.best_g) {
            (node.malus, node.kind) = (malus, PathType::Water);
            queue(nodes, targets, [id, current], g, distance(from.at + step, targets.first()));
        }
    }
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
        (range, rise_mask): (f32, i32),
    ) -> Self {
        let steps @ [dx, dy, dz] = successors.steps(simd);
        let length = lengths([dx, dy & rise_mask, dz]);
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
            cached.prefetch(self.places[lane]);
            queue(nodes, targets, [id, current], g, self.remaining[lane]);
        }
    }
}
