//! The line about the cell at the cursor.

use crate::path::{PathTypeReader, Profile, blame};
use crate::scene::{Overlay, Scene, Selection, Tone};

impl Scene {
    /// The block at the cursor, and what it is to the selected mob.
    pub fn cursor_in_words(&self) -> Vec<(String, Tone)> {
        let (world, cell) = (self.world(), self.camera.cursor);
        let state = world.text(world.state(cell));
        let mut spans = vec![(format!("{cell} "), Tone::Notable), (state.name, Tone::Text)];
        if world.is_ungenerated(cell) {
            spans.insert(1, ("not generated, taken as ".into(), Tone::Bad));
        }
        if world.block(cell).is_air() && !world.block(cell.below()).is_air() {
            spans.push((format!(" on {}", world.name_at(cell.below())), Tone::Dim));
        }
        if let Some(entity @ Selection::Entity(_)) = self.selection_at(cell) {
            spans.push((format!(" · {}", self.name_of(entity)), Tone::Mob));
        }
        if let Some(search_mob) =
            self.walker_row().and_then(|row| self.state().entities.search_mob(row, world))
        {
            let profile = Profile::of(world, &search_mob);
            let kind = PathTypeReader { world, profile: &profile }.node_type(cell);
            spans.push((format!(" · {} ", world.rules().type_name(kind)), Tone::Dim));
            spans.push(match profile.costs[kind] {
                ..0.0 => ("impassable".into(), Tone::Bad),
                malus => {
                    (format!("cost {malus}"), if malus > 0.0 { Tone::Notable } else { Tone::Good })
                }
            });
            let blocker = blame(&PathTypeReader { world, profile: &profile }, cell, kind);
            if profile.costs[kind] != 0.0 && blocker != cell {
                spans.push((format!(": {} at {blocker}", world.name_at(blocker)), Tone::Text));
            }
        }
        if self.spawner().is_some() || self.overlay == Overlay::Light {
            let light = self.light_at(cell);
            spans.push((format!(" · light {}, sky {}", light.block, light.sky), Tone::Dim));
        }
        if !state.properties.is_empty() {
            let pairs: Vec<_> =
                state.properties.iter().map(|(key, value)| format!("{key}={value}")).collect();
            spans.push((format!(" · [{}]", pairs.join(",")), Tone::Dim));
        }
        spans
    }
}
