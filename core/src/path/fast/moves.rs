//! The fast search of flyers and swimmers, whose edges are always some of the same few steps.

use std::hint::select_unpredictable;
use std::num::NonZeroU32;

use super::{Bounds, queue};
use crate::math::BlockPos;
use crate::path::evaluator::{Context, Evaluate, Neighbours, take_lane};
use crate::path::node_store::{FreshNodes, NodeFacts};
use crate::path::nodes::{NO_NODE, Node, NodeId};
use crate::path::targets::{Targets, distance};
use crate::path::window::slot_offset;
use crate::rules::PathType;
use crate::trace::Observer;

/// A flyer has 26. The rest is so that any bit of a word is an index.
const MAX_MOVES: usize = 32;
/// The first bit that no flyer's move takes.
const SHARED_TYPE_SHIFT: u32 = 26;

/// What an evaluator does from one cell, as a bit for each of its moves.
#[derive(Clone, Copy, Debug)]
pub struct Moves {
    /// From [`SHARED_TYPE_SHIFT`] up it holds the type of all the unusual ones, or all ones if they differ.
    listed: u32,
    /// The complement of those that it looks at and that are not of its medium, since each look may raise their malus.
    usual: NonZeroU32,
}

/// An evaluator's moves, as tables.
struct Steps {
    steps: [BlockPos; MAX_MOVES],
    slots: [i32; MAX_MOVES],
    /// How many axes a move goes along, less one.
    slants: [usize; MAX_MOVES],
    /// The bit of the move to each of the 27 cells.
    bits: [u32; 27],
}

const fn place_in_cube(step: BlockPos) -> usize {
    (step.x * 9 + step.y * 3 + step.z + 13) as usize
}

impl Steps {
    const fn of(moves: &[BlockPos]) -> Self {
        let mut tables =
            Steps { steps: [BlockPos::ZERO; _], slots: [0; _], slants: [0; _], bits: [0; _] };
        let mut lane = 0;
        while lane < moves.len() {
            let step = moves[lane];
            (tables.steps[lane], tables.slots[lane]) = (step, slot_offset(step));
            tables.slants[lane] = (step.x.abs() + step.y.abs() + step.z.abs() - 1) as usize;
            tables.bits[place_in_cube(step)] = 1 << lane;
            lane += 1;
        }
        tables
    }
}

#[inline(always)]
fn steps<E: Evaluate>() -> &'static Steps {
    &const { Steps::of(E::MOVES) }
}

#[inline(never)]
fn list_moves<O: Observer, E: Evaluate>(
    context: &mut Context<O>,
    evaluator: &mut E,
    at: BlockPos,
) -> Moves {
    if let Some(moves) = *context.cache.moves.entry(at) {
        return moves;
    }
    let bit = |cell: BlockPos| steps::<E>().bits[place_in_cube(cell - at)];
    let (mut unusual, mut types, mut listed, mut nobody) = (0, 0u32, Neighbours::new(), ());
    let nodes = FreshNodes(|cell, kind| {
        if kind != E::MEDIUM {
            (unusual, types) = (unusual | bit(cell), types | 1 << kind as u32);
        }
    });
    let fresh =
        &mut Context::new(context.world, context.search_mob, context.cache, nodes, &mut nobody);
    evaluator.expand(
        fresh,
        NodeFacts { at, kind: E::MEDIUM, malus: 0.0, is_closed: true },
        &mut listed,
    );
    let usual = NonZeroU32::new(!unusual).expect("there are fewer than 32 moves");
    let shared = if types.is_power_of_two() { types.ilog2() } else { u32::MAX };
    let listed = listed.iter().fold(shared << SHARED_TYPE_SHIFT, |all, node| all | bit(node.at));
    *context.cache.moves.entry(at).insert(Moves { listed, usual })
}

/// Stops at a node that needs the exact search's care.
#[inline(never)]
pub fn expand_cached<O: Observer, E: Evaluate>(
    context: &mut Context<O>,
    evaluator: &mut E,
    targets: &mut Targets,
    bounds: Bounds,
) -> u32 {
    let mut left = bounds.most;
    // A swimmer's start gets its type only when a neighbour looks at it.
    let is_start_typed = context.nodes[bounds.start].kind != PathType::Blocked;
    while left > 0
        && let Some((current, _)) = context.nodes.heap.peek()
        && let from = context.nodes[current]
        && bounds.is_ordinary(from.at, targets)
        && context.nodes.surrounds(from.at)
        && (is_start_typed || from.at.manhattan(bounds.origin) > 3)
    {
        let moves = context
            .cache
            .moves
            .get(from.at)
            .unwrap_or_else(|| list_moves(context, evaluator, from.at));
        left -= 1;
        context.nodes[current].close();
        relax::<O, E>(context, targets, (current, &from), moves, bounds.range);
    }
    bounds.most - left
}

/// Pops the node, and relaxes its edges.
#[inline(always)]
fn relax<O: Observer, E: Evaluate>(
    context: &mut Context<O>,
    targets: &mut Targets,
    (current, from): (NodeId, &Node),
    moves: Moves,
    range: f32,
) {
    let (steps, medium) = (steps::<E>(), context.cache.profile.costs[E::MEDIUM]);
    let lengths = [1.0, 2.0, 3.0].map(f32::sqrt);
    let (walked, g) =
        (lengths.map(|length| from.walked + length), lengths.map(|length| from.g + length));
    // An edge that ends out of range improves nothing.
    let to_medium = [0, 1, 2]
        .map(|slant| if walked[slant] < range { g[slant] + medium } else { f32::INFINITY });
    let slot_of = |lane: usize| from.slot.wrapping_add_signed(steps.slots[lane]);

    let (plain, mut accepted) = (moves.listed & moves.usual.get(), 0);
    for lane in 0..E::MOVES.len() {
        let id = select_unpredictable(
            plain >> lane & 1 == 1,
            context.nodes.in_slot(slot_of(lane)),
            NO_NODE,
        );
        let node = &mut context.nodes[id];
        // The game writes this even when the edge is no improvement.
        node.walked = walked[steps.slants[lane]];
        accepted |= u32::from(to_medium[steps.slants[lane]] < node.best_g) << lane;
    }
    accepted &= plain;

    let mut unusual = !moves.usual.get();
    let shared = PathType::ALL.get((moves.listed >> SHARED_TYPE_SHIFT) as usize);
    while let Some(lane) = take_lane(&mut unusual) {
        let (at, slant) = (from.at + steps.steps[lane], steps.slants[lane]);
        let kind = shared.copied().unwrap_or_else(|| context.cell(at).kind);
        let (malus, penalty) = (context.cache.profile.costs[kind], E::penalty(context, at, kind));
        let (_, node) = context.nodes.claim(at, slot_of(lane));
        node.touch(kind, malus);
        node.malus += penalty;
        let is_listed = moves.listed >> lane & 1 == 1;
        node.walked = select_unpredictable(is_listed, walked[slant], node.walked);
        accepted |=
            u32::from(is_listed & (walked[slant] < range) & (g[slant] + node.malus < node.best_g))
                << lane;
    }

    let mut queued = accepted;
    while let Some(lane) = take_lane(&mut queued) {
        context.cache.moves.prefetch(from.at + steps.steps[lane]);
    }
    context.nodes.heap.pop();
    while let Some(lane) = take_lane(&mut accepted) {
        let (at, slant) = (from.at + steps.steps[lane], steps.slants[lane]);
        let (id, node) = context.nodes.claim(at, slot_of(lane));
        (node.kind, node.malus) = select_unpredictable(
            plain >> lane & 1 == 1,
            (E::MEDIUM, medium),
            (node.kind, node.malus),
        );
        node.walked = walked[slant];
        let g = g[slant] + node.malus;
        queue(&mut context.nodes, targets, [id, current], g, distance(at, targets.first()));
    }
}
