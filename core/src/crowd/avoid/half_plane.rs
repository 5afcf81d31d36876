//! The velocities that a neighbour allows.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use crate::crowd::lanes::{LANES, Vec2s};
use crate::math::Vec2;

#[derive(Clone, Copy, Debug, Default)]
pub struct Disc {
    pub at: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
}

/// 1 / the time horizon, and 1 / the time step, which applies to discs that overlap already.
pub type Rates = (f32, f32);

/// The velocities on, or to the left of, the line through `point` along the unit vector `direction`.
#[derive(Clone, Copy, Debug, Default)]
pub struct HalfPlane {
    pub point: Vec2,
    pub direction: Vec2,
}

impl HalfPlane {
    /// How far a velocity is outside; negative if it is inside.
    #[inline(always)]
    pub fn violation(&self, velocity: Vec2) -> f32 {
        self.direction.det(self.point - velocity)
    }
}

/// A [`HalfPlane`] in each lane.
#[derive(Clone, Copy)]
pub struct HalfPlanes<S: Simd> {
    pub point: Vec2s<S>,
    pub direction: Vec2s<S>,
}

impl<S: Simd> HalfPlanes<S> {
    #[inline(always)]
    pub fn splat(simd: S, plane: HalfPlane) -> Self {
        HalfPlanes {
            point: Vec2s::splat(simd, plane.point),
            direction: Vec2s::splat(simd, plane.direction),
        }
    }

    #[inline(always)]
    pub fn violation(&self, velocity: Vec2s<S>) -> f32x8<S> {
        self.direction.det(self.point - velocity)
    }

    /// What `own` may do about each of the others, if it takes half of the correction.
    #[inline(always)]
    pub fn between(
        simd: S,
        own: &Disc,
        others: [&Disc; LANES],
        (horizon_rate, step_rate): Rates,
    ) -> Self {
        macro_rules! of_others {
            ($($field:ident).+) => {
                f32x8::from_fn(simd, #[inline(always)] |lane| others[lane].$($field).+)
            };
        }
        let velocity = Vec2s::splat(simd, own.velocity);
        let offset =
            Vec2s { x: of_others!(at.x), z: of_others!(at.z) } - Vec2s::splat(simd, own.at);
        let closing = velocity - Vec2s { x: of_others!(velocity.x), z: of_others!(velocity.z) };
        let (distance_squared, radius) = (offset.length_squared(), of_others!(radius) + own.radius);
        let overlapping = distance_squared.simd_le(radius * radius);
        let rate =
            overlapping.select(f32x8::splat(simd, step_rate), f32x8::splat(simd, horizon_rate));
        // From the centre of the disc that cuts the cone off.
        let outward = closing - offset * rate;
        let (toward, outward_squared) = (outward.dot(offset), outward.length_squared());
        let disc_is_nearest = overlapping
            | toward.simd_lt(0.0) & (toward * toward).simd_gt(radius * radius * outward_squared);

        let root =
            disc_is_nearest.select(outward_squared, distance_squared - radius * radius).sqrt();
        let side = offset.det(outward).simd_gt(0.0).select(root, -root);
        let along_disc = Vec2s { x: outward.z, z: -outward.x };
        let along_cone = offset.turned(Vec2s { x: side, z: radius });
        let scale = 1.0 / disc_is_nearest.select(root, distance_squared).max(f32::MIN_POSITIVE);
        let direction = Vec2s::pick(disc_is_nearest, along_disc, along_cone) * scale;
        // The shortest change that reaches the boundary is at right angles to it.
        let change = disc_is_nearest.select(radius * rate - root, -direction.det(closing));
        HalfPlanes {
            point: velocity + Vec2s { x: -direction.z, z: direction.x } * (change * 0.5),
            direction,
        }
    }
}
