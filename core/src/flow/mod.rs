//! Water and lava that spread. A fluid acts only when a booking of its cell falls due.

mod bookings;
mod settled;

#[cfg(feature = "parsers")]
mod feed;
#[cfg(feature = "parsers")]
mod update;
#[cfg(feature = "parsers")]
mod way_down;

pub use bookings::{Bookings, MARGIN, MAX_BOOKINGS_A_TICK};
#[cfg(feature = "parsers")]
pub use feed::{Spreading, is_open, level_of};
pub use settled::Settled;
#[cfg(feature = "parsers")]
pub use update::{Flow, Host};
#[cfg(feature = "parsers")]
pub use way_down::{SIDES, lowest_ways};
