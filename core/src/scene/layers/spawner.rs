//! A spawner's zones and attempts, and the collectors.

use super::Canvas;
use crate::math::{BlockBox, Face};
use crate::scene::{Overlay, Scene, Selection, Tone};

/// Tracing the edge looks at every cell inside it.
const MAX_RANGE_DRAWN: i32 = 128;

pub fn draw_zones(scene: &Scene, canvas: &mut dyn Canvas) {
    for collector in &scene.state().constants.collectors {
        canvas.outline(collector, Tone::Good, "collector");
    }
    let (Some(Selection::Spawner(index)), false) = (scene.selection, canvas.sees_all()) else {
        return;
    };
    let (spec, _) = &scene.state().spawners.specs[index];
    let in_view =
        spec.volume().intersection(canvas.cells()).filter(|_| scene.overlay == Overlay::None);
    // Water keeps its own background.
    for cell in in_view.into_iter().flat_map(BlockBox::cells) {
        if scene.world().block(cell).fluid.is_none() {
            canvas.tint(cell, Tone::Dim);
        }
    }
    if in_view.is_some() {
        canvas.add_to_legend('░', Tone::Dim, "spawn volume");
    }
    canvas.outline(&spec.cap_box(), Tone::Secondary, "cap's box");
    let (depth, _) = canvas.slice();
    let reach = spec.volume().grown(spec.player_range.clamp(0, MAX_RANGE_DRAWN));
    for cell in reach.intersection(canvas.cells()).into_iter().flat_map(|cells| cells.cells()) {
        let mut beside = Face::ALL
            .into_iter()
            .filter(|face| face.axis() != depth)
            .map(|face| cell + face.step());
        if spec.wakes_for(cell.centre()) && beside.any(|other| !spec.wakes_for(other.centre())) {
            canvas.mark(cell, '°', Tone::Neutral, "player range");
        }
    }
}

pub fn draw_attempts(scene: &Scene, canvas: &mut dyn Canvas) {
    let attempts = &scene.replay.attempts;
    for (number, attempt) in (1..).zip(attempts) {
        let (sign, tone, meaning) = match attempt.failure {
            None => ('✓', Tone::Good, "spawned"),
            Some(_) => ('✗', Tone::Bad, "failed"),
        };
        if number == attempts.len() {
            canvas.fill(&attempt.bounds, '▒', tone, "");
            canvas.label((attempt.bounds.min + attempt.bounds.max) * 0.5, sign, tone, meaning);
        } else {
            canvas.mark(attempt.cell, sign, tone, meaning);
        }
    }
}
