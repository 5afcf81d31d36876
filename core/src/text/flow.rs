//! A fluid update in plain words.

use crate::math::{BlockPos, Face};
use crate::trace::{Feed, FlowEvent, Level};

fn level_in_words(level: Level) -> String {
    match level {
        Level::Source => "a source".into(),
        Level::Falling => "falling".into(),
        Level::Running(amount) => format!("{amount} deep of 8"),
    }
}

fn way(from: BlockPos, to: BlockPos) -> &'static str {
    Face::ALL.into_iter().find(|face| from + face.step() == to).map_or("on", Face::name)
}

/// `events` is one update, and all that came of it.
pub fn update_in_words(events: &[FlowEvent]) -> Option<String> {
    let (at, mut text) = match *events.first()? {
        FlowEvent::Updated { at, fluid, was, feed } => (
            at,
            match feed {
                None if was == Level::Source => format!("The {fluid} at {at} is a source."),
                None => {
                    return Some(format!(
                        "Nothing feeds the {fluid} at {at} any more, so it dries up."
                    ));
                }
                Some(Feed { level: Level::Source, .. }) => {
                    format!("The {fluid} at {at} lies between two sources, and becomes one.")
                }
                Some(Feed { level, from }) => {
                    let (verb, side) = (
                        if level == was { "stays" } else { "is now" },
                        way(at, from).replace("up", "top"),
                    );
                    format!(
                        "The {fluid} at {at} is fed from the {side}, by {from}, and {verb} {}.",
                        level_in_words(level)
                    )
                }
            },
        ),
        FlowEvent::Column { at } => {
            return Some(format!(
                "The water from {at} up takes its bubbles, or loses them, by the block below."
            ));
        }
        FlowEvent::Hardened { at } | FlowEvent::Poured { to: at, .. } => {
            return Some(format!("The lava at {at} hardens."));
        }
    };
    let pourings = Vec::from_iter(events.iter().filter_map(|event| match *event {
        FlowEvent::Poured { to, way_down } => Some((way(at, to), way_down)),
        _ => None,
    }));
    let sides = Vec::from_iter(pourings.iter().map(|pouring| pouring.0)).join(", ");
    text += &match pourings.last() {
        None => " It pours nowhere: every way that it would take is full or shut.".into(),
        Some(("down", _)) => " It pours down, which comes before any side.".into(),
        Some((_, Some(steps))) => {
            format!(" It pours {sides}: the nearest way down is {} off that way.", steps + 1)
        }
        Some(_) => format!(" It pours {sides}: with no way down in sight, every free side."),
    };
    for event in events {
        if let FlowEvent::Hardened { at } = event {
            text += &format!(" Lava and water meet at {at}, and harden.");
        }
    }
    Some(text)
}
