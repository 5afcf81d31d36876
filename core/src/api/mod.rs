//! The public interface. Everything here keeps working in every later release, so it is small, and
//! shows nothing of how the crate is built.

mod error;
mod map;
mod path;
mod simulation;

pub use error::Error;
pub use map::{Map, MobId};
pub use path::{Path, Pathfinder};
pub use simulation::{Entity, Simulation};
