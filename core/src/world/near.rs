//! Reading the blocks near a cell, with fewer lookups than one for each.

use super::{Section, ShapeRows, World, index_in_section, section_of};
use crate::math::{BlockBox, BlockPos, Face};
use crate::rules::Block;

/// Reads a column of blocks upward.
pub struct Column<'a> {
    world: &'a World,
    section: Option<&'a Section>,
    next: BlockPos,
}

impl Column<'_> {
    #[inline(always)]
    pub fn next_block(&mut self) -> &'static Block {
        let block = self
            .section
            .map_or(self.world.air, |section| section.block(index_in_section(self.next)));
        self.next.y += 1;
        if self.next.y & 15 == 0 {
            self.section = self.world.section(section_of(self.next));
        }
        block
    }
}

/// The bits of a row from one x of a section to another.
#[inline(always)]
fn bits_between(first: i32, last: i32) -> u32 {
    (2 << (last & 15)) - (1 << (first & 15))
}

impl World {
    #[inline(always)]
    pub fn column_from(&self, lowest: BlockPos) -> Column<'_> {
        Column { world: self, section: self.section(section_of(lowest)), next: lowest }
    }

    /// Whether any of these cells has a block that is [special](crate::rules::BlockFlags::SPECIAL).
    #[inline(always)]
    pub fn has_special_among(&self, cells: BlockBox) -> bool {
        self.any_bit(cells, ShapeRows::special)
    }

    #[inline(always)]
    pub fn has_shape_among(&self, cells: BlockBox) -> bool {
        self.any_bit(cells, |rows, y, z| rows.at(y, z).shaped())
    }

    /// Most mobs are at most three cells deep, and within one column of sections.
    #[inline(always)]
    fn any_bit(&self, cells: BlockBox, row: impl Fn(&ShapeRows, i32, i32) -> u32) -> bool {
        let BlockBox { min, max } = cells;
        if (((min.x ^ max.x) | (min.z ^ max.z)) >> 4 != 0) | (max.z - min.z > 2) {
            return self.any_bit_by_sections(cells, row);
        }
        let mut any = 0;
        for y in min.y..max.y + 1 {
            let rows = self.shape_rows(section_of(min.with_y(y)));
            any |= row(rows, y, min.z) | row(rows, y, (min.z + max.z) >> 1) | row(rows, y, max.z);
        }
        any & bits_between(min.x, max.x) != 0
    }

    #[inline(never)]
    fn any_bit_by_sections(
        &self,
        BlockBox { min, max }: BlockBox,
        row: impl Fn(&ShapeRows, i32, i32) -> u32,
    ) -> bool {
        let mut any = 0;
        for first in ((min.x >> 4)..(max.x >> 4) + 1).map(|section| (section << 4).max(min.x)) {
            let wanted = bits_between(first, (first | 15).min(max.x));
            for y in min.y..max.y + 1 {
                for z in min.z..max.z + 1 {
                    any |=
                        row(self.shape_rows(section_of(BlockPos::new(first, y, z))), y, z) & wanted;
                }
            }
        }
        any != 0
    }

    /// True if no shape reaches into a column from one level to another. False promises nothing.
    #[inline(always)]
    pub fn is_clear_in_column(&self, column: BlockPos, lowest: i32, highest: i32) -> bool {
        let row = |y: i32| self.shape_rows(section_of(column.with_y(y))).at(y, column.z);
        let shapes = (lowest..highest + 1)
            .fold(row(lowest - 1).protruding(), |any, y| any | row(y).shaped());
        !self.has_overhangs() && shapes >> (column.x & 15) & 1 == 0
    }

    /// The hazards among the 3x3 cells round one, on its level: a bit for each x, in 16 for each z.
    #[inline(always)]
    fn hazards_on_level(&self, cell: BlockPos) -> u64 {
        let is_inside = |value: i32| (1..15).contains(&(value & 15));
        if is_inside(cell.x) & is_inside(cell.z) {
            let rows = self
                .section(section_of(cell))
                .map_or(0, |section| section.three_hazard_rows(cell.y, cell.z - 1));
            rows >> ((cell.x - 1) & 15) & 0x7_0007_0007
        } else {
            self.hazards_across_sections(cell)
        }
    }

    #[inline(never)]
    fn hazards_across_sections(&self, cell: BlockPos) -> u64 {
        let row = |x: i32, z: i32| {
            self.section(section_of(BlockPos::new(x, cell.y, z)))
                .map_or(0, |section| u64::from(section.hazard_row(cell.y, z)))
        };
        let three =
            |z: i32| (row(cell.x - 1, z) | row(cell.x + 1, z) << 16) >> ((cell.x - 1) & 15) & 7;
        three(cell.z - 1) | three(cell.z) << 16 | three(cell.z + 1) << 32
    }

    /// False if no hazard lies within one cell of so many cells from this one up. True promises nothing.
    #[inline(always)]
    pub fn has_hazard_around(&self, lowest: BlockPos, height: i32) -> bool {
        let is_inside = |value: i32| (1..15).contains(&(value & 15));
        if !(is_inside(lowest.x)
            & is_inside(lowest.z)
            & ((lowest.y - 1) >> 4 == (lowest.y + height) >> 4))
        {
            return true;
        }
        self.section(section_of(lowest)).is_some_and(|section| {
            let rows = (lowest.y - 1..lowest.y + height + 1)
                .fold(0, |any, y| any | section.three_hazard_rows(y, lowest.z - 1));
            rows >> ((lowest.x - 1) & 15) & 0x7_0007_0007 != 0
        })
    }

    /// For each z of a cell's section, on its level: the cells that have a hazard within one cell.
    pub fn near_hazards_on_layer(&self, cell: BlockPos) -> [u16; 16] {
        let mut near = [0; 16];
        for y in (cell.y - 1) >> 4..((cell.y + 1) >> 4) + 1 {
            let (lowest, highest) = ((cell.y - 1).max(y << 4), (cell.y + 1).min(y << 4 | 15));
            let rows_of = |dx: i32, dz: i32| {
                self.section(section_of(cell).with_y(y).offset(dx, 0, dz))
                    .and_then(|section| section.hazard_layers(lowest, highest))
                    .unwrap_or_default()
            };
            let widened = |dz: i32| -> [u16; 16] {
                let (west, own, east) = (rows_of(-1, dz), rows_of(0, dz), rows_of(1, dz));
                std::array::from_fn(|z| {
                    own[z] | own[z] << 1 | own[z] >> 1 | west[z] >> 15 | east[z] << 15
                })
            };
            let mut rows = [0; 18];
            (rows[0], rows[17]) = (widened(-1)[15], widened(1)[0]);
            rows[1..17].copy_from_slice(&widened(0));
            (0..16).for_each(|z| near[z] |= rows[z] | rows[z + 1] | rows[z + 2]);
        }
        near
    }

    /// The first hazard among the 24 cells round a cell's column: by x, then y, then z.
    #[inline]
    pub fn first_hazard_beside(&self, cell: BlockPos) -> Option<BlockPos> {
        const OWN_COLUMN: u64 = 1 << 17;
        let levels = [
            self.hazards_on_level(cell.below()) & !OWN_COLUMN,
            self.hazards_on_level(cell) & !OWN_COLUMN,
            self.hazards_on_level(cell.above()) & !OWN_COLUMN,
        ];
        let any = levels[0] | levels[1] | levels[2];
        if any == 0 {
            return None;
        }
        let x = (any | any >> 16 | any >> 32).trailing_zeros();
        let levels = levels.map(|level| level >> x & 0x1_0001_0001);
        let y = usize::from(levels[0] == 0) + usize::from(levels[0] | levels[1] == 0);
        Some(cell.offset(x as i32 - 1, y as i32 - 1, levels[y].trailing_zeros() as i32 / 16 - 1))
    }

    /// The six blocks round a cell, in the order of [`Face::ALL`]. Most lie in the cell's own section.
    #[inline(always)]
    pub fn neighbours(&self, cell: BlockPos) -> [&'static Block; 6] {
        let (section, index) = (self.section(section_of(cell)), index_in_section(cell));
        let is_inside = |value: i32| (1..15).contains(&(value & 15));
        match section {
            Some(section) if is_inside(cell.x) & is_inside(cell.z) => {
                let down = if cell.y & 15 > 0 {
                    section.block(index - 256)
                } else {
                    self.block(cell.below())
                };
                let up = if cell.y & 15 < 15 {
                    section.block(index + 256)
                } else {
                    self.block(cell.above())
                };
                [
                    down,
                    up,
                    section.block(index - 16),
                    section.block(index + 16),
                    section.block(index - 1),
                    section.block(index + 1),
                ]
            }
            _ => self.neighbours_across_sections(cell),
        }
    }

    #[inline(never)]
    fn neighbours_across_sections(&self, cell: BlockPos) -> [&'static Block; 6] {
        let mut blocks = [self.air; 6];
        for face in Face::ALL {
            blocks[face as usize] = self.block(cell + face.step());
        }
        blocks
    }

    #[inline(always)]
    pub fn has_shape(&self, cell: BlockPos) -> bool {
        self.shape_rows(section_of(cell)).at(cell.y, cell.z).shaped() >> (cell.x & 15) & 1 == 1
    }

    #[inline(always)]
    pub fn is_cube(&self, cell: BlockPos) -> bool {
        let row = self.shape_rows(section_of(cell)).at(cell.y, cell.z);
        (row.shaped() & !row.non_cube()) >> (cell.x & 15) & 1 == 1
    }

    /// A bit for each of 16 cells along x, from this one on, that is a full cube.
    #[inline(always)]
    pub fn cubes_from(&self, cell: BlockPos) -> u32 {
        let cubes = |cell: BlockPos| {
            let row = self.shape_rows(section_of(cell)).at(cell.y, cell.z);
            row.shaped() & !row.non_cube()
        };
        (cubes(cell) | cubes(cell.offset(16, 0, 0)) << 16) >> (cell.x & 15) & 0xFFFF
    }
}
