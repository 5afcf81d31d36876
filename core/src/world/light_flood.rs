//! Working out the light of a box of cells from scratch, by flooding from every source in reach.

use super::light::{FULL, Light};
use super::{SECTION_CELLS, Section, World, index_in_section};
use crate::interrupt::checkpoint;
use crate::math::{BlockBox, BlockPos, Face};
use crate::rules::Block;

/// In a cell's byte, above its opacity: some face of its block may stop light.
const MASKED: u8 = 16;
const OPACITY: u8 = MASKED - 1;

/// The buffers of one computation, over some cells and all that can light them.
#[derive(Debug, Default)]
pub struct Flood {
    /// For each cell, how it lets light through.
    filters: Vec<u8>,
    levels: Vec<u8>,
    /// The places still to spread from, by level.
    waiting: [Vec<u32>; FULL as usize + 1],
}

/// Where cells lie in the buffers: column by column, within an opaque shell that spares each step a test of bounds.
#[derive(Clone, Copy)]
struct Layout {
    corner: BlockPos,
    size: BlockPos,
}

impl Layout {
    fn of(region: BlockBox) -> Self {
        Layout { corner: region.grown(1).min, size: region.grown(1).size() }
    }

    fn offset(self, step: BlockPos) -> i32 {
        (step.x * self.size.z + step.z) * self.size.y + step.y
    }

    fn place(self, cell: BlockPos) -> usize {
        self.offset(cell - self.corner) as usize
    }

    fn cell(self, place: usize) -> BlockPos {
        let (column, y) = (place as i32 / self.size.y, place as i32 % self.size.y);
        self.corner.offset(column / self.size.z, y, column % self.size.z)
    }
}

/// The lowest cell of each column.
fn columns(region: BlockBox) -> impl Iterator<Item = BlockPos> {
    BlockBox { max: region.max.with_y(region.min.y), ..region }.cells()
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
        let layout = Layout::of(region);
        self.read_blocks(world, region);
        self.spread(world, layout);
        for cell in cells.cells() {
            values[index_in_section(cell)] =
                Light { block: self.levels[layout.place(cell)], sky: 0 };
        }
        if world.setting.has_sky() {
            self.let_in_sky(world, region);
            self.spread(world, layout);
            for cell in cells.cells() {
                values[index_in_section(cell)].sky = self.levels[layout.place(cell)];
            }
        }
    }

    /// Fills in the filters, and lights the blocks that glow.
    fn read_blocks(&mut self, world: &World, region: BlockBox) {
        let (layout, volume) = (Layout::of(region), region.grown(1).volume() as usize);
        self.filters.clear();
        self.filters.resize(volume, OPACITY);
        self.levels.clear();
        self.levels.resize(volume, 0);
        for lowest in columns(region) {
            let (first, mut column) = (layout.place(lowest), world.column_from(lowest));
            for place in first..first + region.size().y as usize {
                let block = column.next_block();
                // Light passes no face of an opaque block, unless it is the block's own.
                let is_masked = !block.is_air()
                    && (block.opacity < FULL || block.emission > 0)
                    && block.light_masks.iter().any(Option::is_some);
                self.filters[place] = block.opacity.min(FULL) | if is_masked { MASKED } else { 0 };
                if block.emission > 0 {
                    self.levels[place] = block.emission;
                    self.waiting[usize::from(block.emission)].push(place as u32);
                }
            }
        }
    }

    /// Lights the cells that see the sky, and no others.
    fn let_in_sky(&mut self, world: &World, region: BlockBox) {
        let (layout, top) = (
            Layout::of(region),
            world.bounds().map_or(region.max.y, |bounds| bounds.max.y.max(region.max.y)),
        );
        let stops =
            |block: &Block, above: &Block| block.opacity != 0 || above.seals(Face::Down, block);
        self.levels.fill(0);
        for lowest in columns(region) {
            let mut column = world.column_from(lowest.with_y(region.max.y));
            let mut above = column.next_block();
            if (region.max.y..=top)
                .any(|_| stops(std::mem::replace(&mut above, column.next_block()), above))
            {
                continue;
            }
            for cell in (region.min.y..=region.max.y).rev().map(|y| lowest.with_y(y)) {
                let place = layout.place(cell);
                if self.filters[place] | self.filters[place + 1] != 0
                    && stops(world.block(cell), world.block(cell.above()))
                {
                    break;
                }
                self.levels[place] = FULL;
                self.waiting[usize::from(FULL)].push(place as u32);
            }
        }
    }

    /// Spreads from the places that are waiting, brightest first.
    fn spread(&mut self, world: &World, layout: Layout) {
        let offsets = Face::ALL.map(|face| layout.offset(face.step()) as isize);
        let (filters, levels) = (&self.filters[..], &mut self.levels[..self.filters.len()]);
        for level in (0..=FULL).rev() {
            while let Some(place) = self.waiting[usize::from(level)].pop() {
                let place = place as usize;
                for (face, offset) in Face::ALL.into_iter().zip(offsets) {
                    let next = place.wrapping_add_signed(offset);
                    // Most neighbours are as bright already.
                    if levels[next] + 1 >= level {
                        continue;
                    }
                    let arriving = level.saturating_sub((filters[next] & OPACITY).max(1));
                    let is_sealed = || {
                        world.block(layout.cell(place)).seals(face, world.block(layout.cell(next)))
                    };
                    if arriving > levels[next]
                        && ((filters[place] | filters[next]) & MASKED == 0 || !is_sealed())
                    {
                        levels[next] = arriving;
                        self.waiting[usize::from(arriving)].push(next as u32);
                    }
                }
            }
        }
    }
}
