//! Rays, as path following, falls and blasts cast them.

use std::hint::select_unpredictable;

use super::obstacle::{BlockShape, CollisionContext};
use crate::math::{Aabb, Axis, BlockPos, EPSILON, Vec3};
use crate::rules::BlockFlags;
use crate::world::{World, section_of};

/// A ray that starts inside a box hits it. The game tests the point this far along.
const JUST_INSIDE: f64 = 0.001;

/// Whether `hits` holds for any cell that the ray passes through.
#[inline(always)]
pub fn cast_ray(from: Vec3, to: Vec3, mut hits: impl FnMut(BlockPos) -> bool) -> bool {
    if (to - from).length_squared() < EPSILON {
        return false;
    }
    // Both ends are moved out by a hair, which decides the cells of a ray that ends on a face.
    let (start, end) = (from + (to - from) * -EPSILON, to + (from - to) * -EPSILON);
    let (mut cell, span) = (start.cell(), end - start);
    // For each axis: the share of the ray that crosses one cell, and that reaches the next.
    let (mut stride, mut next) = (Vec3::ZERO, Vec3::ZERO);
    for axis in Axis::ALL {
        let fraction = start[axis] - f64::from(cell[axis]);
        stride[axis] = 1.0 / span[axis].abs();
        next[axis] = match span[axis] {
            0.0 => f64::INFINITY,
            length => stride[axis] * if length > 0.0 { 1.0 - fraction } else { fraction },
        };
    }
    // Which axis comes next is all but random, so nothing branches on it.
    let signs = Axis::ALL.map(|axis| if span[axis] > 0.0 { 1 } else { -1 });
    // These are never negative, so their bits are in the same order.
    let mut next = <[f64; 3]>::from(next).map(|share| (share + 0.0).to_bits());
    while !hits(cell) {
        let [x, y, z] = next;
        let is_z = x.min(y) >= z;
        let chosen = [(x < y) & !is_z, (x >= y) & !is_z, is_z];
        if x.min(y).min(z) > 1f64.to_bits() {
            return false;
        }
        for (index, axis) in Axis::ALL.into_iter().enumerate() {
            cell[axis] += select_unpredictable(chosen[index], signs[index], 0);
            let further = (f64::from_bits(next[index]) + stride[axis]).to_bits();
            next[index] = select_unpredictable(chosen[index], further, next[index]);
        }
    }
    true
}

/// Whether the ray from `from` to `to` hits a box.
pub fn enters_box(from: Vec3, to: Vec3, bounds: &Aabb) -> bool {
    let span = to - from;
    let enters_face = |axis: Axis| {
        let face = if span[axis] > 0.0 { bounds.min[axis] } else { bounds.max[axis] };
        let share = (face - from[axis]) / span[axis];
        let on_face = |other: Axis| {
            let crossing = from[other] + share * span[other];
            bounds.min[other] - EPSILON < crossing && crossing < bounds.max[other] + EPSILON
        };
        span[axis].abs() > EPSILON
            && 0.0 < share
            && share < 1.0
            && axis.others().into_iter().all(on_face)
    };
    bounds.contains(from + span * JUST_INSIDE) || Axis::ALL.into_iter().any(enters_face)
}

/// Whether a ray passes so deep through a cell, and so far from its own ends, that a cube there is sure to stop it.
#[inline]
pub fn passes_through_cell(from: Vec3, to: Vec3, cell: BlockPos) -> bool {
    const DEPTH: f64 = 0.001;
    let (span, corner) = (to - from, cell.corner() - from);
    let (mut enters, mut leaves) = (2.0 * JUST_INSIDE, 1.0 - 2.0 * JUST_INSIDE);
    for axis in Axis::ALL {
        let [one, other] = [DEPTH, 1.0 - DEPTH].map(|face| (corner[axis] + face) / span[axis]);
        (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
    }
    enters < leaves && span.length_squared() >= 1.0
}

/// Whether a ray meets no collision shape, nor any fluid if `fluids_stop` is set.
pub fn is_line_clear(
    world: &World,
    mover: &CollisionContext,
    from: Vec3,
    to: Vec3,
    fluids_stop: bool,
) -> bool {
    first_block_on_line(world, mover, from, to, fluids_stop).is_none()
}

pub fn first_block_on_line(
    world: &World,
    mover: &CollisionContext,
    from: Vec3,
    to: Vec3,
    fluids_stop: bool,
) -> Option<BlockPos> {
    let (mut last, mut known) = (None, from.cell());
    let mut rows = world.shape_rows(section_of(known));

    let is_cut = cast_ray(from, to, |cell| {
        if ((cell.x ^ known.x) | (cell.y ^ known.y) | (cell.z ^ known.z)) >> 4 != 0 {
            (known, rows) = (cell, world.shape_rows(section_of(cell)));
        }
        let row = rows.at(cell.y, cell.z);
        if row.shaped() >> (cell.x & 15) & 1 == 0 && !fluids_stop {
            return false;
        }
        last = Some(cell);
        let block = world.block(cell);
        let enters = |bounds: Aabb| enters_box(from, to, &bounds);
        block.is(BlockFlags::SHAPED)
            && BlockShape::met_by(world, cell, block, mover).placed(cell).any(enters)
            || fluids_stop && block.fluid.is_some() && enters(block.fluid_box(cell))
    });
    last.filter(|_| is_cut)
}
