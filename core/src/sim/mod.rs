//! A whole simulation: what a map describes, the state at one tick, the order of a tick, the
//! timeline, and spawn rates over many hours.

mod amendment;
mod clip;
mod difference;
mod entity_tick;
mod idle;
mod mob_spec;
mod name_index;
mod rates;
mod repeats;
mod saved_tags;
mod scenario;
mod setup;
mod shift;
mod state;
mod tick;
mod timeline;
mod tnt_sweeps;
mod translate;
mod work_limits;

pub use amendment::Amendment;
pub use clip::Clip;
pub use difference::Difference;
pub use idle::IdleSkipper;
pub use mob_spec::*;
pub use name_index::NameIndex;
pub use rates::{
    Counts, Measurement, Rates, RatesRequest, SpawnerProblem, dry_run, measure_rates, pile_up,
};
pub use repeats::{Repeats, Share, repeat};
pub use saved_tags::{Nbt, SavedBlockEntity, SavedEntity, SavedTags, SharedTags};
pub use scenario::*;
pub use setup::{SetupError, place_mob};
pub use state::{Scratch, State};
pub use timeline::{DEFAULT_BUDGET, Timeline};
pub use work_limits::MAX_SPAWNERS;

/// The last tick that can be asked for: about 14,000 game hours.
pub const MAX_TICKS: u64 = 1_000_000_000;
