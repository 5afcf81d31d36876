//! Straight jumps, a word of cells at a time.

use super::around::Around;
use super::grid::{Plane, WINDOW, word_at};

/// How many cells a straight jump runs, and whether it ends on a jump point. If not, the last of
/// those cells is the wall.
pub type Scan = (i32, bool);

/// One of a grid's two planes, with the goal's bit in it.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    bytes: &'a [u8],
    /// Bits from one line to the next.
    stride: usize,
    goal: usize,
}

impl<'a> Lines<'a> {
    #[inline(always)]
    pub fn new(plane: &'a Plane, goal: usize) -> Self {
        Lines { bytes: plane.bytes(), stride: plane.stride, goal }
    }

    /// The cells from a bit on, starting at the low end of the word if `FORWARD`, else at the high.
    #[inline(always)]
    fn word<const FORWARD: bool>(&self, from: usize) -> u64 {
        if FORWARD {
            word_at(self.bytes, from / 8) >> (from % 8)
        } else {
            word_at(self.bytes, (from - WINDOW as usize) / 8) << (7 - from % 8)
        }
    }

    /// Among rows only.
    #[inline(always)]
    pub fn around(&self, at: usize) -> Around {
        let [north, own, south] = self.words::<true>(at - 1);
        Around((north & 7 | (own & 7) << 3 | (south & 7) << 6) as u32)
    }

    #[inline(always)]
    pub fn scan<const FORWARD: bool>(&self, from: usize) -> Scan {
        self.scan_within::<FORWARD>(from, self.words::<FORWARD>(from), WINDOW)
    }

    #[inline(always)]
    fn words<const FORWARD: bool>(&self, at: usize) -> [u64; 3] {
        [
            self.word::<FORWARD>(at - self.stride),
            self.word::<FORWARD>(at),
            self.word::<FORWARD>(at + self.stride),
        ]
    }

    /// Given the first words of the jump, which are good for `window` cells after its start.
    #[inline(always)]
    fn scan_within<const FORWARD: bool>(&self, from: usize, words: [u64; 3], window: u32) -> Scan {
        let near = first_stop::<FORWARD>(words);
        let (length, is_wall) =
            if near.0 <= window { near } else { self.far_stop::<FORWARD>(from, window) };
        self.or_goal::<FORWARD>(from, length as usize, is_wall)
    }

    /// For a jump that meets nothing before it has `run` so far. In line, this rare loop would take
    /// the registers that a diagonal needs.
    #[inline(never)]
    fn far_stop<const FORWARD: bool>(self, from: usize, mut run: u32) -> (u32, bool) {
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

/// The first cell of the middle line that is a wall, and the first that has a forced side.
#[inline(always)]
fn wall_and_turn<const FORWARD: bool>([one_side, middle, other_side]: [u64; 3]) -> (u32, u32) {
    // A side is forced where it is free, and was blocked one cell earlier.
    let earlier = |side: u64| if FORWARD { side << 1 | 1 } else { side >> 1 | 1 << 63 };
    let first = |bits: u64| if FORWARD { bits.trailing_zeros() } else { bits.leading_zeros() };
    (first(!middle), first(one_side & !earlier(one_side) | other_side & !earlier(other_side)))
}

/// The nearer of the two, and whether that is the wall.
#[inline(always)]
fn first_stop<const FORWARD: bool>(words: [u64; 3]) -> (u32, bool) {
    let (wall, turn) = wall_and_turn::<FORWARD>(words);
    (wall.min(turn), wall <= turn)
}

/// The jumps that set out from one cell of a diagonal after another. Each shares two of its three
/// lines with the last, so only one is read.
pub struct Staircase<'a, const FORWARD: bool> {
    lines: Lines<'a>,
    at: usize,
    /// Bits to the next line.
    line_step: isize,
    /// The last line, the present one and the next, from `at` on.
    words: [u64; 3],
}

impl<'a, const FORWARD: bool> Staircase<'a, FORWARD> {
    /// A word is shifted twice before it is dropped, and so has two good bits fewer.
    const WINDOW: u32 = WINDOW - 2;

    #[inline(always)]
    pub fn new(lines: Lines<'a>, at: usize, line_sign: i32) -> Self {
        let line_step = line_sign as isize * lines.stride as isize;
        let words = [
            0,
            lines.word::<FORWARD>(at),
            lines.word::<FORWARD>(at.wrapping_add_signed(line_step)),
        ];
        Staircase { lines, at, line_step, words }
    }

    /// Moves one cell along the diagonal. True promises that the jump from there has room for the
    /// next move and ends at a wall, unless the goal is on its line. Most steps are like that.
    #[inline(always)]
    pub fn step(&mut self) -> bool {
        self.at = self.at.wrapping_add_signed(self.line_step + if FORWARD { 1 } else { -1 });
        let onward = |word: u64| if FORWARD { word >> 1 } else { word << 1 };
        let ahead = self.lines.word::<FORWARD>(self.at.wrapping_add_signed(self.line_step));
        self.words = [onward(self.words[1]), onward(self.words[2]), ahead];
        let (wall, turn) = wall_and_turn::<FORWARD>(self.words);
        (wall <= turn) & (2..=Self::WINDOW).contains(&wall)
    }

    /// The jump from the present cell.
    #[inline(always)]
    pub fn scan(&self) -> Scan {
        self.lines.scan_within::<FORWARD>(self.at, self.words, Self::WINDOW)
    }
}
