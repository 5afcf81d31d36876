//! The successors of a cell: its neighbours for plain A*, or the jump points beyond them.

use super::grid::{Cell, Plane, WINDOW, WalkGrid, word_at};
use crate::trace::{CrowdEvent, Event, Observer};

/// A diagonal that has led away from the goal for this many steps is queued, to go on in its turn.
/// That often never comes.
const STRAY_STEPS: i32 = 8;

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
    fn bit([dx, dz]: Cell) -> u32 {
        1 << (dx + 1 + 3 * (dz + 1))
    }

    #[inline(always)]
    fn is_free(self, step: Cell) -> bool {
        self.0 & Around::bit(step) != 0
    }

    /// A diagonal move needs both cells beside it.
    #[inline(always)]
    fn legal_moves(self) -> u32 {
        let columns = (self.0 >> 3 & 7) * 0b001_001_001;
        let rows = (self.0 >> 1 & 0b001_001_001) * 7;
        self.0 & columns & rows & !Around::bit([0, 0])
    }
}

#[inline(always)]
pub fn neighbours(grid: &WalkGrid, at: Cell, found: &mut Vec<Cell>) {
    let mut left = Around::of(grid, at).legal_moves();
    while left != 0 {
        let bit = left.trailing_zeros() as i32;
        found.push([at[0] + bit % 3 - 1, at[1] + bit / 3 - 1]);
        left &= left - 1;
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
    goal: Cell,
    rows: Lines<'a>,
    columns: Lines<'a>,
}

impl<'a> Jumper<'a> {
    pub fn new(grid: &'a WalkGrid, [x, z]: Cell) -> Self {
        let rows = Lines::new(&grid.rows, grid.rows.index(x, z));
        Jumper {
            grid,
            goal: [x, z],
            rows,
            columns: Lines::new(&grid.columns, grid.columns.index(z, x)),
        }
    }

    /// Visits the jump points of a cell that was entered along `heading`, which is zero at the start.
    ///
    /// The cells at which a diagonal turns are not offered. Their straight jumps have just been
    /// made, so the ends of those are offered in their place, and the diagonal goes on.
    #[inline(always)]
    pub fn successors<O: Observer>(
        &self,
        at: Cell,
        heading: Cell,
        observer: &mut O,
        found: &mut Vec<Cell>,
    ) {
        let (around, [dx, dz]) = (Around::of(self.grid, at), heading);
        let mut wanted = if heading == [0, 0] { u32::MAX } else { Around::bit(heading) };
        for side @ [sx, sz] in [[dz, dx], [-dz, -dx]] {
            let is_forced = (dx * dz == 0)
                & around.is_free(side)
                & !around.is_free([(sx - dx).signum(), (sz - dz).signum()]);
            wanted |= u32::from(is_forced)
                * (Around::bit(side) | Around::bit([(sx + dx).signum(), (sz + dz).signum()]));
            if O::ACTIVE && is_forced {
                observer.see(Event::Crowd(CrowdEvent::Forced {
                    at: self.grid.in_world([at[0] + sx, at[1] + sz]),
                }));
            }
        }
        let mut left = wanted & around.legal_moves();
        let (in_rows, in_columns) =
            (self.grid.rows.index(at[0], at[1]), self.grid.columns.index(at[1], at[0]));
        while left != 0 {
            let mut trip = Trip { jumper: self, at, in_rows, in_columns, observer, found };
            // The bits run by rows, from the north-west.
            match left.trailing_zeros() {
                0 => trip.diagonal::<false, false>(),
                1 => _ = trip.down::<false>(true),
                2 => trip.diagonal::<true, false>(),
                3 => _ = trip.across::<false>(true),
                5 => _ = trip.across::<true>(true),
                6 => trip.diagonal::<false, true>(),
                7 => _ = trip.down::<true>(true),
                _ => trip.diagonal::<true, true>(),
            }
            left &= left - 1;
        }
    }
}

/// One jump under way: the cell that it has got to, and that cell's bit in each plane.
struct Trip<'a, O> {
    jumper: &'a Jumper<'a>,
    at: Cell,
    in_rows: usize,
    in_columns: usize,
    observer: &'a mut O,
    found: &'a mut Vec<Cell>,
}

const fn sign(positive: bool) -> i32 {
    if positive { 1 } else { -1 }
}

impl<O: Observer> Trip<'_, O> {
    #[inline(always)]
    fn across<const EAST: bool>(&mut self, tells_failure: bool) -> i32 {
        self.conclude([sign(EAST), 0], self.jumper.rows.scan::<EAST>(self.in_rows), tells_failure)
    }

    #[inline(always)]
    fn down<const SOUTH: bool>(&mut self, tells_failure: bool) -> i32 {
        self.conclude(
            [0, sign(SOUTH)],
            self.jumper.columns.scan::<SOUTH>(self.in_columns),
            tells_failure,
        )
    }

    /// Takes in a straight scan, and returns how many free cells it met, its own first among them.
    #[inline(always)]
    fn conclude(&mut self, step: Cell, (length, found): (i32, bool), tells_failure: bool) -> i32 {
        let last = length - i32::from(!found);
        let end = [self.at[0] + step[0] * last, self.at[1] + step[1] * last];
        if found {
            self.found.push(end);
        }
        if found | tells_failure {
            self.tell(self.at, end, found);
        }
        last + 1
    }

    #[inline(always)]
    fn tell(&mut self, from: Cell, to: Cell, found: bool) {
        let (from, to) = (self.jumper.grid.in_world(from), self.jumper.grid.in_world(to));
        self.observer.see(Event::Crowd(CrowdEvent::Scanned { from, to, found }));
    }

    /// A diagonal jump whose first move is known to be legal.
    #[inline(always)]
    fn diagonal<const EAST: bool, const SOUTH: bool>(&mut self) {
        let (start, [dx, dz]) = (self.at, [sign(EAST), sign(SOUTH)]);
        let row_step = dx as isize + dz as isize * 8 * self.jumper.rows.stride_bytes as isize;
        let column_step = dz as isize + dx as isize * 8 * self.jumper.columns.stride_bytes as isize;
        let goal = self.jumper.goal;
        let mut steps_left =
            ((goal[0] - start[0]) * dx).min((goal[1] - start[1]) * dz).max(0) + STRAY_STEPS;
        loop {
            self.at = [self.at[0] + dx, self.at[1] + dz];
            self.in_rows = self.in_rows.wrapping_add_signed(row_step);
            self.in_columns = self.in_columns.wrapping_add_signed(column_step);
            // With no free cell a scan began in a wall; with one, a wall is beside the next move.
            let room = self.across::<EAST>(false).min(self.down::<SOUTH>(false));
            if room <= 1 {
                let end = [self.at[0] + dx * (room - 1), self.at[1] + dz * (room - 1)];
                return self.tell(start, end, false);
            }
            steps_left -= 1;
            if steps_left == 0 {
                self.found.push(self.at);
                return self.tell(start, self.at, true);
            }
        }
    }
}
