//! Entities as columns with stable ids, and finding those near a box.

mod ai_state;
mod body;
mod columns;
mod navigator;
mod nearby;

pub use ai_state::{
    AiState, Chase, Destination, DoorMemory, MoveControl, MoveOperation, MoveOrder,
};
pub use body::{Body, FluidContact, Vitals};
pub use columns::{Class, Entities, Identity, MAX_ENTITIES, Mob, PLAYER_SIZE, TNT_SIDE};
pub use navigator::{Navigator, Timeout};
pub use nearby::NearbyGrid;
