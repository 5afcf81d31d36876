//! The rate that is being measured, beside the one before the edits.

use super::Panel;
use crate::scene::words::rates::{change, counted_mobs, notes, with_margin};
use crate::scene::{Measuring, Tone};

pub fn describe(measuring: &Measuring, panel: &mut dyn Panel) {
    let ([before, now], reading) = (measuring.estimates(), &measuring.now.reading);
    panel.heading(&format!("Mobs {} an hour", counted_mobs(measuring)));
    if measuring.before.is_some() {
        panel.field("before", &before.map_or("…".into(), with_margin));
    }
    panel.field("now", &now.map_or("…".into(), with_margin));
    if let Some((before, now)) = before.zip(now) {
        let (difference, verdict) = change(before, now);
        panel.field("change", &difference);
        let gain = now.minus(before);
        let tone = if !gain.is_beyond_noise() {
            Tone::Dim
        } else if gain.per_hour > 0.0 {
            Tone::Good
        } else {
            Tone::Bad
        };
        panel.under_field(verdict, tone);
    }
    if measuring.is_done() {
        panel.field("done", &format!("in {:.1} game hours", reading.hours));
    } else {
        let least = measuring
            .before
            .iter()
            .chain([&measuring.now])
            .filter(|run| !run.reading.is_done)
            .map(|run| run.reading.progress)
            .fold(1.0, f64::min);
        panel.gauge(
            if reading.rates.is_some() { "progress" } else { "warm-up" },
            (100.0 * least) as u32,
            100,
        );
    }
    measuring
        .remove_after
        .inspect(|ticks| panel.field("removed", &format!("at {ticks} ticks old")));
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
            panel.field(&format!("{name} "), &format!("{:.1}", counts.per_hour(count)));
        }
    }
    notes(measuring).for_each(|note| panel.text(&note, Tone::Notable));
    panel.text("± is the 95% interval. o shows where mobs spawn, stay and die.", Tone::Dim);
}
