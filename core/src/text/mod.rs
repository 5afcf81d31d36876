//! Words and plain pictures that the commands and the UI share.

pub mod appearance;
mod deaths;
mod events;
mod flow;
mod picture;

use std::fmt::Display;

use crate::explain::Diagnosis;
use crate::flow::MARGIN;
use crate::math::TICKS_PER_SECOND;
use crate::path::Path;
use crate::sim::{Scenario, State};
use crate::trace::{Ending, EntityId};
pub use deaths::Deaths;
pub use events::{
    clip_in_words, decision_in_words, event_in_words, failure_in_words, spawn_chances_in_words,
    spot_in_words, stopper_in_words,
};
pub use flow::update_in_words;
pub use picture::{Picture, first_level};

/// "1 node", "2 nodes".
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let ending = match noun {
        _ if count == N::from(1) => "",
        _ if noun.ends_with("ch") => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// With commas between the thousands.
pub fn grouped(number: f64) -> String {
    let digits = format!("{:.0}", number.max(0.0));
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

pub fn seconds(ticks: u64) -> f64 {
    ticks as f64 / TICKS_PER_SECOND as f64
}

/// "zombie 0", or with the name that the map gives it, "Bob (zombie 0)".
pub fn entity_name(scenario: &Scenario, kind: &str, id: EntityId) -> String {
    match scenario.name_of(id).filter(|&name| name != kind) {
        Some(name) => format!("{name} ({kind} {id})"),
        None => format!("{kind} {id}"),
    }
}

/// "zombie 0 at 1 1 2".
pub fn mob_heading(scenario: &Scenario, state: &State, row: usize) -> String {
    let identity = &state.entities.identities[row];
    let name = entity_name(scenario, identity.kind, identity.id);
    format!("{name} at {}", state.entities.bodies[row].at.cell())
}

pub fn ending_in_words(ending: Ending) -> &'static str {
    match ending {
        Ending::Reached => "it came within reach of the target",
        Ending::Exhausted => "no node was left to try",
        Ending::OutOfBudget => "the node budget ran out",
    }
}

/// "reaches 7 1 0 in 6 steps", "stops 3 short of 7 1 0".
pub fn path_in_words(path: &Path) -> String {
    let steps = counted(path.nodes.len().saturating_sub(1), "step");
    match path.distance() {
        None => "has no path".into(),
        Some(_) if path.reached() => format!("reaches {} in {steps}", path.target),
        Some(distance) => format!("stops {distance} short of {}, after {steps}", path.target),
    }
}

/// The walk first, then the cause, the fix and the rest.
pub fn diagnosis_in_words(Diagnosis { why, walk, advice, .. }: &Diagnosis) -> Vec<String> {
    let mut lines = vec![walk.text.clone()];
    if why.reached && !walk.arrives {
        lines.push("Its search finds a path, and does not know of this.".into());
    } else if walk.arrives && !why.reached {
        lines.push("Its first search falls short, though.".into());
    }
    lines.extend(
        why.cause.iter().map(|cause| cause.text.clone()).filter(|text| !walk.text.contains(text)),
    );
    lines.extend(advice.iter().cloned());
    let prefix = if why.reached { "" } else { "Also: " };
    lines.extend(why.others.iter().map(|cause| format!("{prefix}{}", cause.text)));
    lines
}

pub fn flow_warning(state: &State) -> Option<String> {
    let cell = state.bookings.cut_short_at?;
    Some(format!(
        "a fluid is held back at {cell}: it may go {MARGIN} blocks beyond the map's sides, which is the limit"
    ))
}
