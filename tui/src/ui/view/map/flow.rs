//! The fluid update that is being stepped through, and the overlays of where fluids go and take a mob.

use mobstep_core::internals::explain::Fate;
use mobstep_core::internals::rules::Fluid;
use mobstep_core::internals::trace::FlowEvent;

use super::painter::Painter;
use crate::ui::scene::Scene;
use crate::ui::view::theme;

pub fn draw_update(scene: &Scene, painter: &mut Painter) {
    scene.replay.poured.iter().for_each(|&cell| painter.tint(cell, theme::COOL_TINT));
    for &event in &scene.replay.flow {
        match event {
            FlowEvent::Updated { at, feed, .. } => {
                feed.inspect(|feed| painter.mark(feed.from, '•', theme::COOL, "feeds it"));
                painter.mark(at, '◆', theme::ACCENT, "updates");
            }
            FlowEvent::Column { at } => painter.mark(at, '◆', theme::ACCENT, "updates"),
            FlowEvent::Poured { to, .. } => painter.mark(to, '○', theme::GOOD, "poured into"),
            FlowEvent::Hardened { at } => painter.mark(at, '×', theme::BAD, "hardens"),
        }
    }
}

/// What will have changed once the fluids are at rest.
pub fn draw_outcome(scene: &Scene, painter: &mut Painter) {
    for &(cell, state) in &scene.overlay_data.flow {
        let block = scene.world().rules().blocks().block(state);
        let (tint, colour, meaning) = match block.fluid {
            _ if !painter.shows(cell) => continue,
            Some(Fluid::Water) => (theme::COOL_TINT, theme::COOL, "water to come, 1 to 8"),
            Some(Fluid::Lava) => (theme::HOT_TINT, theme::ACCENT, "lava to come, 1 to 8"),
            None => {
                painter.mark(
                    cell,
                    '×',
                    theme::BAD,
                    if block.is_air() { "will dry up" } else { "will harden" },
                );
                continue;
            }
        };
        painter.tint(cell, tint);
        let is_seen = painter.write(cell, &block.fluid_amount.to_string(), colour);
        painter.explain(is_seen, '8', colour, meaning);
    }
}

pub fn draw_drifts(scene: &Scene, painter: &mut Painter) {
    let drifts = &scene.overlay_data.drifts;
    for drift in drifts {
        if !painter.shows(drift.from) {
            continue;
        }
        if drift.fate == Fate::Carried {
            painter.tint(drift.from, theme::GOOD_TINT);
            let is_seen = painter.write(
                drift.from,
                &format!("{:.0}", mobstep_core::internals::text::seconds(drift.ticks).min(99.0)),
                theme::GOOD,
            );
            painter.explain(is_seen, '9', theme::GOOD, "seconds to the end");
        } else {
            painter.tint(drift.from, theme::BAD_TINT);
            painter.mark(drift.from, '×', theme::BAD, "not carried");
        }
    }
    for drift in drifts.iter().filter(|drift| drift.fate == Fate::Rests) {
        painter.mark(drift.to, '●', theme::ACCENT, "comes to rest");
    }
}
