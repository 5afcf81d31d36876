//! A mob's running goals, its target and its sight; and the tries of its choice of a spot.

use super::Panel;
use crate::explain::{entity_of_interest, line_of_sight};
use crate::scene::{Scene, Selection, Tone};
use crate::text::spot_in_words;

/// Says whether the mob decides for itself.
pub fn describe(scene: &Scene, row: usize, panel: &mut dyn Panel) -> bool {
    let (state, entities) = (scene.state(), &scene.state().entities);
    let Some(goals) = &entities.ai[row].goals else { return false };
    let running = Vec::from_iter(goals.running_goals().map(|goal| goal.kind.name()));
    panel.field("goals", &if running.is_empty() { "none".into() } else { running.join(", ") });
    panel.field(
        "target",
        &goals.target.map_or("none".into(), |id| scene.name_of(Selection::Entity(id))),
    );
    if let Some(other) = entity_of_interest(state, row) {
        let name = scene.name_of(Selection::Entity(entities.identities[other].id));
        panel.field(
            "sight",
            &match line_of_sight(&state.world, entities, [row, other]) {
                Ok(()) => format!("sees {name}"),
                Err(Some(block)) => {
                    format!("{} at {block} hides {name}", state.world.name_at(block))
                }
                Err(None) => format!("{name} is too far"),
            },
        );
    }
    true
}

pub fn describe_spots(scene: &Scene, panel: &mut dyn Panel) {
    panel.heading("Its tries for a spot");
    for &(cell, weight) in &scene.replay.spots {
        panel.text(
            &format!("{cell}: {}", spot_in_words(weight)),
            if weight.is_ok() { Tone::Text } else { Tone::Dim },
        );
    }
}
