//! A snapshot of a level's units, sorted by the cells of a uniform grid, and the search for the
//! nearest of them.

use super::CrowdSpec;
use super::MAX_NEIGHBORS;
use super::avoid::Disc;
use super::units::Troop;
use crate::math::Vec2;

/// Cells are thin across and deep down, against the mean spacing of the units over the box that holds
/// them all. A search then reads few rows of cells, and little beyond its ends in each.
const CELLS_PER_SPACING: [f32; 2] = [4.0, 0.8];
/// Distances are worked out for this many units at once.
const STRIDE: usize = 8;
/// Keys are ranked in groups of this many, which compiles to vector instructions.
const LANES: usize = 16;

/// Units are known here by their *place* in the sorted order.
#[derive(Debug, Default)]
pub struct Snapshot {
    /// Each place's row in the troop.
    pub rows: Vec<u32>,
    pub at: Vec<Vec2>,
    pub discs: Vec<Disc>,
    /// `at` again, as all x and all z, each with a stride to spare at the end.
    columns: [Vec<f32>; 2],
    /// The first place in each cell, by rows of cells, and then the number of places.
    starts: Vec<u32>,
    cell_of_row: Vec<u32>,
    corner: Vec2,
    cells_per_block: Vec2,
    last_cell: [usize; 2],
}

/// A unit near another: its squared distance, and its place.
pub type Near = (f32, u32);

impl Snapshot {
    pub fn take(&mut self, troop: &Troop, specs: &[CrowdSpec]) {
        let extreme = |pick: fn(f32, f32) -> f32| {
            troop
                .at
                .iter()
                .copied()
                .reduce(|a, b| Vec2::new(pick(a.x, b.x), pick(a.z, b.z)))
                .unwrap_or_default()
        };
        let (count, corner) = (troop.at.len(), extreme(|a, b| if a < b { a } else { b }));
        let size = extreme(|a, b| if a > b { a } else { b }) - corner + Vec2::new(1.0, 1.0);
        let spacing = (size.x * size.z / count as f32).sqrt().max(1.0);
        (self.corner, self.cells_per_block) =
            (corner, Vec2::from(CELLS_PER_SPACING) * (1.0 / spacing));
        self.last_cell = [size.x * self.cells_per_block.x, size.z * self.cells_per_block.z]
            .map(|cells| cells as usize);

        // A counting sort. Each count lands two cells on, so that after the sums and the filling
        // every cell's entry is its own start.
        self.starts.clear();
        self.starts.resize((self.last_cell[0] + 1) * (self.last_cell[1] + 1) + 2, 0);
        self.cell_of_row.clear();
        for &at in &troop.at {
            let [x, z] = self.cell(at);
            let cell = z * (self.last_cell[0] + 1) + x;
            self.cell_of_row.push(cell as u32);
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
        self.columns.iter_mut().for_each(|column| column.resize(count + STRIDE, 0.0));
        for (row, &cell) in self.cell_of_row.iter().enumerate() {
            let place = self.starts[cell as usize + 1] as usize;
            self.starts[cell as usize + 1] += 1;
            let (at, radius) = (troop.at[row], specs[troop.crowds[row] as usize].radius);
            (self.rows[place], self.at[place]) = (row as u32, at);
            (self.columns[0][place], self.columns[1][place]) = (at.x, at.z);
            self.discs[place] = Disc { at, velocity: troop.velocities[row], radius };
        }
    }

    #[inline(always)]
    fn cell(&self, at: Vec2) -> [usize; 2] {
        let (offset, scale) = (at - self.corner, self.cells_per_block);
        let scaled = Vec2::new(offset.x * scale.x, offset.z * scale.z);
        [
            (scaled.x as u32 as usize).min(self.last_cell[0]),
            (scaled.z as u32 as usize).min(self.last_cell[1]),
        ]
    }

    /// Every other unit nearer than `radius`, in order of place. `buffer` only ever grows.
    #[inline(always)]
    pub fn within<'a>(
        &self,
        place: usize,
        radius: f32,
        buffer: &'a mut Vec<Near>,
    ) -> &'a mut [Near] {
        let (at, half) = (self.at[place], Vec2::new(radius, radius));
        let ([x0, z0], [x1, z1]) = (self.cell(at - half), self.cell(at + half));
        let mut count = 0;
        for line in (z0..z1 + 1).map(|z| z * (self.last_cell[0] + 1)) {
            let (mut first, end) =
                (self.starts[line + x0] as usize, self.starts[line + x1 + 1] as usize);
            while first < end {
                if buffer.len() < count + STRIDE {
                    buffer.resize(2 * (count + STRIDE), (0.0, 0));
                }
                let (xs, zs) = (
                    &self.columns[0][first..first + STRIDE],
                    &self.columns[1][first..first + STRIDE],
                );
                let (mut squares, mut is_near) = ([0.0; STRIDE], [0; STRIDE]);
                for lane in 0..STRIDE {
                    let other = first as u32 + lane as u32;
                    squares[lane] = (Vec2::new(xs[lane], zs[lane]) - at).length_squared();
                    is_near[lane] = u32::from(
                        (squares[lane] < radius * radius)
                            & (other < end as u32)
                            & (other != place as u32),
                    );
                }
                // Each is written, and kept by moving on: a branch here would be a coin toss.
                let (slots, mut kept) = (&mut buffer[count..count + STRIDE], 0);
                for lane in 0..STRIDE {
                    slots[kept % STRIDE] = (squares[lane], first as u32 + lane as u32);
                    kept += is_near[lane] as usize;
                }
                (count, first) = (count + kept, first + STRIDE);
            }
        }
        &mut buffer[..count]
    }
}

/// Writes the nearest `most` of `found` into `nearest`, nearest first, and says how many there are.
#[inline(always)]
pub fn rank(found: &mut [Near], most: usize, nearest: &mut [Near; MAX_NEIGHBORS + 1]) -> usize {
    /// Few enough that an index fits in the bits of a distance that matter least.
    const COUNTED: usize = 2 * LANES;
    let (count, kept) = (found.len(), found.len().min(most));
    if count > COUNTED {
        found.sort_unstable_by_key(|near| (near.0.to_bits() / COUNTED as u32, near.1));
        nearest[..kept].copy_from_slice(&found[..kept]);
        return kept;
    }
    // A key's rank is the number of smaller keys. Counting them takes no branches, unlike a sort.
    let mut keys = [i32::MAX; COUNTED];
    for (index, (key, near)) in keys.iter_mut().zip(&*found).enumerate() {
        *key = near.0.to_bits() as i32 & !(COUNTED as i32 - 1) | index as i32;
    }
    for (group, nears) in keys.as_chunks::<LANES>().0.iter().zip(found.chunks(LANES)) {
        let mut ranks = [0; LANES];
        for &other in &keys[..count] {
            for (rank, &key) in ranks.iter_mut().zip(group) {
                *rank += u32::from(other < key);
            }
        }
        for (&rank, &near) in ranks.iter().zip(nears) {
            nearest[rank as usize] = near;
        }
    }
    kept
}
