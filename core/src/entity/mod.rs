//! Entities as columns with stable ids, and finding those near a box.

mod ai_state;
mod body;
mod columns;
mod context;
mod goal_state;
mod identity;
mod kind_index;
mod known_space;
mod move_control;
mod navigator;
mod nearby;
mod occluders;
mod site_use;
mod vehicle;

pub use ai_state::{AiState, Destination, MoveOrder, Speed};
pub use body::{Body, FluidContact, Vitals};
pub use columns::{Entities, MAX_ENTITIES, Mob, PLAYER_SIZE, TNT_SIDE};
pub use context::{TickContext, TickScratch, Touch};
pub use goal_state::{GoalMemory, GoalState, Potion};
pub use identity::{EntityType, Identity};
pub use kind_index::KindIndex;
pub use known_space::KnownSpace;
pub use move_control::{MoveControl, MoveOperation};
pub use navigator::{Navigator, PathOutcome, Timeout};
pub use nearby::NearbyGrid;
pub use occluders::Occluders;
pub use site_use::{SiteUse, WalkTarget};
pub use vehicle::{BOAT_HEIGHT, BOAT_WIDTH, Vehicle};
