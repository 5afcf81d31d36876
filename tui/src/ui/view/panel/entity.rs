//! The inspector: an entity's exact position, motion and progress.

use mobstep_core::internals::entity::{Class, Goal};
use mobstep_core::internals::math::Axis;
use mobstep_core::internals::rules::Navigation;

use super::Sheet;
use crate::text::path_in_words;
use crate::ui::scene::{Scene, Subject};
use crate::ui::view::theme;
use crate::ui::view::write::ink;

pub fn describe(scene: &Scene, subject: Subject, sheet: &mut Sheet) {
    sheet.heading(&scene.name_of(subject));
    let (entities, Some(row)) = (&scene.state().entities, scene.row()) else {
        return sheet.text("It is not on the map at this tick. Tab selects another.", theme::DIM);
    };
    let body = &entities.bodies[row];
    let digits = if sheet.width >= 40 { 12 } else { 8 };
    sheet.text(&format!("  {:<width$}motion", "position", width = digits + 8), theme::DIM);
    for axis in Axis::ALL {
        // Adding zero turns -0 into 0.
        let (at, motion) = (body.at[axis] + 0.0, body.motion[axis] + 0.0);
        let figures = format!("{at:<width$.digits$} {motion:+.digits$}", width = digits + 7);
        sheet.hanging(ink(format!("{axis} "), theme::DIM), &figures, theme::TEXT);
    }
    let conditions = [
        (body.on_ground, "on the ground"),
        (body.water.inside, "in water"),
        (body.lava.inside, "in lava"),
        (body.bumped, "blocked"),
    ];
    let conditions: Vec<_> = conditions
        .into_iter()
        .filter(|condition| condition.0)
        .map(|condition| condition.1)
        .collect();
    sheet.field(
        "state",
        if conditions.is_empty() { "in the air".into() } else { conditions.join(", ") },
    );
    match entities.identities[row].class {
        Class::Tnt { fuse } => sheet.field("fuse", fuse),
        _ => sheet.field("health", entities.vitals[row].health),
    }
    sheet.field("box", format!("{} by {}", body.width, body.height));
    if let Some(walker) = scene.walker_row() {
        describe_errand(scene, walker, sheet);
    }
}

fn describe_errand(scene: &Scene, row: usize, sheet: &mut Sheet) {
    let (state, Some(traits)) = (scene.state(), &scene.state().entities.traits[row]) else {
        return;
    };
    let goal = state.errand(row).map(|errand| match &errand.goal {
        Goal::Cell(cell) => cell.to_string(),
        Goal::Cells(cells) if cells.len() == 1 => cells[0].to_string(),
        Goal::Cells(cells) => format!("any of {} blocks", cells.len()),
        Goal::Entity(id) => scene.name_of(Subject::Entity(*id)),
    });
    sheet.field("goal", goal.as_deref().unwrap_or("none: g sets one"));
    let navigator = &state.entities.navigators[row];
    if !navigator.path.nodes.is_empty() {
        sheet.field("path", path_in_words(&navigator.path));
        sheet.gauge("progress", navigator.next as u32, navigator.path.nodes.len() as u32);
    }
    if let Some(node) = navigator.next_node() {
        sheet.field("next", node.at);
    }
    if traits.navigation == Navigation::None {
        sheet.text("This kind uses no pathfinding.", theme::ACCENT);
    }
    if !traits.species.moves_exactly() {
        sheet.text("Its movement is approximate.", theme::ACCENT);
    }
}
