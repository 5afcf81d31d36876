//! One expansion: the node, each neighbour's fate, and the top of the heap.

use mobstep_core::internals::explain::{refusal_briefly, verdict_briefly};
use mobstep_core::internals::math::BlockPos;
use mobstep_core::internals::trace::{Event, Refusal, SearchEvent, Verdict};
use ratatui::style::Color;
use ratatui::text::Line;

use super::Sheet;
use crate::ui::scene::{Neighbour, Scene, SearchReplay};
use crate::ui::view::theme;
use crate::ui::view::write::ink;

/// A heading and two entries.
const LEAST_FOR_HEAP: usize = 3;
const MOST_OF_HEAP: usize = 6;

/// "NE", "W↑", "↓".
fn direction(step: BlockPos) -> String {
    let pick = |value: i32, names: [&'static str; 3]| names[(value.signum() + 1) as usize];
    [pick(step.z, ["N", "", "S"]), pick(step.x, ["W", "", "E"]), pick(step.y, ["↓", "", "↑"])]
        .concat()
}

/// Where it lies, what became of it, and in which colour to say so.
fn fate(scene: &Scene, neighbour: Neighbour) -> (BlockPos, String, Color) {
    match neighbour {
        Neighbour::Offered(node, verdict @ (Verdict::Queued | Verdict::Improved)) => {
            (node.at, verdict_briefly(verdict).into(), theme::GOOD)
        }
        Neighbour::Offered(node, verdict) => (node.at, verdict_briefly(verdict).into(), theme::DIM),
        Neighbour::Refused(cell, why) => (
            cell,
            refusal_briefly(scene.world(), why),
            if why == Refusal::Closed { theme::DIM } else { theme::BAD },
        ),
    }
}

pub fn describe(scene: &Scene, search: &SearchReplay, sheet: &mut Sheet) {
    let Some(node) = search.current else { return sheet.heading("No node was expanded") };
    sheet.heading(&format!("Node {} at {}", search.pops, node.at));
    let figure = |name: &str, value: f32| {
        [ink(format!("{name} "), theme::DIM), ink(format!("{value:.2}  "), theme::TEXT)]
    };
    sheet
        .lines
        .push(Line::from([figure("g", node.g), figure("h", node.h), figure("f", node.f)].concat()));
    sheet.text(
        &format!("{}, malus {}", scene.world().rules().type_name(node.kind), node.malus),
        theme::TEXT,
    );
    sheet.gauge("budget", search.pops, search.most_pops);
    if scene.tape.as_ref().is_some_and(|tape| tape.is_cut_short) {
        sheet.text("Only the first part of this search was recorded.", theme::BAD);
    }
    if !search.neighbours.is_empty() {
        sheet.heading("Neighbours");
        list_neighbours(scene, search, node.at, sheet);
    }
    let next = scene.tape.as_ref().and_then(|tape| {
        tape.events[tape.through(scene.step).len()..].first().and_then(|event| match event {
            Event::Search(SearchEvent::Popped(next)) => Some(next.at),
            _ => None,
        })
    });
    let heap = search.heap(next);
    sheet.heading(&format!("Heap: {} open", heap.len()));
    for open in heap.iter().take(sheet.room().min(MOST_OF_HEAP)) {
        sheet.hanging(
            ink(format!("f {:<7.2}", open.f), theme::GOOD),
            &open.at.to_string(),
            theme::TEXT,
        );
    }
}

/// One to a line if there is room. Otherwise, as for a flyer's 26, grouped by what became of them.
fn list_neighbours(scene: &Scene, search: &SearchReplay, from: BlockPos, sheet: &mut Sheet) {
    if search.neighbours.len() + LEAST_FOR_HEAP <= sheet.room() {
        for &neighbour in &search.neighbours {
            let (cell, mut words, colour) = fate(scene, neighbour);
            if let Neighbour::Offered(node, Verdict::Queued | Verdict::Improved) = neighbour {
                words += &format!(", f {:.2}", node.f);
            }
            sheet.hanging(
                ink(format!("{:<4}", direction(cell - from)), theme::TEXT),
                &words,
                colour,
            );
        }
        return;
    }
    let mut groups: Vec<(String, Color, String)> = Vec::new();
    for (cell, words, colour) in search.neighbours.iter().map(|&neighbour| fate(scene, neighbour)) {
        let name = format!(" {}", direction(cell - from));
        match groups.iter_mut().find(|group| group.0 == words) {
            Some(group) => group.2 += &name,
            None => groups.push((words, colour, name)),
        }
    }
    for (words, colour, directions) in groups {
        sheet.text(&format!("{words}:{directions}"), colour);
    }
}
