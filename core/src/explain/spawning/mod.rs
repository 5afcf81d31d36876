//! Where mobs can spawn, and what a rate rests on. Only a map file can state what spawns.

mod light_leak;
mod machinery;
mod rates_setup;
mod spawnable;

pub use light_leak::light_could_leak_in;
pub use machinery::machinery;
pub use rates_setup::{
    PILED_UP_HOURS, assume_player, pile_up_warning, prepare_rates, share_known, trampling_warning,
};
pub use spawnable::{Proofing, Survey};
