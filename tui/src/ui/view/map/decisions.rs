//! What a mob that decides for itself sees, and where it thinks of going.

use mobstep_core::internals::explain::{entity_of_interest, line_of_sight};
use mobstep_core::internals::trace::GoalEvent;

use super::painter::Painter;
use crate::ui::scene::Scene;
use crate::ui::view::theme;

/// No mob minds anything further off.
const MAX_SIGHT: f64 = 64.0;

pub fn draw(scene: &Scene, painter: &mut Painter) {
    draw_sight(scene, painter);
    for &(cell, weight) in &scene.replay.spots {
        match weight {
            Ok(_) => painter.mark(cell, '○', theme::GOOD, "spot"),
            Err(_) => painter.mark(cell, '×', theme::BAD, "no spot"),
        }
    }
    if let Some(GoalEvent::Chose(Some(cell))) = scene.replay.decision {
        painter.mark(cell, '◆', theme::ACCENT, "chosen");
    }
}

fn draw_sight(scene: &Scene, painter: &mut Painter) -> Option<()> {
    let (state, row) = (scene.state(), scene.walker_row()?);
    let other = entity_of_interest(state, row)?;
    let (from, way) =
        (state.entities.eyes(row), state.entities.eyes(other) - state.entities.eyes(row));
    let block = line_of_sight(&state.world, &state.entities, [row, other]).err().flatten();
    let length = block.map_or(way.length(), |block| (block.centre() - from).length());
    let slice = painter.viewport;
    for step in (1..length as u32).take_while(|_| way.length() <= MAX_SIGHT) {
        let mut cell = (from + way.normalised(0.0) * step.into()).cell();
        cell[slice.depth] = slice.slice;
        painter.mark(cell, '•', theme::GHOST, "line of sight");
    }
    let mut block = block.filter(|_| way.length() <= MAX_SIGHT)?;
    block[slice.depth] = slice.slice;
    painter.mark(block, '×', theme::BAD, "cuts its sight");
    Some(())
}
