//! The fluid update that is being stepped through, and the overlays of where fluids go and take a mob.

use super::Canvas;
use crate::explain::Fate;
use crate::rules::Fluid;
use crate::scene::{Scene, Tone};
use crate::text::seconds;
use crate::trace::FlowEvent;

pub fn draw_update(scene: &Scene, canvas: &mut dyn Canvas) {
    scene.replay.poured.iter().for_each(|&cell| canvas.tint(cell, Tone::Neutral));
    for &event in &scene.replay.flow {
        match event {
            FlowEvent::Updated { at, feed, .. } => {
                feed.inspect(|feed| canvas.mark(feed.from, '•', Tone::Neutral, "feeds it"));
                canvas.mark(at, '◆', Tone::Notable, "updates");
            }
            FlowEvent::Column { at } => canvas.mark(at, '◆', Tone::Notable, "updates"),
            FlowEvent::Poured { to, .. } => canvas.mark(to, '○', Tone::Good, "poured into"),
            FlowEvent::Hardened { at } => canvas.mark(at, '×', Tone::Bad, "hardens"),
        }
    }
}

/// What will have changed once the fluids are at rest.
pub fn draw_outcome(scene: &Scene, canvas: &mut dyn Canvas) {
    for &(cell, state) in &scene.overlay_data.flow {
        let block = scene.world().rules().blocks().block(state);
        let (tone, meaning) = match block.fluid {
            _ if !canvas.shows(cell) => continue,
            Some(Fluid::Water) => (Tone::Neutral, "water to come, 1 to 8"),
            Some(Fluid::Lava) => (Tone::Strong, "lava to come, 1 to 8"),
            None => {
                canvas.mark(
                    cell,
                    '×',
                    Tone::Bad,
                    if block.is_air() { "will dry up" } else { "will harden" },
                );
                continue;
            }
        };
        canvas.tint(cell, tone);
        canvas.figure(cell, &block.fluid_amount.to_string(), tone, ('8', meaning));
    }
}

pub fn draw_drifts(scene: &Scene, canvas: &mut dyn Canvas) {
    let drifts = &scene.overlay_data.drifts;
    for drift in drifts {
        if !canvas.shows(drift.from) {
            continue;
        }
        if drift.fate == Fate::Carried {
            canvas.tint(drift.from, Tone::Good);
            canvas.figure(
                drift.from,
                &format!("{:.0}", seconds(drift.ticks).min(99.0)),
                Tone::Good,
                ('9', "seconds to the end"),
            );
        } else {
            canvas.tint(drift.from, Tone::Bad);
            canvas.mark(drift.from, '×', Tone::Bad, "not carried");
        }
    }
    for drift in drifts.iter().filter(|drift| drift.fate == Fate::Rests) {
        canvas.mark(drift.to, '●', Tone::Notable, "comes to rest");
    }
}
