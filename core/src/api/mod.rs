//! The public interface. Everything here keeps working in every later release, so it is small, and
//! shows nothing of how the crate is built.

mod agent;
mod changes;
pub(crate) mod checks;
mod crowd;
mod error;
mod event;
mod grid;
mod light;
mod map;
mod path;
#[cfg(feature = "parsers")]
mod rates;
mod request;
mod simulation;
mod sweep;
mod world;

pub use agent::{Ability, Agent, PathType};
pub use changes::Order;
pub use crowd::{Crowd, Unit};
#[cfg(feature = "commands")]
pub(crate) use error::Classify;
pub use error::{Error, ErrorKind};
pub use event::{Event, EventKind};
pub use grid::{Grid, GridPlanner, Route};
pub use light::{Light, LightEngine};
pub use map::{Map, MobId};
pub use path::{Cause, Path, Pathfinder};
#[cfg(feature = "parsers")]
pub use rates::{Rate, Rates};
pub use request::Request;
pub use simulation::{Entity, Simulation};
pub use sweep::{Collider, Sweep};
pub use world::{BlockId, Blocks, Dimension, World};
