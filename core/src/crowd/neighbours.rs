//! A snapshot of a level's units, sorted by the cells of a uniform grid, and the search for
//! those near one of them.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, i32x4};

use super::CrowdSpec;
use super::avoid::Disc;
use super::lanes::{LANES, Vec2s, counting};
use super::nearby::Nearby;
use super::plan::cell_of;
use super::units::LevelUnits;
use crate::math::Vec2;

/// Cells are thin across and deep down, against the mean spacing of the units over the box that holds
/// them all. A search then reads few rows of cells, and little beyond its ends in each.
const CELLS_PER_SPACING: [f32; 2] = [4.0, 0.8];

/// Units are known here by their *place* in the sorted order.
#[derive(Debug, Default)]
pub struct Snapshot {
    /// Each place's row among the level's units.
    pub rows: Vec<u32>,
    /// Each row's place. While the snapshot is being taken, its cell.
    pub places: Vec<u32>,
    pub at: Vec<Vec2>,
    pub discs: Vec<Disc>,
    /// `at` again, as all x and all z, each with eight to spare at the end.
    columns: [Vec<f32>; 2],
    /// The first place in each cell, by rows of cells, and then the number of places.
    starts: Vec<u32>,
    corner: Vec2,
    cells_per_block: Vec2,
    last_cell: [usize; 2],
    /// The same, for vector code.
    last_corner: Vec2,
}

impl Snapshot {
    pub fn take(&mut self, units: &LevelUnits, specs: &[CrowdSpec]) {
        let extreme = |pick: fn(Vec2, Vec2) -> Vec2| {
            units.at.iter().copied().reduce(pick).unwrap_or_default()
        };
        let (count, corner) = (units.at.len(), extreme(Vec2::lower));
        let size = extreme(Vec2::higher) - corner + Vec2::new(1.0, 1.0);
        let spacing = (size.x * size.z / count as f32).sqrt().max(1.0);
        (self.corner, self.cells_per_block) =
            (corner, Vec2::from(CELLS_PER_SPACING) * (1.0 / spacing));
        self.last_cell = [size.x * self.cells_per_block.x, size.z * self.cells_per_block.z]
            .map(|cells| cells as usize);
        self.last_corner = Vec2::from(self.last_cell.map(|cell| cell as f32));

        // A counting sort. Each count lands two cells on, so that after the sums and the filling
        // every cell's entry is its own start.
        self.starts.clear();
        self.starts.resize((self.last_cell[0] + 1) * (self.last_cell[1] + 1) + 2, 0);
        self.places.clear();
        for &at in &units.at {
            let [x, z] = self.cell(at);
            let cell = z * (self.last_cell[0] + 1) + x;
            self.places.push(cell as u32);
            self.starts[cell + 2] += 1;
        }
        let mut sum = 0;
        for start in &mut self.starts {
            sum += *start;
            *start = sum;
        }
        self.rows.resize(count, 0);
        self.at.resize(count, Vec2::ZERO);
        self.discs.resize(count, Disc::default());
        self.columns.iter_mut().for_each(|column| column.resize(count + LANES, 0.0));
        for (row, cell) in self.places.iter_mut().enumerate() {
            let next = &mut self.starts[*cell as usize + 1];
            (*cell, *next) = (*next, *next + 1);
            let place = *cell as usize;
            let (at, radius) = (units.at[row], specs[units.crowds[row] as usize].radius);
            (self.rows[place], self.at[place]) = (row as u32, at);
            (self.columns[0][place], self.columns[1][place]) = (at.x, at.z);
            self.discs[place] = Disc { at, velocity: units.velocities[row], radius };
        }
    }

    #[inline(always)]
    fn cell(&self, at: Vec2) -> [usize; 2] {
        let (offset, scale) = (at - self.corner, self.cells_per_block);
        let [x, z] = cell_of(Vec2::new(offset.x * scale.x, offset.z * scale.z));
        [(x.max(0) as usize).min(self.last_cell[0]), (z.max(0) as usize).min(self.last_cell[1])]
    }

    /// Finds every other unit nearer than `radius`.
    #[inline(always)]
    pub fn find_within<S: Simd>(&self, simd: S, place: usize, radius: f32, found: &mut Nearby) {
        let at = self.at[place];
        let twice = |pair: Vec2| f32x4::load_array(simd, [pair.x, pair.z, pair.x, pair.z]);
        let corners = twice(at) + f32x4::load_array(simd, [-1.0, -1.0, 1.0, 1.0]) * radius;
        let cells = (corners - twice(self.corner)) * twice(self.cells_per_block);
        let cells: i32x4<S> = cells.max(0.0).min(twice(self.last_corner)).to_int();
        let [x0, z0, x1, z1] = cells.to_array().map(|cell| cell as usize);
        let [xs, zs] = &self.columns;
        let (xs, zs) = (&xs[..], &zs[..xs.len()]);
        found.clear();
        for line in (z0..z1 + 1).map(|z| z * (self.last_cell[0] + 1)) {
            let mut first = self.starts[line + x0] as usize;
            let end = self.starts[line + x1 + 1] as usize;
            while first < end {
                let squares =
                    (Vec2s::load(simd, xs, zs, first) - Vec2s::splat(simd, at)).length_squared();
                let others = counting(simd, first);
                let is_near = squares.simd_lt(radius * radius)
                    & others.simd_lt(end as i32)
                    & others.simd_ne(place as i32);
                found.push_where(squares, others, is_near);
                first += LANES;
            }
        }
    }
}
