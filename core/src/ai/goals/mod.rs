//! A file for each goal.

pub mod doors;
pub mod float;
pub mod follow;
pub mod melee;
pub mod move_to;

/// The ticks from one attempt to start a chase to the next.
const START_PAUSE: u64 = 20;
