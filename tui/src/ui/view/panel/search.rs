//! One expansion: the node, each neighbour's outcome, and the top of the heap.

use mobstep_core::internals::explain::{refusal_briefly, verdict_briefly};
use mobstep_core::internals::math::BlockPos;
use mobstep_core::internals::trace::{Refusal, SearchEvent, TraceEvent, Verdict};
use ratatui::style::Color;
use ratatui::text::Line;

use super::PanelText;
use crate::ui::scene::{Neighbour, Scene, SearchReplay};
use crate::ui::view::theme;
use crate::ui::view::write::coloured;

/// A heading and two entries.
const MIN_HEAP_ROWS: usize = 3;
const MAX_HEAP_ROWS: usize = 6;

/// "NE", "W↑", "↓".
fn direction(step: BlockPos) -> String {
    let pick = |value: i32, names: [&'static str; 3]| names[(value.signum() + 1) as usize];
    [pick(step.z, ["N", "", "S"]), pick(step.x, ["W", "", "E"]), pick(step.y, ["↓", "", "↑"])]
        .concat()
}

/// Where it lies, what became of it, and in which colour to say so.
fn outcome(scene: &Scene, neighbour: Neighbour) -> (BlockPos, String, Color) {
    match neighbour {
        Neighbour::Relaxed(node, verdict @ (Verdict::Queued | Verdict::Improved)) => {
            (node.at, verdict_briefly(verdict).into(), theme::GOOD)
        }
        Neighbour::Relaxed(node, verdict) => (node.at, verdict_briefly(verdict).into(), theme::DIM),
        Neighbour::Refused(cell, why) => (
            cell,
            refusal_briefly(scene.world(), why),
            if why == Refusal::Closed { theme::DIM } else { theme::BAD },
        ),
    }
}

pub fn describe(scene: &Scene, search: &SearchReplay, panel_text: &mut PanelText) {
    let Some(node) = search.current else { return panel_text.heading("No node was expanded") };
    panel_text.heading(&format!("Node {} at {}", search.pops, node.at));
    let figure = |name: &str, value: f32| {
        [coloured(format!("{name} "), theme::DIM), coloured(format!("{value:.2}  "), theme::TEXT)]
    };
    panel_text
        .lines
        .push(Line::from([figure("g", node.g), figure("h", node.h), figure("f", node.f)].concat()));
    panel_text.text(
        &format!("{}, malus {}", scene.world().rules().type_name(node.kind), node.malus),
        theme::TEXT,
    );
    panel_text.gauge("budget", search.pops, search.max_pops);
    if scene.recording.as_ref().is_some_and(|recording| recording.is_cut_short) {
        panel_text.text("Only the first part of this search was recorded.", theme::BAD);
    }
    if !search.neighbours.is_empty() {
        panel_text.heading("Neighbours");
        list_neighbours(scene, search, node.at, panel_text);
    }
    let next = scene.recording.as_ref().and_then(|recording| {
        recording.events[recording.through(scene.step).len()..].first().and_then(
            |event| match event {
                TraceEvent::Search(SearchEvent::Popped(next)) => Some(next.at),
                _ => None,
            },
        )
    });
    let heap = search.heap(next);
    panel_text.heading(&format!("Heap: {} open", heap.len()));
    for open in heap.iter().take(panel_text.room().min(MAX_HEAP_ROWS)) {
        panel_text.hanging(
            coloured(format!("f {:<7.2}", open.f), theme::GOOD),
            &open.at.to_string(),
            theme::TEXT,
        );
    }
}

/// One to a line if there is room. Otherwise, as for a flyer's 26, grouped by what became of them.
fn list_neighbours(
    scene: &Scene,
    search: &SearchReplay,
    from: BlockPos,
    panel_text: &mut PanelText,
) {
    if search.neighbours.len() + MIN_HEAP_ROWS <= panel_text.room() {
        for &neighbour in &search.neighbours {
            let (cell, mut words, colour) = outcome(scene, neighbour);
            if let Neighbour::Relaxed(node, Verdict::Queued | Verdict::Improved) = neighbour {
                words += &format!(", f {:.2}", node.f);
            }
            panel_text.hanging(
                coloured(format!("{:<4}", direction(cell - from)), theme::TEXT),
                &words,
                colour,
            );
        }
        return;
    }
    let mut groups: Vec<(String, Color, String)> = Vec::new();
    for (cell, words, colour) in
        search.neighbours.iter().map(|&neighbour| outcome(scene, neighbour))
    {
        let name = format!(" {}", direction(cell - from));
        match groups.iter_mut().find(|group| group.0 == words) {
            Some(group) => group.2 += &name,
            None => groups.push((words, colour, name)),
        }
    }
    for (words, colour, directions) in groups {
        panel_text.text(&format!("{words}:{directions}"), colour);
    }
}
