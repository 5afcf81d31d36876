//! Mob spawners, and natural spawning.

mod attempt;
mod columns;

mod conditions;
mod natural;
mod spec;

pub use attempt::SpawnContext;
pub use columns::{AttemptLog, Spawners};
pub use natural::*;
pub use spec::{Entry, Logic, SpawnerSpec};
