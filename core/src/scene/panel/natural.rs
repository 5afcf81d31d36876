//! The inspector for natural spawning.

use super::Panel;
use crate::scene::{Scene, Tone};

pub fn describe(scene: &Scene, panel: &mut dyn Panel) {
    let (state, Some(natural)) = (scene.state(), &scene.state().constants.natural) else { return };
    panel.heading("Natural spawning");
    panel.field("biome", state.world.biome(scene.camera.cursor).name);
    for &category in &natural.spec.categories {
        let kinds = (0..state.entities.len()).filter_map(|row| state.entities.counted_kind(row));
        let count = kinds.filter(|kind| kind.spawn.category == category).count() as u32
            + natural.spec.counted(category);
        panel.gauge(category.name(), count, natural.global_cap(category));
    }
    panel.field("spawned", &state.spawned.to_string());
    panel.text(
        "n steps from one try to the next. w says which test the cursor's cell fails.",
        Tone::Dim,
    );
}
