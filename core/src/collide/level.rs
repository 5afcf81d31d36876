//! The commonest move of all: a step on level ground, with nothing in the way.

use super::sweep::Sweep;
use crate::math::{BlockPos, EPSILON, Vec3};
use crate::world::{ShapeRows, World, section_of};

/// A box this thin could have a cell ahead of it on both sides.
pub const MIN_THICKNESS: f32 = 0.01;

/// The game snaps such a remainder to 0 or not, depending on its whole list of obstacles.
#[inline(always)]
pub fn is_tiny(distance: f64) -> bool {
    (distance != 0.0) & (distance.abs() < EPSILON)
}

/// A box that is wider than this, in cells, is left to the general way.
const MAX_ACROSS: i32 = 4;

/// The ground and the body's one or two layers, in one column of sections.
struct Layers<'a> {
    lower: &'a ShapeRows,
    upper: &'a ShapeRows,
    feet: i32,
    top: i32,
}

impl<'a> Layers<'a> {
    #[inline(always)]
    fn at(world: &'a World, feet: BlockPos, top: i32) -> Self {
        let lower = world.shape_rows(section_of(feet.below()));
        let is_in_one = (feet.y - 1) >> 4 == top >> 4;
        let upper = if is_in_one { lower } else { world.shape_rows(section_of(feet.with_y(top))) };
        Layers { lower, upper, feet: feet.y, top }
    }

    /// A bit for each x of the sections.
    #[inline(always)]
    fn in_the_way(&self, z: i32) -> u32 {
        let middle = if self.feet & 15 == 0 { self.upper } else { self.lower };
        self.lower.at(self.feet - 1, z).protruding()
            | middle.at(self.feet, z).shaped()
            | self.upper.at(self.top, z).shaped()
    }

    #[inline(always)]
    fn has_cube_under(&self, feet: BlockPos) -> bool {
        let under = self.lower.at(feet.y - 1, feet.z);
        (under.shaped() & !under.non_cube()) >> (feet.x & 15) & 1 == 1
    }
}

/// If a move is sure to keep its height and all of its motion across: that motion, and the number
/// of cells that gathering for it would read.
#[inline(always)]
pub fn free_step(world: &World, sweep: &Sweep) -> Option<(Vec3, u32)> {
    let Sweep { at, motion, width, height, .. } = *sweep;
    // A test apiece is less work than joining them, since each nearly always goes the same way.
    let is_level = (-1.0..=-EPSILON).contains(&motion.y)
        && width >= MIN_THICKNESS
        && (MIN_THICKNESS..=2.0).contains(&height)
        && !is_tiny(motion.x)
        && !is_tiny(motion.z);
    let feet = at.cell();
    if !is_level || at.y != f64::from(feet.y) || world.has_overhangs() {
        return None;
    }
    let cells = sweep.body().stretched(motion).overlapped_cells();
    let (min, max, top) = (cells.min.with_y(feet.y), cells.max, feet.y + i32::from(height > 1.0));
    let (across, along) = (max.x - min.x + 1, max.z - min.z + 1);
    if across > MAX_ACROSS || along > 2 {
        return None;
    }
    let is_free = if ((min.x ^ max.x) | (min.z ^ max.z)) >> 4 == 0 {
        let (layers, columns) = (Layers::at(world, feet, top), ((1 << across) - 1) << (min.x & 15));
        layers.has_cube_under(feet)
            & ((layers.in_the_way(min.z) | layers.in_the_way(max.z)) & columns == 0)
    } else {
        is_free_across_sections(world, feet, min, max.with_y(top))
    };
    // The ground counts, and so does the layer below it, for the sake of fences.
    let cells_read = across * along * (top - feet.y + 3);
    // Adding zero turns -0 into 0.
    is_free.then_some((Vec3::new(motion.x + 0.0, 0.0, motion.z + 0.0), cells_read as u32))
}

/// The same test, column by column.
#[inline(never)]
fn is_free_across_sections(world: &World, feet: BlockPos, min: BlockPos, max: BlockPos) -> bool {
    let is_free = |x: i32, z: i32| {
        Layers::at(world, BlockPos::new(x, feet.y, z), max.y).in_the_way(z) >> (x & 15) & 1 == 0
    };
    Layers::at(world, feet, feet.y).has_cube_under(feet)
        && (min.z..max.z + 1).all(|z| (min.x..max.x + 1).all(|x| is_free(x, z)))
}
