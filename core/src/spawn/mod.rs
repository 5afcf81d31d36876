//! Mob spawners, and natural spawning.

mod attempt;
mod columns;

mod conditions;
pub(crate) use conditions::is_clear;
mod natural;
mod spec;

pub use attempt::SpawnContext;
pub use columns::{AttemptLog, Spawners};
pub use natural::*;
pub use spec::{Entry, Logic, SpawnerSpec};
