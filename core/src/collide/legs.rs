//! The `axis` gather: reading only along the three legs that a fast box really travels.

use super::clip::{AxisClip, axis_order, clip_axis, report, report_gathered};
use super::gather::ShapeFilter;
use super::obstacle::Obstacle;
use crate::math::{Aabb, Axis, EPSILON, Vec3, floor};
use crate::trace::Observer;

/// A leg is read in stretches that double from the first length to the second, so that an early
/// hit costs little and a long flight few calls.
const STRETCHES: (i32, i32) = (2, 16);

/// Clips each axis against the blocks along it, and the `obstacles` given.
///
/// The game snaps a remainder below the slack to 0 or not, depending on its whole list. Where such
/// a remainder occurs this gives up, and the caller must gather the whole region.
pub fn clip_legs<O: Observer>(
    filter: &ShapeFilter,
    body: &Aabb,
    motion: Vec3,
    obstacles: &mut Vec<Obstacle>,
    blocks_read: &mut u64,
    observer: &mut O,
) -> Option<Vec3> {
    let is_tiny = |distance: f64| distance != 0.0 && distance.abs() <= EPSILON;
    let given = obstacles.len();
    let mut moved = Vec3::ZERO;
    for axis in axis_order(motion).into_iter().filter(|&axis| motion[axis] != 0.0) {
        let body = body.shifted(moved);
        obstacles.truncate(given);
        let cut = clip_leg(filter, axis, &body, motion[axis], obstacles, blocks_read);
        if is_tiny(cut.allowed) || is_tiny(motion[axis]) {
            obstacles.truncate(given);
            return None;
        }
        report_gathered(obstacles, observer);
        report(axis, body, motion[axis], cut, obstacles, observer);
        moved[axis] = cut.allowed;
    }
    Some(moved)
}

fn clip_leg(
    filter: &ShapeFilter,
    axis: Axis,
    body: &Aabb,
    wanted: f64,
    obstacles: &mut Vec<Obstacle>,
    blocks_read: &mut u64,
) -> AxisClip {
    let mut cut = clip_axis::<false>(axis, body, wanted, obstacles);
    let map = filter.world.bounds().map(|bounds| bounds.grown(1));
    let leg = body.stretched(Vec3::along(axis, wanted)).grown(EPSILON).cells();
    let leg = leg.intersection(filter.region.overlapped_cells());
    let Some(mut left) = leg.zip(map).and_then(|(leg, map)| leg.intersection(map)) else {
        return cut;
    };
    let forward = wanted > 0.0;
    // What lies behind the leading face cannot stop the body.
    if forward {
        left.min[axis] = left.min[axis].max(floor(body.max[axis] - 2.0 * EPSILON));
    } else {
        left.max[axis] = left.max[axis].min(floor(body.min[axis] + 2.0 * EPSILON));
    }
    let mut length = STRETCHES.0;
    while left.min[axis] <= left.max[axis] {
        let mut stretch = left;
        if forward {
            stretch.max[axis] = left.max[axis].min(left.min[axis] + length - 1);
            left.min[axis] = stretch.max[axis] + 1;
        } else {
            stretch.min[axis] = left.min[axis].max(left.max[axis] - length + 1);
            left.max[axis] = stretch.min[axis] - 1;
        }
        let old = obstacles.len();
        *blocks_read += filter.gather(stretch, obstacles);
        let nearer = clip_axis::<false>(axis, body, wanted, &obstacles[old..]);
        if nearer.by.is_some() && (nearer.allowed - cut.allowed) * wanted < 0.0 {
            cut = AxisClip { allowed: nearer.allowed, by: nearer.by.map(|index| old + index) };
        }
        if forward {
            left.max[axis] = left.max[axis].min(floor(body.max[axis] + cut.allowed + EPSILON));
        } else {
            left.min[axis] = left.min[axis].max(floor(body.min[axis] + cut.allowed - EPSILON));
        }
        length = (length * 2).min(STRETCHES.1);
    }
    cut
}
