//! Four steps of a diagonal at once, each in a lane of a vector.
//!
//! From most cells of a diagonal both straight jumps just end at a wall. This finds the few others.

use fearless_simd::prelude::*;
use fearless_simd::{i64x4, u64x4};

use super::grid::BitPlaneView;

pub const STEPS: usize = 4;
/// A word's highest bit.
const TOP: u64 = 1 << (u64::BITS - 1);
const EVERY_STEP: u64 = (1 << STEPS) - 1;

/// A bit for each step, the first lowest.
pub struct DiagonalSteps {
    /// The straight jump along the line may find a jump point.
    pub promising: u32,
    /// The step is not legal. Later bits then mean nothing.
    pub blocked: u32,
}

/// The steps after the cell at bit `from`. Each goes one cell along a line, and one line over: to
/// higher bits and to later lines if `FORWARD` and `LATER`.
#[inline(always)]
pub fn diagonal_steps<S: Simd, const FORWARD: bool, const LATER: bool>(
    simd: S,
    plane: BitPlaneView,
    from: usize,
) -> DiagonalSteps {
    // Backward, the highest bit is kept out of it, so that words can be compared as signed.
    const HIGHEST: usize = 62;
    let byte = if FORWARD { from / 8 } else { (from + 7 - HIGHEST) / 8 };
    let back = if LATER { 0 } else { (STEPS + 1) * usize::from(plane.stride) };
    let [a, b, c, d, e, f] = plane.words::<{ STEPS + 2 }>(byte - back);
    // Named one by one, the words go straight into registers.
    let [a, b, c, d, e, f] = if LATER { [a, b, c, d, e, f] } else { [f, e, d, c, b, a] };
    let behind = u64x4::load_array(simd, [a, b, c, d]);
    let own = u64x4::load_array(simd, [b, c, d, e]);
    let ahead = u64x4::load_array(simd, [c, d, e, f]);
    let earlier = |side: u64x4<S>| if FORWARD { side << 1 } else { side >> 1 };

    let start = (from - 8 * byte) as u32;
    let (cell, beyond) = if FORWARD {
        let cell = u64x4::load_array(simd, [2, 4, 8, 16]) << start;
        (cell, cell ^ (u64x4::splat(simd, 0) - cell))
    } else {
        let cell = u64x4::load_array(simd, [TOP >> 1, TOP >> 2, TOP >> 3, TOP >> 4])
            >> (TOP.ilog2() - start);
        (cell, cell - 1)
    };
    let walls = beyond & !own;
    let turns = (behind & !earlier(behind) | ahead & !earlier(ahead)) & own & beyond;
    // With no wall in the word, a jump is long, and counts as promising.
    let promising = if FORWARD {
        let stops = walls | turns;
        ((stops - 1) & walls).simd_eq(walls).to_bitmask()
    } else {
        let (walls, turns): (i64x4<S>, i64x4<S>) = (walls.bitcast(), turns.bitcast());
        walls.simd_gt(turns).to_bitmask() ^ EVERY_STEP
    };
    let blocked = (own & earlier(own) & behind & cell).simd_eq(0).to_bitmask();
    DiagonalSteps { promising: promising as u32, blocked: blocked as u32 }
}
