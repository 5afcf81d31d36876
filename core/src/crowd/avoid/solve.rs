//! Choosing a velocity among half-planes.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::HalfPlane;
use crate::crowd::MAX_NEIGHBORS;
use crate::math::Vec2;

/// Lines whose directions differ by less than this count as parallel.
const PARALLEL: f32 = 1e-5;
const HEADINGS: usize = 24;
/// One for each neighbour, and one for each cell of wall round a unit.
pub const MAX_PLANES: usize = MAX_NEIGHBORS + 8;

#[derive(Clone, Copy)]
enum Wish {
    Near(Vec2),
    /// As far as possible along a unit vector.
    Along(Vec2),
}

/// The velocity nearest to `preferred` that is within every half-plane and the speed limit. If there
/// is none, the one whose worst violation is least, among those within the first `firm` planes.
#[inline(always)]
pub fn nearest_allowed(planes: &[HalfPlane], firm: usize, preferred: Vec2, max_speed: f32) -> Vec2 {
    match satisfy(planes, Wish::Near(preferred), max_speed) {
        Ok(velocity) => velocity,
        Err((failed, so_far)) => least_violation(planes, firm, failed, so_far, max_speed),
    }
}

/// Adds the half-planes one at a time. `Err` holds the first that fails, and the best before it.
#[inline(always)]
fn satisfy(planes: &[HalfPlane], wish: Wish, max_speed: f32) -> Result<Vec2, (usize, Vec2)> {
    let mut best = match wish {
        Wish::Near(velocity) => velocity.at_most(max_speed),
        Wish::Along(direction) => direction * max_speed,
    };
    for (index, plane) in planes.iter().enumerate() {
        if plane.violation(best) > 0.0 {
            best = best_on_line(plane, &planes[..index], wish, max_speed).ok_or((index, best))?;
        }
    }
    Ok(best)
}

/// The best point of a line, within the interval that the speed limit and `earlier` leave of it.
#[inline(always)]
fn best_on_line(
    line: &HalfPlane,
    earlier: &[HalfPlane],
    wish: Wish,
    max_speed: f32,
) -> Option<Vec2> {
    let middle = -line.point.dot(line.direction);
    let half_squared = middle * middle + max_speed * max_speed - line.point.length_squared();
    if half_squared < 0.0 {
        return None;
    }
    let (mut low, mut high) = (middle - half_squared.sqrt(), middle + half_squared.sqrt());
    let mut shut_out = false;
    for other in earlier {
        let (slope, room) = (line.direction.det(other.direction), -other.violation(line.point));
        let crossing = room / slope;
        shut_out |= (slope.abs() <= PARALLEL) & (room < 0.0);
        let upper = if slope > PARALLEL { crossing } else { f32::INFINITY };
        let lower = if slope < -PARALLEL { crossing } else { f32::NEG_INFINITY };
        high = if upper < high { upper } else { high };
        low = if lower > low { lower } else { low };
    }
    let wanted = match wish {
        Wish::Near(velocity) => line.direction.dot(velocity - line.point),
        Wish::Along(direction) => f32::MAX.copysign(direction.dot(line.direction)),
    };
    let above_low = if wanted > low { wanted } else { low };
    let along = if above_low < high { above_low } else { high };
    (!shut_out & (low <= high)).then(|| line.point + line.direction * along)
}

/// The dense fallback. Each plane that the best so far violates most is relaxed as little as it can
/// be while no earlier one is violated more.
fn least_violation(
    planes: &[HalfPlane],
    firm: usize,
    failed: usize,
    mut best: Vec2,
    max_speed: f32,
) -> Vec2 {
    let mut worst = 0.0;
    let mut no_worse = ArrayVec::<HalfPlane, MAX_PLANES>::new();
    for (index, plane) in planes.iter().enumerate().skip(failed) {
        if plane.violation(best) <= worst {
            continue;
        }
        no_worse.clear();
        no_worse.extend(planes[..firm.min(index)].iter().copied());
        for other in &planes[firm.min(index)..index] {
            // Where the two are violated equally: through their crossing, or midway if they are opposed.
            let slope = plane.direction.det(other.direction);
            let point = if slope.abs() > PARALLEL {
                plane.point - plane.direction * (other.violation(plane.point) / slope)
            } else if plane.direction.dot(other.direction) < 0.0 {
                (plane.point + other.point) * 0.5
            } else {
                continue;
            };
            no_worse
                .push(HalfPlane { point, direction: (other.direction - plane.direction).unit() });
        }
        let inward = Vec2::new(-plane.direction.z, plane.direction.x);
        // The best so far satisfies these, so only rounding can make this fail.
        best = satisfy(&no_worse, Wish::Along(inward), max_speed).unwrap_or(best);
        worst = plane.violation(best);
    }
    best
}

/// The allowed heading, at full speed, that is nearest to the preferred one.
pub fn sampled(planes: &[HalfPlane], preferred: Vec2, max_speed: f32) -> Vec2 {
    static COMPASS: LazyLock<[Vec2; HEADINGS]> = LazyLock::new(|| {
        std::array::from_fn(|index| Vec2::at_angle(TAU * index as f32 / HEADINGS as f32))
    });
    let candidates = COMPASS.iter().map(|&heading| heading * max_speed);
    let allowed =
        candidates.filter(|&velocity| planes.iter().all(|plane| plane.violation(velocity) <= 0.0));
    // `min_by` keeps the first of equals.
    allowed.min_by(|a, b| b.dot(preferred).total_cmp(&a.dot(preferred))).unwrap_or(preferred)
}
