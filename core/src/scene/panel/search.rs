//! One expansion: the node, each neighbour's outcome, and the top of the heap.

use super::Panel;
use crate::explain::{refusal_briefly, verdict_briefly};
use crate::math::BlockPos;
use crate::scene::{Neighbour, Scene, SearchReplay, Tone};
use crate::trace::{Refusal, SearchEvent, TraceEvent, Verdict};

/// A heading and two entries.
const MIN_HEAP_ROWS: usize = 3;
const MAX_HEAP_ROWS: usize = 6;

/// "NE", "W↑", "↓".
fn direction(step: BlockPos) -> String {
    let pick = |value: i32, names: [&'static str; 3]| names[(value.signum() + 1) as usize];
    [pick(step.z, ["N", "", "S"]), pick(step.x, ["W", "", "E"]), pick(step.y, ["↓", "", "↑"])]
        .concat()
}

/// Where it lies, what became of it, and in which tone to say so.
fn outcome(scene: &Scene, neighbour: Neighbour) -> (BlockPos, String, Tone) {
    match neighbour {
        Neighbour::Relaxed(node, verdict @ (Verdict::Queued | Verdict::Improved)) => {
            (node.at, verdict_briefly(verdict).into(), Tone::Good)
        }
        Neighbour::Relaxed(node, verdict) => (node.at, verdict_briefly(verdict).into(), Tone::Dim),
        Neighbour::Refused(cell, why) => (
            cell,
            refusal_briefly(scene.world(), why),
            if why == Refusal::Closed { Tone::Dim } else { Tone::Bad },
        ),
    }
}

pub fn describe(scene: &Scene, search: &SearchReplay, panel: &mut dyn Panel) {
    let Some(node) = search.current else { return panel.heading("No node was expanded") };
    panel.heading(&format!("Node {} at {}", search.pops, node.at));
    panel.figures(&[("g", node.g), ("h", node.h), ("f", node.f)]);
    panel.text(
        &format!("{}, malus {}", scene.world().rules().type_name(node.kind), node.malus),
        Tone::Text,
    );
    panel.gauge("budget", search.pops, search.max_pops);
    if scene.recording.as_ref().is_some_and(|recording| recording.is_cut_short) {
        panel.text("Only the first part of this search was recorded.", Tone::Bad);
    }
    if !search.neighbours.is_empty() {
        panel.heading("Neighbours");
        list_neighbours(scene, search, node.at, panel);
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
    panel.heading(&format!("Heap: {} open", heap.len()));
    for open in heap.iter().take(panel.room().min(MAX_HEAP_ROWS)) {
        panel.hanging(
            (&format!("f {:<7.2}", open.f), Tone::Good),
            &open.at.to_string(),
            Tone::Text,
        );
    }
}

/// One to a line if there is room. Otherwise, as for a flyer's 26, grouped by what became of them.
fn list_neighbours(scene: &Scene, search: &SearchReplay, from: BlockPos, panel: &mut dyn Panel) {
    if search.neighbours.len() + MIN_HEAP_ROWS <= panel.room() {
        for &neighbour in &search.neighbours {
            let (cell, mut words, tone) = outcome(scene, neighbour);
            if let Neighbour::Relaxed(node, Verdict::Queued | Verdict::Improved) = neighbour {
                words += &format!(", f {:.2}", node.f);
            }
            panel.hanging((&format!("{:<4}", direction(cell - from)), Tone::Text), &words, tone);
        }
        return;
    }
    let mut groups: Vec<(String, Tone, String)> = Vec::new();
    for (cell, words, tone) in search.neighbours.iter().map(|&neighbour| outcome(scene, neighbour))
    {
        let name = format!(" {}", direction(cell - from));
        match groups.iter_mut().find(|group| group.0 == words) {
            Some(group) => group.2 += &name,
            None => groups.push((words, tone, name)),
        }
    }
    for (words, tone, directions) in groups {
        panel.text(&format!("{words}:{directions}"), tone);
    }
}
