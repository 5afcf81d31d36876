//! A spawner's zones and attempts, and the collectors.

use mobstep_core::internals::math::{Aabb, Face};

use super::Easel;
use crate::ui::scene::{Overlay, Scene, Subject};
use crate::ui::view::theme;

/// Tracing the edge looks at every cell inside it.
const MOST_RANGE_DRAWN: i32 = 128;

pub fn draw_zones(scene: &Scene, easel: &mut Easel) {
    for collector in &scene.state().fixtures.collectors {
        easel.outline(collector, theme::GOOD, "collector");
    }
    let Some(Subject::Spawner(index)) = scene.subject else { return };
    let (spec, _) = &scene.state().spawners.specs[index];
    let volume = Aabb::of_cells(spec.volume());
    if easel.lens.cuts(&volume) && scene.overlay == Overlay::None {
        let is_seen = easel.tint_box(&volume, theme::COOL_TINT);
        easel.explain(is_seen, '░', theme::COOL, "spawn volume");
    }
    easel.outline(&spec.cap_box(), theme::GHOST, "cap's box");
    let reach = spec.volume().grown(spec.player_range.clamp(0, MOST_RANGE_DRAWN));
    for cell in reach.intersection(easel.lens.cells()).into_iter().flat_map(|cells| cells.cells()) {
        let mut beside = Face::ALL
            .into_iter()
            .filter(|face| face.axis() != easel.lens.depth)
            .map(|face| cell + face.step());
        if spec.wakes_for(cell.centre()) && beside.any(|other| !spec.wakes_for(other.centre())) {
            easel.mark(cell, '°', theme::COOL, "player range");
        }
    }
}

pub fn draw_attempts(scene: &Scene, easel: &mut Easel) {
    let attempts = &scene.replay.attempts;
    for (number, attempt) in (1..).zip(attempts) {
        let (sign, colour, meaning) = match attempt.failure {
            None => ('✓', theme::GOOD, "spawned"),
            Some(_) => ('✗', theme::BAD, "failed"),
        };
        if number == attempts.len() {
            easel.fill(&attempt.bounds, colour, '▒');
            easel.plate((attempt.bounds.min + attempt.bounds.max) * 0.5, sign, colour);
            easel.explain(true, sign, colour, meaning);
        } else {
            easel.mark(attempt.cell, sign, colour, meaning);
        }
    }
}
