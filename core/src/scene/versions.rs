//! Going to another version of the map. The timeline is made again from it.

use anyhow::{Context, Result};

use super::names::chosen;
use super::{Document, Files, History, Overlay, Scene};
use crate::rules::{Biome, Dimension, Fluids, Rules};
use crate::sim::{DEFAULT_BUDGET, Scenario, Timeline};
use crate::text::path_in_words;

impl Scene {
    /// Changes how the map begins, and so goes back to tick 0. On an error nothing is changed.
    pub(super) fn edit(
        &mut self,
        what: String,
        change: impl FnOnce(&mut Scenario) -> Result<()>,
    ) -> Result<()> {
        let mut scenario = self.scenario().clone();
        change(&mut scenario)?;
        self.replace(scenario, what, 0)
    }

    pub(super) fn replace(&mut self, scenario: Scenario, what: String, tick: u64) -> Result<()> {
        let timeline = Timeline::new(&scenario, DEFAULT_BUDGET)?;
        self.document.push(scenario, what.clone());
        self.restart(timeline, &what, tick);
        Ok(())
    }

    /// Takes up a version that is on disk. Its `files` are taken before anything more can be interrupted.
    pub(super) fn adopt_saved(
        &mut self,
        scenario: Scenario,
        what: String,
        files: Files,
    ) -> Result<()> {
        let timeline = Timeline::new(&scenario, DEFAULT_BUDGET)?;
        self.document.push(scenario, what.clone());
        self.document.mark_saved();
        self.files = files;
        self.restart(timeline, &what, self.present());
        Ok(())
    }

    fn restart(&mut self, timeline: Timeline, what: &str, tick: u64) {
        let navigators = &self.state().entities.navigators;
        let ghost =
            self.walker_row().map(|row| navigators[row].path.cells().collect()).unwrap_or_default();
        let (camera, was_searching) = (self.camera.clone(), self.step > 0);
        (self.timeline, self.history, self.job) = (timeline, History::default(), None);
        if let Some(measuring) = &mut self.measuring {
            measuring.after_an_edit(self.document.scenario());
        }
        self.drop_recording();
        if self.selection.is_none_or(|selection| self.cell_of(selection).is_none()) {
            self.select(self.first_selection());
        }
        self.say(format!("{what}."));
        if tick > 0 {
            self.seek(tick);
        } else if let Some(end) = self.recording().next_search_end(0) {
            self.set_step(if was_searching { end } else { 0 });
            if let Some(((path, _), selection)) = self.path().zip(self.selection) {
                self.say(format!(
                    "{what}. Now {} {}.",
                    self.name_of(selection),
                    path_in_words(path)
                ));
            }
        }
        // The user is working at the cursor, so the view stays there.
        (self.ghost, self.camera) = (ghost, camera);
    }

    pub fn undo(&mut self) -> Result<()> {
        let change = self.document.undo().context("There is nothing to undo.")?;
        self.revisit(&format!("Undone: {change}"), Document::redo)
    }

    pub fn redo(&mut self) -> Result<()> {
        let change = self.document.redo().context("There is nothing to redo.")?;
        self.revisit(&format!("Redone: {change}"), Document::undo)
    }

    /// Takes up the version that the document has gone to, at the present tick.
    fn revisit(&mut self, what: &str, go_back: fn(&mut Document) -> Option<String>) -> Result<()> {
        /// If making the timeline fails or is interrupted, the document must match the old one again.
        struct Guard<'a>(Option<&'a mut Document>, fn(&mut Document) -> Option<String>);
        impl Drop for Guard<'_> {
            fn drop(&mut self) {
                self.0.take().map(self.1);
            }
        }

        let scenario = self.scenario().clone();
        let mut guard = Guard(Some(&mut self.document), go_back);
        let timeline = Timeline::new(&scenario, DEFAULT_BUDGET)?;
        guard.0 = None;
        drop(guard);
        self.restart(timeline, what, self.present());
        Ok(())
    }

    /// With no name, to the next release.
    pub fn switch_rules(&mut self, name: &str) -> Result<()> {
        let rules = if name.is_empty() { self.world().rules().next() } else { Rules::named(name)? };
        let scenario = self.scenario().under(rules)?;
        self.replace(scenario, format!("Switched to the rules of {}", rules.name), self.present())
    }

    pub fn set_fluids(&mut self, name: &str) -> Result<()> {
        let fluids = chosen("fluids", name, Fluids::ALL, Fluids::name)?;
        self.edit(format!("Set the fluids to {fluids}"), |scenario| {
            scenario.world.setting.fluids = fluids;
            Ok(())
        })?;
        self.overlay = if fluids == Fluids::Flow { Overlay::Flow } else { Overlay::None };
        Ok(())
    }

    pub fn set_dimension(&mut self, name: &str) -> Result<()> {
        let dimension = chosen("dimension", name, Dimension::ALL, Dimension::name)?;
        self.edit(format!("Set the dimension to the {dimension}"), |scenario| {
            (scenario.world.setting.dimension, scenario.import.knows_dimension) = (dimension, true);
            Ok(())
        })
    }

    pub fn toggle_ai(&mut self) -> Result<()> {
        let ai = !self.scenario().ai;
        let what = if ai {
            "Let mobs decide for themselves"
        } else {
            "Stopped mobs deciding for themselves"
        };
        self.replace(Scenario { ai, ..self.scenario().clone() }, what.into(), 0)
    }

    pub fn go_live(&mut self) -> Result<()> {
        let hint = if self.scenario().players.is_empty() {
            ". Nothing spawns until `:player` adds one"
        } else {
            ""
        };
        self.edit(format!("Switched on goals, flow and natural spawning{hint}"), |scenario| {
            scenario.go_live();
            Ok(())
        })
    }

    pub fn set_biome(&mut self, name: &str) -> Result<()> {
        let biome = Biome::named(name)?;
        self.edit(format!("Set the biome to {}", biome.name), |scenario| {
            scenario.world.setting.biome = Some(biome);
            Ok(())
        })
    }

    pub fn set_height(&mut self, y: i16) -> Result<()> {
        let by = i32::from(y) - self.world().bounds().context("The map has no blocks.")?.min.y;
        self.replace(self.scenario().raised(by)?, format!("Moved the map to y = {y}"), 0)?;
        self.camera.move_cursor(self.camera.cursor.offset(0, by, 0));
        Ok(())
    }

    pub fn set_seed(&mut self, seed: u64) -> Result<()> {
        self.replace(
            Scenario { seed, ..self.scenario().clone() },
            format!("Set the seed to {seed}"),
            self.present(),
        )
    }
}
