//! Cutting a motion down by a list of obstacles.

use super::obstacle::Obstacle;
use crate::math::{Aabb, Axis, EPSILON, Vec3};
use crate::trace::{Observer, SweepEvent, TraceEvent};

/// y first, then the horizontal axis on which the wanted motion is longer.
#[inline(always)]
pub fn axis_order(motion: Vec3) -> [Axis; 3] {
    if motion.x.abs() < motion.z.abs() {
        [Axis::Y, Axis::Z, Axis::X]
    } else {
        [Axis::Y, Axis::X, Axis::Z]
    }
}

/// How much of a distance along one axis is left, and the obstacle that last cut it.
#[derive(Clone, Copy)]
pub struct AxisClip {
    pub allowed: f64,
    pub by: Option<usize>,
}

/// With `SNAP`, a remainder below the slack becomes 0 before each obstacle, as in the game.
#[inline(always)]
pub fn clip_axis<const SNAP: bool>(
    axis: Axis,
    body: &Aabb,
    wanted: f64,
    obstacles: &[Obstacle],
) -> AxisClip {
    let inner = body.grown(-EPSILON);
    let mut cut = AxisClip { allowed: wanted, by: None };
    for (index, obstacle) in obstacles.iter().enumerate() {
        if SNAP && cut.allowed.abs() < EPSILON && obstacle.first {
            cut.allowed = 0.0;
            break;
        }
        let Aabb { min, max } = &obstacle.bounds;
        let beside =
            |other: Axis| (min[other] <= inner.max[other]) & (max[other] > inner.min[other]);
        let [first, second] = axis.others();
        if !(beside(first) & beside(second)) {
            continue;
        }
        if wanted > 0.0 {
            let gap = face_ahead(obstacle, axis, inner.max[axis]) - body.max[axis];
            if gap >= -EPSILON && gap < cut.allowed {
                cut = AxisClip { allowed: gap, by: Some(index) };
            }
        } else {
            let gap = face_behind(obstacle, axis, inner.min[axis]) - body.min[axis];
            if gap <= EPSILON && gap > cut.allowed {
                cut = AxisClip { allowed: gap, by: Some(index) };
            }
        }
    }
    cut
}

/// The lower face of the obstacle's nearest grid cell beyond `front`; infinity if there is none.
#[inline(always)]
fn face_ahead(obstacle: &Obstacle, axis: Axis, front: f64) -> f64 {
    let (low, high) = (obstacle.bounds.min[axis], obstacle.bounds.max[axis]);
    match obstacle.grid {
        _ if low > front => low,
        Some(grid) if high > front => {
            let inner = obstacle.planes(grid, axis).find(|&plane| plane > front && plane < high);
            inner.unwrap_or(f64::INFINITY)
        }
        _ => f64::INFINITY,
    }
}

/// The mirror image of [`face_ahead`], but for the side on which equality falls.
#[inline(always)]
fn face_behind(obstacle: &Obstacle, axis: Axis, front: f64) -> f64 {
    let (low, high) = (obstacle.bounds.min[axis], obstacle.bounds.max[axis]);
    match obstacle.grid {
        _ if high <= front => high,
        Some(grid) if low < front => {
            let inner = obstacle.planes(grid, axis).rfind(|&plane| plane <= front && plane > low);
            inner.unwrap_or(f64::NEG_INFINITY)
        }
        _ => f64::NEG_INFINITY,
    }
}

/// Clips all three axes against one list.
#[inline(always)]
pub fn clip<O: Observer>(
    body: &Aabb,
    motion: Vec3,
    obstacles: &[Obstacle],
    observer: &mut O,
) -> Vec3 {
    let mut moved = Vec3::ZERO;
    // Written out for each axis, so that each is compiled with its axis known.
    clip_next(Axis::Y, body, motion, &mut moved, obstacles, observer);
    let z_first = axis_order(motion)[1] == Axis::Z;
    if z_first {
        clip_next(Axis::Z, body, motion, &mut moved, obstacles, observer);
    }
    clip_next(Axis::X, body, motion, &mut moved, obstacles, observer);
    if !z_first {
        clip_next(Axis::Z, body, motion, &mut moved, obstacles, observer);
    }
    moved
}

#[inline(always)]
fn clip_next<O: Observer>(
    axis: Axis,
    body: &Aabb,
    motion: Vec3,
    moved: &mut Vec3,
    obstacles: &[Obstacle],
    observer: &mut O,
) {
    if motion[axis] != 0.0 {
        let body = body.shifted(*moved);
        let cut = clip_axis::<true>(axis, &body, motion[axis], obstacles);
        report(axis, body, motion[axis], cut, obstacles, observer);
        moved[axis] = cut.allowed;
    }
}

#[inline(always)]
pub fn report<O: Observer>(
    axis: Axis,
    body: Aabb,
    wanted: f64,
    cut: AxisClip,
    obstacles: &[Obstacle],
    observer: &mut O,
) {
    if O::ACTIVE {
        let stopper = cut.by.map(|index| (obstacles[index].bounds, obstacles[index].owner));
        observer.see(TraceEvent::Sweep(SweepEvent::Clipped {
            axis,
            body,
            wanted,
            allowed: cut.allowed,
            stopper,
        }));
    }
}

#[inline(always)]
pub fn report_gathered<O: Observer>(obstacles: &[Obstacle], observer: &mut O) {
    if O::ACTIVE {
        observer.see(TraceEvent::Sweep(SweepEvent::Gathering));
        for &Obstacle { bounds, owner, .. } in obstacles {
            observer.see(TraceEvent::Sweep(SweepEvent::Gathered { bounds, owner }));
        }
    }
}
