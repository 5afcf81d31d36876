//! The rate that is being measured, in words.

use crate::scene::{Estimate, Measuring};
use crate::text::grouped;

fn figure(number: f64) -> String {
    if number < 1000.0 { format!("{number:.1}") } else { grouped(number) }
}

pub fn with_margin(Estimate { per_hour, margin }: Estimate) -> String {
    format!("{} ± {}", figure(per_hour.abs()), figure(margin))
}

/// The difference with its sign, and what to make of it.
pub fn change(before: Estimate, now: Estimate) -> (String, &'static str) {
    let difference = now.minus(before);
    let share = if before.per_hour > 0.0 {
        format!(" ({:+.0}%)", 100.0 * difference.per_hour / before.per_hour + 0.0)
    } else {
        String::new()
    };
    let verdict = match difference.is_beyond_noise() {
        false => "within noise",
        true if difference.per_hour > 0.0 => "a gain beyond noise",
        true => "a loss beyond noise",
    };
    (
        format!(
            "{}{}{share}",
            if difference.per_hour < 0.0 { '-' } else { '+' },
            with_margin(difference)
        ),
        verdict,
    )
}

pub fn counted_mobs(measuring: &Measuring) -> &'static str {
    if measuring.counts_collected() { "collected" } else { "spawned" }
}

pub fn notes(measuring: &Measuring) -> impl Iterator<Item = String> {
    measuring.now.reading.notes.iter().map(|note| {
        let mut letters = note.trim_end_matches('.').chars();
        letters
            .next()
            .into_iter()
            .flat_map(char::to_uppercase)
            .chain(letters)
            .chain(['.'])
            .collect()
    })
}

pub fn sentence(measuring: &Measuring) -> String {
    let what = counted_mobs(measuring);
    let figures = match measuring.estimates() {
        [Some(before), Some(now)] => {
            let (difference, verdict) = change(before, now);
            format!(
                "From {} to {} {what} an hour: {difference}, {verdict}.",
                figure(before.per_hour),
                figure(now.per_hour)
            )
        }
        [_, Some(now)] => format!("{} {what} an hour.", with_margin(now)),
        _ if measuring.is_done() => "There is no rate.".into(),
        _ => format!("Warming up, {:.0}% done.", 100.0 * measuring.now.reading.progress),
    };
    Vec::from_iter([figures].into_iter().chain(notes(measuring))).join(" ")
}
