//! Block light and sky light, worked out one section at a time, when first asked for.

use rustc_hash::FxHashMap;

use super::{SECTION_CELLS, Section, World, index_in_section, section_cells, section_of};
use crate::math::{BlockBox, BlockPos, Face, TOP};
use crate::rules::{Block, Setting};

const FULL: u8 = 15;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Light {
    pub block: u8,
    pub sky: u8,
}

impl Light {
    /// The light that a mob perceives at the map's time of day.
    pub fn perceived(self, setting: &Setting) -> u8 {
        self.block.max(self.sky.saturating_sub(setting.sky_dimming()))
    }
}

#[derive(Debug)]
struct Page {
    /// The world's version when the page was last found to be right.
    checked: u64,
    /// Changes when any section does from which light could reach this one.
    sources: u64,
    values: Box<[Light; SECTION_CELLS]>,
}

/// Scratch space: it changes no result, and may be dropped at any time.
#[derive(Debug, Default)]
pub struct LightCache {
    pages: FxHashMap<BlockPos, Page>,
    has_sky: bool,
    flood: Flood,
}

impl LightCache {
    #[inline]
    pub fn at(&mut self, world: &World, cell: BlockPos) -> Light {
        if self.has_sky != world.setting.has_sky() {
            self.has_sky = !self.has_sky;
            self.pages.clear();
        }
        let section = section_of(cell);
        let blank = || Page { checked: 0, sources: 0, values: Box::new([Light::default(); _]) };
        let page = self.pages.entry(section).or_insert_with(blank);
        if page.checked != world.version() {
            let around = BlockBox::of(section).grown(1);
            let sources = world.version_of(BlockBox { max: around.max.with_y(TOP >> 4), ..around });
            if page.checked == 0 || page.sources != sources {
                self.flood.fill(world, section, &mut page.values);
            }
            (page.checked, page.sources) = (world.version(), sources);
        }
        page.values[index_in_section(cell)]
    }
}

/// The buffers of one computation, over a section and all that can light it.
#[derive(Debug, Default)]
struct Flood {
    blocks: Vec<&'static Block>,
    levels: Vec<u8>,
    /// The cells still to spread from, by level.
    waiting: [Vec<BlockPos>; FULL as usize + 1],
}

/// A cell's place in the buffers, in the order of [`BlockBox::cells`].
fn place(region: BlockBox, cell: BlockPos) -> usize {
    let (size, at) = (region.size(), cell - region.min);
    ((at.x * size.y + at.y) * size.z + at.z) as usize
}

impl Flood {
    fn fill(&mut self, world: &World, section: BlockPos, values: &mut [Light; SECTION_CELLS]) {
        let cells = section_cells(section);
        // No shortest way from one cell to another leaves the map by more than one cell.
        let useful = world.bounds().map_or(cells, |bounds| bounds.union(cells)).grown(1);
        let region = cells.grown((FULL - 1).into()).intersection(useful).unwrap_or(cells);
        if !world.setting.has_sky() && !world.any_section(region, Section::may_have_light_source) {
            return values.fill(Light::default());
        }
        self.blocks.clear();
        self.blocks.extend(region.cells().map(|cell| world.block(cell)));

        self.levels.clear();
        self.levels.extend(self.blocks.iter().map(|block| block.emission));
        self.spread(region);
        for cell in cells.cells() {
            values[index_in_section(cell)].block = self.levels[place(region, cell)];
        }

        self.levels.fill(0);
        if world.setting.has_sky() {
            self.let_in_sky(world, region);
            self.spread(region);
        }
        for cell in cells.cells() {
            values[index_in_section(cell)].sky = self.levels[place(region, cell)];
        }
    }

    fn let_in_sky(&mut self, world: &World, region: BlockBox) {
        let top = world.bounds().map_or(region.max.y, |bounds| bounds.max.y.max(region.max.y));
        for column in (BlockBox { max: region.max.with_y(region.min.y), ..region }).cells() {
            let mut above = world.block(column.with_y(top + 1));
            for cell in (region.min.y..=top).rev().map(|y| column.with_y(y)) {
                let block = world.block(cell);
                if block.opacity != 0 || above.seals(Face::Down, block) {
                    break;
                }
                if cell.y <= region.max.y {
                    self.levels[place(region, cell)] = FULL;
                }
                above = block;
            }
        }
    }

    /// Spreads from the sources now in `levels`, brightest first.
    fn spread(&mut self, region: BlockBox) {
        for (cell, &level) in region.cells().zip(&self.levels).filter(|(_, level)| **level > 1) {
            self.waiting[usize::from(level)].push(cell);
        }
        for level in (2..=FULL).rev() {
            while let Some(cell) = self.waiting[usize::from(level)].pop() {
                let block = self.blocks[place(region, cell)];
                for face in Face::ALL {
                    let next = cell + face.step();
                    if !region.contains(next) {
                        continue;
                    }
                    let index = place(region, next);
                    let arriving = level.saturating_sub(self.blocks[index].opacity.max(1));
                    if arriving > self.levels[index] && !block.seals(face, self.blocks[index]) {
                        self.levels[index] = arriving;
                        if arriving > 1 {
                            self.waiting[usize::from(arriving)].push(next);
                        }
                    }
                }
            }
        }
    }
}
