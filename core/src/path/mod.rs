//! The game's path search: cell typing, the node pool and heap, one loop, and its evaluators.

mod cache;
mod diagnose;
mod evaluator;
mod finder;
mod heap;
mod moves;
mod nodes;
mod offers;
mod query;
mod request;
mod result;
mod search;
mod snap;
mod targets;
mod type_reader;
mod window;

pub use diagnose::blame;
pub use finder::Pathfinder;
pub use heap::Heap;
pub use query::Query;
pub use request::{Request, SearchMob};
pub use result::{Path, PathNode};
pub use snap::snap;
pub use type_reader::{PathTypeReader, Profile};
