//! The step that was taken last, in a sentence or two.

use crate::explain::declined;
use crate::scene::{RouteReplay, Scene, SearchReplay, SweepReplay};
use crate::text::{
    clip_in_words, counted, decision_in_words, ending_in_words, failure_in_words, path_in_words,
    stopper_in_words, update_in_words,
};
use crate::trace::Attempt;

pub fn narration(scene: &Scene) -> Option<String> {
    let replay = &scene.replay;
    if let Some(decision) = replay.decision {
        Some(decision_in_words(decision))
    } else if !replay.flow.is_empty() {
        update_in_words(&replay.flow)
    } else if let Some(sweep) = &replay.sweep {
        narrate_sweep(scene, sweep)
    } else if let Some(search) = &replay.search {
        narrate_search(scene, search)
    } else if let Some(route) = &replay.route {
        narrate_route(route)
    } else if let Some([preferred, chosen]) = replay.avoidance.choice {
        let neighbours = counted(replay.avoidance.planes.len(), "neighbour");
        let change = (chosen - preferred).length();
        Some(format!(
            "With {neighbours} to avoid, it takes a velocity {change:.2} blocks a second from the one it prefers."
        ))
    } else if let Some((unit, _)) = replay.avoidance.planes.last() {
        Some(format!(
            "Unit {unit} rules out the velocities that would bring the two together too soon."
        ))
    } else {
        replay.attempts.last().map(|attempt| narrate_attempt(scene, attempt))
    }
}

fn narrate_search(scene: &Scene, search: &SearchReplay) -> Option<String> {
    if let Some(why) = search.declined {
        return Some(declined(why, scene.state().entities.attributes[scene.walker_row()?]?.kind));
    } else if let Some((ending, (path, _))) = search.ending.zip(scene.path()) {
        let hint = if path.reached() { "Space lets it go." } else { "w says why." };
        let nodes = counted(search.pops, "node");
        let ending = ending_in_words(ending);
        let path = path_in_words(path);
        return Some(format!("The search ends after {nodes}: {ending}. The mob {path}. {hint}"));
    }
    let node = search.current?;
    let outcome = if search.is_beyond_range {
        format!(
            "It lies {} or more from the start, which is the mob's range, so it is not expanded.",
            search.range
        )
    } else {
        "Each neighbour is queued, or refused.".into()
    };
    let (pops, at, kind) = (search.pops, node.at, node.kind.words());
    Some(format!(
        "Expansion {pops}: {at} ({kind}) has the least f on the heap, {:.2}. {outcome}",
        node.f
    ))
}

fn narrate_sweep(scene: &Scene, sweep: &SweepReplay) -> Option<String> {
    let clip = sweep.clips.last()?;
    let lead =
        clip.step_up.map_or("The move".into(), |height| format!("Trying a step up of {height:.4}"));
    let stopper = clip
        .stopper
        .map(|(_, owner)| format!(", stopped by {}", stopper_in_words(scene.world(), owner)));
    let outcome = sweep.outcome.map(|(moved, stepped_up)| {
        format!(" In all it moves {moved:.4}{}.", if stepped_up { ", by stepping up" } else { "" })
    });
    let clip = clip_in_words(clip.axis, clip.wanted, clip.allowed);
    Some(format!("{lead}: {clip}{}.{}", stopper.unwrap_or_default(), outcome.unwrap_or_default()))
}

fn narrate_route(route: &RouteReplay) -> Option<String> {
    let cells = counted(route.expanded.len(), "cell");
    Some(match (route.outcome, route.scans.last()) {
        (Some(Some(length)), _) => format!(
            "A shortest route, {length:.2} long, after expanding {cells}. P shows the other planner."
        ),
        (Some(None), _) => format!("No route, after expanding {cells}."),
        (None, Some(([x, z], true))) => format!(
            "The scan finds a jump point at {x} {z}: a way may turn there, or it is the goal."
        ),
        (None, Some(([x, z], false))) => {
            format!("The scan meets a wall after {x} {z}, and has found nothing to queue.")
        }
        (None, None) => route
            .current
            .map(|([x, z], g, f)| format!("It expands {x} {z}, with g {g:.2} and f {f:.2}."))?,
    })
}

fn narrate_attempt(scene: &Scene, attempt: &Attempt) -> String {
    let verdict = attempt.failure.map_or("succeeds", failure_in_words);
    let block =
        attempt.block.map(|block| format!(": the {} at {block}", scene.world().name_at(block)));
    let tick = scene.state().tick + 1;
    format!(
        "In tick {tick}, an attempt ({}) at {} {verdict}{}.",
        attempt.kind,
        attempt.cell,
        block.unwrap_or_default()
    )
}
