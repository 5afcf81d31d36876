//! The cells that a box passes through in one move, in the game's order.

use super::movement::Movement;
use crate::collide::axis_order;
use crate::entity::Body;
use crate::math::{Aabb, Axis, BlockBox, BlockPos, EPSILON, Vec3, floor, wide};

/// How many steps the legs of one move may take between them.
const MAX_STEPS: i32 = 16;
/// A leg longer than this is acted on by bubble columns that it only passes.
const LONG_LEG: f64 = 0.9999900000002526;

#[derive(Clone, Copy)]
pub struct Visit {
    pub cell: BlockPos,
    pub step: i32,
    /// The space that the box goes through on this leg.
    pub leg: Aabb,
    /// Whether a bubble column counts.
    pub ends_inside: bool,
}

/// `body` is where the move has ended.
pub fn visit_cells_passed(body: &Body, movement: &Movement, visit: &mut impl FnMut(Visit)) {
    let box_at = |feet: Vec3| Aabb::standing(feet, body.width, body.height);
    let (mut feet, moved, mut steps_left) = (movement.from, body.at - movement.from, MAX_STEPS);
    for axis in axis_order(movement.wanted).into_iter().filter(|&axis| moved[axis] != 0.0) {
        let way = Vec3::along(axis, moved[axis]);
        let leg = box_at(feet).stretched(way).grown(-EPSILON);
        let [start, end] = [feet, feet + way].map(|feet| box_at(feet).grown(-wide(1e-5)));
        let (limit, mut highest) = (steps_left, 0);
        feet += way;
        for_each_step(start, end, axis, |step, cells| {
            highest = step;
            let ends_inside = |cell| end.cells().contains(cell) || moved[axis].abs() > LONG_LEG;
            if step < limit {
                visit_along(cells, way, &mut |cell| {
                    visit(Visit { cell, step, leg, ends_inside: ends_inside(cell) });
                });
            }
            step < limit
        });
        steps_left -= highest + 1;
    }
    if moved == Vec3::ZERO || steps_left <= 0 {
        let (cells, leg) =
            (box_at(body.at).grown(-wide(1e-5)).cells(), body.bounds().grown(-EPSILON));
        visit_along(cells, Vec3::ZERO, &mut |cell| {
            visit(Visit { cell, step: 0, leg, ends_inside: true });
        });
    }
}

/// Gives the new cells of each step of a leg, for as long as `visit` agrees. A step ends when one fixed face
/// of the box, the east, the bottom or the south, passes into another cell.
fn for_each_step(start: Aabb, end: Aabb, axis: Axis, mut visit: impl FnMut(i32, BlockBox) -> bool) {
    let (length, size) = (end.min[axis] - start.min[axis], start.size()[axis]);
    if length.abs() < wide(1e-5) {
        visit(0, end.cells());
        return;
    }
    let stride = if length > 0.0 { 1 } else { -1 };
    let marker =
        |bounds: &Aabb| floor(if axis == Axis::Y { bounds.min[axis] } else { bounds.max[axis] });
    let front = |bounds: &Aabb| floor(if stride > 0 { bounds.max[axis] } else { bounds.min[axis] });
    let marker_leads = (axis == Axis::Y) == (stride < 0);
    let lead = if marker_leads { 0 } else { stride * floor(size) };
    let crossings = (marker(&end) - marker(&start)).abs();
    let (mut cells, mut reached, mut goes_on) =
        (start.cells(), front(&start), visit(0, start.cells()));
    for step in 1..=crossings + 1 {
        let next =
            if step > crossings { front(&end) } else { marker(&start) + stride * step + lead };
        if !goes_on {
            break;
        } else if (next - reached) * stride > 0 {
            (cells.min[axis], cells.max[axis]) =
                (next.min(reached + stride), next.max(reached + stride));
            (reached, goes_on) = (next, visit(step, cells));
        }
    }
}

/// Visits cells with the axes nested as a clip of `leg` takes them, each in the leg's direction.
fn visit_along(cells: BlockBox, leg: Vec3, visit: &mut impl FnMut(BlockPos)) {
    let order = axis_order(leg);
    let counts =
        BlockBox { min: BlockPos::ZERO, max: order.map(|axis| cells.size()[axis] - 1).into() };
    for count in counts.cells() {
        let mut cell = cells.min;
        for (axis, nth) in order.into_iter().zip(<[i32; 3]>::from(count)) {
            cell[axis] =
                if leg[axis] < 0.0 { cells.max[axis] - nth } else { cells.min[axis] + nth };
        }
        visit(cell);
    }
}
