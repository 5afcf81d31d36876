//! The marks and trails that answer a question, the matches of a search, and the selected box.

use mobstep_core::internals::math::Aabb;
use rustc_hash::FxHashSet;

use super::painter::Painter;
use super::search::draw_way;
use crate::ui::scene::{Overlay, Scene};
use crate::ui::view::theme;

/// Of the marks on other levels, only so many show through.
const MAX_ELSEWHERE: usize = 40;

pub fn draw_trails(scene: &Scene, painter: &mut Painter) {
    for trail in scene.findings().iter().flat_map(|found| &found.trails) {
        let [colour, _] = theme::of_tone(trail.tone);
        if trail.is_walk {
            draw_way(&trail.cells, colour, trail.meaning, painter);
        } else {
            let is_seen = trail
                .cells
                .iter()
                .fold(false, |is_seen, &cell| painter.write(cell, "•", colour) | is_seen);
            painter.explain(is_seen, '•', colour, trail.meaning);
        }
    }
}

pub fn draw_marks(scene: &Scene, painter: &mut Painter) {
    let marks = scene.findings().map_or(&[][..], |found| &found.marks);
    let occupied =
        FxHashSet::from_iter(scene.state().entities.bodies.iter().map(|body| body.at.cell()));
    let shown = if marks.len() <= MAX_ELSEWHERE { marks.len() } else { MAX_ELSEWHERE / 8 };
    let (here, elsewhere): (Vec<_>, Vec<_>) =
        marks.iter().enumerate().rev().partition(|(_, mark)| painter.shows(mark.at));
    for (_, mark) in elsewhere.into_iter().filter(|&(place, _)| place < shown).chain(here) {
        let [colour, tint] = theme::of_tone(mark.tone);
        if occupied.contains(&mark.at) {
            painter.badge(mark.at, mark.symbol, colour, mark.meaning);
        } else {
            painter.tint(mark.at, tint);
            painter.mark(mark.at, mark.symbol, colour, mark.meaning);
        }
    }
}

/// These lie under the entities.
pub fn draw_boxes(scene: &Scene, painter: &mut Painter) {
    for &(cell, _) in scene.matches.iter().flat_map(|matches| &matches.found) {
        if painter.viewport.sees_all {
            painter.mark(cell, '◆', theme::ACCENT, "match");
        } else {
            painter.badge(cell, '◆', theme::ACCENT, "match");
        }
    }
    if let Some(pen) = scene.pen.filter(|_| scene.overlay == Overlay::Pen) {
        painter.outline(&Aabb::of_cells(pen), theme::COOL, "pen");
    }
    if let Some(bounds) =
        scene.selected_box().map(Aabb::of_cells).filter(|bounds| painter.viewport.cuts(bounds))
    {
        // A solid block would hide its tint.
        painter.cover(&bounds, |cell, _| {
            let symbol = match cell.symbol() {
                "█" => "▒",
                " " => "·",
                other => other,
            }
            .to_owned();
            cell.set_symbol(&symbol).set_bg(theme::BOX_TINT);
        });
        painter.outline(&bounds, theme::PATH, "box");
    }
}
