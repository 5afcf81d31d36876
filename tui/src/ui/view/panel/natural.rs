//! The inspector for natural spawning.

use super::panel_text::PanelText;
use crate::ui::scene::Scene;
use crate::ui::view::theme;

pub fn describe(scene: &Scene, panel_text: &mut PanelText) {
    let (state, Some(natural)) = (scene.state(), &scene.state().constants.natural) else { return };
    panel_text.heading("Natural spawning");
    panel_text.field("biome", state.world.biome(scene.camera.cursor).name);
    for &category in &natural.spec.categories {
        let kinds = (0..state.entities.len()).filter_map(|row| state.entities.counted_kind(row));
        let count = kinds.filter(|kind| kind.spawn.category == category).count() as u32
            + natural.spec.counted(category);
        panel_text.gauge(category.name(), count, natural.global_cap(category));
    }
    panel_text.field("spawned", state.spawned);
    panel_text.text(
        "n steps from one try to the next. w says which test the cursor's cell fails.",
        theme::DIM,
    );
}
