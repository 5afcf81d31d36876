//! Working out the light of a box of cells from scratch, by flooding from every source in reach.

use super::light::{FULL, Light};
use super::{Section, World, section_cells, section_of};
use crate::interrupt::checkpoint;
use crate::math::{BlockBox, BlockPos, Face};
use crate::rules::Block;

/// In a cell's byte, above its opacity: some face of its block may stop light.
const MASKED: u8 = 16;
const OPACITY: u8 = MASKED - 1;

/// The most steps over which any light arrives.
const REACH: i32 = FULL as i32 - 1;

/// The buffers of one computation, over some cells and all that can light them.
#[derive(Debug, Default)]
pub struct Flood {
    /// For each cell, how it lets light through.
    filters: Vec<u8>,
    levels: Vec<u8>,
    /// For each column, the y of its lowest cell that sees the sky.
    lowest_lit: Vec<i32>,
    /// The places still to spread from, by level.
    waiting: [Vec<u32>; FULL as usize + 1],
}

/// Where cells lie in the buffers: column by column, within an opaque shell that spares each step a test of bounds.
#[derive(Clone, Copy)]
struct Layout {
    /// The cells whose light is asked for.
    wanted: BlockBox,
    /// The box round all that can light them.
    region: BlockBox,
    corner: BlockPos,
    size: BlockPos,
}

impl Layout {
    fn round(wanted: BlockBox, world: &World) -> Self {
        // No shortest way from one cell to another leaves the map by more than one cell.
        let useful = world.bounds().map_or(wanted, |bounds| bounds.union(wanted)).grown(1);
        let region = wanted.grown(REACH).intersection(useful).unwrap_or(wanted);
        Layout { wanted, region, corner: region.grown(1).min, size: region.grown(1).size() }
    }

    fn offset(self, step: BlockPos) -> i32 {
        (step.x * self.size.z + step.z) * self.size.y + step.y
    }

    fn place(self, cell: BlockPos) -> usize {
        self.offset(cell - self.corner) as usize
    }

    fn column(self, cell: BlockPos) -> usize {
        ((cell.x - self.corner.x) * self.size.z + cell.z - self.corner.z) as usize
    }

    fn cell(self, place: usize) -> BlockPos {
        let (column, y) = (place as i32 / self.size.y, place as i32 % self.size.y);
        self.corner.offset(column / self.size.z, y, column % self.size.z)
    }

    /// The lowest cell and highest y of each column from which light can reach the wanted cells.
    /// Light dims at every step, so the edges and corners of the region are too far.
    fn columns(self) -> impl Iterator<Item = (BlockPos, i32)> {
        let Layout { wanted, region, .. } = self;
        BlockBox { max: region.max.with_y(region.min.y), ..region }.cells().filter_map(move |at| {
            let away = at - at.zip(wanted.min, i32::max).zip(wanted.max, i32::min);
            let left = REACH - away.x.abs() - away.z.abs();
            let lowest = at.with_y(region.min.y.max(wanted.min.y - left));
            (left >= 0).then_some((lowest, region.max.y.min(wanted.max.y + left)))
        })
    }
}

fn stops_sky(block: &Block, above: &Block) -> bool {
    block.opacity != 0 || above.seals(Face::Down, block)
}

/// Whether full sky light comes down to this cell.
fn sees_sky(world: &World, cell: BlockPos) -> bool {
    let highest = world.bounds().map_or(cell.y, |bounds| bounds.max.y);
    let top = (section_of(cell).y..=highest >> 4)
        .map(|y| section_of(cell).with_y(y))
        .rfind(|&section| world.section(section).is_some())
        .map_or(cell.y, |section| section_cells(section).max.y.min(highest));
    let mut column = world.column_from(cell);
    let mut above = column.next_block();
    !(cell.y..=top.max(cell.y))
        .any(|_| stops_sky(std::mem::replace(&mut above, column.next_block()), above))
}

impl Flood {
    /// Writes the light of each of `cells` at its `index` in `values`.
    pub fn fill(
        &mut self,
        world: &World,
        cells: BlockBox,
        values: &mut [Light],
        index: impl Fn(BlockPos) -> usize,
    ) {
        checkpoint();
        let layout = Layout::round(cells, world);
        if !world.setting.has_sky()
            && !world.any_section(layout.region, Section::may_have_light_source)
        {
            return cells.cells().for_each(|cell| values[index(cell)] = Light::default());
        }
        self.read_blocks(world, layout);
        self.spread(world, layout);
        for cell in cells.cells() {
            values[index(cell)] = Light { block: self.levels[layout.place(cell)], sky: 0 };
        }
        if world.setting.has_sky() {
            self.let_in_sky(world, layout);
            self.spread(world, layout);
            for cell in cells.cells() {
                values[index(cell)].sky = self.levels[layout.place(cell)];
            }
        }
    }

    /// Fills in the filters, and lights the blocks that glow.
    fn read_blocks(&mut self, world: &World, layout: Layout) {
        let volume = layout.region.grown(1).volume() as usize;
        self.filters.clear();
        self.filters.resize(volume, OPACITY);
        self.levels.clear();
        self.levels.resize(volume, 0);
        for (lowest, top) in layout.columns() {
            let mut column = world.column_from(lowest);
            for place in layout.place(lowest)..layout.place(lowest.with_y(top)) + 1 {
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
    fn let_in_sky(&mut self, world: &World, layout: Layout) {
        self.levels.fill(0);
        self.lowest_lit.clear();
        self.lowest_lit.resize((layout.size.x * layout.size.z) as usize, i32::MIN);
        for (lowest, top) in layout.columns() {
            let mut lowest_lit = top + 1;
            if sees_sky(world, lowest.with_y(top)) {
                for cell in (lowest.y..top + 1).rev().map(|y| lowest.with_y(y)) {
                    let place = layout.place(cell);
                    if self.filters[place] | self.filters[place + 1] != 0
                        && stops_sky(world.block(cell), world.block(cell.above()))
                    {
                        break;
                    }
                    (self.levels[place], lowest_lit) = (FULL, cell.y);
                }
            }
            self.lowest_lit[layout.column(lowest)] = lowest_lit;
        }
        // Sky light spreads only into shade: under a column's lowest lit cell, or beside it.
        for (lowest, top) in layout.columns() {
            let (column, row) = (layout.column(lowest), layout.size.z as usize);
            let own = self.lowest_lit[column];
            let beside = [column - row, column - 1, column + 1, column + row];
            let highest = beside.into_iter().fold(own + 1, |y, at| y.max(self.lowest_lit[at]));
            let places = (own..highest.min(top + 1)).map(|y| layout.place(lowest.with_y(y)) as u32);
            self.waiting[usize::from(FULL)].extend(places);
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
