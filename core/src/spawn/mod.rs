//! Mob spawners.

mod attempt;
mod columns;

mod conditions;
mod spec;

pub use attempt::SpawnContext;
pub use columns::{AttemptLog, Spawners};

pub use spec::{Entry, Logic, SpawnerSpec};
