//! How bodies move: fluids and currents, travel, the move itself, blocks' effects, pushing, and TNT.
//!
//! Nothing here hurts. A landing, a crowded place or a blast is reported, and `damage` judges it.

mod block_effects;
mod cells_passed;
mod fluid_contact;
mod mob;
mod movement;
mod pushing;
mod support;
mod teleport;
mod travel;

#[cfg(feature = "parsers")]
mod tnt;

pub use fluid_contact::update_fluids;
pub use mob::{
    after_travel, damp_motion, effects_after_travel, is_at_rest, leave_seat, return_to_seat,
    stay_put, update_climbing, update_surroundings,
};
pub use movement::{Landing, Movement, collision_context};
pub use pushing::{find_touching, push_touching};
pub use support::{find_support, landed_on, rests_on_something, stepped_on};
pub use teleport::teleport;
#[cfg(feature = "parsers")]
pub use tnt::{BLAST_REACH, tick_tnt};
pub use travel::{fluid_jump_threshold, jump, travel};
