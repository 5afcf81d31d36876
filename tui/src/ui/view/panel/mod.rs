//! The panel beside the map: the details of the step or the subject, and the event log.

mod decisions;
mod entity;
mod fluids;
mod natural;
mod panel_text;
mod rates;
mod search;
mod spawner;
mod sweep;
mod unit;

use mobstep_core::internals::trace::TickEvent;
use panel_text::PanelText;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::{Block, Borders, Padding, Widget};
use rustc_hash::FxHashMap;

use super::theme;
use super::write::{self, coloured};
use crate::ui::app::Panel;
use crate::ui::scene::{Answer, Findings, Scene, Selection};
use mobstep_core::internals::text::event_in_words;

pub fn draw(scene: &Scene, panel: Panel, area: Rect, buffer: &mut Buffer) {
    let frame =
        Block::new().borders(Borders::LEFT).border_style(theme::FAINT).padding(Padding::left(1));
    let mut panel_text = PanelText::new(frame.inner(area));
    if panel == Panel::Details {
        details(scene, &mut panel_text);
    }
    if !scene.breakpoints.is_empty() {
        panel_text.heading("Breakpoints");
        scene
            .breakpoints
            .iter()
            .for_each(|breakpoint| panel_text.text(&breakpoint.to_string(), theme::BAD));
    }
    log(scene, &mut panel_text);
    write::lines(buffer, frame.inner(area), panel_text.lines);
    frame.render(area, buffer);
}

fn details(scene: &Scene, panel_text: &mut PanelText) {
    if let Some(answer) = &scene.answer {
        return why(answer, panel_text);
    }
    if let Some(found) =
        scene.findings().filter(|_| scene.step == 0 && !scene.overlay.is_measured())
    {
        return findings(found, scene.overlay.name(), panel_text);
    }
    if let Some(measuring) = scene.measuring.as_ref().filter(|_| scene.step == 0) {
        rates::describe(measuring, panel_text);
    }
    let (replay, Some(selection)) = (&scene.replay, scene.selection) else {
        panel_text.heading("Nothing selected");
        return panel_text
            .text("a adds a mob at the cursor, and g then gives it a goal.", theme::DIM);
    };
    match (
        selection,
        &replay.sweep,
        replay.search.as_ref().filter(|search| search.declined.is_none()),
    ) {
        (Selection::Sweep(_), ..) | (_, Some(_), _) => {
            sweep::describe(scene, selection, panel_text);
        }
        (.., Some(search)) => search::describe(scene, search, panel_text),
        _ if replay.decision.is_some() && !replay.spots.is_empty() => {
            decisions::describe_spots(scene, panel_text);
        }
        (Selection::Spawner(index), ..) => spawner::describe(scene, index, panel_text),
        (Selection::Natural, ..) => natural::describe(scene, panel_text),
        (Selection::Fluids, ..) => fluids::describe(scene, panel_text),
        (Selection::Unit(id), ..) => unit::describe(scene, id, panel_text),
        (Selection::Entity(_), ..) => entity::describe(scene, selection, panel_text),
    }
}

fn findings(found: &Findings, name: &str, panel_text: &mut PanelText) {
    panel_text.heading(&format!(":{name}"));
    panel_text.text("; visits each mark, w explains the nearest, and i has it all.", theme::DIM);
    found
        .lines
        .iter()
        .skip(1)
        .take(panel_text.room())
        .for_each(|line| panel_text.text(line, theme::TEXT));
}

fn why(answer: &Answer, panel_text: &mut PanelText) {
    panel_text.heading("Why");
    // The caption has the headline.
    if answer.details.is_empty() {
        panel_text.text(&answer.headline, theme::ACCENT);
    } else {
        for detail in &answer.details {
            let is_fix = detail.starts_with("Fix") || detail.starts_with("Full fix");
            panel_text.text(detail, if is_fix { theme::GOOD } else { theme::DIM });
        }
    }
}

/// The latest of each sort that each entity has had, with how many of that sort there lately were.
fn latest_events(scene: &Scene) -> Vec<(u64, TickEvent, usize)> {
    const MAX_LOOKED_AT: usize = 1000;
    let (mut places, mut latest) = (FxHashMap::default(), Vec::new());
    for &(tick, event) in scene.timeline.log().rev().take(MAX_LOOKED_AT) {
        // The words without their figures tell a fall from a fire, and an opened door from a shut one.
        let sort =
            String::from_iter(event_in_words(event.what).chars().filter(char::is_ascii_alphabetic));
        let place = *places.entry((event.entity, sort)).or_insert_with(|| {
            latest.push((tick, event, 0));
            latest.len() - 1
        });
        latest[place].2 += 1;
    }
    latest
}

/// The latest first, in whatever room is left.
fn log(scene: &Scene, panel_text: &mut PanelText) {
    if panel_text.room() < 3 {
        return;
    }
    panel_text.heading("Event log");
    for (tick, event, count) in latest_events(scene) {
        if panel_text.room() == 0 {
            break;
        }
        let is_own = event.entity.is_some_and(|id| scene.selection == Some(Selection::Entity(id)));
        let id = event.entity.map(|id| format!(" {id}")).unwrap_or_default();
        let times = if count > 1 { format!(" (×{count})") } else { String::new() };
        let text = format!("{}{id} {}{times}", event.kind, event_in_words(event.what));
        panel_text.hanging(
            coloured(format!("{tick:>4} "), theme::FAINT),
            &text,
            if is_own { theme::TEXT } else { theme::DIM },
        );
    }
}
