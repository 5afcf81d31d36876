//! What each key does.

use anyhow::{Context, Result, ensure};
use mobstep_core::internals::math::Axis;

use super::keys::Action;
use super::{App, Dialog, Effect, Page, Panel, Picker};
use crate::ui::scene::{SPEEDS, Scene, Selection};

/// Within this many blocks of the cursor, a thing is in view on the smallest screen.
const NEARBY: u32 = 6;

impl App {
    pub(super) fn act(&mut self, action: Action) -> Result<()> {
        match action {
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
            _ => act_on_scene(self.open_scene()?, action)?,
        }
        Ok(())
    }

    pub(super) fn open_scene(&mut self) -> Result<&mut Scene> {
        self.scene.as_mut().context("No map is open.")
    }
}

fn act_on_scene(scene: &mut Scene, action: Action) -> Result<()> {
    let cursor = scene.camera.cursor;
    match action {
        Action::TickForward => scene.seek(scene.present() + 1),
        Action::TickBack => scene.tick_back(),
        Action::StepForward => scene.step_forward()?,
        Action::StepBack => scene.step_back(),
        Action::StepToEnd => scene.step_to_end(),
        Action::NextDecision => scene.go_to_next_decision()?,
        Action::Play => scene.toggle_play(),
        Action::Speed(by) => {
            scene.speed = scene.speed.saturating_add_signed(by).min(SPEEDS.len() - 1);
        }
        Action::Continue => scene.run_to_breakpoint()?,
        Action::Move(x, y, z) => {
            // Zoomed out, one block would not move the cursor on screen.
            let stride = (1.0 / scene.camera.scale()).max(1.0) as i32;
            scene.camera.move_cursor(cursor.offset(x * stride, y, z * stride));
        }
        Action::OccupiedLevel(way) => go_to_occupied_level(scene, way)?,
        Action::Zoom(by) => scene.camera.zoom_by(by),
        Action::SideView => {
            scene.camera.side = match scene.camera.side {
                None => Some(Axis::X),
                Some(Axis::X) => Some(Axis::Z),
                Some(_) => None,
            }
        }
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
        Action::Undo => scene.undo()?,
        Action::Redo => scene.redo()?,
        Action::Dismiss => {
            scene.job = None;
            scene.answer = None;
            scene.ghost.clear();
            scene.dismiss_unfinished_overlay();
        }
        _ => {}
    }
    Ok(())
}

/// Goes up or down to the next level that holds a block or an entity.
fn go_to_occupied_level(scene: &mut Scene, way: i32) -> Result<()> {
    let cursor = scene.camera.cursor;
    let blocks = scene.world().cells().map(|(cell, _)| cell);
    let occupied =
        blocks.chain(scene.selectable().filter_map(|selection| scene.cell_of(selection)));
    let nearest = occupied
        .filter(|cell| (cell.y - cursor.y) * way > 0)
        .min_by_key(|cell| (cell.y.abs_diff(cursor.y), cell.manhattan(cursor)))
        .with_context(|| {
            format!("There is nothing {} this level.", if way > 0 { "above" } else { "below" })
        })?;
    scene.camera.move_cursor(cursor.with_y(nearest.y));
    // What is on that level may be far from the cursor's column.
    if nearest.manhattan(scene.camera.cursor) > NEARBY {
        scene.camera.move_cursor(nearest);
    }
    Ok(())
}
