//! Mob spawners.

mod attempt;
mod columns;
mod conditions;
mod spec;

pub use attempt::SpawnContext;
pub use columns::{AttemptLog, Spawners};
pub use conditions::{COVERED_KINDS, is_covered};
pub use spec::{Entry, Logic, SpawnerSpec};
