//! One flat view of the world: the slice from above, or the side view.

mod blocks;
mod decisions;
mod entities;
mod findings;
mod flow;
mod legend;
mod overlay;
mod painter;
mod route;
mod rulers;
mod search;
mod spawner;
mod surface;
mod sweep;

pub use legend::Legend;
use painter::Painter;
use ratatui::buffer::Buffer;

use super::theme;
use crate::ui::scene::Scene;
use crate::ui::viewport::Viewport;

/// Each layer covers those before it.
pub fn draw(
    scene: &Scene,
    viewport: Viewport,
    has_half_blocks: bool,
    legend: &mut Legend,
    buffer: &mut Buffer,
) {
    if viewport.area.is_empty() {
        return;
    }
    rulers::draw(&viewport, scene.camera.cursor, buffer);
    let painter = &mut Painter { viewport, buffer, legend };
    if viewport.sees_all {
        surface::draw(
            scene.world(),
            scene.camera.is_cut.then_some(scene.camera.cursor.y),
            has_half_blocks,
            painter,
        );
    } else {
        blocks::draw(scene.world(), painter);
    }
    overlay::draw(scene, painter);
    spawner::draw_zones(scene, painter);
    search::draw(scene, painter);
    route::draw(scene, painter);
    flow::draw_update(scene, painter);
    sweep::draw(scene, painter);
    decisions::draw(scene, painter);
    findings::draw_trails(scene, painter);
    findings::draw_boxes(scene, painter);
    entities::draw(scene, painter);
    findings::draw_marks(scene, painter);
    search::draw_current(scene, painter);
    spawner::draw_attempts(scene, painter);
    for cell in scene.breakpoints.iter().filter_map(|breakpoint| breakpoint.cell()) {
        painter.badge(cell, '●', theme::BAD, "breakpoint");
    }
    if let Some(block) = scene.answer.as_ref().and_then(|answer| answer.blamed) {
        painter.tint(block, theme::BAD_TINT);
        painter.badge(block, '!', theme::BAD, "to blame");
    }
    for change in scene.answer.iter().flat_map(|answer| &answer.fix) {
        painter.tint(change.at, theme::GOOD_TINT);
        if painter.shows(change.at) {
            painter.badge(change.at, 'F', theme::GOOD, "the fix");
        } else {
            painter.mark(change.at, 'F', theme::GOOD, "the fix");
        }
    }
    painter.draw_cursor(scene.camera.cursor);
}
