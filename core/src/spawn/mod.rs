//! Mob spawners.

mod attempt;
mod columns;
mod conditions;
mod spec;

pub use attempt::Site;
pub use columns::{Spawners, Tally};
pub use conditions::{COVERED_KINDS, is_covered};
pub use spec::{Entry, Logic, SpawnerSpec};
