//! The scenario that a build is being read into.

use std::collections::BTreeMap;

use super::flattening::{FLATTENING, flatten};
use super::implied_states::work_out_implied_states;
use super::legacy::LAST_NUMERIC;
use super::nbt::Tag;
use super::{Outcome, spawners};
use crate::limits;
use crate::map::LoadOptions;
use crate::math::{BOTTOM, BlockBox, BlockPos, TOP};
use crate::rules::{Role, StateId, StateText};
use crate::sim::{MAX_SPAWNERS, SavedBlockEntity, Scenario};
use crate::spawn::SpawnerSpec;

pub struct Builder {
    /// In lower case. Only the first mob with a name tag can go by it.
    pub mob_names: std::collections::BTreeSet<String>,
    pub scenario: Scenario,
    /// From the file's coordinates to the map's.
    pub shift: BlockPos,
    /// What the build covers, in the file's coordinates.
    pub frame: BlockBox,
    /// The game's data version when it was saved; 0 if the file does not say.
    pub version: i32,
    spawners: BTreeMap<BlockPos, SpawnerSpec>,
    spawner_block: StateId,
    spawner_blocks: u64,
    /// The blocks that were saved before 1.13, whose neighbours decide some of their properties.
    pub old_blocks: Vec<BlockBox>,
}

impl Builder {
    pub fn new(options: &LoadOptions) -> Self {
        let mut scenario = Scenario::new(options.rules());
        scenario.import.is_placed = options.offset != BlockPos::ZERO;
        Builder {
            mob_names: Default::default(),
            scenario,
            shift: options.offset,
            frame: BlockBox::of(BlockPos::ZERO),
            version: 0,
            spawners: BTreeMap::new(),
            spawner_block: options.rules().blocks().builtin("spawner"),
            spawner_blocks: 0,
            old_blocks: Vec::new(),
        }
    }

    pub fn note(&mut self, note: String) {
        self.scenario.import.notes.insert(note);
    }

    pub fn note_version(&mut self) {
        let import = &mut self.scenario.import;
        import.data_version = import.data_version.max((self.version > 0).then_some(self.version));
    }

    /// Counts something that could change an answer, and is not read.
    pub fn unread(&mut self, what: impl Into<String>) {
        *self.scenario.import.unread.entry(what.into()).or_default() += 1;
    }

    /// Marks cells, in the file's coordinates, as saved before 1.13.
    pub fn mark_old(&mut self, cells: BlockBox) {
        self.old_blocks.push(BlockBox { min: cells.min + self.shift, max: cells.max + self.shift });
    }

    /// The states of a palette as a file names them, which before 1.13 was quite another way.
    pub fn saved_states(&mut self, texts: Vec<StateText>) -> Outcome<Vec<StateId>> {
        // Some tools of that time state no version, but no later block has these properties.
        let is_old_style = |text: &StateText| {
            !text.name.contains(':') && (text.states("variant") || text.states("color"))
        };
        if self.version == 0 && texts.iter().any(is_old_style) {
            self.version = LAST_NUMERIC;
        }
        let is_old = (1..FLATTENING).contains(&self.version);
        if is_old && self.old_blocks.is_empty() {
            self.mark_old(self.frame);
        }
        texts
            .into_iter()
            .map(|text| self.state(if is_old { flatten(text) } else { text }))
            .collect()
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

    /// A state by its name in 1.13 or later.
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
        self.saved_states(list.items().map(|entry| entry.need(Tag::state)).collect::<Outcome<_>>()?)
    }

    /// Places an entry of a palette. Cells outside the frame are passed over.
    pub fn place(&mut self, cell: BlockPos, palette: &[StateId], index: usize) -> Outcome<()> {
        let state = *palette.get(index).ok_or_else(|| {
            format!("a block refers to entry {index} of a palette of {}", palette.len())
        })?;
        if state != StateId::AIR && self.frame.contains(cell) {
            self.spawner_blocks += u64::from(state == self.spawner_block);
            if self.spawner_blocks > MAX_SPAWNERS {
                return Err(format!(
                    "it has more than {MAX_SPAWNERS} spawners, which is the limit"
                ));
            }
            self.scenario.world.set(cell + self.shift, state).map_err(|error| error.to_string())?;
        }
        Ok(())
    }

    /// Takes in a block entity, after the blocks. Only a spawner's is read. `holder` has its id.
    pub fn block_entity(&mut self, cell: BlockPos, holder: Tag, tags: Tag) {
        let at = cell + self.shift;
        if !self.frame.contains(cell) {
            return;
        }
        let spawner =
            (self.scenario.world.block(at).role == Role::Spawner).then(|| self.spawner(tags, at));
        self.spawners.extend(spawner.clone().map(|spec| (at, spec)));
        if let Some(tags) = tags.keep(holder, &["x", "y", "z", "Pos"]) {
            let saved = SavedBlockEntity {
                block: self.scenario.world.name_at(at).into(),
                tags,
                spawner: spawner.map(Box::new),
            };
            self.scenario.import.tags.get_mut().block_entities.insert(at, saved);
        }
    }

    pub fn spawner(&mut self, tags: Tag, at: BlockPos) -> SpawnerSpec {
        for key in spawners::unread_entity_tags(tags) {
            self.unread(format!("`{key}` of what a spawner makes"));
        }
        spawners::read(tags, at, self.scenario.rules())
    }

    pub fn finish(mut self) -> Outcome<Scenario> {
        self.scenario.import.shift = self.shift;
        self.note_version();
        let world = &mut self.scenario.world;
        work_out_implied_states(world, &self.old_blocks).map_err(|error| error.to_string())?;
        world.compact();
        if self.spawner_blocks > 0 {
            for (at, _) in world.cells().filter(|entry| entry.1 == self.spawner_block) {
                self.spawners.entry(at).or_insert_with(|| SpawnerSpec::new(at));
            }
        }
        self.scenario.spawners.splice(..0, self.spawners.into_values().map(|spec| (spec, None)));
        Ok(self.scenario)
    }
}

/// Indices into a palette, packed into 64-bit words from the lowest bit up.
#[derive(Clone, Copy)]
pub struct PackedIndices<'a> {
    words: &'a [i64],
    bits: usize,
    /// Whether an index may run on into the next word, or the rest of a word is left empty.
    spans_words: bool,
}

impl<'a> PackedIndices<'a> {
    pub const ZEROS: Self = PackedIndices { words: &[], bits: 1, spans_words: false };

    pub fn read(tag: Tag<'a>, count: usize, bits: usize, spans_words: bool) -> Outcome<Self> {
        let needed =
            if spans_words { (count * bits).div_ceil(64) } else { count.div_ceil(64 / bits) };
        let words = tag.need(|tag| tag.longs().filter(|words| words.len() >= needed))?;
        Ok(PackedIndices { words, bits, spans_words })
    }

    #[inline]
    pub fn get(self, index: usize) -> usize {
        let per_word = 64 / self.bits;
        let bit = if self.spans_words {
            index * self.bits
        } else {
            index / per_word * 64 + index % per_word * self.bits
        };
        let word = |index: usize| u128::from(self.words.get(index).map_or(0, |&word| word as u64));
        ((word(bit / 64 + 1) << 64 | word(bit / 64)) >> (bit % 64)) as usize
            & ((1 << self.bits) - 1)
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
