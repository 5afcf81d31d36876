//! Entities as columns with stable ids, and finding those near a box.

mod body;
mod columns;
mod mind;
mod navigator;
mod nearby;

pub use body::{Body, Dip, Vitals};
pub use columns::{Class, Entities, Identity, MAX_ENTITIES, Mob, PLAYER_SIZE, TNT_SIDE};
pub use mind::{Chase, DoorMemory, Errand, Goal, Mind, Steering, Urge};
pub use navigator::{Navigator, Timeout};
pub use nearby::NearbyGrid;
