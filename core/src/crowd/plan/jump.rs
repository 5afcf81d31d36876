//! The successors of a cell: its neighbours for plain A*, or the jump points beyond them.

use arrayvec::ArrayVec;

use super::grid::{Cell, Plane, WINDOW, WalkGrid, word_at};
use crate::trace::{CrowdEvent, Event, Observer};

const DIRECTIONS: [Cell; 8] =
    [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]];

/// The 3x3 cells round one, as bits.
#[derive(Clone, Copy)]
struct Around(u32);

impl Around {
    #[inline(always)]
    fn of(grid: &WalkGrid, [x, z]: Cell) -> Self {
        let row = |dz: i32| grid.bits_from([x - 1, z + dz]) as u32 & 7;
        Around(row(-1) | row(0) << 3 | row(1) << 6)
    }

    #[inline(always)]
    fn is_free(self, [dx, dz]: Cell) -> bool {
        self.0 >> (dx + 1 + 3 * (dz + 1)) & 1 == 1
    }

    /// A diagonal move needs both cells beside it.
    #[inline(always)]
    fn allows(self, [dx, dz]: Cell) -> bool {
        self.is_free([dx, dz]) & self.is_free([dx, 0]) & self.is_free([0, dz])
    }
}

#[inline(always)]
pub fn neighbours(grid: &WalkGrid, at: Cell, mut offer: impl FnMut(Cell)) {
    let around = Around::of(grid, at);
    for [dx, dz] in DIRECTIONS.into_iter().filter(|&step| around.allows(step)) {
        offer([at[0] + dx, at[1] + dz]);
    }
}

/// One of a grid's two planes, with the goal's bit in it.
#[derive(Clone, Copy)]
struct Lines<'a> {
    bytes: &'a [u8],
    stride_bytes: usize,
    goal: usize,
}

impl<'a> Lines<'a> {
    fn new(plane: &'a Plane, goal: usize) -> Self {
        Lines { bytes: plane.bytes(), stride_bytes: plane.stride / 8, goal }
    }

    /// How many cells a straight jump from the free bit `from` runs, and whether it ends on a jump
    /// point. If not, the last of those cells is the wall.
    #[inline(always)]
    fn scan<const FORWARD: bool>(&self, from: usize) -> (i32, bool) {
        let (mut byte, shift) =
            if FORWARD { (from / 8, from % 8) } else { (from / 8 - 7, 7 - from % 8) };
        let mut run = 0;
        loop {
            let lines = &self.bytes[byte - self.stride_bytes..byte + self.stride_bytes + 8];
            let word = |line: usize| {
                let word = word_at(lines, line * self.stride_bytes);
                if FORWARD { word >> shift } else { word << shift }
            };
            // A side is forced where it is free, and was blocked one cell earlier.
            let forced = |side: u64| side & if FORWARD { !side << 1 } else { !side >> 1 };
            let (walls, turns) = (!word(1), forced(word(0)) | forced(word(2)));
            let first =
                |bits: u64| if FORWARD { bits.trailing_zeros() } else { bits.leading_zeros() };
            let stop = first(walls | turns);
            if stop <= WINDOW {
                let is_wall = if FORWARD { walls >> stop & 1 } else { walls << stop >> 63 } == 1;
                let length = run + stop as usize;
                let to_goal = if FORWARD {
                    self.goal.wrapping_sub(from)
                } else {
                    from.wrapping_sub(self.goal)
                };
                return if to_goal <= length {
                    (to_goal as i32, true)
                } else {
                    (length as i32, !is_wall)
                };
            }
            run += WINDOW as usize;
            byte = if FORWARD { byte + WINDOW as usize / 8 } else { byte - WINDOW as usize / 8 };
        }
    }
}

/// Jump point search toward one goal.
pub struct Jumper<'a> {
    grid: &'a WalkGrid,
    rows: Lines<'a>,
    columns: Lines<'a>,
}

impl<'a> Jumper<'a> {
    pub fn new(grid: &'a WalkGrid, [x, z]: Cell) -> Self {
        let rows = Lines::new(&grid.rows, grid.rows.index(x, z));
        Jumper { grid, rows, columns: Lines::new(&grid.columns, grid.columns.index(z, x)) }
    }

    /// Offers the jump points of a cell that was entered along `heading`, which is zero at the start.
    #[inline(always)]
    pub fn successors<O: Observer>(
        &self,
        at: Cell,
        heading: Cell,
        observer: &mut O,
        mut offer: impl FnMut(Cell, &mut O),
    ) {
        let (around, [dx, dz]) = (Around::of(self.grid, at), heading);
        let mut wanted = ArrayVec::<Cell, 8>::new();
        match heading {
            [0, 0] => wanted.extend(DIRECTIONS),
            [0, _] | [_, 0] => {
                wanted.push(heading);
                for side @ [sx, sz] in [[dz, dx], [-dz, -dx]] {
                    if around.is_free(side) & !around.is_free([sx - dx, sz - dz]) {
                        wanted.extend([side, [sx + dx, sz + dz]]);
                        observer.see(Event::Crowd(CrowdEvent::Forced {
                            at: self.grid.in_world([at[0] + sx, at[1] + sz]),
                        }));
                    }
                }
            }
            _ => wanted.extend([[dx, 0], [0, dz], heading]),
        }
        for &step in wanted.iter().filter(|&&step| around.allows(step)) {
            let (length, found) = self.jump(at, step);
            let end = |length: i32| [at[0] + step[0] * length, at[1] + step[1] * length];
            if O::ACTIVE {
                let [from, to] =
                    [at, end(length - i32::from(!found))].map(|cell| self.grid.in_world(cell));
                observer.see(Event::Crowd(CrowdEvent::Scanned { from, to, found }));
            }
            if found {
                offer(end(length), observer);
            }
        }
    }

    #[inline(always)]
    fn jump(&self, [x, z]: Cell, step: Cell) -> (i32, bool) {
        let (in_rows, in_columns) = (self.grid.rows.index(x, z), self.grid.columns.index(z, x));
        match step {
            [1, 0] => self.rows.scan::<true>(in_rows),
            [_, 0] => self.rows.scan::<false>(in_rows),
            [0, 1] => self.columns.scan::<true>(in_columns),
            [0, _] => self.columns.scan::<false>(in_columns),
            [1, 1] => self.diagonal::<true, true>(in_rows, in_columns),
            [1, _] => self.diagonal::<true, false>(in_rows, in_columns),
            [_, 1] => self.diagonal::<false, true>(in_rows, in_columns),
            _ => self.diagonal::<false, false>(in_rows, in_columns),
        }
    }

    /// A diagonal jump whose first move is known to be legal.
    #[inline(always)]
    fn diagonal<const EAST: bool, const SOUTH: bool>(
        &self,
        mut in_rows: usize,
        mut in_columns: usize,
    ) -> (i32, bool) {
        let sign = |positive: bool| if positive { 1 } else { -1 };
        let row_step = sign(EAST) + sign(SOUTH) * 8 * self.rows.stride_bytes as isize;
        let column_step = sign(SOUTH) + sign(EAST) * 8 * self.columns.stride_bytes as isize;
        let mut length = 0;
        loop {
            length += 1;
            (in_rows, in_columns) = (
                in_rows.wrapping_add_signed(row_step),
                in_columns.wrapping_add_signed(column_step),
            );
            let (across, down) =
                (self.rows.scan::<EAST>(in_rows), self.columns.scan::<SOUTH>(in_columns));
            if across.1 | down.1 {
                return (length, true);
            }
            // A scan of no length began in a wall; one of a single cell has a wall beside the next move.
            if across.0.min(down.0) <= 1 {
                return (length + across.0.min(down.0), false);
            }
        }
    }
}
