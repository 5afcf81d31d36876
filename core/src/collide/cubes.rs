//! A short move among full cubes, clipped on bit masks without touching a shape.
//!
//! This gives what [`clip`](super::clip::clip) would,
//! bit for bit, or else declines.

use super::clip::axis_order;
use super::level::{MIN_THICKNESS, is_tiny};
use super::sweep::Sweep;
use crate::math::{Aabb, Axis, BlockBox, EPSILON, Vec3, floor};
use crate::world::{World, section_of};

/// A patch is two cells each way across. Each half of its word is one z, and in a half each layer
/// has a bit for each x.
const LAYER_BITS: i32 = 2;
const MAX_LAYERS: i32 = 5;
/// The cells that lie first along each axis.
const FIRST_X: u32 = 0x5555_5555;
const FIRST_Y: u32 = 0x0003_0003;
const FIRST_Z: u32 = 0x0000_FFFF;

pub struct Cubes {
    pub cells: BlockBox,
    solid: u32,
}

impl Cubes {
    /// The cubes round a move, unless there is any other shape there or within a step above.
    #[inline(always)]
    pub fn around(world: &World, sweep: &Sweep, body: &Aabb) -> Option<Cubes> {
        let region = body.stretched(sweep.motion);
        let cells @ BlockBox { min, max } = region.overlapped_cells();
        let top = floor(region.max.y + f64::from(sweep.step_height));
        let fits = (max.x - min.x < 2) & (max.z - min.z < 2) & (top - min.y < MAX_LAYERS);
        let is_plain = (sweep.motion.y.abs() < 1.0)
            & (sweep.width >= MIN_THICKNESS)
            & (sweep.height >= MIN_THICKNESS);
        let is_in_one_column = ((min.x ^ max.x) | (min.z ^ max.z)) >> 4 == 0;
        if !(fits & is_plain & is_in_one_column) || world.has_overhangs() {
            return None;
        }
        // The layer beneath is read too, for the fences that reach up out of it.
        let lower = world.shape_rows(section_of(min.below()));
        let upper = world.shape_rows(section_of(min.with_y(top)));
        let (mut near, mut far) = (0, 0);
        for layer in 0..=MAX_LAYERS {
            let y = min.y - 1 + layer;
            let rows = if y >> 4 == (min.y - 1) >> 4 { lower } else { upper };
            near |= rows.at(y, min.z).pair_from(min.x) << (LAYER_BITS * layer);
            far |= rows.at(y, max.z).pair_from(min.x) << (LAYER_BITS * layer);
        }
        let (contained, non_cube) = (near & FIRST_Z | far << 16, near >> 16 | far & !FIRST_Z);
        let columns = if max.x > min.x { u32::MAX } else { FIRST_X };
        let up_to = |y: i32| (((1 << (LAYER_BITS * (y - min.y + 2))) - 1) * 0x1_0001) & columns;
        let is_in_reach = non_cube & up_to(top) & !(contained & FIRST_Y) != 0;
        let rows = if max.z > min.z { u32::MAX } else { FIRST_Z };
        let solid = (contained & up_to(max.y) & rows & !FIRST_Y) >> LAYER_BITS;
        (!is_in_reach).then_some(Cubes { cells, solid })
    }

    /// The cells that lie beside a body along one axis.
    #[inline(always)]
    fn beside(&self, axis: Axis, body: &Aabb) -> u32 {
        let (first, last) = (f64::from(self.cells.min[axis]), f64::from(self.cells.max[axis]));
        let (low, high) = (body.min[axis] + EPSILON, body.max[axis] - EPSILON);
        let missed = |is_beside: bool, cells: u32| if is_beside { 0 } else { cells };
        let [first_cells, last_cells] = self.ends(axis);
        !(missed(first + 1.0 > low, first_cells) | missed(last <= high, last_cells))
    }

    /// The first and the last slab of cells along an axis.
    #[inline(always)]
    fn ends(&self, axis: Axis) -> [u32; 2] {
        let count = self.cells.max[axis] - self.cells.min[axis];
        match axis {
            Axis::X => [FIRST_X, FIRST_X << count],
            Axis::Z => [FIRST_Z, FIRST_Z << (16 * count)],
            Axis::Y => [FIRST_Y, FIRST_Y << (LAYER_BITS * count)],
        }
    }

    /// Only the slab at the far end can be ahead of the body.
    #[inline(always)]
    fn clip_axis(&self, axis: Axis, body: &Aabb, wanted: f64) -> f64 {
        let ([one, another], [first, last]) = (axis.others(), self.ends(axis));
        let in_line = self.solid & self.beside(one, body) & self.beside(another, body);
        let ahead = f64::from(self.cells.max[axis]);
        let behind = f64::from(self.cells.min[axis]) + 1.0;
        let (forth, back) = (ahead - body.max[axis], behind - body.min[axis]);
        let stops_forth = (in_line & last != 0)
            & (ahead > body.max[axis] - EPSILON)
            & (forth >= -EPSILON)
            & (forth < wanted);
        let stops_back = (in_line & first != 0)
            & (behind <= body.min[axis] + EPSILON)
            & (back <= EPSILON)
            & (back > wanted);
        if stops_forth & (wanted > 0.0) {
            forth
        } else if stops_back & (wanted < 0.0) {
            back
        } else {
            // Adding zero turns -0 into 0.
            wanted + 0.0
        }
    }

    /// `None` where a remainder is so small that the game's snap to 0 comes into it.
    #[inline(always)]
    pub fn clip(&self, body: &Aabb, motion: Vec3) -> Option<Vec3> {
        let mut moved = Vec3::along(Axis::Y, self.clip_axis(Axis::Y, body, motion.y));
        if self.solid & self.beside(Axis::Y, &body.shifted(moved)) == 0 {
            (moved.x, moved.z) = (motion.x + 0.0, motion.z + 0.0);
        } else {
            // Written out for each axis, so that each is compiled with its axis known.
            let z_first = axis_order(motion)[1] == Axis::Z;
            let z_early = self.clip_axis(Axis::Z, &body.shifted(moved), motion.z);
            moved.z = if z_first { z_early } else { 0.0 };
            moved.x = self.clip_axis(Axis::X, &body.shifted(moved), motion.x);
            let z_late = self.clip_axis(Axis::Z, &body.shifted(Vec3 { z: 0.0, ..moved }), motion.z);
            moved.z = if z_first { z_early } else { z_late };
        }
        let snaps = |axis| is_tiny(moved[axis]) | is_tiny(motion[axis]);
        (!(snaps(Axis::X) | snaps(Axis::Y) | snaps(Axis::Z))).then_some(moved)
    }
}
