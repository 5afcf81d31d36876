//! The successors of a cell: its neighbours for plain A*, or the jump points beyond them.

use super::around::{heading, step_of};
use super::grid::{Cell, WalkGrid};
use super::scan::{Lines, Scan, Staircase};
use crate::trace::{CrowdEvent, Event, Observer};

/// A diagonal that has led away from the goal for this many steps is queued, to go on in its turn.
/// That often never comes.
const STRAY_STEPS: i32 = 12;

/// Whole-number costs, whose ratio is within one part in 10^8 of the square root of 2.
pub const STRAIGHT: u32 = 5741;
pub const DIAGONAL: u32 = 8119;

#[derive(Clone, Copy, Debug)]
pub struct Successor {
    pub cell: Cell,
    /// Of the way to it from the cell being expanded, and the heading on which that ends.
    pub cost: u32,
    pub heading: u8,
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

    /// For plain A*.
    #[inline(always)]
    pub fn neighbours(&self, at: Cell, found: &mut Vec<Successor>) {
        let mut left = self.rows.around(self.grid.rows.index(at[0], at[1])).legal_moves();
        while left != 0 {
            let heading = left.trailing_zeros() as u8;
            let cost = if heading.is_multiple_of(2) { DIAGONAL } else { STRAIGHT };
            found.push(Successor { cell: along(at, step_of(heading), 1), cost, heading });
            left &= left - 1;
        }
    }

    /// Lists the jump points of a cell that was entered along a heading.
    ///
    /// The cells at which a diagonal turns are not listed. Their straight jumps have just been
    /// made, so the ends of those are listed in their place, and the diagonal goes on.
    #[inline(always)]
    pub fn jump_points<O: Observer>(
        &self,
        at: Cell,
        entered: u8,
        observer: &mut O,
        found: &mut Vec<Successor>,
    ) {
        let (in_rows, in_columns) =
            (self.grid.rows.index(at[0], at[1]), self.grid.columns.index(at[1], at[0]));
        let around = self.rows.around(in_rows);
        if O::ACTIVE {
            for side in
                [1, -1].into_iter().filter_map(|side| around.forced_side(step_of(entered), side))
            {
                observer.see(Event::Crowd(CrowdEvent::Forced {
                    at: self.grid.in_world(along(at, side, 1)),
                }));
            }
        }
        let jumps = around.jumps(entered);
        let takes = |step: Cell| jumps >> heading(step) & 1 == 1;
        let mut trip = Trip { jumper: self, at, in_rows, in_columns, observer, found };
        // Written out, since a loop would have the set-up of all eight done ahead of it.
        if takes([1, 0]) {
            trip.straight(at, 0, [1, 0], self.rows.scan::<true>(in_rows));
        }
        if takes([-1, 0]) {
            trip.straight(at, 0, [-1, 0], self.rows.scan::<false>(in_rows));
        }
        if takes([0, 1]) {
            trip.straight(at, 0, [0, 1], self.columns.scan::<true>(in_columns));
        }
        if takes([0, -1]) {
            trip.straight(at, 0, [0, -1], self.columns.scan::<false>(in_columns));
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
    /// Its bit in each plane.
    in_rows: usize,
    in_columns: usize,
    observer: &'a mut O,
    found: &'a mut Vec<Successor>,
}

impl<O: Observer> Trip<'_, O> {
    #[inline(always)]
    fn tell(&mut self, from: Cell, to: Cell, found: bool) {
        let (from, to) = (self.jumper.grid.in_world(from), self.jumper.grid.in_world(to));
        self.observer.see(Event::Crowd(CrowdEvent::Scanned { from, to, found }));
    }

    /// Takes in a straight jump from a cell that is so many diagonal steps away.
    #[inline(always)]
    fn straight(&mut self, from: Cell, diagonals: i32, step: Cell, (length, found): Scan) {
        if found {
            let cost = diagonals as u32 * DIAGONAL + length as u32 * STRAIGHT;
            self.found.push(Successor {
                cell: along(from, step, length),
                cost,
                heading: heading(step),
            });
        }
        self.tell(from, along(from, step, length - i32::from(!found)), found);
    }

    /// A diagonal jump whose first move is known to be legal.
    #[inline(always)]
    fn diagonal<const EAST: bool, const SOUTH: bool>(&mut self) {
        let sign = |positive: bool| if positive { 1 } else { -1 };
        let (start, goal, step @ [dx, dz]) = (self.at, self.jumper.goal, [sign(EAST), sign(SOUTH)]);
        let mut rows = Staircase::<EAST>::new(self.jumper.rows, self.in_rows, dz);
        let mut columns = Staircase::<SOUTH>::new(self.jumper.columns, self.in_columns, dx);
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
                self.straight(at, steps, [dx, 0], across);
            }
            if down.1 {
                self.straight(at, steps, [0, dz], down);
            }
            // With no free cell a scan began in a wall; with one, a wall is beside the next move.
            let room = (across.0 + i32::from(across.1)).min(down.0 + i32::from(down.1));
            if room <= 1 {
                return self.tell(start, along(at, step, room - 1), false);
            }
        }
        let cell = along(start, step, last);
        self.found.push(Successor { cell, cost: last as u32 * DIAGONAL, heading: heading(step) });
        self.tell(start, cell, true);
    }
}
