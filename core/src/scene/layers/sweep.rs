//! One axis of a move: the swept box, the shapes gathered, and the one that stopped it.

use super::Canvas;
use crate::math::Vec3;
use crate::scene::{Scene, Tone};

pub fn draw(scene: &Scene, canvas: &mut dyn Canvas) {
    let Some((sweep, clip)) = scene.replay.sweep.as_ref().zip(scene.replay.last_clip()) else {
        return;
    };
    canvas.fill(
        &clip.body.stretched(Vec3::along(clip.axis, clip.wanted)),
        '░',
        Tone::Notable,
        "swept box",
    );
    for shape in &sweep.gathered {
        canvas.fill(shape, '▒', Tone::Neutral, "gathered");
    }
    if let Some((shape, _)) = clip.stopper {
        canvas.fill(&shape, '×', Tone::Bad, "stops it");
    }
}
