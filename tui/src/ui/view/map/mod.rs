//! One flat view of the world: the slice from above, or the side view.

mod blocks;
mod easel;
mod entities;
mod legend;
mod overlay;
mod route;
mod rulers;
mod search;
mod spawner;
mod sweep;

use easel::Easel;
pub use legend::Legend;
use ratatui::buffer::Buffer;

use super::theme;
use crate::ui::lens::Lens;
use crate::ui::scene::Scene;

/// Each layer covers those before it.
pub fn draw(scene: &Scene, lens: Lens, legend: &mut Legend, buffer: &mut Buffer) {
    if lens.area.is_empty() {
        return;
    }
    rulers::draw(&lens, scene.camera.cursor, buffer);
    let easel = &mut Easel { lens, buffer, legend };
    blocks::draw(scene.world(), easel);
    overlay::draw(scene, easel);
    spawner::draw_zones(scene, easel);
    search::draw(scene, easel);
    route::draw(scene, easel);
    sweep::draw(scene, easel);
    entities::draw(scene, easel);
    search::draw_current(scene, easel);
    spawner::draw_attempts(scene, easel);
    for cell in scene.breakpoints.iter().filter_map(|breakpoint| breakpoint.cell()) {
        easel.badge(cell, '●', theme::BAD, "breakpoint");
    }
    if let Some(block) = scene.answer.as_ref().and_then(|answer| answer.blamed) {
        easel.tint(block, theme::BAD_TINT);
        easel.badge(block, '!', theme::BAD, "to blame");
    }
    easel.draw_cursor(scene.camera.cursor);
}
