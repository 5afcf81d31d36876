//! Natural spawning: caps, starts and packs. Beyond the map is void.

mod spec;

#[cfg(feature = "parsers")]
mod habitat;
#[cfg(feature = "parsers")]
mod live_levels;
#[cfg(feature = "parsers")]
mod pack;
#[cfg(feature = "parsers")]
mod set_up;
#[cfg(feature = "parsers")]
mod starts;

#[cfg(feature = "parsers")]
pub use habitat::{Habitat, NEAREST};
pub use spec::{NaturalSpec, StructureSpec, cap_of, far_limit};
#[cfg(feature = "parsers")]
pub use starts::{Natural, NaturalScratch};
