//! The few lines under the map that say what is going on.

use super::rates;
use mobstep_core::internals::explain::declined;
use mobstep_core::internals::trace::Attempt;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::{theme, write};
use crate::ui::scene::{
    RouteReplay, Scene, SearchReplay, StatusMessage, SweepReplay, View, size_in_words,
};
use mobstep_core::internals::text::{
    clip_in_words, counted, decision_in_words, ending_in_words, failure_in_words, path_in_words,
    stopper_in_words, update_in_words,
};

pub fn draw(scene: &Scene, area: Rect, buffer: &mut Buffer) {
    let (area, (text, colour)) = (write::inset(area), caption(scene));
    let mut lines = write::wrapped(&text, area.width, colour);
    if lines.len() > area.height.into() {
        let more = "… (i for more)";
        lines.truncate(area.height.into());
        if let Some(last) = lines.last_mut() {
            let room = area.width.saturating_sub(more.len() as u16);
            *last = write::wrapped(&last.to_string(), room, colour).swap_remove(0);
            last.push_span(write::coloured(more, theme::FAINT));
        }
    }
    write::lines(buffer, area, lines);
}

pub fn caption(scene: &Scene) -> (String, Color) {
    match (&scene.note, &scene.answer, &scene.document.problem) {
        (Some(StatusMessage::Plain(text)), ..) => (text.clone(), theme::GOOD),
        (Some(StatusMessage::Warning(text)), ..) => (format!("Warning: {text}"), theme::ACCENT),
        (Some(StatusMessage::Error(text)), ..) => (text.clone(), theme::BAD),
        (_, Some(answer), _) => (answer.headline.clone(), theme::ACCENT),
        (.., Some(problem)) => (problem.clone(), theme::BAD),
        _ => box_in_words(scene).or_else(|| narration(scene)).or_else(|| asked(scene)).map_or_else(
            || (scene.scenario().about.clone(), theme::DIM),
            |text| (text, theme::TEXT),
        ),
    }
}

fn box_in_words(scene: &Scene) -> Option<String> {
    let cells = scene.selected_box()?;
    Some(format!(
        "A box of {}: {cells}. 8l makes it 8 longer, and 4> 4 higher. \
         `:replace`, `:hollow`, `:collector` and `:reach` take it too.",
        size_in_words(cells)
    ))
}

/// The answer to the question that is on screen, or what the view shows.
fn asked(scene: &Scene) -> Option<String> {
    let view = (scene.camera.view != View::Slice && scene.scenario().about.is_empty()).then(|| {
        "Lighter is nearer. Enter opens the level at the cursor, and < cuts \
         away what is above it."
            .into()
    });
    scene
        .findings()
        .and_then(|found| found.lines.first().cloned())
        .or(scene.measuring.as_ref().map(rates::sentence))
        .or(view)
}

/// The step that was taken last, in a sentence or two.
fn narration(scene: &Scene) -> Option<String> {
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
