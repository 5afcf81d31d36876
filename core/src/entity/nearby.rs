//! Finding the entities that overlap a box, through a hashed grid that is sorted anew in each tick.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u32x8};

use super::Entities;
use crate::math::{Aabb, Vec3, floor, with_vectors};

/// With this few entities, trying them all is quicker than keeping a grid.
const FEW: usize = 24;

const LANES: usize = 8;

/// Positions are kept in whole 32nds of a block, which reach to the world's edge.
const UNITS: f64 = 32.0;

/// Cells are one block along x and eight along z, so that the neighbours of most mobs lie in one run of them.
const CELL_BITS: [u32; 2] = [5, 8];

/// An entity that moves further than this in a tick, in units, is no longer looked for in its cell.
const MAX_DRIFT: i32 = 16;

/// The x of an empty place, and the place of a row that has none.
const NOWHERE: i32 = i32::MIN;
const STRAY: u32 = u32::MAX;

/// Scratch space, rebuilt in each tick and kept up as entities move.
#[derive(Debug, Default)]
pub struct NearbyGrid {
    /// The first place in each bucket, and then the number of places. Empty while there are few entities.
    starts: Vec<u32>,
    /// By place, with eight to spare: the entity's row, x and z.
    rows: Vec<u32>,
    columns: [Vec<i32>; 2],
    /// By row: its place, and where it was when it got that.
    places: Vec<(u32, [i32; 2])>,
    /// The rows that are new, or have moved far.
    strays: Vec<u32>,
    widest_half: f64,
    found: Vec<u32>,
}

#[inline(always)]
fn in_units(x: f64, z: f64) -> [i32; 2] {
    [floor(x * UNITS), floor(z * UNITS)]
}

impl NearbyGrid {
    fn buckets(&self) -> usize {
        self.starts.len() - 2
    }

    /// Cells that follow each other along x have buckets that do, up to the last bucket.
    #[inline(always)]
    fn bucket(&self, x: i32, strip: i32) -> usize {
        const SCATTER: i32 = 0x2545_F491;
        (x >> CELL_BITS[0]).wrapping_add(strip.wrapping_mul(SCATTER) >> 8) as usize
            & (self.buckets() - 1)
    }

    pub fn rebuild(&mut self, entities: &Entities) {
        self.starts.clear();
        self.places.clear();
        self.strays.clear();
        self.widest_half = 0.0;
        if entities.len() <= FEW {
            return;
        }
        // A counting sort. Each count lands two buckets on, so that after the sums and the filling every
        // bucket's entry is its own start.
        self.starts.resize((2 * entities.len()).next_power_of_two() + 2, 0);
        let mut widest = 0.0;
        for body in &entities.bodies {
            let at @ [x, z] = in_units(body.at.x, body.at.z);
            let bucket = self.bucket(x, z >> CELL_BITS[1]);
            self.starts[bucket + 2] += 1;
            self.places.push((bucket as u32, at));
            widest = if body.width > widest { body.width } else { widest };
        }
        self.widest_half = f64::from(widest / 2.0);
        let mut sum = 0;
        for start in &mut self.starts {
            sum += *start;
            *start = sum;
        }
        self.rows.resize(entities.len() + LANES, 0);
        self.columns.iter_mut().for_each(|column| column.resize(entities.len() + LANES, NOWHERE));
        for (row, (place, [x, z])) in (0..).zip(&mut self.places) {
            let next = &mut self.starts[*place as usize + 1];
            (*place, *next) = (*next, *next + 1);
            let place = *place as usize;
            (self.rows[place], self.columns[0][place], self.columns[1][place]) = (row, *x, *z);
        }
    }

    /// Takes in the rows added since the grid was built.
    pub fn add_new(&mut self, entities: &Entities) {
        if self.starts.is_empty() {
            return self.rebuild(entities);
        }
        for row in self.places.len()..entities.len() {
            self.places.push((STRAY, [0; 2]));
            self.strays.push(row as u32);
        }
    }

    #[inline]
    pub fn moved(&mut self, row: usize, to: Vec3) {
        let Some((place, [from_x, from_z])) =
            self.places.get_mut(row).filter(|known| known.0 != STRAY)
        else {
            return;
        };
        let ([x, z], index) = (in_units(to.x, to.z), *place as usize);
        (self.columns[0][index], self.columns[1][index]) = (x, z);
        if (x - *from_x).abs().max((z - *from_z).abs()) > MAX_DRIFT {
            (*place, self.columns[0][index]) = (STRAY, NOWHERE);
            self.strays.push(row as u32);
        }
    }

    /// The rows, ascending, of the entities whose boxes overlap `region` and are still in the world.
    pub fn overlapping(&mut self, entities: &Entities, region: &Aabb) -> &mut Vec<u32> {
        // Every query tries every stray, so from here on sorting again costs less.
        if self.strays.len().pow(2) > 4 * entities.len() {
            self.rebuild(entities);
        }
        self.found.clear();
        let (reach, area) = (region.grown(self.widest_half), region.grown(2.0).size());
        if self.starts.is_empty() || area.x * area.z > entities.len() as f64 * 2.0 {
            self.found.extend(0..entities.len() as u32);
        } else {
            let corners = [
                in_units(reach.min.x, reach.min.z).map(|low| low - 1),
                in_units(reach.max.x, reach.max.z).map(|high| high + 1),
            ];
            with_vectors!(&mut *self, |simd, grid| grid.list_between(simd, corners));
            self.found.extend(&self.strays);
        }
        let mut kept = 0;
        for index in 0..self.found.len() {
            let row = self.found[index] as usize;
            self.found[kept] = row as u32;
            kept += usize::from(
                entities.bodies[row].bounds().overlaps(region) & !entities.identities[row].removed,
            );
        }
        self.found.truncate(kept);
        if kept > 1 {
            self.found.sort_unstable();
            // Two strips can share buckets.
            self.found.dedup();
        }
        &mut self.found
    }

    /// Lists the rows whose centres lie between two corners.
    #[inline(always)]
    fn list_between(&mut self, simd: impl Simd, corners @ [[x0, z0], [x1, z1]]: [[i32; 2]; 2]) {
        let cells =
            (((x1 + MAX_DRIFT) >> CELL_BITS[0]) - ((x0 - MAX_DRIFT) >> CELL_BITS[0]) + 1) as usize;
        for strip in (z0 - MAX_DRIFT) >> CELL_BITS[1]..((z1 + MAX_DRIFT) >> CELL_BITS[1]) + 1 {
            let (first, buckets) = (self.bucket(x0 - MAX_DRIFT, strip), self.buckets());
            self.list_buckets(simd, [first, buckets.min(first + cells)], corners);
            if first + cells > buckets {
                self.list_buckets(simd, [0, buckets.min(first + cells - buckets)], corners);
            }
        }
    }

    #[inline(always)]
    fn list_buckets<S: Simd>(
        &mut self,
        simd: S,
        [first, end]: [usize; 2],
        [[x0, z0], [x1, z1]]: [[i32; 2]; 2],
    ) {
        let (mut place, end) = (self.starts[first] as usize, self.starts[end] as usize);
        loop {
            let lanes = place..place + LANES;
            let (x, z) = (
                i32x8::from_slice(simd, &self.columns[0][lanes.clone()]),
                i32x8::from_slice(simd, &self.columns[1][lanes.clone()]),
            );
            let is_own =
                i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]).simd_lt((end - place) as i32);
            let is_near = is_own & x.simd_ge(x0) & x.simd_le(x1) & z.simd_ge(z0) & z.simd_le(z1);
            let length = self.found.len() + is_near.to_bitmask().count_ones() as usize;
            self.found.extend_from_slice(
                u32x8::from_slice(simd, &self.rows[lanes]).compress(is_near).as_slice(),
            );
            self.found.truncate(length);
            place += LANES;
            if place >= end {
                return;
            }
        }
    }
}
