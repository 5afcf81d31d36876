//! Mob spawners, and natural spawning.

mod natural;
mod spec;

#[cfg(feature = "parsers")]
mod attempt;
#[cfg(feature = "parsers")]
mod columns;
#[cfg(feature = "parsers")]
mod conditions;

#[cfg(feature = "parsers")]
pub use attempt::SpawnContext;
#[cfg(feature = "parsers")]
pub use columns::{AttemptLog, Spawners};
#[cfg(feature = "parsers")]
pub(crate) use conditions::is_clear;
pub use natural::*;
pub use spec::{Entry, Logic, SpawnerSpec};
