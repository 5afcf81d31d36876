//! The game's path search: path types, the node pool and heap, one loop, its evaluators, and a faster
//! second algorithm.

mod cache;
mod column_types;
mod diagnose;
mod evaluator;
mod finder;
mod heap;

mod fast;
mod layer_types;
mod node_store;
mod nodes;
mod pages;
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
