//! The units found near one, and picking the nearest of them.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8, u32x8};

use super::MAX_NEIGHBORS;
use super::lanes::{LANES, counting};

/// Up to this many are ranked by counting. An index among them fits in the bits of a distance that
/// matter least.
const COUNTED: usize = 4 * LANES;

/// Places, nearest first.
pub type Ranking = [u32; MAX_NEIGHBORS];

/// Places in the snapshot, in their order, with their squared distances. The columns only ever grow,
/// and have room for eight more.
#[derive(Debug)]
pub struct Nearby {
    squares: Vec<f32>,
    places: Vec<u32>,
    len: usize,
    /// For more than can be counted.
    sorted: Vec<(u32, u32)>,
}

impl Default for Nearby {
    fn default() -> Self {
        let room = COUNTED + LANES;
        Nearby { squares: vec![0.0; room], places: vec![0; room], len: 0, sorted: Vec::new() }
    }
}

impl Nearby {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub fn push_where<S: Simd>(&mut self, squares: f32x8<S>, places: i32x8<S>, kept: mask32x8<S>) {
        let lanes = self.len..self.len + LANES;
        debug_assert!(lanes.end <= self.squares.len());
        squares.compress(kept).store_slice(&mut self.squares[lanes.clone()]);
        places.compress(kept).cast_unsigned().store_slice(&mut self.places[lanes]);
        self.len += kept.to_bitmask().count_ones() as usize;
        if self.len + LANES > self.squares.len() {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.squares.resize(2 * self.squares.len(), 0.0);
        self.places.resize(self.squares.len(), 0);
    }

    #[inline(always)]
    pub fn places(&self) -> impl Iterator<Item = usize> {
        self.places[..self.len].iter().map(|&place| place as usize)
    }

    pub fn retain(&mut self, keeps: impl Fn(f32, usize) -> bool) {
        let mut kept = 0;
        for index in 0..self.len {
            let (squared, place) = (self.squares[index], self.places[index]);
            (self.squares[kept], self.places[kept]) = (squared, place);
            kept += usize::from(keeps(squared, place as usize));
        }
        self.len = kept;
    }

    /// Appends the places of those that are nearer than `distance`.
    #[inline(always)]
    pub fn list_within<S: Simd>(&self, simd: S, distance: f32, list: &mut Vec<u32>) {
        for first in (0..self.len).step_by(LANES) {
            let squares = f32x8::from_slice(simd, &self.squares[first..first + LANES]);
            let kept = squares.simd_lt(distance * distance)
                & counting(simd, first).simd_lt(self.len as i32);
            let places = u32x8::from_slice(simd, &self.places[first..first + LANES]);
            let length = list.len() + kept.to_bitmask().count_ones() as usize;
            list.extend_from_slice(places.compress(kept).as_slice());
            list.truncate(length);
        }
    }

    /// Writes the places of the nearest `most`. Says how many there are, and how far off the last is.
    #[inline(always)]
    pub fn rank<S: Simd>(&mut self, simd: S, most: usize, nearest: &mut Ranking) -> (usize, f32) {
        let kept = self.len.min(most);
        let mut order = [0; COUNTED];
        match self.len.div_ceil(LANES) {
            0..=2 => self.count_ranks::<S, 2>(simd, &mut order),
            3 => self.count_ranks::<S, 3>(simd, &mut order),
            4 => self.count_ranks::<S, 4>(simd, &mut order),
            _ => return (kept, self.sort(&mut nearest[..kept])),
        }
        let (squares, places) = (&self.squares[..COUNTED], &self.places[..COUNTED]);
        for (nearest, &index) in nearest.iter_mut().zip(&order[..kept]) {
            *nearest = places[usize::from(index) % COUNTED];
        }
        (
            kept,
            order[..kept].last().map_or(0.0, |&last| squares[usize::from(last) % COUNTED].sqrt()),
        )
    }

    /// Writes their indices, nearest first. A key's rank is the number of smaller keys, and counting
    /// those takes no branches, unlike a sort.
    #[inline(always)]
    fn count_ranks<S: Simd, const GROUPS: usize>(&self, simd: S, order: &mut [u8; COUNTED]) {
        let zero = i32x8::splat(simd, 0);
        let (mut groups, mut keys) = ([zero; GROUPS], [0; COUNTED]);
        for (first, group) in (0..).step_by(LANES).zip(&mut groups) {
            let indices = counting(simd, first);
            let bits = f32x8::from_slice(simd, &self.squares[first..first + LANES]).bitcast();
            let bits = indices.simd_lt(self.len as i32).select(bits, zero + i32::MAX);
            *group = bits & !(COUNTED as i32 - 1) | indices;
            group.store_slice(&mut keys[first..first + LANES]);
        }
        let mut ranks = [zero; GROUPS];
        // Hidden from the compiler, each key is broadcast straight from memory, not shuffled out.
        for &other in &std::hint::black_box(&keys)[..GROUPS * LANES] {
            for (ranks, keys) in ranks.iter_mut().zip(groups) {
                *ranks -= keys.simd_gt(other).to_vector();
            }
        }
        for (first, ranks) in (0..).step_by(LANES).zip(ranks) {
            for (index, rank) in (first..).zip((ranks & (COUNTED as i32 - 1)).to_array()) {
                order[rank as usize % COUNTED] = index;
            }
        }
    }

    /// The same order as counting gives. Says how far off the last is.
    #[inline(never)]
    fn sort(&mut self, nearest: &mut [u32]) -> f32 {
        let keys =
            self.squares[..self.len].iter().map(|squared| squared.to_bits() / COUNTED as u32);
        self.sorted.clear();
        self.sorted.extend(keys.zip(0..));
        self.sorted.sort_unstable();
        let mut last = 0.0;
        for (nearest, &(_, index)) in nearest.iter_mut().zip(&self.sorted) {
            (*nearest, last) = (self.places[index as usize], self.squares[index as usize]);
        }
        last.sqrt()
    }
}
