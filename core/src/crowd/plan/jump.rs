//! The successors of a cell: its neighbours for plain A*, or the jump points beyond them.

use super::grid::{Cell, WalkGrid};
use super::scan::{Lines, Scan, Staircase};
use crate::trace::{CrowdEvent, Event, Observer};

/// A diagonal that has led away from the goal for this many steps is queued, to go on in its turn.
/// That often never comes.
const STRAY_STEPS: i32 = 12;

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

/// Jump point search toward one goal.
pub struct Jumper<'a> {
    grid: &'a WalkGrid,
    goal: Cell,
    rows: Lines<'a>,
    columns: Lines<'a>,
}

impl<'a> Jumper<'a> {
    #[inline(always)]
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
        let moves = wanted & around.legal_moves();
        let takes = |step: Cell| moves & Around::bit(step) != 0;
        let mut trip = Trip { jumper: self, at, observer, found };
        // Written out, since a loop would have the set-up of all eight done ahead of it.
        if takes([1, 0]) {
            trip.straight(at, [1, 0], self.rows.scan::<true>(trip.bits().0));
        }
        if takes([-1, 0]) {
            trip.straight(at, [-1, 0], self.rows.scan::<false>(trip.bits().0));
        }
        if takes([0, 1]) {
            trip.straight(at, [0, 1], self.columns.scan::<true>(trip.bits().1));
        }
        if takes([0, -1]) {
            trip.straight(at, [0, -1], self.columns.scan::<false>(trip.bits().1));
        }
        if takes([1, 1]) {
            trip.diagonal::<true, true>();
        }
        if takes([1, -1]) {
            trip.diagonal::<true, false>();
        }
        if takes([-1, 1]) {
            trip.diagonal::<false, true>();
        }
        if takes([-1, -1]) {
            trip.diagonal::<false, false>();
        }
    }
}

#[inline(always)]
fn along([x, z]: Cell, [dx, dz]: Cell, cells: i32) -> Cell {
    [x + dx * cells, z + dz * cells]
}

/// The jumps from one cell.
struct Trip<'a, O> {
    jumper: &'a Jumper<'a>,
    at: Cell,
    observer: &'a mut O,
    found: &'a mut Vec<Cell>,
}

impl<O: Observer> Trip<'_, O> {
    /// The cell's bit among the rows, and among the columns.
    #[inline(always)]
    fn bits(&self) -> (usize, usize) {
        let (grid, [x, z]) = (self.jumper.grid, self.at);
        (grid.rows.index(x, z), grid.columns.index(z, x))
    }

    #[inline(always)]
    fn end(&mut self, from: Cell, to: Cell, found: bool) {
        if found {
            self.found.push(to);
        }
        let (from, to) = (self.jumper.grid.in_world(from), self.jumper.grid.in_world(to));
        self.observer.see(Event::Crowd(CrowdEvent::Scanned { from, to, found }));
    }

    #[inline(always)]
    fn straight(&mut self, from: Cell, step: Cell, (length, found): Scan) {
        self.end(from, along(from, step, length - i32::from(!found)), found);
    }

    /// A diagonal jump whose first move is known to be legal.
    #[inline(always)]
    fn diagonal<const EAST: bool, const SOUTH: bool>(&mut self) {
        let sign = |positive: bool| if positive { 1 } else { -1 };
        let (start, goal, step @ [dx, dz]) = (self.at, self.jumper.goal, [sign(EAST), sign(SOUTH)]);
        let mut rows = Staircase::<EAST>::new(self.jumper.rows, self.bits().0, dz);
        let mut columns = Staircase::<SOUTH>::new(self.jumper.columns, self.bits().1, dx);
        // Only where it first meets the goal's row or column can the goal lie ahead on that line.
        let to_goal_line = ((goal[0] - start[0]) * dx).min((goal[1] - start[1]) * dz);
        let (last, mut steps) = (to_goal_line.max(0) + STRAY_STEPS, 0);
        while steps < last {
            let pause = if steps < to_goal_line { to_goal_line } else { last };
            steps += 1;
            while rows.step() & columns.step() && steps < pause {
                steps += 1;
            }
            let at = along(start, step, steps);
            let (across, down) = (rows.scan(), columns.scan());
            if across.1 {
                self.straight(at, [dx, 0], across);
            }
            if down.1 {
                self.straight(at, [0, dz], down);
            }
            // With no free cell a scan began in a wall; with one, a wall is beside the next move.
            let room = (across.0 + i32::from(across.1)).min(down.0 + i32::from(down.1));
            if room <= 1 {
                return self.end(start, along(at, step, room - 1), false);
            }
        }
        self.end(start, along(start, step, last), true);
    }
}
