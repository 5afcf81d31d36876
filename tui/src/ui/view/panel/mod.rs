//! The panel beside the map: the details of the step or the subject, and the event log.

mod entity;
mod search;
mod sheet;
mod spawner;
mod sweep;
mod unit;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::{Block, Borders, Padding, Widget};
use sheet::Sheet;

use super::theme;
use super::write::{self, ink};
use crate::text::happening_in_words;
use crate::ui::app::Panel;
use crate::ui::scene::{Answer, Scene, Subject};

pub fn draw(scene: &Scene, panel: Panel, area: Rect, buffer: &mut Buffer) {
    let frame =
        Block::new().borders(Borders::LEFT).border_style(theme::FAINT).padding(Padding::left(1));
    let mut sheet = Sheet::new(frame.inner(area));
    if panel == Panel::Details {
        details(scene, &mut sheet);
    }
    if !scene.breakpoints.is_empty() {
        sheet.heading("Breakpoints");
        scene
            .breakpoints
            .iter()
            .for_each(|breakpoint| sheet.text(&breakpoint.to_string(), theme::BAD));
    }
    log(scene, &mut sheet);
    write::lines(buffer, frame.inner(area), sheet.lines);
    frame.render(area, buffer);
}

fn details(scene: &Scene, sheet: &mut Sheet) {
    let (replay, Some(subject)) = (&scene.replay, scene.subject) else {
        sheet.heading("Nothing selected");
        return sheet.text("a adds a mob at the cursor, and g then gives it a goal.", theme::DIM);
    };
    if let Some(answer) = &scene.answer {
        return why(answer, sheet);
    }
    match (
        subject,
        &replay.sweep,
        replay.search.as_ref().filter(|search| search.declined.is_none()),
    ) {
        (Subject::Sweep(_), ..) | (_, Some(_), _) => sweep::describe(scene, subject, sheet),
        (.., Some(search)) => search::describe(scene, search, sheet),
        (Subject::Spawner(index), ..) => spawner::describe(scene, index, sheet),
        (Subject::Unit(id), ..) => unit::describe(scene, id, sheet),
        (Subject::Entity(_), ..) => entity::describe(scene, subject, sheet),
    }
}

fn why(answer: &Answer, sheet: &mut Sheet) {
    sheet.heading("Why");
    sheet.text(&answer.headline, theme::ACCENT);
    if !answer.details.is_empty() {
        sheet.heading("Also");
        answer.details.iter().for_each(|detail| sheet.text(detail, theme::DIM));
    }
}

/// The latest first, in whatever room is left.
fn log(scene: &Scene, sheet: &mut Sheet) {
    if sheet.room() < 3 {
        return;
    }
    sheet.heading("Event log");
    for (tick, notice) in scene.timeline.log().rev() {
        if sheet.room() == 0 {
            break;
        }
        let is_own = notice.entity.is_some_and(|id| scene.subject == Some(Subject::Entity(id)));
        let id = notice.entity.map(|id| format!(" {id}")).unwrap_or_default();
        let text = format!("{}{id} {}", notice.kind, happening_in_words(notice.what));
        sheet.hanging(
            ink(format!("{tick:>4} "), theme::FAINT),
            &text,
            if is_own { theme::TEXT } else { theme::DIM },
        );
    }
}
