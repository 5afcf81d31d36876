//! Crowds of disc-shaped units: jump point search for routes, reciprocal avoidance for spacing.
//!
//! None of this is part of the game. Positions are relative to the corner of the walk grid.

pub mod avoid;
mod lanes;
mod level;
mod nearby;
mod neighbours;
mod placing;
pub mod plan;
mod route;
mod separate;
mod spec;
mod steer;
mod step;
mod units;
mod walls;

pub use level::Level;
pub use placing::CrowdError;
pub use spec::{Avoid, CrowdSpec, MAX_NEIGHBORS, Moves, Planner};
pub use step::CrowdScratch;
pub use units::{CrowdStats, Crowds, UnitView};
