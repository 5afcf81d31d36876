//! Shortest routes on a plain grid. These are not the game's behaviour.

use std::fmt;

use super::{Error, checks};
use crate::crowd::plan::{GridSearch, WalkGrid};
use crate::crowd::{Moves, Planner};
use crate::world::MAX_SPAN;

/// A rectangle of free and blocked cells, each known by its `[x, z]` from 0.
#[derive(Clone, PartialEq, Eq)]
pub struct Grid(pub(super) WalkGrid);

impl Grid {
    /// Asks `is_free` about each cell.
    ///
    /// # Errors
    /// Unless each side is from 1 to 4,096.
    pub fn new(width: u32, depth: u32, is_free: impl Fn([i32; 2]) -> bool) -> Result<Self, Error> {
        let side = |cells| checks::within("a grid's side", cells, 1..=MAX_SPAN as u32);
        Ok(Grid(WalkGrid::new([0, 0], side(width)? as i32, side(depth)? as i32, is_free)))
    }

    /// False beyond the grid.
    pub fn is_free(&self, cell: [i32; 2]) -> bool {
        self.0.is_free(cell)
    }

    /// Frees or blocks a cell. A planner then forgets the jump points that it has met.
    ///
    /// # Errors
    /// If the cell is beyond the grid.
    pub fn set(&mut self, cell: [i32; 2], is_free: bool) -> Result<(), Error> {
        self.0.set(checked_cell(&self.0, cell)?, is_free);
        Ok(())
    }
}

pub(super) fn checked_cell(grid: &WalkGrid, [x, z]: [i32; 2]) -> Result<[i32; 2], Error> {
    Ok([checks::within("x", x, 0..=grid.width - 1)?, checks::within("z", z, 0..=grid.depth - 1)?])
}

/// A shortest way between two cells.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route<'a> {
    /// In cells. A diagonal step counts as the square root of 2.
    pub length: f64,
    /// The start, each cell where it turns, and the goal.
    pub corners: &'a [[i32; 2]],
}

/// Jump point search. Use one for each thread. Once warm, it allocates nothing.
///
/// ```
/// use mobstep_core::{Grid, GridPlanner};
///
/// let grid = Grid::new(5, 3, |[x, z]| x != 2 || z == 2)?;
/// let mut planner = GridPlanner::new();
/// let route = planner.route(&grid, [1, 0], [3, 0]).unwrap();
/// assert_eq!((route.length, route.corners), (6.0, &[[1, 0], [1, 2], [3, 2], [3, 0]][..]));
/// # Ok::<(), mobstep_core::Error>(())
/// ```
#[derive(Default)]
pub struct GridPlanner(GridSearch);

impl GridPlanner {
    /// One whose routes take straight and diagonal steps, and cut no corners.
    pub fn new() -> Self {
        GridPlanner::default()
    }

    /// One whose routes take only straight steps.
    pub fn without_diagonals() -> Self {
        GridPlanner(GridSearch::new(Moves::Four))
    }

    /// `None` if there is no way, or either cell is not free.
    pub fn route(&mut self, grid: &Grid, start: [i32; 2], goal: [i32; 2]) -> Option<Route<'_>> {
        if !(grid.is_free(start) && grid.is_free(goal)) {
            return None;
        }
        let length = self.0.find(&grid.0, Planner::Jps, start, goal).length?;
        self.0.corners.reverse();
        Some(Route { length, corners: &self.0.corners })
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("width", &self.0.width)
            .field("depth", &self.0.depth)
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for GridPlanner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GridPlanner").finish_non_exhaustive()
    }
}
