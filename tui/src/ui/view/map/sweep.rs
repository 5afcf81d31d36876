//! One axis of a move: the swept box, the shapes gathered, and the one that stopped it.

use mobstep_core::internals::math::Vec3;

use super::Easel;
use crate::ui::scene::Scene;
use crate::ui::view::theme;

pub fn draw(scene: &Scene, easel: &mut Easel) {
    let Some((sweep, clip)) = scene.replay.sweep.as_ref().zip(scene.replay.last_clip()) else {
        return;
    };
    let is_seen =
        easel.fill(&clip.body.stretched(Vec3::along(clip.axis, clip.wanted)), theme::ACCENT, '░');
    easel.explain(is_seen, '░', theme::ACCENT, "swept box");
    for shape in &sweep.gathered {
        let is_seen = easel.fill(shape, theme::COOL, '▒');
        easel.explain(is_seen, '▒', theme::COOL, "gathered");
    }
    if let Some((shape, _)) = clip.stopper {
        let is_seen = easel.fill(&shape, theme::BAD, '×');
        easel.explain(is_seen, '×', theme::BAD, "stops it");
    }
}
