//! One 16x16x16 section: a palette of states, and a bit-packed index into it for each cell.

use std::array::from_fn;
use std::sync::OnceLock;

use bitvec::prelude::*;

use super::Version;
use crate::math::{BlockBox, BlockPos, Digest};
use crate::rules::{Block, BlockFlags, Registry, StateId};

pub const SECTION_CELLS: usize = 4096;
const ROWS: usize = SECTION_CELLS / 16;

/// The coordinates of the section that holds a cell.
#[inline(always)]
pub fn section_of(cell: BlockPos) -> BlockPos {
    BlockPos::new(cell.x >> 4, cell.y >> 4, cell.z >> 4)
}

/// The coordinates of the sections that these cells touch.
#[inline(always)]
pub fn sections_of(cells: BlockBox) -> BlockBox {
    BlockBox { min: section_of(cells.min), max: section_of(cells.max) }
}

pub fn section_cells(section: BlockPos) -> BlockBox {
    let min = BlockPos::new(section.x << 4, section.y << 4, section.z << 4);
    BlockBox { min, max: min.offset(15, 15, 15) }
}

/// x varies fastest, then z, then y.
#[inline(always)]
pub fn index_in_section(cell: BlockPos) -> usize {
    ((cell.y & 15) << 8 | (cell.z & 15) << 4 | cell.x & 15) as usize
}

/// What collision needs to know of 16 cells along x, in two bits each, so that a sweep skips air
/// and clips full cubes without reading the palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(4))]
pub struct ShapeRow {
    /// Has a shape that stays within the cell.
    contained: u16,
    /// Has a shape other than the full cube.
    non_cube: u16,
}

impl ShapeRow {
    /// The cells with any shape.
    #[inline(always)]
    pub fn shaped(self) -> u32 {
        u32::from(self.contained | self.non_cube)
    }

    #[inline(always)]
    pub fn non_cube(self) -> u32 {
        u32::from(self.non_cube)
    }

    /// The cells whose shape reaches out of them.
    #[inline(always)]
    pub fn protruding(self) -> u32 {
        u32::from(self.non_cube & !self.contained)
    }

    /// Two cells from `x` on: whether each is contained in the low half, no cube in the high.
    /// The second means nothing if it lies beyond the row.
    #[inline(always)]
    pub fn pair_from(self, x: i32) -> u32 {
        (u32::from(self.contained) | u32::from(self.non_cube) << 16) >> (x & 15) & 0x3_0003
    }

    fn set(&mut self, cells: u16, block: &Block) {
        let shaped = block.is(BlockFlags::SHAPED);
        let with = |bits: u16, on: bool| if on { bits | cells } else { bits & !cells };
        self.contained = with(self.contained, shaped && !block.is(BlockFlags::PROTRUDES));
        self.non_cube = with(self.non_cube, shaped && !block.is(BlockFlags::CUBE));
    }
}

/// Every row of a section.
#[derive(Clone, Debug)]
pub struct ShapeRows([ShapeRow; ROWS], [u16; ROWS]);

impl ShapeRows {
    pub const EMPTY: &ShapeRows =
        &ShapeRows([ShapeRow { contained: 0, non_cube: 0 }; ROWS], [0; ROWS]);

    /// A bit for each x whose block is [special](BlockFlags::SPECIAL).
    #[inline(always)]
    pub fn special(&self, y: i32, z: i32) -> u32 {
        self.1[((y & 15) << 4 | z & 15) as usize].into()
    }

    /// For each z of one level: the cells that have a shape, and those that are neither empty space nor a plain cube.
    #[inline(always)]
    pub fn layer(&self, y: i32) -> ([u16; 16], [u16; 16]) {
        let (shapes, special) = (
            &self.0.as_chunks::<16>().0[y as usize & 15],
            &self.1.as_chunks::<16>().0[y as usize & 15],
        );
        (from_fn(|z| shapes[z].shaped() as u16), from_fn(|z| shapes[z].non_cube | special[z]))
    }

    /// The row of cells along x at this y and z.
    #[inline(always)]
    pub fn at(&self, y: i32, z: i32) -> ShapeRow {
        self.0[((y & 15) << 4 | z & 15) as usize]
    }
}

#[derive(Clone, Debug)]
pub struct Section {
    palette: Vec<(StateId, &'static Block)>,
    /// The width of an index: 0, 1, 2, 4, 8 or 16. A power of two never spans two words.
    bits: usize,
    /// Repacked through bitvec, but held as plain words: finding those of a `BitVec` costs a third of
    /// a read.
    indices: Vec<u64>,
    /// The flags of every palette entry together: what the section may hold.
    flags: BlockFlags,
    has_fluid: bool,
    /// Rows of the cells that give their neighbours a type, once there has been one.
    hazards: Option<Box<[u16; ROWS]>>,
    has_light_source: bool,
    /// The places of the blocks that mobs look for.
    pub lures: Vec<u16>,
    /// The version of the world at this section's last change.
    pub(super) version: Version,
    /// The hash of its cells, once that has been asked for.
    content: OnceLock<u64>,
    pub rows: ShapeRows,
}

/// Indices, so many to a word.
fn packed<const COUNT: usize>(indices: &[u16; SECTION_CELLS]) -> Vec<u64> {
    let word = |group: &[u16; COUNT]| {
        (0..COUNT).fold(0, |word, place| word | u64::from(group[place]) << (place * 64 / COUNT))
    };
    indices.as_chunks().0.iter().map(word).collect()
}

impl Section {
    /// A section of one state, which stores no indices.
    pub fn uniform(state: StateId, block: &'static Block) -> Self {
        let mut row = ShapeRow::default();
        row.set(u16::MAX, block);
        Section {
            palette: vec![(state, block)],
            bits: 0,
            indices: Vec::new(),
            flags: block.flags,
            has_fluid: block.fluid.is_some(),
            hazards: block.hazard.map(|_| Box::new([u16::MAX; ROWS])),
            has_light_source: block.emission > 0,
            lures: if block.is(BlockFlags::LURE) {
                (0..SECTION_CELLS as u16).collect()
            } else {
                Vec::new()
            },
            version: Version::default(),
            content: OnceLock::new(),
            rows: ShapeRows(
                [row; ROWS],
                [if block.is(BlockFlags::SPECIAL) { u16::MAX } else { 0 }; ROWS],
            ),
        }
    }

    /// A section of these states, in the order of [`index_in_section`].
    pub fn of_states(states: &[StateId; SECTION_CELLS], blocks: &Registry) -> Self {
        let mut section = Section::uniform(states[0], blocks.block(states[0]));
        for (index, &state) in states.iter().enumerate().filter(|pair| *pair.1 != states[0]) {
            section.set(index, state, blocks.block(state));
        }
        section
    }

    /// A section from a palette, and an index into it for each cell. `None` if an index is beyond the palette.
    pub fn of_palette(
        palette: &[StateId],
        indices: &[u16; SECTION_CELLS],
        blocks: &Registry,
    ) -> Option<Self> {
        let used =
            palette.get(..=usize::from(indices.iter().fold(0, |most, &index| index.max(most))))?;
        let mut section = Section::uniform(used[0], blocks.block(used[0]));
        used[1..].iter().for_each(|&state| section.list(state, blocks.block(state)));
        if used.len() > 1 {
            section.bits = ((used.len() - 1).ilog2() as usize + 1).next_power_of_two();
            section.indices = match section.bits {
                1 => packed::<64>(indices),
                2 => packed::<32>(indices),
                4 => packed::<16>(indices),
                8 => packed::<8>(indices),
                _ => packed::<4>(indices),
            };
            section.fill_rows(indices);
        }
        Some(section)
    }

    /// Works out all that is kept by rows, in one pass.
    fn fill_rows(&mut self, indices: &[u16; SECTION_CELLS]) {
        // Each quarter of a word is one of the rows, so that one shift places a cell in all four.
        let quarters = |&(_, block): &(StateId, &Block)| {
            let mut row = ShapeRow::default();
            row.set(1, block);
            u64::from(row.contained)
                | u64::from(row.non_cube) << 16
                | u64::from(block.hazard.is_some()) << 32
                | u64::from(block.is(BlockFlags::SPECIAL)) << 48
        };
        let (of_entry, mut hazards) =
            (Vec::from_iter(self.palette.iter().map(quarters)), [0; ROWS]);
        for (row, cells) in indices.as_chunks::<16>().0.iter().enumerate() {
            let word = (0..16).fold(0, |word, x| word | of_entry[usize::from(cells[x])] << x);
            self.rows.0[row] = ShapeRow { contained: word as u16, non_cube: (word >> 16) as u16 };
            hazards[row] = (word >> 32) as u16;
            self.rows.1[row] = (word >> 48) as u16;
        }
        self.lures.clear();
        if self.may_have(BlockFlags::LURE) {
            let is_lure = |&index: &u16| {
                self.palette[usize::from(indices[usize::from(index)])].1.is(BlockFlags::LURE)
            };
            self.lures.extend((0..SECTION_CELLS as u16).filter(is_lure));
        }
        self.hazards = (hazards != [0; ROWS]).then(|| Box::new(hazards));
    }

    /// A hash that is equal for sections with the same blocks in the same place, however they are stored.
    pub(super) fn content(&self, at: BlockPos) -> u64 {
        let of_cell = |cell: BlockPos| match self.state(index_in_section(cell)) {
            StateId::AIR => 0,
            StateId(state) => {
                let column = u64::from(cell.x as u32) << 32 | u64::from(cell.z as u32);
                Digest::default()
                    .word(column)
                    .word(u64::from(cell.y as u32) << 16 | u64::from(state))
                    .finish()
            }
        };
        *self
            .content
            .get_or_init(|| section_cells(at).cells().fold(0, |all, cell| all ^ of_cell(cell)))
    }

    /// Shifting the raw word is several times faster than bitvec's general load.
    #[inline(always)]
    fn entry(&self, index: usize) -> usize {
        let bit = index * self.bits;
        let word = self.indices.get(bit / 64).copied().unwrap_or(0);
        (word >> (bit % 64)) as usize & ((1 << self.bits) - 1)
    }

    #[inline(always)]
    pub fn block(&self, index: usize) -> &'static Block {
        self.palette[self.entry(index)].1
    }

    #[inline(always)]
    pub fn state(&self, index: usize) -> StateId {
        self.palette[self.entry(index)].0
    }

    /// False if no cell has any of these flags. True promises nothing, as with the next two.
    #[inline(always)]
    pub fn may_have(&self, flags: BlockFlags) -> bool {
        self.flags.intersects(flags)
    }

    #[inline(always)]
    pub fn may_have_fluid(&self) -> bool {
        self.has_fluid
    }

    pub fn flags(&self) -> BlockFlags {
        self.flags
    }

    pub fn may_have_light_source(&self) -> bool {
        self.has_light_source
    }

    /// A bit for each x.
    #[inline(always)]
    pub fn hazard_row(&self, y: i32, z: i32) -> u16 {
        self.hazards.as_ref().map_or(0, |rows| rows[((y & 15) << 4 | z & 15) as usize])
    }

    /// The rows of up to three levels, which all lie in this section, laid over each other.
    #[inline(always)]
    pub fn hazard_layers(&self, lowest: i32, highest: i32) -> Option<[u16; 16]> {
        let layers = self.hazards.as_ref()?.as_chunks::<16>().0;
        let [low, middle, high] =
            [lowest, (lowest + highest) >> 1, highest].map(|y| &layers[y as usize & 15]);
        Some(from_fn(|z| low[z] | middle[z] | high[z]))
    }

    /// The rows from one z on, which is at most 13, side by side.
    #[inline(always)]
    pub fn three_hazard_rows(&self, y: i32, z: i32) -> u64 {
        let first = ((y & 15) << 4 | (z & 15).min(13)) as usize;
        self.hazards.as_ref().map_or(0, |rows| {
            u64::from(rows[first])
                | u64::from(rows[first + 1]) << 16
                | u64::from(rows[first + 2]) << 32
        })
    }

    /// Each state that some cell may hold.
    pub fn palette(&self) -> impl Iterator<Item = StateId> {
        self.palette.iter().map(|entry| entry.0)
    }

    pub fn index_bits(&self) -> usize {
        self.bits
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.hazards.as_deref().map_or(0, size_of_val)
            + size_of_val(&*self.palette)
            + size_of_val(&*self.indices)
    }

    pub fn set(&mut self, index: usize, state: StateId, block: &'static Block) {
        debug_assert!(index < SECTION_CELLS);
        self.content.take();
        let listed = self.palette.iter().position(|entry| entry.0 == state);
        let entry = listed.unwrap_or_else(|| self.add_to_palette(state, block));
        if self.bits > 0 {
            let (word, shift) = (&mut self.indices[index * self.bits / 64], index * self.bits % 64);
            *word = *word & !(((1 << self.bits) - 1) << shift) | (entry as u64) << shift;
        }
        if self.may_have(BlockFlags::LURE) {
            self.lures.retain(|&other| usize::from(other) != index);
            self.lures.extend(block.is(BlockFlags::LURE).then_some(index as u16));
        }
        let (row, bit) = (index / 16, 1 << (index % 16));
        self.rows.0[row].set(bit, block);
        self.rows.1[row] =
            self.rows.1[row] & !bit | if block.is(BlockFlags::SPECIAL) { bit } else { 0 };
        if block.hazard.is_some() {
            self.hazards.get_or_insert_with(|| Box::new([0; ROWS]))[row] |= bit;
        } else if let Some(hazards) = &mut self.hazards {
            hazards[row] &= !bit;
        }
    }

    fn add_to_palette(&mut self, state: StateId, block: &'static Block) -> usize {
        if self.palette.len() == 1 << self.bits {
            let bits = (self.bits * 2).max(1);
            let mut indices = bitvec![u64, Lsb0; 0; SECTION_CELLS * bits];
            if self.bits > 0 {
                for (index, slot) in indices.chunks_exact_mut(bits).enumerate() {
                    slot.store_le(self.entry(index));
                }
            }
            debug_assert!(bits.is_power_of_two(), "an index must not span two words");
            (self.bits, self.indices) = (bits, indices.into_vec());
        }
        self.list(state, block);
        self.palette.len() - 1
    }

    fn list(&mut self, state: StateId, block: &'static Block) {
        self.flags |= block.flags;
        self.has_fluid |= block.fluid.is_some();
        self.has_light_source |= block.emission > 0;
        self.palette.push((state, block));
    }

    /// How many cells hold each state of the palette.
    pub fn census(&self) -> Vec<(StateId, u64)> {
        let mut counts: Vec<_> = self.palette.iter().map(|entry| (entry.0, 0)).collect();
        (0..SECTION_CELLS).for_each(|index| counts[self.entry(index)].1 += 1);
        counts
    }

    /// The same cells with narrower indices, if the states still in use allow it.
    pub fn compacted(&self) -> Option<Section> {
        let used = self.census().iter().filter(|entry| entry.1 > 0).count();
        (self.bits > 0 && used <= 1 << (self.bits / 2)).then(|| {
            let mut section =
                Section { version: self.version, ..Section::uniform(self.state(0), self.block(0)) };
            (1..SECTION_CELLS)
                .for_each(|index| section.set(index, self.state(index), self.block(index)));
            section
        })
    }
}
