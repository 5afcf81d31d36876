//! The jump points that lie beyond each jump point, kept while the grid stands still.
//!
//! Like a walker's successors, they are facts about the grid that depend on no start and no goal. Where the goal
//! could change a jump, the grid is scanned as ever. So a search expands the same cells with this cache as without.

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use super::grid::{Cell, WalkGrid};
use super::jump::{DIAGONAL, DIAGONALS, JumpPoints, Successor, along};
use super::neighbourhood::heading;
use crate::math::with_vectors;

/// A diagonal is followed for this many steps, at least, when its cell is first expanded.
const KEPT_STEPS: i32 = 256;

/// Room is taken once, so that no search allocates: a cell for each 16 of the grid, up to this many, which take 16 MiB.
const MAX_CELLS: usize = 100_000;
const POINTS_A_CELL: usize = 6;
/// More jump points than one scan finds.
const SPARE_POINTS: usize = 5 * KEPT_STEPS as usize;

/// The jumps from a cell that was entered along one straight heading.
#[derive(Debug)]
struct Jumps {
    place: u32,
    entered: u8,
    /// The same cell's jumps for another heading.
    next: u32,
    first: u32,
    count: u32,
    /// Each one's place in [`DIAGONALS`], and its steps. With fewer than [`KEPT_STEPS`] it has met a wall.
    diagonals: ArrayVec<(u8, u16), 2>,
}

#[derive(Clone, Copy, Debug)]
struct JumpPoint {
    successor: Successor,
    /// Along which of [`DIAGONALS`] the way to it leads, and for how many steps.
    diagonal: u8,
    steps: u16,
}

#[derive(Debug, Default)]
pub struct JumpCache {
    version: u64,
    cells: Vec<Jumps>,
    points: Vec<JumpPoint>,
    /// How many expansions it has answered.
    pub hits: u64,
}

impl JumpCache {
    /// Whether to use the cache. The first search of a grid goes without, since it may be the only one before an edit.
    pub fn open(&mut self, grid: &WalkGrid) -> bool {
        let is_known = std::mem::replace(&mut self.version, grid.version.0) == grid.version.0;
        if !is_known {
            self.cells.clear();
            self.points.clear();
            let cells = (grid.width as usize * grid.depth as usize / 16 + 16).min(MAX_CELLS);
            self.cells.reserve(cells);
            self.points.reserve(POINTS_A_CELL * cells + SPARE_POINTS);
        }
        is_known
    }

    /// Lists what [`JumpPoints::jump_points`] would, in any order, or else returns false. `found` is empty, and then
    /// stays so. `latest` is a word that the caller keeps for this cell; it may begin as anything.
    #[inline(always)]
    pub fn list<S: Simd>(
        &mut self,
        jump_points: &JumpPoints<S>,
        at: Cell,
        entered: u8,
        latest: &mut u32,
        found: &mut Vec<Successor>,
    ) -> bool {
        // The start, and a diagonal that was queued, are at cells that other searches seldom meet.
        if entered.is_multiple_of(2)
            | (at[0] == jump_points.goal[0])
            | (at[1] == jump_points.goal[1])
        {
            return false;
        }
        let place = jump_points.grid.place(at) as u32;
        let of_cell =
            |index: u32| self.cells.get(index as usize).filter(|jumps| jumps.place == place);
        let mut known = of_cell(*latest);
        while let Some(other) = known.filter(|jumps| jumps.entered != entered) {
            known = of_cell(other.next);
        }
        let jumps = match known {
            Some(known) => known,
            None if self.cells.len() == self.cells.capacity()
                || self.points.len() + SPARE_POINTS > self.points.capacity() =>
            {
                return false;
            }
            None => {
                let next = of_cell(*latest).map_or(u32::MAX, |_| *latest);
                *latest = self.cells.len() as u32;
                self.cells.push(scan(jump_points.grid, at, entered, next, found, &mut self.points));
                &self.cells[*latest as usize]
            }
        };
        let mut limits = [i32::MAX; 4];
        for &(index, steps) in &jumps.diagonals {
            let (step, steps) = (DIAGONALS[usize::from(index) % 4], i32::from(steps));
            let (to_goal_line, most) = jump_points.steps_toward_goal(at, step);
            if (KEPT_STEPS..most).contains(&steps)
                || (1..=steps).contains(&to_goal_line)
                    && jump_points.jumps_to_goal(along(at, step, to_goal_line))
            {
                found.clear();
                return false;
            }
            if steps >= most {
                limits[usize::from(index) % 4] = most;
                found.push(Successor {
                    cell: along(at, step, most),
                    cost: most as u32 * DIAGONAL,
                    heading: heading(step),
                });
            }
        }
        let points = self.points[jumps.first as usize..][..jumps.count as usize].iter();
        found.extend(
            points
                .filter(|point| i32::from(point.steps) <= limits[usize::from(point.diagonal) % 4])
                .map(|point| point.successor),
        );
        self.hits += 1;
        true
    }
}

/// Makes a cell's jumps with the goal outside the grid.
#[inline(never)]
fn scan(
    grid: &WalkGrid,
    at: Cell,
    entered: u8,
    next: u32,
    found: &mut Vec<Successor>,
    points: &mut Vec<JumpPoint>,
) -> Jumps {
    let lengths = with_vectors!(&mut *found, |simd, found| {
        let mut jump_points = JumpPoints::new(simd, grid, [-1, -1]);
        jump_points.stray_steps = KEPT_STEPS;
        jump_points.jump_points(at, entered, &mut (), found)
    });
    let first = points.len();
    points.extend(found.drain(..).filter(|successor| !successor.heading.is_multiple_of(2)).map(
        |successor| {
            let [dx, dz] = [0, 1].map(|axis| successor.cell[axis] - at[axis]);
            JumpPoint {
                successor,
                diagonal: 2 * u8::from(dx < 0) + u8::from(dz < 0),
                steps: dx.abs().min(dz.abs()) as u16,
            }
        },
    ));
    Jumps {
        place: grid.place(at) as u32,
        entered,
        next,
        first: first as u32,
        count: (points.len() - first) as u32,
        diagonals: (0..)
            .zip(lengths.map(|steps| steps as u16))
            .filter(|diagonal| diagonal.1 > 0)
            .collect(),
    }
}
