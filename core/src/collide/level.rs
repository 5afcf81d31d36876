//! The commonest move of all: a step on level ground, with nothing in the way.

use super::sweep::Sweep;
use crate::math::{Aabb, BlockBox, BlockPos, EPSILON, floor};
use crate::rules::BlockFlags;
use crate::world::{World, section_of};

/// A box this thin could have a cell ahead of it on both sides.
pub const THINNEST: f32 = 0.01;

/// The game snaps such a remainder to 0 or not, depending on its whole list of obstacles.
#[inline(always)]
pub fn is_tiny(distance: f64) -> bool {
    (distance != 0.0) & (distance.abs() < EPSILON)
}

/// The cells of a move, if it is sure to keep its height and all of its motion across.
#[inline(always)]
pub fn free_step(world: &World, sweep: &Sweep, body: &Aabb) -> Option<BlockBox> {
    let Sweep { at, motion, .. } = *sweep;
    let cells @ BlockBox { min, max } = body.stretched(motion).overlapped_cells();
    let (ground, feet) = (min.y, min.y + 1);
    let is_standing =
        (at.y == f64::from(feet)) & (motion.y <= -EPSILON) & (sweep.width >= THINNEST);
    let is_small = (max.z - min.z < 2) & (feet..=feet + 1).contains(&max.y);
    if !(is_standing & is_small) | is_tiny(motion.x) | is_tiny(motion.z) | world.has_overhangs() {
        return None;
    }
    if ((min.x ^ max.x) | (min.z ^ max.z)) >> 4 != 0 {
        return is_free_across_sections(world, cells, at.cell().below()).then_some(cells);
    }
    let lower = world.shape_rows(section_of(min));
    let upper = world.shape_rows(section_of(BlockPos { y: max.y, ..min }));
    let middle = if feet >> 4 == ground >> 4 { lower } else { upper };
    let in_the_way = |z: i32| {
        lower.at(ground, z).protruding() | middle.at(feet, z).shaped() | upper.at(max.y, z).shaped()
    };
    let columns = (2 << (max.x & 15)) - (1 << (min.x & 15));
    let under = lower.at(ground, floor(at.z));
    let is_on_a_cube = (under.shaped() & !under.intricate()) >> (floor(at.x) & 15) & 1 == 1;
    (is_on_a_cube & ((in_the_way(min.z) | in_the_way(max.z)) & columns == 0)).then_some(cells)
}

/// The same test block by block, which is still several times quicker than gathering shapes.
#[inline(never)]
fn is_free_across_sections(world: &World, cells: BlockBox, under: BlockPos) -> bool {
    const FEW: u64 = 24;
    let in_the_way =
        |cell: BlockPos| if cell.y == under.y { BlockFlags::PROTRUDES } else { BlockFlags::SHAPED };
    cells.volume() <= FEW
        && world.block(under).is(BlockFlags::CUBE)
        && !cells.cells().any(|cell| world.block(cell).is(in_the_way(cell)))
}
