//! What the panel beside the map says: the details of the step or the subject, and the event log.

mod decisions;
mod entity;
mod fluids;
mod log;
mod natural;
mod rates;
mod search;
mod spawner;
mod sweep;
mod unit;

use super::{Answer, Findings, Scene, Selection, Tone};

/// A column of text that a front end lays out.
pub trait Panel {
    fn width(&self) -> usize;
    /// The columns that are left beside a field's name.
    fn value_width(&self) -> usize;
    /// The rows that are left.
    fn room(&self) -> usize;

    fn heading(&mut self, title: &str);
    fn text(&mut self, text: &str, tone: Tone);
    /// Text after a label, and indented as far when it wraps.
    fn hanging(&mut self, label: (&str, Tone), text: &str, tone: Tone);
    fn field(&mut self, name: &str, value: &str);
    /// More about the field above, in line with its value.
    fn under_field(&mut self, text: &str, tone: Tone);
    /// Several named figures on one line.
    fn figures(&mut self, figures: &[(&str, f32)]);
    /// How much of something is used.
    fn gauge(&mut self, name: &str, used: u32, whole: u32);
    fn sparkline(&mut self, name: &str, counts: &[u64]);
    /// Every velocity up to `speed`, as (x, z), by how many neighbours rule it out. `choice` is the preferred velocity
    /// and the chosen one.
    fn velocity_space(
        &mut self,
        speed: f32,
        choice: Option<[[f32; 2]; 2]>,
        ruled_out_by: &dyn Fn([f32; 2]) -> usize,
    );
}

impl Scene {
    pub fn describe(&self, with_details: bool, panel: &mut dyn Panel) {
        if with_details {
            details(self, panel);
        }
        if !self.breakpoints.is_empty() {
            panel.heading("Breakpoints");
            for breakpoint in &self.breakpoints {
                panel.text(&breakpoint.to_string(), Tone::Bad);
            }
        }
        log::describe(self, panel);
    }
}

fn details(scene: &Scene, panel: &mut dyn Panel) {
    if let Some(answer) = &scene.answer {
        return why(answer, panel);
    }
    if let Some(found) =
        scene.findings().filter(|_| scene.step == 0 && !scene.overlay.is_measured())
    {
        return findings(found, scene.overlay.name(), panel);
    }
    if let Some(measuring) = scene.measuring.as_ref().filter(|_| scene.step == 0) {
        rates::describe(measuring, panel);
    }
    let (replay, Some(selection)) = (&scene.replay, scene.selection) else {
        panel.heading("Nothing selected");
        return panel.text("a adds a mob at the cursor, and g then gives it a goal.", Tone::Dim);
    };
    match (
        selection,
        &replay.sweep,
        replay.search.as_ref().filter(|search| search.declined.is_none()),
    ) {
        (Selection::Sweep(_), ..) | (_, Some(_), _) => {
            sweep::describe(scene, selection, panel);
        }
        (.., Some(search)) => search::describe(scene, search, panel),
        _ if replay.decision.is_some() && !replay.spots.is_empty() => {
            decisions::describe_spots(scene, panel);
        }
        (Selection::Spawner(index), ..) => spawner::describe(scene, index, panel),
        (Selection::Natural, ..) => natural::describe(scene, panel),
        (Selection::Fluids, ..) => fluids::describe(scene, panel),
        (Selection::Unit(id), ..) => unit::describe(scene, id, panel),
        (Selection::Entity(_), ..) => entity::describe(scene, selection, panel),
    }
}

fn findings(found: &Findings, name: &str, panel: &mut dyn Panel) {
    panel.heading(&format!(":{name}"));
    panel.text("; visits each mark, w explains the nearest, and i has it all.", Tone::Dim);
    found.lines.iter().skip(1).take(panel.room()).for_each(|line| panel.text(line, Tone::Text));
}

fn why(answer: &Answer, panel: &mut dyn Panel) {
    panel.heading("Why");
    // The caption has the headline.
    if answer.details.is_empty() {
        panel.text(&answer.headline, Tone::Notable);
    } else {
        for detail in &answer.details {
            let is_fix = detail.starts_with("Fix") || detail.starts_with("Full fix");
            panel.text(detail, if is_fix { Tone::Good } else { Tone::Dim });
        }
    }
}
