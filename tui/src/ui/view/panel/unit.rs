//! A crowd's figures, and one unit's search or its choice of velocity.

use mobstep_core::internals::crowd::HalfPlane;
use mobstep_core::internals::crowd::Planner;
use mobstep_core::internals::math::Vec2;
use ratatui::text::Line;

use super::PanelText;
use crate::ui::scene::{Avoidance, Scene};
use crate::ui::view::theme;
use crate::ui::view::write::coloured;
use mobstep_core::internals::text::{counted, grouped};

/// Rows from the middle of the velocity space to its edge.
const MAX_RADIUS: usize = 7;

pub fn describe(scene: &Scene, id: u32, panel_text: &mut PanelText) {
    let figures = scene.state().crowds.stats;
    panel_text.heading("Crowd (not the game's rules)");
    panel_text.gauge("arrived", figures.arrived, figures.units);
    panel_text
        .field("overlap", format!("{:.3}, worst {:.3}", figures.overlap, figures.worst_overlap));
    panel_text.field("stalled", format!("{}, cut off {}", figures.stalled, figures.cut_off));
    let Some(unit) = scene.unit() else {
        return panel_text
            .text(&format!("Unit {id} has arrived. Tab selects another."), theme::DIM);
    };
    if let Some(route) = &scene.replay.route {
        panel_text.heading(&format!("Unit {id}: its search"));
        panel_text.field("expanded", format!("{} so far", route.expanded.len()));
        for &(planner, count) in scene.recording.iter().flat_map(|recording| &recording.expansions)
        {
            let name = if planner == Planner::Jps { "JPS" } else { "A*" };
            let shown = if scene.planner == Some(planner) { " (shown)" } else { "" };
            panel_text.field(name, format!("{} in all{shown}", grouped(count.into())));
        }
        return;
    }
    let avoidance = scene.avoidance();
    panel_text.heading(&format!("Unit {id}: {}", counted(avoidance.planes.len(), "neighbour")));
    for (label, velocity) in
        ["P prefers", "C chooses"].into_iter().zip(avoidance.choice.into_iter().flatten())
    {
        panel_text.hanging(
            coloured(format!("{label} "), theme::ACCENT),
            &format!("{:+.2} {:+.2}", velocity.x, velocity.z),
            theme::TEXT,
        );
    }
    draw_velocity_space(&avoidance, unit.spec.max_speed, panel_text);
}

/// Every velocity up to the unit's speed, east to the right and south down.
fn draw_velocity_space(avoidance: &Avoidance, speed: f32, panel_text: &mut PanelText) {
    let radius = (panel_text.room().saturating_sub(2) / 2).clamp(1, MAX_RADIUS) as i32;
    let per_row = speed.max(f32::MIN_POSITIVE) / radius as f32;
    let place = |velocity: Vec2| {
        [(2.0 * velocity.x / per_row).round() as i32, (velocity.z / per_row).round() as i32]
    };
    let [preferred, chosen] =
        avoidance.choice.map_or([None; 2], |pair| pair.map(|velocity| Some(place(velocity))));
    for row in -radius..=radius {
        let dot = |column: i32| {
            let velocity = Vec2::new(column as f32 / 2.0, row as f32) * per_row;
            let forbids =
                |neighbour: &&(u32, _)| HalfPlane::violation(&neighbour.1, velocity) > 0.0;
            match (Some([column, row]), avoidance.planes.iter().filter(forbids).count()) {
                (here, _) if here == chosen => coloured("C", theme::ACCENT),
                (here, _) if here == preferred => coloured("P", theme::ACCENT),
                (Some([0, 0]), _) => coloured("+", theme::TEXT),
                _ if velocity.length() > speed + per_row / 3.0 => coloured(" ", theme::TEXT),
                (_, 0) => coloured("·", theme::GOOD),
                (_, 1) => coloured("░", theme::BAD),
                _ => coloured("▒", theme::BAD),
            }
        };
        panel_text.lines.push(Line::from_iter((-2 * radius..=2 * radius).map(dot)));
    }
    panel_text.lines.push(Line::from(vec![
        coloured("· allowed  ", theme::GOOD),
        coloured("░ ruled out", theme::BAD),
    ]));
}
