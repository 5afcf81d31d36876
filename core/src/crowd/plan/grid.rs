//! One bit for each cell, by rows and again by columns, so that both can be scanned a word at a time.

use std::sync::atomic::{AtomicU64, Ordering};

use bitvec::prelude::*;

use crate::math::{Vec2, floor};

/// (x, z), from the grid's corner.
pub type Cell = [i32; 2];

/// The cell that a point lies in.
#[inline(always)]
pub fn cell_of(point: Vec2) -> Cell {
    [floor(point.x.into()), floor(point.z.into())]
}

#[inline(always)]
pub fn cell_centre([x, z]: Cell) -> Vec2 {
    Vec2::new(x as f32 + 0.5, z as f32 + 0.5)
}

/// A word read at any bit has at least this many good bits after the first.
pub const WINDOW: u32 = 56;
/// Blocked lines before the first line and after the last, and blocked bits beyond those, so that no
/// read leaves the buffer.
const SPARE_LINES: usize = 5;
const SPARE_BITS: usize = 128;

/// Lines of bits, 1 for free, with a blocked border all round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BitPlane {
    bits: BitVec<u8, Lsb0>,
    /// Bytes from one line to the next.
    stride: u16,
    /// The bit at which the first line begins.
    first: i32,
}

impl BitPlane {
    fn new(length: i32, lines: i32) -> Self {
        let stride = (length as usize + 1).div_ceil(8);
        let first = SPARE_BITS + SPARE_LINES * stride * 8;
        let bits = bitvec![u8, Lsb0; 0; lines as usize * stride * 8 + 2 * first];
        BitPlane { bits, stride: stride as u16, first: first as i32 }
    }

    #[inline(always)]
    pub fn view(&self) -> BitPlaneView<'_> {
        BitPlaneView { bytes: self.bits.as_raw_slice(), stride: self.stride, first: self.first }
    }
}

/// A plane as plain bytes.
#[derive(Clone, Copy)]
pub struct BitPlaneView<'a> {
    bytes: &'a [u8],
    pub stride: u16,
    first: i32,
}

impl BitPlaneView<'_> {
    /// `along` and `line` may each be one beyond the plane.
    #[inline(always)]
    pub fn index(&self, along: i32, line: i32) -> usize {
        (self.first + line * i32::from(self.stride) * 8 + along) as u32 as usize
    }

    /// The words that begin at a byte, and at the same place of each following line.
    #[inline(always)]
    pub fn words<const LINES: usize>(&self, byte: usize) -> [u64; LINES] {
        let stride = usize::from(self.stride);
        let bytes =
            &self.bytes[byte as u32 as usize..byte as u32 as usize + (LINES - 1) * stride + 8];
        let mut words = [0; LINES];
        for (line, word) in words.iter_mut().enumerate() {
            *word = u64::from_le_bytes(
                *bytes[line * stride..].first_chunk().expect("within the slice"),
            );
        }
        words
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WalkGrid {
    /// Where the cell (0, 0) lies in the world.
    pub corner: [i32; 2],
    pub width: i32,
    pub depth: i32,
    pub(super) rows: BitPlane,
    pub(super) columns: BitPlane,
    pub(super) version: GridVersion,
}

/// Tells whether what was worked out from one grid holds for another. It is no part of a grid's value.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(super) struct GridVersion(pub u64);

impl GridVersion {
    fn new() -> Self {
        static LAST: AtomicU64 = AtomicU64::new(0);
        GridVersion(LAST.fetch_add(1, Ordering::Relaxed) + 1)
    }
}

impl PartialEq for GridVersion {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl WalkGrid {
    pub fn new(corner: [i32; 2], width: i32, depth: i32, is_free: impl Fn(Cell) -> bool) -> Self {
        let (rows, columns) = (BitPlane::new(width, depth), BitPlane::new(depth, width));
        let mut grid =
            WalkGrid { corner, width, depth, rows, columns, version: GridVersion::new() };
        for cell in grid.cells().filter(|&cell| is_free(cell)) {
            grid.write(cell, true);
        }
        grid
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.depth).flat_map(move |z| (0..width).map(move |x| [x, z]))
    }

    #[inline(always)]
    pub fn contains(&self, [x, z]: Cell) -> bool {
        ((x as u32) < self.width as u32) & ((z as u32) < self.depth as u32)
    }

    /// A cell's place in a list of one item for each, by rows.
    #[inline(always)]
    pub fn place(&self, [x, z]: Cell) -> usize {
        (z * self.width + x) as usize
    }

    pub fn in_world(&self, [x, z]: Cell) -> [i32; 2] {
        [x + self.corner[0], z + self.corner[1]]
    }

    pub fn set(&mut self, cell: Cell, free: bool) {
        self.version = GridVersion::new();
        self.write(cell, free);
    }

    fn write(&mut self, [x, z]: Cell, free: bool) {
        debug_assert!(self.contains([x, z]));
        let (in_rows, in_columns) = (self.rows.view().index(x, z), self.columns.view().index(z, x));
        self.rows.bits.set(in_rows, free);
        self.columns.bits.set(in_columns, free);
    }

    #[inline(always)]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.contains(cell) && self.bits_from(cell) & 1 == 1
    }

    /// The bits of a row from this cell on. The cell may be one beyond the grid.
    #[inline(always)]
    pub(super) fn bits_from(&self, [x, z]: Cell) -> u64 {
        debug_assert!((-1..=self.width).contains(&x) && (-1..=self.depth).contains(&z));
        let index = self.rows.view().index(x, z);
        self.rows.view().words::<1>(index / 8)[0] >> (index % 8)
    }

    /// Whether every cell from `min` to `max` is free.
    #[inline(always)]
    pub fn is_clear(&self, min: Cell, max: Cell) -> bool {
        if !(self.contains(min) & self.contains(max)) {
            return false;
        }
        let mut x = min[0];
        loop {
            let rows = (min[1]..max[1] + 1).fold(u64::MAX, |free, z| free & self.bits_from([x, z]));
            let run = rows.trailing_ones().min(WINDOW);
            x += run as i32;
            if (x > max[0]) | (run < WINDOW) {
                return x > max[0];
            }
        }
    }

    pub fn bytes(&self) -> usize {
        (self.rows.bits.len() + self.columns.bits.len()) / 8
    }
}
