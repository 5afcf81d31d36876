//! What a mob does that a map has given an order: it carries that out, paddles up in water and opens doors.

pub mod chase;
pub mod doors;
pub mod float;
pub mod follow;
pub mod move_to;
pub mod use_site;

/// The ticks from one attempt to start a chase to the next.
pub const START_PAUSE: u64 = 20;
