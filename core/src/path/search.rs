//! The one search loop: a weighted A* with the game's quirks.

use bumpalo::Bump;

use super::evaluator::{Context, Evaluate, Neighbours};
use super::nodes::{Node, NodeId};
use super::targets::{Targets, distance};
use super::{Path, Request};
use crate::rules::Breed;
use crate::trace::{Ending, NodeView, Observer, SearchEvent, Verdict};

/// The estimate counts for half as much again, so the search is greedy and not optimal.
const WEIGHT: f32 = 1.5;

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

pub fn search<O: Observer>(
    context: &mut Context<O>,
    mut evaluator: impl Evaluate,
    arena: &Bump,
    request: Request,
    path: &mut Path,
) {
    let traits = context.seeker.traits;
    let (range, most_pops) = (traits.range, traits.most_pops());
    let start = evaluator.start(context);
    let origin = context.nodes[start].at;
    let mut targets = Targets::new(arena, request.targets, &mut context.nodes);
    // The start alone is queued at its unweighted distance.
    let estimate = targets.score(start, origin);
    context.nodes.heap.insert(start, estimate);
    context.report(SearchEvent::Started {
        start: view(&context.nodes[start], estimate, estimate),
        range,
        most_pops,
    });
    for &target in request.targets {
        context.report(SearchEvent::Target(target));
    }

    let mut neighbours = Neighbours::new();
    path.ending = loop {
        if path.expanded == most_pops && !context.nodes.heap.is_empty() {
            break Ending::OutOfBudget;
        }
        let Some((current, f)) = context.nodes.heap.pop() else { break Ending::Exhausted };
        path.expanded += 1;
        context.nodes[current].closed = true;
        let at = context.nodes[current].at;
        if O::ACTIVE {
            // Scoring a node again sets no new record.
            let h = if current == start { estimate } else { targets.score(current, at) * WEIGHT };
            context.report(SearchEvent::Popped(view(&context.nodes[current], h, f)));
        }
        if targets.arrive(at, request.reach) {
            break Ending::Reached;
        }
        if distance(origin, at) >= range {
            context.report(SearchEvent::BeyondRange);
            continue;
        }
        neighbours.clear();
        evaluator.expand(context, current, &mut neighbours);
        offer_all(context, &mut targets, current, &neighbours);
    };
    context.report(SearchEvent::Ended(path.ending));
    targets.choose(&context.nodes, path);
}

#[inline(always)]
fn offer_all<O: Observer>(
    context: &mut Context<O>,
    targets: &mut Targets,
    current: NodeId,
    neighbours: &[NodeId],
) {
    let from = context.nodes[current];
    let (range, level_steps) =
        (context.seeker.traits.range, context.seeker.traits.is(Breed::Warden));
    for &id in neighbours {
        let queued = context.nodes.heap.holds(id);
        let node = &mut context.nodes[id];
        let step = distance(from.at, if level_steps { node.at.with_y(from.at.y) } else { node.at });
        // The game writes this even when it then turns the offer down.
        node.walked = from.walked + step;
        let offer = from.g + step + node.malus;
        let (in_range, at) = (node.walked < range, node.at);
        let accepted = in_range & (!queued | (offer < node.g));
        let mut h = 0.0;
        if accepted {
            (node.parent, node.g) = (current, offer);
            h = targets.score(id, at) * WEIGHT;
            let heap = &mut context.nodes.heap;
            if queued { heap.rekey(id, offer + h) } else { heap.insert(id, offer + h) }
        }
        if O::ACTIVE {
            let verdict = match (accepted, queued) {
                (true, false) => Verdict::Queued,
                (true, true) => Verdict::Improved,
                _ if in_range => Verdict::NoCheaper,
                _ => Verdict::TooFar,
            };
            let node = view(&context.nodes[id], h, offer + h);
            context.report(SearchEvent::Offered { node, offer, verdict });
        }
    }
}
