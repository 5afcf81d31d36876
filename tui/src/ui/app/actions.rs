//! What each key does.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use mobstep_core::internals::math::BlockPos;
use mobstep_core::internals::world::{Section, index_in_section, section_cells};

use super::keys::Action;
use super::{App, Dialog, Effect, Page, Panel, Picker};
use crate::ui::app::List;
use crate::ui::scene::{SPEEDS, Scene, Selection, View};

/// Within this many blocks of the cursor, a thing is in view on the smallest screen.
const NEARBY: u32 = 6;

impl App {
    /// `count` is the number typed before the key, or 1.
    pub(super) fn act(&mut self, action: Action, count: i32) -> Result<()> {
        match action {
            Action::Entities => {
                self.dialog = Some(Dialog::List(Box::new(List::of_entities(self.open_scene()?))));
            }
            Action::Places => match &self.open_scene()?.queries[..] {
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
        if scene.anchor.is_some() {
            self.clip = Some(scene.copy_box()?);
            return Ok(());
        }
        let (world, cursor) = (scene.world(), scene.camera.cursor);
        let cell = [cursor, cursor.below()]
            .into_iter()
            .find(|&cell| !world.block(cell).is_air())
            .context("There is no block here to pick.")?;
        let state = world.text(world.state(cell)).to_string();
        scene.say(format!("Picked {state}. p places it."));
        self.remember_block(&state);
        Ok(())
    }

    pub(super) fn open_scene(&mut self) -> Result<&mut Scene> {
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
        Action::Speed(by) => {
            scene.speed = scene.speed.saturating_add_signed(by).min(SPEEDS.len() - 1);
        }
        Action::Continue => scene.run_to_breakpoint()?,
        Action::Move(x, y, z) => move_cursor(scene, BlockPos::new(x * count, y * count, z * count)),
        Action::ToggleView(view) => {
            scene.camera.set_view(if scene.camera.view == view { View::Slice } else { view });
        }
        Action::NextMatch(way) => scene.next_match(way * i64::from(count))?,
        Action::ToggleBox => scene.toggle_box(),
        Action::RemoveHere if scene.anchor.is_some() => scene.fill_box("air")?,
        Action::SelectAtCursor if scene.camera.view != View::Slice => {
            scene.camera.set_view(View::Slice);
        }
        Action::OccupiedLevel(way) => go_to_occupied_level(scene, way)?,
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

fn move_cursor(scene: &mut Scene, BlockPos { x, y, z }: BlockPos) {
    // Zoomed out, one block would not move the cursor on screen. A box is measured in blocks, though.
    let stride =
        if scene.anchor.is_some() { 1 } else { (1.0 / scene.camera.scale()).max(1.0) as i32 };
    let mut to = scene.camera.cursor.offset(x * stride, y, z * stride);
    scene.camera.is_cut |= y != 0 && scene.camera.view != View::Slice;
    if scene.camera.view != View::Slice && !scene.camera.is_cut {
        to.y = scene.world().highest_block(to).map_or(to.y, |top| top + 1);
    }
    scene.camera.move_cursor(to);
}

/// Goes up or down to the next level that holds a block or an entity.
fn go_to_occupied_level(scene: &mut Scene, way: i32) -> Result<()> {
    let cursor = scene.camera.cursor;
    // Only the nearest layer of sections with a block that way is read.
    let mut sections = Vec::from_iter(
        scene.world().placed_sections().filter(|(at, _)| (at.y - (cursor.y >> 4)) * way >= 0),
    );
    sections.sort_by_key(|(at, _)| at.y * way);
    let beyond = |(at, section): &(BlockPos, &Arc<Section>)| {
        Vec::from_iter(section_cells(*at).cells().filter(|&cell| {
            (cell.y - cursor.y) * way > 0 && !section.block(index_in_section(cell)).is_air()
        }))
    };
    let layers = sections
        .chunk_by(|a, b| a.0.y == b.0.y)
        .map(|layer| Vec::from_iter(layer.iter().flat_map(beyond)));
    let blocks = layers.into_iter().find(|cells| !cells.is_empty()).unwrap_or_default().into_iter();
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
