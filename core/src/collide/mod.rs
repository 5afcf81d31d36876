//! Clipping moving boxes against the world: gathering shapes, one axis, stepping up, and rays.

mod batch;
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

pub use batch::SweepBatch;
pub use clip::axis_order;
pub use gather::ShapeFilter;
pub use gather::{first_collision, for_each_collision};
pub use obstacle::BlockShape;
pub use obstacle::CollisionContext;
pub use ray::first_block_on_line;
pub use ray::{cast_ray, enters_box, is_line_clear};
pub use sweep::{Collider, Gather, Surroundings, Sweep};
