//! What each key does.

use anyhow::{Context, Result, ensure};
use mobstep_core::internals::{BlockPos, Scene, Selection, View};

use super::keys::Action;
use super::{App, Dialog, Effect, Page, Panel, Picker};
use crate::ui::app::List;

impl App {
    /// `count` is the number typed before the key, or 1.
    pub(super) fn act(&mut self, action: Action, count: i32) -> Result<()> {
        match action {
            Action::Entities => {
                self.dialog = Some(Dialog::List(Box::new(List::of_entities(self.open_scene()?))));
            }
            Action::Places => match self.open_scene()?.queries() {
                [] => self.effects.push(Effect::ListPlaces),
                queries => self.dialog = Some(Dialog::List(Box::new(List::of_queries(queries)))),
            },
            Action::Copy => self.copy()?,
            Action::Paste => {
                let clip = self
                    .clip
                    .as_ref()
                    .context("Nothing has been copied. V selects a box, and y copies it.")?;
                self.scene.as_mut().context("No map is open.")?.paste(clip)?;
            }
            Action::Run(line) => self.run_line(line)?,
            Action::Ask(line) => self.ask(line),
            Action::Place => match self.recent_blocks.first().cloned() {
                Some(block) => self.run_line(&format!("block {block}"))?,
                None => self.ask("block "),
            },
            Action::CyclePanel => {
                self.panel = match self.panel {
                    Panel::Details => Panel::Log,
                    Panel::Log => Panel::Hidden,
                    Panel::Hidden => Panel::Details,
                }
            }
            Action::About => self.dialog = Some(Dialog::Page { page: Page::About, scroll: 0 }),
            Action::Help => self.dialog = Some(Dialog::Page { page: Page::Help, scroll: 0 }),
            Action::Examples => self.dialog = Some(Dialog::Picker(Box::new(Picker::new()))),
            Action::Suspend => self.effects.push(Effect::Suspend),
            _ => act_on_scene(self.open_scene()?, action, count)?,
        }
        Ok(())
    }

    /// Copies the box, or with none picks the block at the cursor.
    fn copy(&mut self) -> Result<()> {
        let scene = self.open_scene()?;
        if scene.selected_box().is_some() {
            self.clip = Some(scene.copy_box()?);
            return Ok(());
        }
        let state = scene.pick_block().context("There is no block here to pick.")?;
        scene.say(format!("Picked {state}. p places it."));
        self.remember_block(&state);
        Ok(())
    }

    pub fn open_scene(&mut self) -> Result<&mut Scene> {
        self.scene.as_mut().context("No map is open.")
    }
}

fn act_on_scene(scene: &mut Scene, action: Action, count: i32) -> Result<()> {
    let cursor = scene.camera.cursor;
    match action {
        Action::TickForward => scene.seek(scene.present() + count as u64),
        Action::TickBack => (0..count).for_each(|_| scene.tick_back()),
        Action::StepForward => scene.step_forward()?,
        Action::StepBack => scene.step_back(),
        Action::StepToEnd => scene.step_to_end(),
        Action::NextDecision => scene.go_to_next_decision()?,
        Action::Play => scene.toggle_play(),
        Action::Speed(by) => scene.change_speed(by),
        Action::Continue => scene.run_to_breakpoint()?,
        Action::Move(x, y, z) => {
            scene.move_cursor_by(BlockPos::new(x * count, y * count, z * count));
        }
        Action::ToggleView(view) => {
            scene.camera.set_view(if scene.camera.view == view { View::Slice } else { view });
        }
        Action::NextMatch(way) => scene.next_match(way * i64::from(count))?,
        Action::ToggleBox => scene.toggle_box(),
        Action::RemoveHere if scene.selected_box().is_some() => scene.fill_box("air")?,
        Action::SelectAtCursor if scene.camera.view != View::Slice => {
            scene.camera.set_view(View::Slice);
        }
        Action::OccupiedLevel(way) => scene.go_to_occupied_level(way)?,
        Action::Zoom(by) => scene.camera.zoom_by(by),
        Action::SideView => scene.camera.cycle_side(),
        Action::Follow => {
            scene.camera.follows ^= true;
            scene.say(if scene.camera.follows {
                "The view follows the selection."
            } else {
                "The view stays with the cursor."
            });
        }
        Action::CycleOverlay => scene.cycle_overlay(),
        Action::SelectNext | Action::SelectPrevious => {
            let forward = action == Action::SelectNext;
            ensure!(
                scene.select_next(forward, |_, _| true),
                "There is nothing to select. a adds a mob."
            );
        }
        Action::NextMob => {
            ensure!(scene.select_next(true, Scene::is_mob), "There is no mob. a adds one.");
        }
        Action::NextSpawner => {
            let found =
                scene.select_next(true, |_, selection| matches!(selection, Selection::Spawner(_)));
            ensure!(found, "There is no spawner. `:spawner KIND` adds one.");
        }
        Action::SelectAtCursor => {
            scene
                .select(Some(scene.selection_at(cursor).context("Nothing stands at the cursor.")?));
        }
        Action::Why => scene.ask_why(None)?,
        Action::WhyHere => scene.ask_why(Some(cursor))?,
        Action::ApplyFix => scene.apply_fix()?,
        Action::Planner => scene.switch_planner()?,
        Action::RemoveHere => scene.remove_at_cursor()?,
        Action::Undo => (0..count).try_for_each(|_| scene.undo())?,
        Action::Redo => (0..count).try_for_each(|_| scene.redo())?,
        Action::Dismiss => scene.dismiss(),
        _ => {}
    }
    Ok(())
}
