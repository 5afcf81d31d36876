//! The successors of a cell: its neighbours for plain A*, or the jump points beyond them.

use fearless_simd::Simd;

use super::diagonal::{STEPS, diagonal_steps};
use super::grid::{Cell, WalkGrid};
use super::neighbourhood::{heading, step_of};
use super::scan::{Lines, Scan};
use crate::trace::{CrowdEvent, Observer, TraceEvent};

/// A diagonal that has led away from the goal for at least this many steps is queued, to go on in its turn.
/// That often never comes.
const STRAY_STEPS: i32 = 16;

/// Whole-number costs, whose ratio is within one part in 10^8 of the square root of 2.
pub const STRAIGHT: u32 = 5741;
pub const DIAGONAL: u32 = 8119;

pub const DIAGONALS: [Cell; 4] = [[1, 1], [1, -1], [-1, 1], [-1, -1]];

/// A bit for each of the four straight moves.
const STRAIGHT_HEADINGS: u32 = 0b010_101_010;

#[derive(Clone, Copy, Debug)]
pub struct Successor {
    pub cell: Cell,
    /// Of the way to it from the cell being expanded, and the heading on which that ends.
    pub cost: u32,
    pub heading: u8,
}

/// Jump point search toward one goal.
pub struct JumpPoints<'a, S> {
    simd: S,
    pub(super) grid: &'a WalkGrid,
    pub(super) goal: Cell,
    pub(super) rows: Lines<'a>,
    columns: Lines<'a>,
    /// How far a diagonal goes on, at least, once it leads away from the goal.
    pub(super) stray_steps: i32,
}

impl<'a, S: Simd> JumpPoints<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, grid: &'a WalkGrid, goal @ [x, z]: Cell) -> Self {
        let (rows, columns) = (grid.rows.view(), grid.columns.view());
        let rows = Lines { plane: rows, goal: rows.index(x, z) };
        JumpPoints {
            simd,
            grid,
            goal,
            rows,
            columns: Lines { plane: columns, goal: columns.index(z, x) },
            stray_steps: STRAY_STEPS,
        }
    }

    /// After how many steps a diagonal first meets the goal's row or column, and after how many it is queued.
    /// Only at that meeting can the goal lie ahead on a straight jump.
    #[inline(always)]
    pub fn steps_toward_goal(&self, from: Cell, [dx, dz]: Cell) -> (i32, i32) {
        let to_goal_line = ((self.goal[0] - from[0]) * dx).min((self.goal[1] - from[1]) * dz);
        (
            to_goal_line,
            (to_goal_line.max(0) + self.stray_steps + STEPS as i32 - 1) & -(STEPS as i32),
        )
    }

    /// Whether a straight jump ends at the goal, from a cell of its row or column.
    #[inline(always)]
    pub fn jumps_to_goal(&self, [x, z]: Cell) -> bool {
        let (lines, from, way) = if z == self.goal[1] {
            (&self.rows, self.rows.plane.index(x, z), self.goal[0] - x)
        } else {
            (&self.columns, self.columns.plane.index(z, x), self.goal[1] - z)
        };
        (if way > 0 { lines.scan::<true>(from) } else { lines.scan::<false>(from) })
            == (way.abs(), true)
    }

    /// For plain A*.
    #[inline(always)]
    pub fn neighbours<const FOUR: bool>(&self, at: Cell, found: &mut Vec<Successor>) {
        let mut left = self.rows.around(self.rows.plane.index(at[0], at[1])).legal_moves();
        if FOUR {
            left &= STRAIGHT_HEADINGS;
        }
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
    /// Returns how many steps were made along each of [`DIAGONALS`].
    #[inline(always)]
    pub fn jump_points<O: Observer>(
        &self,
        at: Cell,
        entered: u8,
        observer: &mut O,
        found: &mut Vec<Successor>,
    ) -> [i32; 4] {
        let in_rows = self.rows.plane.index(at[0], at[1]);
        let in_columns = self.columns.plane.index(at[1], at[0]);
        let around = self.rows.around(in_rows);
        if O::ACTIVE {
            for side in
                [1, -1].into_iter().filter_map(|side| around.forced_side(step_of(entered), side))
            {
                observer.see(TraceEvent::Crowd(CrowdEvent::Forced {
                    at: self.grid.in_world(along(at, side, 1)),
                }));
            }
        }
        let jumps = around.jumps(entered);
        let takes = |step: Cell| jumps >> heading(step) & 1 == 1;
        let mut expansion =
            Expansion { jump_points: self, at, in_rows, in_columns, observer, found };
        // Written out, since a loop would have the set-up of all eight done ahead of it.
        if takes([1, 0]) {
            expansion.straight(at, 0, [1, 0], self.rows.scan::<true>(in_rows));
        }
        if takes([-1, 0]) {
            expansion.straight(at, 0, [-1, 0], self.rows.scan::<false>(in_rows));
        }
        if takes([0, 1]) {
            expansion.straight(at, 0, [0, 1], self.columns.scan::<true>(in_columns));
        }
        if takes([0, -1]) {
            expansion.straight(at, 0, [0, -1], self.columns.scan::<false>(in_columns));
        }
        [
            if takes([1, 1]) { expansion.diagonal::<true, true>() } else { 0 },
            if takes([1, -1]) { expansion.diagonal::<true, false>() } else { 0 },
            if takes([-1, 1]) { expansion.diagonal::<false, true>() } else { 0 },
            if takes([-1, -1]) { expansion.diagonal::<false, false>() } else { 0 },
        ]
    }
}

#[inline(always)]
pub fn along([x, z]: Cell, [dx, dz]: Cell, cells: i32) -> Cell {
    [x + dx * cells, z + dz * cells]
}

/// The jumps from one cell.
struct Expansion<'a, S, O> {
    jump_points: &'a JumpPoints<'a, S>,
    at: Cell,
    /// The cell's bit in each plane.
    in_rows: usize,
    in_columns: usize,
    observer: &'a mut O,
    found: &'a mut Vec<Successor>,
}

impl<S: Simd, O: Observer> Expansion<'_, S, O> {
    #[inline(always)]
    fn tell(&mut self, from: Cell, to: Cell, found: bool) {
        let (from, to) = (self.jump_points.grid.in_world(from), self.jump_points.grid.in_world(to));
        self.observer.see(TraceEvent::Crowd(CrowdEvent::Scanned { from, to, found }));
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

    /// A diagonal jump whose first move is known to be legal. Returns its steps.
    #[inline(always)]
    fn diagonal<const EAST: bool, const SOUTH: bool>(&mut self) -> i32 {
        let sign = |positive: bool| if positive { 1 } else { -1 };
        let (&JumpPoints { simd, rows, columns, .. }, start) = (self.jump_points, self.at);
        let step @ [dx, dz] = [sign(EAST), sign(SOUTH)];
        let row_step = dx as isize + dz as isize * 8 * rows.plane.stride as isize;
        let column_step = dz as isize + dx as isize * 8 * columns.plane.stride as isize;
        let (in_rows, in_columns) = (self.in_rows, self.in_columns);
        let bits_after = |steps: i32| {
            (
                in_rows.wrapping_add_signed(steps as isize * row_step),
                in_columns.wrapping_add_signed(steps as isize * column_step),
            )
        };
        let ((to_goal_line, most), mut done) = (self.jump_points.steps_toward_goal(start, step), 0);
        while done < most {
            let (in_rows, in_columns) = bits_after(done);
            let across = diagonal_steps::<S, EAST, SOUTH>(simd, rows.plane, in_rows);
            let down = diagonal_steps::<S, SOUTH, EAST>(simd, columns.plane, in_columns);
            let legal = (across.blocked | 1 << STEPS).trailing_zeros();
            let on_goal_line = 1 << ((to_goal_line - done - 1) as u32).min(STEPS as u32);
            let (across, down) = (across.promising | on_goal_line, down.promising | on_goal_line);
            let mut left = (across | down) & ((1 << legal) - 1);
            while left != 0 {
                let lane = left.trailing_zeros();
                left &= left - 1;
                let steps = done + lane as i32 + 1;
                let (at, (in_rows, in_columns)) = (along(start, step, steps), bits_after(steps));
                if across >> lane & 1 == 1
                    && let scan @ (_, true) = rows.scan::<EAST>(in_rows)
                {
                    self.straight(at, steps, [dx, 0], scan);
                }
                if down >> lane & 1 == 1
                    && let scan @ (_, true) = columns.scan::<SOUTH>(in_columns)
                {
                    self.straight(at, steps, [0, dz], scan);
                }
            }
            done += legal as i32;
            if legal < STEPS as u32 {
                self.tell(start, along(start, step, done), false);
                return done;
            }
        }
        let cell = along(start, step, done);
        self.found.push(Successor { cell, cost: done as u32 * DIAGONAL, heading: heading(step) });
        self.tell(start, cell, true);
        done
    }
}
