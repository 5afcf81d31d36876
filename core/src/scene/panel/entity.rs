//! The inspector: an entity's exact position, motion and progress.

use super::Panel;
use crate::entity::{Destination, EntityType};
use crate::math::Axis;
use crate::rules::Navigation;
use crate::scene::{Scene, Selection, Tone};
use crate::text::path_in_words;

pub fn describe(scene: &Scene, selection: Selection, panel: &mut dyn Panel) {
    panel.heading(&scene.name_of(selection));
    let (entities, Some(row)) = (&scene.state().entities, scene.row()) else {
        return panel.text("It is not on the map at this tick. Tab selects another.", Tone::Dim);
    };
    let body = &entities.bodies[row];
    let digits = if panel.width() >= 40 { 12 } else { 8 };
    panel.text(&format!("  {:<width$}motion", "position", width = digits + 8), Tone::Dim);
    for axis in Axis::ALL {
        // Adding zero turns -0 into 0.
        let (at, motion) = (body.at[axis] + 0.0, body.motion[axis] + 0.0);
        let figures = format!("{at:<width$.digits$} {motion:+.digits$}", width = digits + 7);
        panel.hanging((&format!("{axis} "), Tone::Dim), &figures, Tone::Text);
    }
    let conditions = [
        (body.on_ground, "on the ground"),
        (body.water.inside, "in water"),
        (body.lava.inside, "in lava"),
        (entities.vitals[row].fire_ticks > 0, "burning"),
        (entities.vitals[row].frozen_ticks > 0, "freezing"),
        (body.horizontal_collision, "blocked"),
    ];
    let conditions: Vec<_> = conditions
        .into_iter()
        .filter(|condition| condition.0)
        .map(|condition| condition.1)
        .collect();
    panel.field(
        "state",
        &if conditions.is_empty() { "in the air".into() } else { conditions.join(", ") },
    );
    match entities.identities[row].entity_type {
        EntityType::Tnt { fuse } => panel.field("fuse", &fuse.to_string()),
        _ => panel.field("health", &entities.vitals[row].health.to_string()),
    }
    panel.field("box", &format!("{} by {}", body.width, body.height));
    if let Some(walker) = scene.walker_row() {
        describe_order(scene, walker, panel);
    }
}

fn describe_order(scene: &Scene, row: usize, panel: &mut dyn Panel) {
    let (state, Some(attributes)) = (scene.state(), &scene.state().entities.attributes[row]) else {
        return;
    };
    let goal = state.order(row).map(|order| match &order.destination {
        Destination::Cell(cell) => cell.to_string(),
        Destination::Site(cell, _) => format!("use the {} at {cell}", state.world.name_at(*cell)),
        Destination::Cells(cells) if cells.len() == 1 => cells[0].to_string(),
        Destination::Cells(cells) => format!("any of {} blocks", cells.len()),
        Destination::Entity(id) => scene.name_of(Selection::Entity(*id)),
    });
    if !super::decisions::describe(scene, row, panel) {
        panel.field("goal", goal.as_deref().unwrap_or("none: g sets one"));
    }
    let navigator = &state.entities.navigators[row];
    if !navigator.path.nodes.is_empty() {
        panel.field("path", &path_in_words(&navigator.path));
        panel.gauge("progress", navigator.next as u32, navigator.path.nodes.len() as u32);
    }
    if let Some(node) = navigator.next_node() {
        panel.field("next", &node.at.to_string());
    }
    if attributes.navigation == Navigation::None {
        panel.text("This kind uses no pathfinding.", Tone::Notable);
    }
    if !attributes.kind.moves_exactly() {
        panel.text("Its movement is approximate.", Tone::Notable);
    }
}
