//! Working out the light of a box of cells from scratch, by flooding from every source in reach.

use super::light::{FULL, Light};
use super::{SECTION_CELLS, Section, World, index_in_section};
use crate::interrupt::checkpoint;
use crate::math::{BlockBox, BlockPos, Face};
use crate::rules::Block;

/// The buffers of one computation, over some cells and all that can light them.
#[derive(Debug, Default)]
pub struct Flood {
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
    /// `cells` lie in one section, whose light `values` holds.
    pub fn fill(&mut self, world: &World, cells: BlockBox, values: &mut [Light; SECTION_CELLS]) {
        checkpoint();
        // No shortest way from one cell to another leaves the map by more than one cell.
        let useful = world.bounds().map_or(cells, |bounds| bounds.union(cells)).grown(1);
        let region = cells.grown((FULL - 1).into()).intersection(useful).unwrap_or(cells);
        if !world.setting.has_sky() && !world.any_section(region, Section::may_have_light_source) {
            return cells
                .cells()
                .for_each(|cell| values[index_in_section(cell)] = Light::default());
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
