//! What a mob that decides for itself sees, and where it thinks of going.

use super::Canvas;
use crate::explain::{entity_of_interest, line_of_sight};
use crate::scene::{Scene, Tone};
use crate::trace::GoalEvent;

/// No mob minds anything further off.
const MAX_SIGHT: f64 = 64.0;

pub fn draw(scene: &Scene, canvas: &mut dyn Canvas) {
    draw_sight(scene, canvas);
    for &(cell, weight) in &scene.replay.spots {
        match weight {
            Ok(_) => canvas.mark(cell, '○', Tone::Good, "spot"),
            Err(_) => canvas.mark(cell, '×', Tone::Bad, "no spot"),
        }
    }
    if let Some(GoalEvent::Chose(Some(cell))) = scene.replay.decision {
        canvas.mark(cell, '◆', Tone::Notable, "chosen");
    }
}

fn draw_sight(scene: &Scene, canvas: &mut dyn Canvas) -> Option<()> {
    let (state, row) = (scene.state(), scene.walker_row()?);
    let other = entity_of_interest(state, row)?;
    let (from, way) =
        (state.entities.eyes(row), state.entities.eyes(other) - state.entities.eyes(row));
    let block = line_of_sight(&state.world, &state.entities, [row, other]).err().flatten();
    let length = block.map_or(way.length(), |block| (block.centre() - from).length());
    let (depth, slice) = canvas.slice();
    for step in (1..length as u32).take_while(|_| way.length() <= MAX_SIGHT) {
        let mut cell = (from + way.normalised(0.0) * step.into()).cell();
        cell[depth] = slice;
        canvas.mark(cell, '•', Tone::Secondary, "line of sight");
    }
    let mut block = block.filter(|_| way.length() <= MAX_SIGHT)?;
    block[depth] = slice;
    canvas.mark(block, '×', Tone::Bad, "cuts its sight");
    Some(())
}
