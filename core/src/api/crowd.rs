//! Crowds on a plain grid. These are not the game's behaviour.

use std::fmt;

use super::grid::checked_cell;
use super::{Error, ErrorKind, Grid, checks};
use crate::crowd::plan::cell_of;
use crate::crowd::{CrowdScratch, CrowdSpec, Crowds};
use crate::limits;
use crate::math::{BlockBox, BlockPos, TICKS_PER_SECOND, Vec2};

/// A member of a [`Crowd`], at one step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Unit {
    /// Counted from 0, and never used again.
    pub id: u32,
    /// Its centre, in cells. The middle of the cell `[0, 0]` is `[0.5, 0.5]`.
    pub at: [f32; 2],
    /// In cells a second.
    pub velocity: [f32; 2],
    /// Whether its centre has been in its goal's cell. It then stays, and makes way for others.
    pub arrived: bool,
}

/// Discs that follow jump point routes, and keep apart by optimal reciprocal collision avoidance (ORCA).
///
/// ```
/// use mobstep_core::{Crowd, Grid};
///
/// let mut crowd = Crowd::new(Grid::new(12, 5, |_| true)?);
/// crowd.add([0.5, 2.5], [11, 2], 0.3, 4.0)?;
/// crowd.add([11.5, 2.5], [0, 2], 0.3, 4.0)?;
/// (0..100).for_each(|_| crowd.step());
/// assert!(crowd.units().all(|unit| unit.arrived));
/// # Ok::<(), mobstep_core::Error>(())
/// ```
pub struct Crowd {
    grid: Grid,
    crowds: Crowds,
    scratch: CrowdScratch,
    tick: u64,
}

fn found(is_there: bool, id: u32) -> Result<(), Error> {
    if is_there {
        Ok(())
    } else {
        Err(Error::new(ErrorKind::NoSuchEntity, format!("the crowd has no unit {id}")))
    }
}

impl Crowd {
    /// One with no units yet.
    pub fn new(grid: Grid) -> Self {
        Crowd {
            crowds: Crowds::on_grid(grid.0.clone()),
            grid,
            scratch: CrowdScratch::default(),
            tick: 0,
        }
    }

    fn goal(&self, cell: [i32; 2]) -> Result<BlockBox, Error> {
        checked_cell(&self.grid.0, cell).map(|[x, z]| BlockBox::of(BlockPos::new(x, 0, z)))
    }

    /// Adds a unit, and returns its id. Its speed is in cells a second. If no way leads to its goal, it stands still.
    ///
    /// # Errors
    /// If it is not in a free cell, its goal is beyond the grid, or its radius or speed is out of range.
    pub fn add(
        &mut self,
        at: [f32; 2],
        goal: [i32; 2],
        radius: f32,
        max_speed: f32,
    ) -> Result<u32, Error> {
        checks::within("the number of units", self.crowds.len() as u64 + 1, 1..=limits::UNITS)?;
        checks::within("x", at[0], 0.0..=self.grid.0.width as f32)?;
        checks::within("z", at[1], 0.0..=self.grid.0.depth as f32)?;
        let (at, to) = (Vec2::from(at), self.goal(goal)?);
        if !self.grid.is_free(cell_of(at)) {
            return Err(Error::new(
                ErrorKind::InvalidInput,
                format!("the cell {:?} is not free", cell_of(at)),
            ));
        }
        let radius = checks::within("a radius", radius, limits::UNIT_RADIUS)?;
        let max_speed = checks::within("a speed", max_speed, limits::UNIT_SPEED)?;
        Ok(self
            .crowds
            .add_unit(CrowdSpec { radius, max_speed, stay: true, ..CrowdSpec::new(1, to, to) }, at))
    }

    /// Sends a unit to another cell.
    ///
    /// # Errors
    /// If there is no such unit, or the cell is beyond the grid.
    pub fn set_goal(&mut self, unit: u32, goal: [i32; 2]) -> Result<(), Error> {
        found(self.crowds.send_unit(unit, self.goal(goal)?), unit)
    }

    /// Takes a unit out.
    ///
    /// # Errors
    /// If there is no such unit.
    pub fn remove(&mut self, unit: u32) -> Result<(), Error> {
        found(self.crowds.remove_unit(unit), unit)
    }

    /// A twentieth of a second. The result is the same on any number of threads.
    pub fn step(&mut self) {
        self.tick += 1;
        self.crowds.step(self.tick, &mut self.scratch);
    }

    /// In order of id.
    pub fn units(&self) -> impl Iterator<Item = Unit> {
        self.crowds.units().map(|unit| Unit {
            id: unit.id,
            at: [unit.at.x as f32, unit.at.z as f32],
            velocity: [unit.motion.x, unit.motion.z]
                .map(|step| (step * TICKS_PER_SECOND as f64) as f32),
            arrived: unit.arrived,
        })
    }
}

impl fmt::Debug for Crowd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Crowd").field("units", &self.crowds.len()).finish_non_exhaustive()
    }
}
