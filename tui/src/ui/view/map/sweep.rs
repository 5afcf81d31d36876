//! One axis of a move: the swept box, the shapes gathered, and the one that stopped it.

use mobstep_core::internals::math::Vec3;

use super::Painter;
use crate::ui::scene::Scene;
use crate::ui::view::theme;

pub fn draw(scene: &Scene, painter: &mut Painter) {
    let Some((sweep, clip)) = scene.replay.sweep.as_ref().zip(scene.replay.last_clip()) else {
        return;
    };
    let is_seen =
        painter.fill(&clip.body.stretched(Vec3::along(clip.axis, clip.wanted)), theme::ACCENT, '░');
    painter.explain(is_seen, '░', theme::ACCENT, "swept box");
    for shape in &sweep.gathered {
        let is_seen = painter.fill(shape, theme::COOL, '▒');
        painter.explain(is_seen, '▒', theme::COOL, "gathered");
    }
    if let Some((shape, _)) = clip.stopper {
        let is_seen = painter.fill(&shape, theme::BAD, '×');
        painter.explain(is_seen, '×', theme::BAD, "stops it");
    }
}
