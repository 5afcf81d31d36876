//! Choosing a velocity among half-planes.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::half_plane::{HalfPlane, HalfPlanes};
use super::planes::Planes;
use crate::crowd::lanes::{LANES, Vec2s, counting};
use crate::math::{Vec2, with_vectors};

/// Lines whose directions differ by less than this count as parallel.
const PARALLEL: f32 = 1e-5;
const HEADINGS: usize = 24;

#[derive(Clone, Copy)]
enum Objective {
    Near(Vec2),
    /// As far as possible along a unit vector.
    Along(Vec2),
}

/// The velocity nearest to `preferred` that is within every half-plane and the speed limit. If there
/// is none, the one whose worst violation is least, among those within the first `firm` planes.
#[inline(always)]
pub fn nearest_allowed(
    simd: impl Simd,
    planes: &Planes,
    firm: usize,
    preferred: Vec2,
    max_speed: f32,
) -> Vec2 {
    match satisfy(simd, planes, Objective::Near(preferred), max_speed) {
        Ok(velocity) => velocity,
        Err((failed, so_far)) => least_violation(planes, firm, failed, so_far, max_speed),
    }
}

/// The first half-plane, from `from` on, that a velocity is outside by more than `slack`.
#[inline(always)]
fn next_violated(
    simd: impl Simd,
    planes: &Planes,
    from: usize,
    velocity: Vec2,
    slack: f32,
) -> Option<usize> {
    // Reading in the same groups as they were written lets the processor hand the values straight on.
    let (mut first, mut wanted) = (from - from % LANES, u64::MAX << (from % LANES));
    while first < planes.count() {
        let violations = planes.eight(simd, first).violation(Vec2s::splat(simd, velocity));
        let violated = violations.simd_gt(slack).to_bitmask() & wanted;
        if violated != 0 {
            return Some(first + violated.trailing_zeros() as usize)
                .filter(|&index| index < planes.count());
        }
        (first, wanted) = (first + LANES, u64::MAX);
    }
    None
}

/// Adds the half-planes one at a time. `Err` holds the first that fails, and the best before it.
#[inline(always)]
fn satisfy(
    simd: impl Simd,
    planes: &Planes,
    objective: Objective,
    max_speed: f32,
) -> Result<Vec2, (usize, Vec2)> {
    let mut best = match objective {
        Objective::Near(velocity) => velocity.at_most(max_speed),
        Objective::Along(direction) => direction * max_speed,
    };
    let mut from = 0;
    while let Some(index) = next_violated(simd, planes, from, best, 0.0) {
        best = best_on_line(simd, planes, index, objective, max_speed).ok_or((index, best))?;
        from = index + 1;
    }
    Ok(best)
}

/// The best point of a half-plane's line, within the interval that the speed limit and the earlier
/// half-planes leave of it.
#[inline(always)]
fn best_on_line(
    simd: impl Simd,
    planes: &Planes,
    index: usize,
    objective: Objective,
    max_speed: f32,
) -> Option<Vec2> {
    let line = planes.get(index);
    let middle = -line.point.dot(line.direction);
    let half_squared = middle * middle + max_speed * max_speed - line.point.length_squared();
    if half_squared < 0.0 {
        return None;
    }
    let mut lows = f32x8::splat(simd, middle - half_squared.sqrt());
    let mut highs = f32x8::splat(simd, middle + half_squared.sqrt());
    let (own, mut shut_out) = (HalfPlanes::splat(simd, line), false);
    for first in (0..index).step_by(LANES) {
        let others = planes.eight(simd, first);
        let is_earlier = counting(simd, first).simd_lt(index as i32);
        let (slope, room) = (own.direction.det(others.direction), -others.violation(own.point));
        let crossing = room / slope;
        shut_out |= (is_earlier & slope.abs().simd_le(PARALLEL) & room.simd_lt(0.0)).any_true();
        highs = (is_earlier & slope.simd_gt(PARALLEL) & crossing.simd_lt(highs))
            .select(crossing, highs);
        lows =
            (is_earlier & slope.simd_lt(-PARALLEL) & crossing.simd_gt(lows)).select(crossing, lows);
    }
    let (low, high) = (lows.reduce_max(), highs.reduce_min());
    let wanted = match objective {
        Objective::Near(velocity) => line.direction.dot(velocity - line.point),
        Objective::Along(direction) => f32::MAX.copysign(direction.dot(line.direction)),
    };
    let above_low = if wanted > low { wanted } else { low };
    let along = if above_low < high { above_low } else { high };
    (!shut_out & (low <= high)).then(|| line.point + line.direction * along)
}

/// The dense fallback. Each plane that the best so far violates most is relaxed as little as it can
/// be while no earlier one is violated more.
#[inline(never)]
fn least_violation(
    planes: &Planes,
    firm: usize,
    failed: usize,
    so_far: Vec2,
    max_speed: f32,
) -> Vec2 {
    with_vectors!(&mut Planes::default(), |simd, no_worse| {
        let (mut best, mut worst, mut from) = (so_far, 0.0, failed);
        while let Some(index) = next_violated(simd, planes, from, best, worst) {
            no_worse.clear();
            (0..firm.min(index)).for_each(|wall| no_worse.push(planes.get(wall)));
            let plane = planes.get(index);
            add_bisectors(simd, plane, planes, no_worse.count()..index, no_worse);
            let inward = Vec2::new(-plane.direction.z, plane.direction.x);
            // The best so far satisfies these, so only rounding can make this fail.
            best = satisfy(simd, no_worse, Objective::Along(inward), max_speed).unwrap_or(best);
            (worst, from) = (plane.violation(best), index + 1);
        }
        best
    })
}

/// Adds, for each of `others`, the half-plane in which it is violated no more than `plane` is.
#[inline(always)]
fn add_bisectors(
    simd: impl Simd,
    plane: HalfPlane,
    planes: &Planes,
    others: std::ops::Range<usize>,
    bisectors: &mut Planes,
) {
    let (own, end) = (HalfPlanes::splat(simd, plane), others.end);
    for first in others.step_by(LANES) {
        let other = planes.eight(simd, first);
        // The boundary runs through their crossing, or midway between them if they are opposed.
        let slope = own.direction.det(other.direction);
        let crosses = slope.abs().simd_gt(PARALLEL);
        let crossing = own.point - own.direction * (other.violation(own.point) / slope);
        let midway = (own.point + other.point) * f32x8::splat(simd, 0.5);
        let point = Vec2s::pick(crosses, crossing, midway);
        let direction = (other.direction - own.direction).unit();
        let is_opposed = own.direction.dot(other.direction).simd_lt(0.0);
        let kept = counting(simd, first).simd_lt(end as i32) & (crosses | is_opposed);
        bisectors.push_where(HalfPlanes { point, direction }, kept);
    }
}

/// The heading at full speed that is nearest to the preferred one, among those that the half-planes
/// from `first` on allow.
pub fn sampled(planes: &Planes, first: usize, preferred: Vec2, max_speed: f32) -> Vec2 {
    static COMPASS: LazyLock<[Vec2; HEADINGS]> = LazyLock::new(|| {
        std::array::from_fn(|index| Vec2::at_angle(TAU * index as f32 / HEADINGS as f32))
    });
    let candidates = COMPASS.iter().map(|&heading| heading * max_speed);
    let allowed = candidates.filter(|&velocity| {
        (first..planes.count()).all(|index| planes.get(index).violation(velocity) <= 0.0)
    });
    // `min_by` keeps the first of equals.
    allowed.min_by(|a, b| b.dot(preferred).total_cmp(&a.dot(preferred))).unwrap_or(preferred)
}
