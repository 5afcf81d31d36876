//! Water and lava that spread. A fluid acts only when a booking of its cell falls due.

mod bookings;
mod feed;
mod settled;
mod update;
mod way_down;

pub use bookings::{Bookings, MARGIN, MAX_BOOKINGS_A_TICK};
pub use feed::{Spreading, is_open, level_of};
pub use settled::Settled;
pub use update::{Flow, Host};
pub use way_down::{SIDES, lowest_ways};
