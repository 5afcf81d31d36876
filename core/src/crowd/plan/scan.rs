//! Straight jumps, a word of cells at a time.

use super::grid::{BitPlaneView, WINDOW};
use super::neighbourhood::Neighbourhood;

/// How many cells a straight jump runs, and whether it ends on a jump point. If not, the last of
/// those cells is the wall.
pub type Scan = (i32, bool);

/// One of a grid's two planes, with the goal's bit in it.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    pub plane: BitPlaneView<'a>,
    pub goal: usize,
}

impl Lines<'_> {
    /// Among rows only.
    #[inline(always)]
    pub fn around(&self, at: usize) -> Neighbourhood {
        let [north, own, south] = self.words::<true>(at - 1);
        Neighbourhood((north & 7 | (own & 7) << 3 | (south & 7) << 6) as u32)
    }

    #[inline(always)]
    pub fn scan<const FORWARD: bool>(&self, from: usize) -> Scan {
        let near = first_stop::<FORWARD>(self.words::<FORWARD>(from));
        let (length, is_wall) =
            if near.0 <= WINDOW { near } else { self.far_stop::<FORWARD>(from) };
        self.or_goal::<FORWARD>(from, length as usize, is_wall)
    }

    /// The cells from a bit on, of its line and the two beside it. They start at the low end of each
    /// word if `FORWARD`, else at the high.
    #[inline(always)]
    fn words<const FORWARD: bool>(&self, from: usize) -> [u64; 3] {
        let start = if FORWARD { from } else { from - WINDOW as usize };
        let [before, own, after] = self.plane.words(start / 8 - self.plane.stride as usize);
        let align = |word: u64| if FORWARD { word >> (from % 8) } else { word << (7 - from % 8) };
        [align(before), align(own), align(after)]
    }

    /// For a jump that meets nothing in its first word. In line, this rare loop would take
    /// the registers that a diagonal needs.
    #[inline(never)]
    fn far_stop<const FORWARD: bool>(&self, from: usize) -> (u32, bool) {
        let mut run = WINDOW;
        loop {
            let at = if FORWARD { from + run as usize } else { from - run as usize };
            match first_stop::<FORWARD>(self.words::<FORWARD>(at)) {
                (stop @ ..=WINDOW, is_wall) => return (run + stop, is_wall),
                _ => run += WINDOW,
            }
        }
    }

    #[inline(always)]
    fn or_goal<const FORWARD: bool>(&self, from: usize, length: usize, is_wall: bool) -> Scan {
        let to_goal =
            if FORWARD { self.goal.wrapping_sub(from) } else { from.wrapping_sub(self.goal) };
        if to_goal <= length { (to_goal as i32, true) } else { (length as i32, !is_wall) }
    }
}

/// The first cell of the middle line that is a wall or has a forced side, and whether it is a wall.
#[inline(always)]
fn first_stop<const FORWARD: bool>([one_side, middle, other_side]: [u64; 3]) -> (u32, bool) {
    // A side is forced where it is free, and was blocked one cell earlier.
    let earlier = |side: u64| if FORWARD { side << 1 } else { side >> 1 };
    let first = |bits: u64| if FORWARD { bits.trailing_zeros() } else { bits.leading_zeros() };
    let forced = one_side & !earlier(one_side) | other_side & !earlier(other_side);
    let beyond_start = if FORWARD { !1 } else { u64::MAX >> 1 };
    let stop = first(forced & beyond_start | !middle);
    (stop, stop == first(!middle))
}
