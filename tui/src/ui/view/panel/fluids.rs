//! The inspector for fluids.

use super::panel_text::PanelText;
use crate::ui::scene::Scene;
use crate::ui::view::theme;

pub fn describe(scene: &Scene, panel_text: &mut PanelText) {
    let state = scene.state();
    panel_text.heading("Fluids");
    panel_text.field("waiting", state.bookings.len());
    if let Some(due) = state.bookings.next_due(state.tick + 1) {
        panel_text.field("next", format!("tick {due}"));
    }
    if let Some(recording) = scene.recording.as_ref().filter(|_| scene.step > 0) {
        panel_text.gauge("update", scene.step as u32, recording.steps() as u32);
    }
    panel_text.text(
        "n steps from one update to the next. w says why the cursor's cell is wet or dry.",
        theme::DIM,
    );
}
