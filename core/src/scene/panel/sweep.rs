//! A move, axis by axis.

use super::Panel;
use crate::scene::{Scene, Selection, Tone};
use crate::text::{clip_in_words, grouped, stopper_in_words};

pub fn describe(scene: &Scene, selection: Selection, panel: &mut dyn Panel) {
    panel.heading(&format!("{}: its move", scene.name_of(selection)));
    let Some(sweep) = &scene.replay.sweep else {
        return panel.text(
            "n steps through it axis by axis. `:gather box` shows what the game gathers.",
            Tone::Dim,
        );
    };
    panel.field("wants", &format!("{:.4}", sweep.motion));
    panel.field("shapes", &format!("{}, by the {} gather", sweep.gathered.len(), scene.gather));
    if let Some(read) = scene.recording.as_ref().and_then(|recording| recording.blocks_read) {
        panel.field("read", &format!("{} blocks", grouped(read as f64)));
    }
    let mut step_up = None;
    for clip in &sweep.clips {
        if let Some(height) = clip.step_up
            && clip.step_up != step_up
        {
            panel.text(&format!("Tries stepping up {height:.4}:"), Tone::Notable);
        }
        step_up = clip.step_up;
        panel.text(&clip_in_words(clip.axis, clip.wanted, clip.allowed), Tone::Text);
        if let Some((_, owner)) = clip.stopper {
            panel.hanging(("  ", Tone::Text), &stopper_in_words(scene.world(), owner), Tone::Bad);
        }
    }
    if let Some((moved, _)) = sweep.outcome {
        panel.field("moves", &format!("{moved:.4}"));
    }
}
