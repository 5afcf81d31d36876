//! The event log.

use rustc_hash::FxHashMap;

use super::Panel;
use crate::scene::{Scene, Selection, Tone};
use crate::text::event_in_words;
use crate::trace::TickEvent;

/// The latest of each sort that each entity has had, with how many of that sort there lately were.
fn latest_events(scene: &Scene) -> Vec<(u64, TickEvent, usize)> {
    const MAX_LOOKED_AT: usize = 1000;
    let (mut places, mut latest) = (FxHashMap::default(), Vec::new());
    for &(tick, event) in scene.timeline.log().rev().take(MAX_LOOKED_AT) {
        // The words without their figures tell a fall from a fire, and an opened door from a shut one.
        let sort =
            String::from_iter(event_in_words(event.what).chars().filter(char::is_ascii_alphabetic));
        let place = *places.entry((event.entity, sort)).or_insert_with(|| {
            latest.push((tick, event, 0));
            latest.len() - 1
        });
        latest[place].2 += 1;
    }
    latest
}

/// The latest first, in whatever room is left.
pub fn describe(scene: &Scene, panel: &mut dyn Panel) {
    if panel.room() < 3 {
        return;
    }
    panel.heading("Event log");
    for (tick, event, count) in latest_events(scene) {
        if panel.room() == 0 {
            break;
        }
        let is_own = event.entity.is_some_and(|id| scene.selection == Some(Selection::Entity(id)));
        let id = event.entity.map(|id| format!(" {id}")).unwrap_or_default();
        let times = if count > 1 { format!(" (×{count})") } else { String::new() };
        let text = format!("{}{id} {}{times}", event.kind, event_in_words(event.what));
        panel.hanging(
            (&format!("{tick:>4} "), Tone::Faint),
            &text,
            if is_own { Tone::Text } else { Tone::Dim },
        );
    }
}
