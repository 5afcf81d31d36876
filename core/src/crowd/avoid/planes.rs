//! A list of half-planes, held as columns so that eight are read at once.

use fearless_simd::mask32x8;
use fearless_simd::prelude::*;

use super::half_plane::{Disc, HalfPlane, HalfPlanes, Rates};
use crate::crowd::MAX_NEIGHBORS;
use crate::crowd::lanes::{LANES, Vec2s};
use crate::math::Vec2;

/// Each of the cells round a unit can be a wall.
const MAX_WALLS: usize = 8;
/// A plane for each neighbour and wall, and room to write a whole vector at the end.
const ROOM: usize = MAX_NEIGHBORS + MAX_WALLS + LANES;

#[derive(Debug)]
#[repr(align(32))]
pub struct Planes {
    /// The points' x and z, and the directions'. What lies beyond `len` is left over.
    columns: [[f32; ROOM]; 4],
    len: usize,
}

impl Default for Planes {
    fn default() -> Self {
        Planes { columns: [[0.0; ROOM]; 4], len: 0 }
    }
}

impl Planes {
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> HalfPlane {
        let [x, z, along_x, along_z] = &self.columns;
        HalfPlane {
            point: Vec2::new(x[index], z[index]),
            direction: Vec2::new(along_x[index], along_z[index]),
        }
    }

    /// Eight from `first` on, whether or not there are so many.
    #[inline(always)]
    pub fn eight<S: Simd>(&self, simd: S, first: usize) -> HalfPlanes<S> {
        let [x, z, along_x, along_z] = &self.columns;
        HalfPlanes {
            point: Vec2s::load(simd, x, z, first),
            direction: Vec2s::load(simd, along_x, along_z, first),
        }
    }

    pub fn push(&mut self, HalfPlane { point, direction }: HalfPlane) {
        for (column, value) in
            self.columns.iter_mut().zip([point.x, point.z, direction.x, direction.z])
        {
            column[self.len] = value;
        }
        self.len += 1;
    }

    #[inline(always)]
    fn push_first<S: Simd>(
        &mut self,
        HalfPlanes { point, direction }: HalfPlanes<S>,
        count: usize,
    ) {
        for (column, values) in
            self.columns.iter_mut().zip([point.x, point.z, direction.x, direction.z])
        {
            values.store_slice(&mut column[self.len..self.len + LANES]);
        }
        self.len += count;
    }

    #[inline(always)]
    pub fn push_where<S: Simd>(
        &mut self,
        HalfPlanes { point, direction }: HalfPlanes<S>,
        kept: mask32x8<S>,
    ) {
        let point = Vec2s { x: point.x.compress(kept), z: point.z.compress(kept) };
        let direction = Vec2s { x: direction.x.compress(kept), z: direction.z.compress(kept) };
        self.push_first(HalfPlanes { point, direction }, kept.to_bitmask().count_ones() as usize);
    }

    /// Adds what each of the neighbours allows. They are given by their places among `discs`.
    #[inline(always)]
    pub fn add_neighbours<S: Simd>(
        &mut self,
        simd: S,
        own: &Disc,
        discs: &[Disc],
        neighbours: &[u32],
        rates: Rates,
    ) {
        let (groups, rest) = neighbours.as_chunks::<LANES>();
        for group in groups {
            self.add_group::<S, LANES>(simd, own, discs, group, rates);
        }
        // The usual ten neighbours leave two, and filling the lanes is half of the work.
        match rest.len() {
            0 => {}
            1 | 2 => self.add_group::<S, 2>(simd, own, discs, rest, rates),
            _ => self.add_group::<S, LANES>(simd, own, discs, rest, rates),
        }
    }

    /// Adds up to `MOST` neighbours. The lanes beyond the last repeat others, and are not kept.
    #[inline(always)]
    fn add_group<S: Simd, const MOST: usize>(
        &mut self,
        simd: S,
        own: &Disc,
        discs: &[Disc],
        group: &[u32],
        rates: Rates,
    ) {
        let others = std::array::from_fn(
            #[inline(always)]
            |lane| &discs[group[(lane % MOST).min(group.len() - 1)] as usize],
        );
        self.push_first(HalfPlanes::between(simd, own, others, rates), group.len());
    }
}
