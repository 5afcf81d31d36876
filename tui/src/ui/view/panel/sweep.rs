//! A move, axis by axis.

use super::Sheet;
use crate::text::{clip_in_words, grouped, stopper_in_words};
use crate::ui::scene::{Scene, Subject};
use crate::ui::view::theme;

pub fn describe(scene: &Scene, subject: Subject, sheet: &mut Sheet) {
    sheet.heading(&format!("{}: its move", scene.name_of(subject)));
    let Some(sweep) = &scene.replay.sweep else {
        return sheet.text(
            "n steps through it axis by axis. `:gather box` shows what the game gathers.",
            theme::DIM,
        );
    };
    sheet.field("wants", format!("{:.4}", sweep.motion));
    sheet.field("shapes", format!("{}, by the {} gather", sweep.gathered.len(), scene.gather));
    if let Some(read) = scene.tape.as_ref().and_then(|tape| tape.blocks_read) {
        sheet.field("read", format!("{} blocks", grouped(read as f64)));
    }
    let mut step_up = None;
    for clip in &sweep.clips {
        if let Some(height) = clip.step_up.filter(|_| clip.step_up != step_up) {
            sheet.text(&format!("Tries stepping up {height:.4}:"), theme::ACCENT);
        }
        step_up = clip.step_up;
        sheet.text(&clip_in_words(clip.axis, clip.wanted, clip.allowed), theme::TEXT);
        if let Some((_, owner)) = clip.stopper {
            sheet.hanging("  ".into(), &stopper_in_words(scene.world(), owner), theme::BAD);
        }
    }
    if let Some((moved, _)) = sweep.outcome {
        sheet.field("moves", format!("{moved:.4}"));
    }
}
