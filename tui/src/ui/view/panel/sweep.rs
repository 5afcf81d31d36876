//! A move, axis by axis.

use super::PanelText;
use crate::ui::scene::{Scene, Selection};
use crate::ui::view::theme;
use mobstep_core::internals::text::{clip_in_words, grouped, stopper_in_words};

pub fn describe(scene: &Scene, selection: Selection, panel_text: &mut PanelText) {
    panel_text.heading(&format!("{}: its move", scene.name_of(selection)));
    let Some(sweep) = &scene.replay.sweep else {
        return panel_text.text(
            "n steps through it axis by axis. `:gather box` shows what the game gathers.",
            theme::DIM,
        );
    };
    panel_text.field("wants", format!("{:.4}", sweep.motion));
    panel_text.field("shapes", format!("{}, by the {} gather", sweep.gathered.len(), scene.gather));
    if let Some(read) = scene.recording.as_ref().and_then(|recording| recording.blocks_read) {
        panel_text.field("read", format!("{} blocks", grouped(read as f64)));
    }
    let mut step_up = None;
    for clip in &sweep.clips {
        if let Some(height) = clip.step_up
            && clip.step_up != step_up
        {
            panel_text.text(&format!("Tries stepping up {height:.4}:"), theme::ACCENT);
        }
        step_up = clip.step_up;
        panel_text.text(&clip_in_words(clip.axis, clip.wanted, clip.allowed), theme::TEXT);
        if let Some((_, owner)) = clip.stopper {
            panel_text.hanging("  ".into(), &stopper_in_words(scene.world(), owner), theme::BAD);
        }
    }
    if let Some((moved, _)) = sweep.outcome {
        panel_text.field("moves", format!("{moved:.4}"));
    }
}
