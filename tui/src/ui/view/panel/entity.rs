//! The inspector: an entity's exact position, motion and progress.

use mobstep_core::internals::entity::{Destination, EntityType};
use mobstep_core::internals::math::Axis;
use mobstep_core::internals::rules::Navigation;

use super::PanelText;
use crate::ui::scene::{Scene, Selection};
use crate::ui::view::theme;
use crate::ui::view::write::coloured;
use mobstep_core::internals::text::path_in_words;

pub fn describe(scene: &Scene, selection: Selection, panel_text: &mut PanelText) {
    panel_text.heading(&scene.name_of(selection));
    let (entities, Some(row)) = (&scene.state().entities, scene.row()) else {
        return panel_text
            .text("It is not on the map at this tick. Tab selects another.", theme::DIM);
    };
    let body = &entities.bodies[row];
    let digits = if panel_text.width >= 40 { 12 } else { 8 };
    panel_text.text(&format!("  {:<width$}motion", "position", width = digits + 8), theme::DIM);
    for axis in Axis::ALL {
        // Adding zero turns -0 into 0.
        let (at, motion) = (body.at[axis] + 0.0, body.motion[axis] + 0.0);
        let figures = format!("{at:<width$.digits$} {motion:+.digits$}", width = digits + 7);
        panel_text.hanging(coloured(format!("{axis} "), theme::DIM), &figures, theme::TEXT);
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
    panel_text.field(
        "state",
        if conditions.is_empty() { "in the air".into() } else { conditions.join(", ") },
    );
    match entities.identities[row].entity_type {
        EntityType::Tnt { fuse } => panel_text.field("fuse", fuse),
        _ => panel_text.field("health", entities.vitals[row].health),
    }
    panel_text.field("box", format!("{} by {}", body.width, body.height));
    if let Some(walker) = scene.walker_row() {
        describe_order(scene, walker, panel_text);
    }
}

fn describe_order(scene: &Scene, row: usize, panel_text: &mut PanelText) {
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
    if !super::decisions::describe(scene, row, panel_text) {
        panel_text.field("goal", goal.as_deref().unwrap_or("none: g sets one"));
    }
    let navigator = &state.entities.navigators[row];
    if !navigator.path.nodes.is_empty() {
        panel_text.field("path", path_in_words(&navigator.path));
        panel_text.gauge("progress", navigator.next as u32, navigator.path.nodes.len() as u32);
    }
    if let Some(node) = navigator.next_node() {
        panel_text.field("next", node.at);
    }
    if attributes.navigation == Navigation::None {
        panel_text.text("This kind uses no pathfinding.", theme::ACCENT);
    }
    if !attributes.kind.moves_exactly() {
        panel_text.text("Its movement is approximate.", theme::ACCENT);
    }
}
