//! The scenario that a build is being read into.

use std::collections::BTreeMap;

use super::nbt::Tag;
use super::{Outcome, spawners};
use crate::map::{LoadOptions, limits};
use crate::math::{BOTTOM, BlockBox, BlockPos, TOP};
use crate::rules::{Role, StateId, StateText};
use crate::sim::Scenario;
use crate::spawn::SpawnerSpec;

pub struct Builder {
    pub scenario: Scenario,
    /// From the file's coordinates to the map's.
    pub shift: BlockPos,
    /// What the build covers, in the file's coordinates.
    pub frame: BlockBox,
    /// The game's data version when it was saved; 0 if the file does not say.
    pub version: i32,
    spawners: BTreeMap<BlockPos, SpawnerSpec>,
}

impl Builder {
    pub fn new(options: LoadOptions) -> Self {
        let (scenario, frame) = (Scenario::new(options.rules()), BlockBox::of(BlockPos::ZERO));
        Builder { scenario, shift: options.offset, frame, version: 0, spawners: BTreeMap::new() }
    }

    /// States the extent of a build that keeps its coordinates.
    pub fn cover(&mut self, frame: BlockBox) -> Outcome<()> {
        if frame.volume() > limits::VOLUME {
            let BlockPos { x, y, z } = frame.size();
            return Err(format!(
                "{x} x {y} x {z} blocks are more than the limit of {}",
                limits::VOLUME
            ));
        }
        self.frame = frame;
        let placed = BlockBox { min: frame.min + self.shift, max: frame.max + self.shift };
        self.scenario.world.include(placed).map_err(|error| error.to_string())
    }

    /// States the extent of a build whose lowest corner goes to 0, 0, 0, or just low enough to fit.
    pub fn cover_from_corner(&mut self, min: BlockPos, size: BlockPos) -> Outcome<()> {
        if size.x.min(size.y).min(size.z) < 1 {
            return Err(format!(
                "its size is {} x {} x {}, so it holds nothing",
                size.x, size.y, size.z
            ));
        } else if size.y > TOP - BOTTOM + 1 {
            return Err(format!(
                "it is {} blocks high, and the world only {}",
                size.y,
                TOP - BOTTOM + 1
            ));
        }
        self.shift = (self.shift - min).offset(0, (TOP + 1 - size.y).min(0), 0);
        self.cover(BlockBox { min, max: (min + size).offset(-1, -1, -1) })
    }

    pub fn state(&mut self, mut text: StateText) -> Outcome<StateId> {
        /// 1.14, which gave the old stone slab a new name and its name to a new slab.
        const SMOOTH_SLABS: i32 = 1802;
        let has = |key: &str, value: &str| {
            text.properties.iter().any(|pair| pair.0 == key && pair.1 == value)
        };
        match text.name.as_str() {
            "cauldron" if text.states("level") && !has("level", "0") => {
                text.name = "water_cauldron".into();
            }
            "stone_slab" if (1..SMOOTH_SLABS).contains(&self.version) => {
                text.name = "smooth_stone_slab".into();
            }
            // A wall's sides were once just true or false.
            name if name.ends_with("_wall") => {
                for (_, value) in text
                    .properties
                    .iter_mut()
                    .filter(|pair| !matches!(pair.0.as_str(), "up" | "waterlogged"))
                {
                    *value = value.replace("true", "low").replace("false", "none");
                }
            }
            _ => {}
        }
        self.scenario.world.lenient_state(&text).map_err(|error| error.to_string())
    }

    pub fn palette(&mut self, list: Tag) -> Outcome<Vec<StateId>> {
        list.items().map(|entry| self.state(entry.need(Tag::state)?)).collect()
    }

    /// Places an entry of a palette. Cells outside the frame are passed over.
    pub fn place(&mut self, cell: BlockPos, palette: &[StateId], index: usize) -> Outcome<()> {
        let state = *palette.get(index).ok_or_else(|| {
            format!("a block refers to entry {index} of a palette of {}", palette.len())
        })?;
        if state != StateId::AIR && self.frame.contains(cell) {
            self.scenario.world.set(cell + self.shift, state).map_err(|error| error.to_string())?;
        }
        Ok(())
    }

    /// Takes in a block entity, after the blocks. Only a spawner's matters.
    pub fn block_entity(&mut self, cell: BlockPos, tags: Tag) {
        let at = cell + self.shift;
        if self.frame.contains(cell) && self.scenario.world.block(at).role == Role::Spawner {
            self.spawners.insert(at, spawners::read(tags, at, self.scenario.rules()));
        }
    }

    pub fn finish(mut self) -> Scenario {
        let world = &mut self.scenario.world;
        world.compact();
        let spawner = world.rules().blocks().builtin("spawner");
        for (at, _) in world.cells().filter(|entry| entry.1 == spawner) {
            self.spawners.entry(at).or_insert_with(|| SpawnerSpec::new(at));
        }
        self.scenario.spawners.splice(..0, self.spawners.into_values().map(|spec| (spec, None)));
        self.scenario
    }
}

/// The cells of a box of this size in the order of every format: x fastest, then z, then y.
pub fn cells_in_order(min: BlockPos, size: BlockPos) -> impl Iterator<Item = BlockPos> {
    let swapped =
        BlockBox { min: BlockPos::ZERO, max: BlockPos::new(size.y - 1, size.z - 1, size.x - 1) };
    swapped.cells().map(move |cell| min.offset(cell.z, cell.x, cell.y))
}

/// The bits that an index into a palette of this length takes.
pub fn index_bits(length: usize, least: u32) -> usize {
    length.next_power_of_two().trailing_zeros().max(least) as usize
}

/// The size of a schematic. It is saved as shorts, which are meant as unsigned.
pub fn schematic_size(root: Tag) -> Outcome<BlockPos> {
    let length = |key| root.get(key).need(Tag::int).map(|length| i32::from(length as u16));
    Ok(BlockPos::new(length("Width")?, length("Height")?, length("Length")?))
}
