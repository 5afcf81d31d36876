//! The blocks of a map, in 16x16x16 sections that copies of the world share until one changes.

mod biomes;
mod census;
mod error;
mod fluid;
mod journal;
mod light;
mod light_flood;
mod names;
mod near;
mod placer;
mod placing;
mod section;
mod whole_sections;

use std::sync::Arc;

pub use biomes::{BiomeMap, blurred_quart};
pub use error::WorldError;
pub use journal::{BlockChange, Journal, JournalReader, Unrelated, Version};
pub use light::{Light, LightCache};
pub use placer::{Placement, Placer, Unstated, changes_to_place};
pub use placing::{join_neighbours, upper_half};
pub use section::{
    SECTION_CELLS, Section, ShapeRow, ShapeRows, index_in_section, section_cells, section_of,
    sections_of,
};

use crate::math::{BOTTOM, BlockBox, BlockPos, Digest, StateHash, TOP, Vec3};
use crate::rules::{Block, BlockFlags, Rules, Setting, StateId, StateText};

/// How far from 0 a coordinate may lie: the game's own limit.
pub const MAX_COORDINATE: i32 = 30_000_000;
/// The most blocks that a world may measure along x or z.
pub const MAX_SPAN: i32 = 4096;

/// The most sections that may hold blocks: two layers of them over the widest map.
pub const MAX_SECTIONS: usize = 140_000;

#[derive(Clone, Debug)]
pub struct World {
    rules: &'static Rules,
    pub setting: Setting,
    /// The parts of a world's box whose chunks the game has not finished. Nothing is known of them.
    pub ungenerated: Arc<[BlockBox]>,
    /// Of a box of a world.
    pub biomes: Option<Arc<BiomeMap>>,
    air: &'static Block,
    /// One slot for each section of the box that `first` and `counts` give; `None` is all air.
    sections: Arc<[Option<Arc<Section>>]>,
    first: BlockPos,
    counts: BlockPos,
    section_count: usize,
    bounds: Option<BlockBox>,
    /// The states that the release does not know, numbered on from its own.
    unknown: Arc<Vec<StateText>>,
    journal: Journal,
    /// The bounds may be wider than what is left.
    has_dropped_sections: bool,
    /// Those of every block that the world has held.
    flags: BlockFlags,
}

impl World {
    pub fn new(rules: &'static Rules) -> Self {
        World {
            rules,
            setting: Setting::default(),
            ungenerated: Arc::default(),
            biomes: None,
            section_count: 0,
            air: rules.blocks().block(StateId::AIR),
            sections: Arc::new([]),
            first: BlockPos::ZERO,
            counts: BlockPos::ZERO,
            bounds: None,
            unknown: Arc::default(),
            journal: Journal::of_new_world(),
            has_dropped_sections: false,
            flags: BlockFlags::empty(),
        }
    }

    #[inline(always)]
    pub fn rules(&self) -> &'static Rules {
        self.rules
    }

    #[inline(always)]
    pub fn air(&self) -> &'static Block {
        self.air
    }

    /// The box round every cell that was stated, air included.
    #[inline(always)]
    pub fn bounds(&self) -> Option<BlockBox> {
        self.bounds
    }

    /// Changes with every edit.
    #[inline(always)]
    pub fn version(&self) -> Version {
        self.journal.version()
    }

    #[inline(always)]
    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// Empties the journal, which makes copies cheaper. Caches of earlier versions start afresh.
    pub fn clear_journal(&mut self) {
        self.journal.clear();
    }

    /// Whether a shape may reach sideways or down out of its cell anywhere in this world.
    #[inline(always)]
    pub fn has_overhangs(&self) -> bool {
        self.may_have(BlockFlags::OVERHANGS)
    }

    /// False if no block has any of these flags. True promises nothing.
    #[inline(always)]
    pub fn may_have(&self, flags: BlockFlags) -> bool {
        self.flags.intersects(flags)
    }

    #[inline(always)]
    fn slot(&self, section: BlockPos) -> Option<usize> {
        let [x, y, z] = <[i32; 3]>::from(section.zip(self.first, i32::wrapping_sub))
            .map(|offset| offset as u32);
        let [wide, high, deep] = <[i32; 3]>::from(self.counts).map(|count| count as u32);
        (x < wide && z < deep && y < high).then(|| ((y * deep + z) * wide + x) as usize)
    }

    /// The section at these section coordinates, unless it has only ever held air.
    #[inline(always)]
    pub fn section(&self, section: BlockPos) -> Option<&Section> {
        self.sections.get(self.slot(section)?)?.as_deref()
    }

    #[inline(always)]
    pub fn shape_rows(&self, section: BlockPos) -> &ShapeRows {
        self.section(section).map_or(ShapeRows::EMPTY, |section| &section.rows)
    }

    /// Whether `test` holds for any section that these cells touch: a quick way to rule out
    /// fluids, hazards and the like.
    #[inline(always)]
    pub fn any_section(&self, cells: BlockBox, test: impl Fn(&Section) -> bool) -> bool {
        let sections = sections_of(cells);
        if sections.min == sections.max {
            return self.section(sections.min).is_some_and(test);
        }
        let held = self.grid().and_then(|grid| sections.intersection(grid));
        held.is_some_and(|held| held.cells().any(|at| self.section(at).is_some_and(&test)))
    }

    #[inline(always)]
    pub fn block(&self, cell: BlockPos) -> &'static Block {
        self.section(section_of(cell))
            .map_or(self.air, |section| section.block(index_in_section(cell)))
    }

    pub fn state(&self, cell: BlockPos) -> StateId {
        self.section(section_of(cell))
            .map_or(StateId::AIR, |section| section.state(index_in_section(cell)))
    }

    /// Makes these cells part of the map, so that they can be set.
    pub fn include(&mut self, cells: BlockBox) -> Result<(), WorldError> {
        let bounds = self.bounds.map_or(cells, |bounds| bounds.union(cells));
        if self.bounds == Some(bounds) {
            return Ok(());
        }
        for corner in [cells.min, cells.max] {
            check_position(corner)?;
        }
        if bounds.size().x.max(bounds.size().z) > MAX_SPAN {
            let beyond =
                self.bounds.filter(|old| old.min != bounds.min).map_or(cells.max, |_| cells.min);
            return Err(WorldError::TooWide(beyond));
        }
        let grid = self.grid().map_or(sections_of(bounds), |grid| grid.union(sections_of(bounds)));
        if (grid.min, grid.size()) != (self.first, self.counts) {
            self.regrid(grid);
        }
        self.bounds = Some(bounds);
        Ok(())
    }

    /// Takes back what [`World::include`] added. All that falls outside must be air again.
    pub fn shrink_to(&mut self, bounds: Option<BlockBox>) {
        self.bounds = bounds;
    }

    fn grid(&self) -> Option<BlockBox> {
        (!self.sections.is_empty()).then(|| BlockBox {
            min: self.first,
            max: (self.first + self.counts).offset(-1, -1, -1),
        })
    }

    /// The y of the highest block of a column that is not air.
    pub fn highest_block(&self, column: BlockPos) -> Option<i32> {
        let bounds = self.bounds?;
        (bounds.min.y..=bounds.max.y).rev().find(|&y| !self.block(column.with_y(y)).is_air())
    }

    /// The blocks that mobs look for, among these cells.
    pub fn lures_among(&self, cells: BlockBox) -> impl Iterator<Item = BlockPos> {
        let sections = self
            .grid()
            .and_then(|grid| grid.intersection(sections_of(cells)))
            .into_iter()
            .flat_map(BlockBox::cells);
        let lures = sections
            .filter_map(|at| Some((section_cells(at).min, self.section(at)?)))
            .flat_map(|(corner, section)| {
                section.lures.iter().map(move |&index| {
                    corner.offset(
                        (index & 15).into(),
                        (index >> 8).into(),
                        (index >> 4 & 15).into(),
                    )
                })
            });
        lures.filter(move |&cell| cells.contains(cell))
    }

    /// Where an entity that is set down in a cell stands: on any slab, path or carpet in or under it.
    pub fn standing_place(&self, at: Vec3) -> Vec3 {
        let (own, below) =
            (self.block(at.cell()).top_height(), self.block(at.cell().below()).top_height());
        match own {
            0.0 if at.y.fract() == 0.0 && below > 0.0 => at.raised(below - 1.0),
            ..1.0 => at.with_y(at.y.max(at.y.floor() + own)),
            _ => at,
        }
    }

    pub fn is_ungenerated(&self, cell: BlockPos) -> bool {
        self.ungenerated.iter().any(|cells| cells.contains(cell))
    }

    fn regrid(&mut self, grid: BlockBox) {
        let old: Vec<_> =
            self.placed_sections().map(|(at, section)| (at, section.clone())).collect();
        (self.first, self.counts) = (grid.min, grid.size());
        let mut sections = vec![None; grid.volume() as usize];
        for (at, section) in old {
            sections[self.slot(at).expect("a grid holds every section")] = Some(section);
        }
        self.sections = sections.into();
    }

    /// Sets a cell of a map that is being drawn, and grows the map to hold it.
    pub fn place(&mut self, cell: BlockPos, state: StateId) -> Result<StateId, WorldError> {
        if !self.bounds.is_some_and(|bounds| bounds.contains(cell)) {
            self.include(BlockBox::of(cell))?;
        }
        self.set(cell, state)
    }

    /// Sets a cell within the bounds, and returns what it held. Every change of a block comes through
    /// here, and so reaches the journal.
    pub fn set(&mut self, cell: BlockPos, state: StateId) -> Result<StateId, WorldError> {
        if !self.bounds.is_some_and(|bounds| bounds.contains(cell)) {
            return Err(WorldError::OutsideMap(cell));
        }
        let old = self.state(cell);
        if old != state {
            let slot = self.slot(section_of(cell)).expect("the grid covers the bounds");
            if self.sections[slot].is_none() {
                if self.section_count == MAX_SECTIONS {
                    return Err(WorldError::TooManySections);
                }
                self.section_count += 1;
            }
            let block = self.rules.blocks().block(state);
            self.flags |= block.flags;
            self.journal.record(cell, Some([old, state]));
            let section = Arc::make_mut(&mut self.sections)[slot]
                .get_or_insert_with(|| Arc::new(Section::uniform(StateId::AIR, self.air)));
            let section = Arc::make_mut(section);
            section.set(index_in_section(cell), state, block);
            section.version = self.journal.version();
        }
        Ok(old)
    }

    /// Each section that has held a block, by rising y, then z, then x.
    pub fn placed_sections(&self) -> impl Iterator<Item = (BlockPos, &Arc<Section>)> {
        let BlockPos { x: wide, z: deep, .. } = self.counts;
        (0..).zip(self.sections.iter()).filter_map(move |(slot, section)| {
            let at = self.first.offset(slot % wide, slot / (wide * deep), slot / wide % deep);
            Some((at, section.as_ref()?))
        })
    }
}

/// Refuses a cell at which no block can exist.
pub fn check_position(cell: BlockPos) -> Result<(), WorldError> {
    if !(BOTTOM..=TOP).contains(&cell.y) {
        Err(WorldError::Height(cell.y))
    } else if cell.x.unsigned_abs().max(cell.z.unsigned_abs()) > MAX_COORDINATE as u32 {
        Err(WorldError::TooFar(cell))
    } else {
        Ok(())
    }
}

#[cfg(feature = "parsers")]
impl StateHash for World {
    fn hash_into(&self, digest: &mut Digest) {
        let World {
            rules,
            setting,
            ungenerated,
            biomes,
            bounds,
            unknown,
            // `content` stands for the blocks, however they are stored.
            air: _,
            sections: _,
            first: _,
            counts: _,
            section_count: _,
            // These only speed things up.
            journal: _,
            flags: _,
            has_dropped_sections: _,
        } = self;
        let content =
            self.placed_sections().fold(0, |all, (at, section)| all ^ section.content(at));
        (((rules, setting), (ungenerated, biomes)), ((bounds, unknown), content)).hash_into(digest);
    }
}
