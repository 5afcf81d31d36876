//! The rate that is being measured, beside the one before the edits.

use super::panel_text::PanelText;
use crate::ui::scene::Measuring;
use crate::ui::view::rates::{change, counted_mobs, notes, with_margin};
use crate::ui::view::theme;

pub fn describe(measuring: &Measuring, panel_text: &mut PanelText) {
    let ([before, now], reading) = (measuring.estimates(), &measuring.now.reading);
    panel_text.heading(&format!("Mobs {} an hour", counted_mobs(measuring)));
    if measuring.before.is_some() {
        panel_text.field("before", before.map_or("…".into(), with_margin));
    }
    panel_text.field("now", now.map_or("…".into(), with_margin));
    if let Some((before, now)) = before.zip(now) {
        let (difference, verdict) = change(before, now);
        panel_text.field("change", difference);
        let gain = now.minus(before);
        let colour = if !gain.is_beyond_noise() {
            theme::DIM
        } else if gain.per_hour > 0.0 {
            theme::GOOD
        } else {
            theme::BAD
        };
        panel_text.hanging(" ".repeat(9).into(), verdict, colour);
    }
    if measuring.is_done() {
        panel_text.field("done", format!("in {:.1} game hours", reading.hours));
    } else {
        let least = measuring
            .before
            .iter()
            .chain([&measuring.now])
            .filter(|run| !run.reading.is_done)
            .map(|run| run.reading.progress)
            .fold(1.0, f64::min);
        panel_text.gauge(
            if reading.rates.is_some() { "progress" } else { "warm-up" },
            (100.0 * least) as u32,
            100,
        );
    }
    measuring
        .remove_after
        .inspect(|ticks| panel_text.field("removed", format!("at {ticks} ticks old")));
    if let Some(counts) = reading.rates.as_ref().map(|rates| &rates.counts) {
        let others = [
            ("spawned", counts.spawned),
            ("collected", counts.collected),
            ("died", counts.died),
            ("despawned", counts.despawned),
        ];
        for (name, count) in
            others.into_iter().filter(|&(name, count)| count > 0 && name != counted_mobs(measuring))
        {
            panel_text.field(&format!("{name} "), format!("{:.1}", counts.per_hour(count)));
        }
    }
    notes(measuring).for_each(|note| panel_text.text(&note, theme::ACCENT));
    panel_text.text("± is the 95% interval. o shows where mobs spawn, stay and die.", theme::DIM);
}
