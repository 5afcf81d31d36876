//! The selected box, and all that is done to it. Each change is one undo, and is made before tick 1.

use anyhow::{Context, Result, ensure};

use super::names::{MIRRORS, chosen};
use super::{Overlay, Scene, View};
use crate::math::{BlockBox, BlockPos};
use crate::rules::{Role, StateId, StateText, Turn, bare_name};
use crate::sim::{Clip, Scenario};
use crate::text::{counted, grouped};

/// A box of 256 x 64 x 256.
const MAX_VOLUME: u64 = 1 << 22;

/// A box that has been copied, which can be pasted into any map.
pub struct Clipboard(Clip);

pub fn size_in_words(cells: BlockBox) -> String {
    let BlockPos { x, y, z } = cells.size();
    format!("{x}x{z}, {y} high")
}

impl Scene {
    pub fn selected_box(&self) -> Option<BlockBox> {
        self.anchor.map(|anchor| BlockBox::between(anchor, self.camera.cursor))
    }

    pub fn toggle_box(&mut self) {
        self.anchor = self.anchor.xor(Some(self.camera.cursor));
        self.camera.set_view(View::Slice);
    }

    /// The selected box, or else the last one that was worked on.
    fn box_to_change(&self) -> Result<BlockBox> {
        let cells = self
            .selected_box()
            .or(self.last_box)
            .context("No box is selected. V begins one at the cursor.")?;
        ensure!(
            cells.volume() <= MAX_VOLUME,
            "The box has more than {} cells, which is the limit for one edit.",
            grouped(MAX_VOLUME as f64)
        );
        Ok(cells)
    }

    /// `change` returns the box that it leaves, and what it did.
    fn edit_box(
        &mut self,
        change: impl FnOnce(&mut Scenario) -> Result<(BlockBox, String)>,
    ) -> Result<()> {
        let mut scenario = self.scenario().clone();
        let (cells, what) = change(&mut scenario)?;
        self.replace(scenario, what, 0)?;
        (self.anchor, self.last_box) = (None, Some(cells));
        Ok(())
    }

    /// Fills each cell of the box that passes. A spawner stays, since no player can put one back.
    fn fill(
        &mut self,
        verb: &str,
        name: &str,
        chosen: impl Fn(BlockBox, BlockPos, StateId) -> bool,
    ) -> Result<()> {
        let (cells, state) = (self.box_to_change()?, self.world().rules().blocks().parse(name)?);
        self.edit_box(|scenario| {
            let spawners =
                Vec::from_iter(scenario.spawners.iter().map(|(spec, _)| spec.at).filter(|&at| {
                    cells.contains(at) && scenario.world.block(at).role == Role::Spawner
                }));
            let count = scenario.fill(cells, state, |cell, old| {
                chosen(cells, cell, old) && !spawners.contains(&cell)
            })?;
            let kept =
                if spawners.is_empty() { "" } else { ". A spawner stays until x is pressed on it" };
            ensure!(count > 0, "That changes no block of the box.");
            let with = if state == StateId::AIR {
                String::new()
            } else {
                format!(" with {}", scenario.world.name(state))
            };
            Ok((
                cells,
                format!(
                    "{verb} {}{with}, in a box of {}{kept}",
                    counted(count, "block"),
                    size_in_words(cells)
                ),
            ))
        })
    }

    pub fn fill_box(&mut self, name: &str) -> Result<()> {
        self.fill(if bare_name(name) == "air" { "Cleared" } else { "Filled" }, name, |_, _, _| true)
    }

    pub fn hollow_box(&mut self) -> Result<()> {
        self.fill("Hollowed out", "air", |cells, cell, _| cells.grown(-1).contains(cell))
    }

    /// `old` stands for every state of its block that has the properties which it states.
    pub fn replace_in_box(&mut self, old: &str, new: &str) -> Result<()> {
        let (world, old) = (self.scenario().world.clone(), StateText::parse(old)?);
        let blocks = world.rules().blocks();
        let name = if self.names_present().contains(old.name.as_str()) {
            &old.name
        } else {
            world.name(blocks.resolve(&old)?)
        };
        let has_all = |state| {
            old.properties.iter().all(|(key, value)| blocks.property(state, key) == Some(value))
        };
        self.fill("Replaced", new, |_, _, state| world.name(state) == name && has_all(state))
    }

    pub fn copy_box(&mut self) -> Result<Clipboard> {
        let cells = self.box_to_change()?;
        self.anchor = None;
        self.camera.move_cursor(cells.min);
        self.say(format!(
            "Copied a box of {}. Y pastes it, with its lowest north-west corner at the cursor.",
            size_in_words(cells)
        ));
        Ok(Clipboard(Clip::of(self.scenario(), cells)))
    }

    pub fn paste(&mut self, Clipboard(clip): &Clipboard) -> Result<()> {
        let corner = self.camera.cursor;
        self.edit_box(|scenario| {
            let cells = clip.paste(scenario, corner, None)?;
            Ok((cells, format!("Pasted a box of {} at {corner}", size_in_words(cells))))
        })
    }

    pub fn turn_box(&mut self) -> Result<()> {
        self.transform_box(Turn::Clockwise)
    }

    pub fn mirror_box(&mut self, axis: &str) -> Result<()> {
        self.transform_box(chosen("axis", axis, &MIRRORS, |mirror| mirror.0)?.1)
    }

    fn transform_box(&mut self, turn: Turn) -> Result<()> {
        let cells = self.box_to_change()?;
        let what = match turn {
            Turn::Clockwise => "Turned the box a quarter clockwise",
            Turn::MirrorX => "Mirrored the box from east to west",
            Turn::MirrorZ => "Mirrored the box from north to south",
        };
        self.edit_box(|scenario| Ok((scenario.turn(cells, turn)?, what.into())))
    }

    pub fn add_collector(&mut self) -> Result<()> {
        let cells = self.selected_box().unwrap_or(BlockBox::of(self.camera.cursor));
        self.edit_box(|scenario| {
            scenario.collectors.push(cells);
            Ok((
                cells,
                format!(
                    "Added a collector of {}, which takes and counts the mobs that enter it",
                    size_in_words(cells)
                ),
            ))
        })
    }

    /// Of a pen, whether it holds. With none, all that the selected mob can get to.
    pub fn ask_reach(&mut self, pen: Option<BlockBox>) -> Result<()> {
        (self.pen, self.anchor) = (pen.or(self.selected_box()), None);
        ensure!(
            self.pen.is_some() || self.selection.is_some_and(|selection| self.is_mob(selection)),
            "Select a mob with M, or the inside of a pen with V."
        );
        self.show(if self.pen.is_some() { Overlay::Pen } else { Overlay::Reach });
        Ok(())
    }
}
