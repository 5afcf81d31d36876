//! A whole simulation: what a map describes, the state at one tick, the order of a tick, the
//! timeline, and spawn rates over many hours.

mod rates;
mod roster;
mod scenario;
mod setup;
mod state;
mod timeline;
mod translate;

pub use rates::{Counts, Rates, RatesRequest, SpawnerTrouble, measure_rates, rehearse};
pub use roster::Roster;
pub use scenario::*;
pub use setup::SetupError;
pub use state::{Scratch, State};
pub use timeline::{DEFAULT_BUDGET, Timeline};

/// The last tick that can be asked for: about 14,000 game hours.
pub const MAX_TICKS: u64 = 1_000_000_000;
