//! The marks and trails that answer a question, the matches of a search, and the selected box.

use rustc_hash::FxHashSet;

use super::Canvas;
use crate::math::Aabb;
use crate::scene::{Overlay, Scene, Tone};

/// Of the marks on other levels, only so many show through.
const MAX_ELSEWHERE: usize = 40;

pub fn draw_trails(scene: &Scene, canvas: &mut dyn Canvas) {
    for trail in scene.findings().iter().flat_map(|found| &found.trails) {
        if trail.is_walk {
            canvas.way(&trail.cells, trail.tone, trail.meaning);
        } else {
            for &cell in &trail.cells {
                canvas.figure(cell, "•", trail.tone, ('•', trail.meaning));
            }
        }
    }
}

pub fn draw_marks(scene: &Scene, canvas: &mut dyn Canvas) {
    let marks = scene.findings().map_or(&[][..], |found| &found.marks);
    let occupied =
        FxHashSet::from_iter(scene.state().entities.bodies.iter().map(|body| body.at.cell()));
    let shown = if marks.len() <= MAX_ELSEWHERE { marks.len() } else { MAX_ELSEWHERE / 8 };
    let (here, elsewhere): (Vec<_>, Vec<_>) =
        marks.iter().enumerate().rev().partition(|(_, mark)| canvas.shows(mark.at));
    for (_, mark) in elsewhere.into_iter().filter(|&(place, _)| place < shown).chain(here) {
        if occupied.contains(&mark.at) {
            canvas.badge(mark.at, mark.symbol, mark.tone, mark.meaning);
        } else {
            canvas.tint(mark.at, mark.tone);
            canvas.mark(mark.at, mark.symbol, mark.tone, mark.meaning);
        }
    }
}

/// These lie under the entities.
pub fn draw_boxes(scene: &Scene, canvas: &mut dyn Canvas) {
    for &(cell, _) in scene.matches.iter().flat_map(|matches| &matches.found) {
        if canvas.sees_all() {
            canvas.mark(cell, '◆', Tone::Notable, "match");
        } else {
            canvas.badge(cell, '◆', Tone::Notable, "match");
        }
    }
    if let Some(pen) = scene.pen.filter(|_| scene.overlay == Overlay::Pen) {
        canvas.outline(&Aabb::of_cells(pen), Tone::Neutral, "pen");
    }
    if let Some(cells) = scene.selected_box() {
        canvas.selected_box(cells);
    }
}

pub fn draw_answer(scene: &Scene, canvas: &mut dyn Canvas) {
    let Some(answer) = &scene.answer else { return };
    if let Some(block) = answer.blamed {
        canvas.tint(block, Tone::Bad);
        canvas.badge(block, '!', Tone::Bad, "to blame");
    }
    for change in &answer.fix {
        canvas.tint(change.at, Tone::Good);
        if canvas.shows(change.at) {
            canvas.badge(change.at, 'F', Tone::Good, "the fix");
        } else {
            canvas.mark(change.at, 'F', Tone::Good, "the fix");
        }
    }
}
