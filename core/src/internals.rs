//! All that the stepping UI of the `mobstep` program needs beyond the public interface.
//!
//! The list is complete: `unnameable_types` refuses any field or method that leads to a type which is not on it.
//! It is not part of the public interface, and may change in any release.

pub use crate::interrupt::{Interrupted, interruptible, on_own_thread};
pub use crate::map::moving_ai::GridQuery;
pub use crate::math::{Aabb, Axis, BlockBox, BlockPos, Vec3};
pub use crate::scene::{
    BlockView, Camera, Canvas, Clipboard, ListedEntity, Names, Panel, Place, Places, Scene,
    Selection, Tone, View,
};
pub use crate::trace::EntityId;
