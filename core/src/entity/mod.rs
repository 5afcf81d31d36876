//! Entities as columns with stable ids, and finding those near a box.

mod ai_state;
mod body;
mod columns;
mod context;
mod identity;
mod move_control;
mod navigator;
mod nearby;
mod vehicle;

pub use ai_state::{AiState, Destination, MoveOrder};
pub use body::{Body, FluidContact, Vitals};
pub use columns::{Entities, MAX_ENTITIES, Mob, PLAYER_SIZE, TNT_SIDE};
pub use context::{TickContext, TickScratch, Touch};
pub use identity::{EntityType, Identity};
pub use move_control::{MoveControl, MoveOperation};
pub use navigator::{Navigator, PathOutcome, Timeout};
pub use nearby::NearbyGrid;
pub use vehicle::{BOAT_HEIGHT, BOAT_WIDTH, Vehicle};
