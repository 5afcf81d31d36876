//! A snapshot of a level's units, sorted by the cells of a uniform grid, and the search for the
//! nearest of them.

use super::CrowdSpec;
use super::MAX_NEIGHBORS;
use super::avoid::Disc;
use super::units::Troop;
use crate::math::Vec2;

/// The grid has about this many cells for each unit, over the box that holds them all.
const CELLS_PER_UNIT: f32 = 2.0;
/// Keys are ranked in groups of this many, which compiles to vector instructions.
const LANES: usize = 16;

/// Units are known here by their *place* in the sorted order.
#[derive(Debug, Default)]
pub struct Snapshot {
    /// Each place's row in the troop.
    pub rows: Vec<u32>,
    pub at: Vec<Vec2>,
    pub discs: Vec<Disc>,
    /// The first place in each cell, by rows of cells, and then the number of places.
    starts: Vec<u32>,
    cell_of_row: Vec<u32>,
    corner: Vec2,
    cells_per_block: f32,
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
        (self.corner, self.cells_per_block) =
            (corner, (CELLS_PER_UNIT * count as f32 / (size.x * size.z)).sqrt().min(1.0));
        self.last_cell = [size.x, size.z].map(|length| (length * self.cells_per_block) as usize);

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
        for (row, &cell) in self.cell_of_row.iter().enumerate() {
            let place = self.starts[cell as usize + 1] as usize;
            self.starts[cell as usize + 1] += 1;
            let (at, radius) = (troop.at[row], specs[troop.crowds[row] as usize].radius);
            (self.rows[place], self.at[place]) = (row as u32, at);
            self.discs[place] = Disc { at, velocity: troop.velocities[row], radius };
        }
    }

    #[inline(always)]
    fn cell(&self, at: Vec2) -> [usize; 2] {
        let scaled = (at - self.corner) * self.cells_per_block;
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
            let (first, end) =
                (self.starts[line + x0] as usize, self.starts[line + x1 + 1] as usize);
            if buffer.len() <= count + end - first {
                buffer.resize(2 * (count + end - first) + 1, (0.0, 0));
            }
            // Each is written, and kept by moving on: a branch here would be a coin toss.
            let buffer = buffer.as_mut_slice();
            for (other, position) in (first..end).zip(&self.at[first..end]) {
                let squared = (*position - at).length_squared();
                buffer[count] = (squared, other as u32);
                count += usize::from((squared < radius * radius) & (other != place));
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
