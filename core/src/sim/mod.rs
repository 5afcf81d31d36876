//! A whole simulation: what a map describes, the state at one tick, the order of a tick, the
//! timeline, and spawn rates over many hours.

mod amendment;
mod entity_tick;
mod mob_spec;
mod name_index;
mod saved_tags;
mod scenario;
mod setup;
mod setup_error;
mod state;
mod tick;
mod timeline;
mod work_limits;

// Rates, and moving a build to another height or release: only a map from a file needs them.
#[cfg(feature = "parsers")]
mod idle;
#[cfg(feature = "parsers")]
mod rates;
#[cfg(feature = "parsers")]
mod shift;
#[cfg(feature = "parsers")]
mod systems;
#[cfg(feature = "parsers")]
mod translate;

// Only the commands and the UI use these, and a program without them need not compile them.
#[cfg(feature = "commands")]
mod clip;
#[cfg(feature = "commands")]
mod difference;
#[cfg(feature = "commands")]
mod repeats;
#[cfg(feature = "commands")]
mod tnt_sweeps;

pub use amendment::Amendment;
pub use mob_spec::*;
pub use name_index::NameIndex;
pub use saved_tags::{Nbt, SavedBlockEntity, SavedEntity, SavedTags, SharedTags};
pub use scenario::*;
pub use setup::place_mob;
pub use setup_error::SetupError;
pub use state::{Scratch, State};
pub use timeline::{DEFAULT_BUDGET, Timeline};
pub use work_limits::MAX_SPAWNERS;
#[cfg(feature = "commands")]
pub use {
    clip::Clip,
    difference::Difference,
    repeats::{Repeats, Share, repeat},
};
#[cfg(feature = "parsers")]
pub use {
    idle::IdleSkipper,
    rates::{
        Counts, Measurement, Rates, RatesRequest, SpawnerProblem, dry_run, measure_rates, pile_up,
    },
};

/// The last tick that can be asked for: about 14,000 game hours.
pub const MAX_TICKS: u64 = 1_000_000_000;
