//! The inspector for fluids.

use super::Panel;
use crate::scene::{Scene, Tone};

pub fn describe(scene: &Scene, panel: &mut dyn Panel) {
    let state = scene.state();
    panel.heading("Fluids");
    panel.field("waiting", &state.bookings.len().to_string());
    if let Some(due) = state.bookings.next_due(state.tick + 1) {
        panel.field("next", &format!("tick {due}"));
    }
    if let Some(recording) = scene.recording.as_ref().filter(|_| scene.step > 0) {
        panel.gauge("update", scene.step as u32, recording.steps() as u32);
    }
    panel.text(
        "n steps from one update to the next. w says why the cursor's cell is wet or dry.",
        Tone::Dim,
    );
}
