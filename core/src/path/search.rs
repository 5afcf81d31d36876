//! The one search loop: a weighted A* with the game's quirks.

use bumpalo::Bump;

use super::evaluator::{Context, Evaluate, Neighbours};
use super::fast::{Bounds, Mode, NeedsExactSearch};
use super::nodes::{Node, NodeId};
use super::targets::{Targets, distance};
use super::{Path, Request};
use crate::interrupt::checkpoint;
use crate::rules::SpecialCase;
use crate::trace::{Ending, NodeView, Observer, Refusal, SearchEvent, Verdict};

/// The estimate counts for half as much again, so the search is greedy and not optimal.
pub const WEIGHT: f32 = 1.5;

const CHECKPOINT_POPS: u32 = 1024;

fn view(node: &Node, h: f32, f: f32) -> NodeView {
    NodeView {
        at: node.at,
        kind: node.kind,
        malus: node.malus,
        g: node.g,
        h,
        f,
        walked: node.walked,
    }
}

/// Returns how many nodes the [fast search](super::fast) expanded.
pub fn search<O: Observer>(
    context: &mut Context<O>,
    mut evaluator: impl Evaluate,
    mut mode: Mode,
    arena: &Bump,
    request: Request,
    path: &mut Path,
) -> Result<u32, NeedsExactSearch> {
    let attributes = context.search_mob.attributes;
    let (range, max_pops) = (attributes.range, attributes.max_pops());
    let start = evaluator.start(context);
    let origin = context.nodes[start].at;
    let mut targets = Targets::new(arena, request, &mut context.nodes);
    // The start alone is queued at its unweighted distance.
    let estimate = targets.score(start, origin);
    context.nodes.heap.put(start, estimate);
    context.report(SearchEvent::Started {
        start: view(&context.nodes[start], estimate, estimate),
        range,
        max_pops,
    });
    for &target in request.targets {
        context.report(SearchEvent::Target(target));
    }

    let mut fast_expansions = 0;
    path.ending = loop {
        if !O::ACTIVE && !context.nodes.needs_exact_search {
            let bounds = Bounds { start, origin, range, most: max_pops - path.expanded };
            let count = mode.expand(context, &mut evaluator, &mut targets, bounds);
            path.expanded += count;
            fast_expansions += count;
        }
        if path.expanded == max_pops && !context.nodes.heap.is_empty() {
            break Ending::OutOfBudget;
        }
        let Some((current, f)) = context.nodes.heap.pop() else { break Ending::Exhausted };
        path.expanded += 1;
        if path.expanded.is_multiple_of(CHECKPOINT_POPS) {
            checkpoint();
        }
        context.nodes[current].close();
        let node @ Node { at, .. } = context.nodes[current];
        if mode.gives_up(&context.nodes) {
            return Err(NeedsExactSearch);
        }
        if O::ACTIVE {
            // Scoring a node again sets no new record.
            let h = if current == start { estimate } else { targets.score(current, at) * WEIGHT };
            context.report(SearchEvent::Popped(view(&context.nodes[current], h, f)));
        }
        if targets.arrive(at) {
            break Ending::Reached;
        }
        let mut neighbours = Neighbours::new();
        if (at.manhattan(origin) as f32) < range || distance(origin, at) < range {
            evaluator.expand(context, node.facts(), &mut neighbours);
            relax_all(context, &mut targets, current, &neighbours);
        } else {
            context.report(SearchEvent::BeyondRange);
        }
        if !O::ACTIVE && node.is_irregular() {
            mode.note_irregular(context, current, &neighbours);
        }
    };
    if mode.gives_up(&context.nodes) {
        return Err(NeedsExactSearch);
    }
    context.report(SearchEvent::Ended(path.ending));
    targets.choose(&context.nodes, path);
    Ok(fast_expansions)
}

#[inline(always)]
fn relax_all<O: Observer>(
    context: &mut Context<O>,
    targets: &mut Targets,
    current: NodeId,
    neighbours: &[NodeId],
) {
    let from = context.nodes[current];
    let range = context.search_mob.attributes.range;
    let level_steps = context.search_mob.attributes.is(SpecialCase::Warden);
    for &id in neighbours {
        let queued = context.nodes.heap.holds(id);
        let node = &mut context.nodes[id];
        if node.is_closed() {
            let toward = node.at.with_y(from.at.y);
            context.report(SearchEvent::Refused { toward, why: Refusal::Closed });
            continue;
        }
        let step = distance(from.at, if level_steps { node.at.with_y(from.at.y) } else { node.at });
        // The game writes this even when the edge is no improvement.
        node.walked = from.walked + step;
        let tentative_g = from.g + step + node.malus;
        let in_range = node.walked < range;
        let accepted = in_range & (!queued | (tentative_g < node.g));
        let mut h = 0.0;
        if accepted {
            (node.parent, node.g, node.best_g) = (current, tentative_g, tentative_g);
            h = targets.score(id, node.at) * WEIGHT;
            context.nodes.heap.put(id, tentative_g + h);
        }
        if O::ACTIVE {
            let verdict = match (accepted, queued) {
                (true, false) => Verdict::Queued,
                (true, true) => Verdict::Improved,
                _ if in_range => Verdict::NoCheaper,
                _ => Verdict::TooFar,
            };
            let node = view(&context.nodes[id], h, tentative_g + h);
            context.report(SearchEvent::Relaxed { node, tentative_g, verdict });
        }
    }
}
