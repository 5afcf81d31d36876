//! A spawner's zones and attempts, and the collectors.

use mobstep_core::internals::math::{BlockBox, Face};

use super::Painter;
use crate::ui::scene::{Overlay, Scene, Selection};
use crate::ui::view::theme;

/// Tracing the edge looks at every cell inside it.
const MAX_RANGE_DRAWN: i32 = 128;

pub fn draw_zones(scene: &Scene, painter: &mut Painter) {
    for collector in &scene.state().constants.collectors {
        painter.outline(collector, theme::GOOD, "collector");
    }
    let (Some(Selection::Spawner(index)), false) = (scene.selection, painter.viewport.sees_all)
    else {
        return;
    };
    let (spec, _) = &scene.state().spawners.specs[index];
    let in_view = spec
        .volume()
        .intersection(painter.viewport.cells())
        .filter(|_| scene.overlay == Overlay::None);
    // Water keeps its own background.
    for cell in in_view.into_iter().flat_map(BlockBox::cells) {
        if scene.world().block(cell).fluid.is_none() {
            painter.tint(cell, theme::SPAWN_TINT);
        }
    }
    painter.explain(in_view.is_some(), '░', theme::DIM, "spawn volume");
    painter.outline(&spec.cap_box(), theme::GHOST, "cap's box");
    let reach = spec.volume().grown(spec.player_range.clamp(0, MAX_RANGE_DRAWN));
    for cell in
        reach.intersection(painter.viewport.cells()).into_iter().flat_map(|cells| cells.cells())
    {
        let mut beside = Face::ALL
            .into_iter()
            .filter(|face| face.axis() != painter.viewport.depth)
            .map(|face| cell + face.step());
        if spec.wakes_for(cell.centre()) && beside.any(|other| !spec.wakes_for(other.centre())) {
            painter.mark(cell, '°', theme::COOL, "player range");
        }
    }
}

pub fn draw_attempts(scene: &Scene, painter: &mut Painter) {
    let attempts = &scene.replay.attempts;
    for (number, attempt) in (1..).zip(attempts) {
        let (sign, colour, meaning) = match attempt.failure {
            None => ('✓', theme::GOOD, "spawned"),
            Some(_) => ('✗', theme::BAD, "failed"),
        };
        if number == attempts.len() {
            painter.fill(&attempt.bounds, colour, '▒');
            let is_seen = painter.label((attempt.bounds.min + attempt.bounds.max) * 0.5, sign, colour);
            painter.explain(is_seen, sign, colour, meaning);
        } else {
            painter.mark(attempt.cell, sign, colour, meaning);
        }
    }
}
