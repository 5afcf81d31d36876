//! Clipping moving boxes against the world: gathering shapes, one axis, stepping up, and rays.

mod clip;
mod cubes;
mod gather;
mod legs;
mod level;
mod obstacle;
mod ray;
mod scan;
mod slabs;
mod step_up;
mod sweep;

#[cfg(feature = "parsers")]
mod batch;

#[cfg(feature = "parsers")]
pub use batch::SweepBatch;
pub use clip::axis_order;
pub use gather::{ShapeFilter, first_collision, for_each_collision};
pub use obstacle::{BlockShape, CollisionContext};
pub use ray::{cast_ray, enters_box, first_block_on_line, is_line_clear, passes_through_cell};
pub use sweep::{Collider, Gather, Surroundings, Sweep};
