//! A crowd's figures, and one unit's search or its choice of velocity.

use super::Panel;
use crate::crowd::Planner;
use crate::math::Vec2;
use crate::scene::{Scene, Tone};
use crate::text::{counted, grouped};

pub fn describe(scene: &Scene, id: u32, panel: &mut dyn Panel) {
    let figures = scene.state().crowds.stats;
    panel.heading("Crowd (not the game's rules)");
    panel.gauge("arrived", figures.arrived, figures.units);
    panel.field("overlap", &format!("{:.3}, worst {:.3}", figures.overlap, figures.worst_overlap));
    panel.field("stalled", &format!("{}, cut off {}", figures.stalled, figures.cut_off));
    let Some(unit) = scene.unit() else {
        return panel.text(&format!("Unit {id} has arrived. Tab selects another."), Tone::Dim);
    };
    if let Some(route) = &scene.replay.route {
        panel.heading(&format!("Unit {id}: its search"));
        panel.field("expanded", &format!("{} so far", route.expanded.len()));
        for &(planner, count) in scene.recording.iter().flat_map(|recording| &recording.expansions)
        {
            let name = if planner == Planner::Jps { "JPS" } else { "A*" };
            let shown = if scene.planner == Some(planner) { " (shown)" } else { "" };
            panel.field(name, &format!("{} in all{shown}", grouped(count.into())));
        }
        return;
    }
    let avoidance = scene.avoidance();
    panel.heading(&format!("Unit {id}: {}", counted(avoidance.planes.len(), "neighbour")));
    for (label, velocity) in
        ["P prefers", "C chooses"].into_iter().zip(avoidance.choice.into_iter().flatten())
    {
        panel.hanging(
            (&format!("{label} "), Tone::Notable),
            &format!("{:+.2} {:+.2}", velocity.x, velocity.z),
            Tone::Text,
        );
    }
    let ruled_out_by = |[x, z]: [f32; 2]| {
        avoidance.planes.iter().filter(|(_, plane)| plane.violation(Vec2::new(x, z)) > 0.0).count()
    };
    let choice = avoidance.choice.map(|pair| pair.map(|velocity| [velocity.x, velocity.z]));
    panel.velocity_space(unit.spec.max_speed, choice, &ruled_out_by);
}
