//! A short move among full cubes, clipped on bit masks without touching a shape.
//!
//! This is nearly every step of a walking mob. It gives what [`clip`](super::clip::clip) would,
//! bit for bit, or else declines.

use super::clip::axis_order;
use super::scan::with_shell;
use super::sweep::Sweep;
use crate::math::{Aabb, Axis, BlockBox, BlockPos, EPSILON, Vec3, floor};
use crate::world::{World, section_of};

/// A patch is two cells each way across, so a layer is four bits: x is the lowest, then z.
const LAYER_BITS: i32 = 4;
const MOST_LAYERS: i32 = 6;
/// The cells of every layer that lie first along x, and first along z.
const FIRST_X: u32 = 0x5555_5555;
const FIRST_Z: u32 = 0x3333_3333;
/// A box this thin could have a cell ahead of it on both sides.
const THINNEST: f32 = 0.01;

pub struct Cubes {
    cells: BlockBox,
    solid: u32,
}

impl Cubes {
    /// The cubes round a move, unless there is any other shape there or within a step above.
    #[inline(always)]
    pub fn around(world: &World, sweep: &Sweep, body: &Aabb) -> Option<Cubes> {
        let region = body.stretched(sweep.motion);
        let cells @ BlockBox { min, max } = region.overlapped_cells();
        let top = floor(region.max.y + f64::from(sweep.step_height));
        let fits = (max.x - min.x < 2) & (max.z - min.z < 2) & (top - min.y < MOST_LAYERS);
        let is_plain =
            (sweep.motion.y.abs() < 1.0) & (sweep.width >= THINNEST) & (sweep.height >= THINNEST);
        if !(fits & is_plain & (min.x >> 4 == max.x >> 4)) || world.has_overhangs() {
            return None;
        }
        let columns = if max.x > min.x { 3 } else { 1 };
        let (mut solid, mut other) = (0, 0);
        for (z, first_bit) in [(min.z, 0), (max.z, 2)] {
            let lowest = BlockPos::new(min.x, min.y - 1, z);
            let sections =
                [lowest, lowest.with_y(top)].map(|cell| world.shape_rows(section_of(cell)));
            let row = |y: i32| sections[usize::from(y >> 4 != lowest.y >> 4)].at(y, z);
            other |= row(lowest.y).protruding();
            for y in min.y..top + 1 {
                other |= row(y).intricate();
                solid |= (row(y).shaped() >> (min.x & 15) & columns)
                    << (LAYER_BITS * (y - min.y) + first_bit);
            }
        }
        let rows = if max.z > min.z { u32::MAX } else { FIRST_Z };
        let layers = (1 << (LAYER_BITS * (max.y - min.y + 1))) - 1;
        (other >> (min.x & 15) & columns == 0)
            .then_some(Cubes { cells, solid: solid & rows & layers })
    }

    pub fn cells_read(&self, world: &World) -> u64 {
        with_shell(world, self.cells).volume()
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
            Axis::Z => [FIRST_Z, FIRST_Z << (2 * count)],
            Axis::Y => [15, 15 << (LAYER_BITS * count)],
        }
    }

    /// Only the slab at the far end can be ahead of the body.
    #[inline(always)]
    fn clip_axis(&self, axis: Axis, body: &Aabb, wanted: f64) -> f64 {
        let ([one, another], [first, last]) = (axis.others(), self.ends(axis));
        let in_line = self.solid & self.beside(one, body) & self.beside(another, body);
        let (ahead, behind) =
            (f64::from(self.cells.max[axis]), f64::from(self.cells.min[axis]) + 1.0);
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
            for axis in &axis_order(motion)[1..] {
                moved[*axis] = self.clip_axis(*axis, &body.shifted(moved), motion[*axis]);
            }
        }
        let is_tiny = |axis| {
            (moved[axis] != 0.0) & (f64::abs(moved[axis]) < EPSILON)
                | (motion[axis] != 0.0) & (f64::abs(motion[axis]) < EPSILON)
        };
        (!(is_tiny(Axis::X) | is_tiny(Axis::Y) | is_tiny(Axis::Z))).then_some(moved)
    }
}
