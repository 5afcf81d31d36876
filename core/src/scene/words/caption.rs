//! The few lines under the map that say what is going on.

use super::narration::narration;
use super::rates;
use crate::scene::{Scene, StatusMessage, Tone, View, size_in_words};

impl Scene {
    pub fn caption(&self) -> (String, Tone) {
        match (&self.note, &self.answer, &self.document.problem) {
            (Some(StatusMessage::Plain(text)), ..) => (text.clone(), Tone::Good),
            (Some(StatusMessage::Warning(text)), ..) => (format!("Warning: {text}"), Tone::Notable),
            (Some(StatusMessage::Error(text)), ..) => (text.clone(), Tone::Bad),
            (_, Some(answer), _) => (answer.headline.clone(), Tone::Notable),
            (.., Some(problem)) => (problem.clone(), Tone::Bad),
            _ => {
                box_in_words(self).or_else(|| narration(self)).or_else(|| asked(self)).map_or_else(
                    || (self.scenario().about.clone(), Tone::Dim),
                    |text| (text, Tone::Text),
                )
            }
        }
    }

    /// The caption in full, what more there is to say of it, and the facts of the map.
    pub fn about_paragraphs(&self) -> Vec<(String, Tone)> {
        let scenario = self.scenario();
        let size = scenario
            .world
            .bounds()
            .map(|bounds| format!("From {} to {}. ", bounds.min, bounds.max));
        let facts = format!(
            "{}\n{}\n{}Seed {}.",
            scenario.title,
            self.document.name,
            size.unwrap_or_default(),
            scenario.seed
        );
        let details = self.answer.as_ref().map(|answer| &answer.details[..]);
        let more = details.or(self.findings().and_then(|found| found.lines.get(1..)));
        let mut paragraphs =
            Vec::from_iter(Some(self.caption()).filter(|shown| shown.0 != scenario.about));
        paragraphs.extend([
            (more.unwrap_or_default().join("\n"), Tone::Text),
            (scenario.about.clone(), Tone::Text),
            (facts.trim().into(), Tone::Dim),
        ]);
        paragraphs.retain(|paragraph| !paragraph.0.is_empty());
        paragraphs
    }
}

fn box_in_words(scene: &Scene) -> Option<String> {
    let cells = scene.selected_box()?;
    Some(format!(
        "A box of {}: {cells}. 8l makes it 8 longer, and 4> 4 higher. \
         `:replace`, `:hollow`, `:collector` and `:reach` take it too.",
        size_in_words(cells)
    ))
}

/// The answer to the question that is on screen, or what the view shows.
fn asked(scene: &Scene) -> Option<String> {
    let view = (scene.camera.view != View::Slice && scene.scenario().about.is_empty()).then(|| {
        "Lighter is nearer. Enter opens the level at the cursor, and < cuts \
         away what is above it."
            .into()
    });
    scene
        .findings()
        .and_then(|found| found.lines.first().cloned())
        .or(scene.measuring.as_ref().map(rates::sentence))
        .or(view)
}
