//! Natural spawning: caps, starts and packs. Beyond the map is void.

mod habitat;
mod live_levels;
mod pack;
mod set_up;
mod spec;
mod starts;

pub use habitat::{Habitat, NEAREST};
pub use spec::{NaturalSpec, StructureSpec, cap_of, far_limit};
pub use starts::{Natural, NaturalScratch};
