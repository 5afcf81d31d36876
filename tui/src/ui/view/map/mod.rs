//! One flat view of the world: the slice from above, or the side view.

mod blocks;
mod canvas;
mod legend;
mod painter;
mod rulers;
mod surface;

pub use legend::Legend;
use mobstep_core::internals::Scene;
use painter::Painter;
use ratatui::buffer::Buffer;

use crate::ui::viewport::Viewport;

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
        surface::draw(scene, has_half_blocks, painter);
    } else {
        blocks::draw(scene, painter);
    }
    scene.draw_layers(painter);
    painter.draw_cursor(scene.camera.cursor);
}
