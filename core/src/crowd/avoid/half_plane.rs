//! The velocities that one neighbour allows.

use crate::math::Vec2;

#[derive(Clone, Copy, Debug, Default)]
pub struct Disc {
    pub at: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
}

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

    /// What `own` may do if it takes half of the correction. The rates are 1 / the time horizon,
    /// and 1 / the time step, which applies to discs that overlap already.
    ///
    /// Both cases are worked out and one is picked, since the choice is too even to predict.
    #[inline(always)]
    pub fn between(own: &Disc, other: &Disc, (horizon_rate, step_rate): (f32, f32)) -> Self {
        let (offset, closing) = (other.at - own.at, own.velocity - other.velocity);
        let (distance_squared, radius) = (offset.length_squared(), own.radius + other.radius);
        let overlapping = distance_squared <= radius * radius;
        let rate = if overlapping { step_rate } else { horizon_rate };
        // From the centre of the disc that cuts the cone off.
        let outward = closing - offset * rate;
        let (toward, outward_squared) = (outward.dot(offset), outward.length_squared());
        let disc_is_nearest =
            overlapping | (toward < 0.0) & (toward * toward > radius * radius * outward_squared);

        let root =
            if disc_is_nearest { outward_squared } else { distance_squared - radius * radius }
                .sqrt();
        let side = if offset.det(outward) > 0.0 { root } else { -root };
        let along_cone = offset.turned(Vec2::new(side, radius));
        let pick = |disc: f32, cone: f32| if disc_is_nearest { disc } else { cone };
        let scale = 1.0 / pick(root, distance_squared).max(f32::MIN_POSITIVE);
        let direction =
            Vec2::new(pick(outward.z, along_cone.x), pick(-outward.x, along_cone.z)) * scale;
        // The shortest change that reaches the boundary is at right angles to it.
        let change = pick(radius * rate - root, -direction.det(closing));
        HalfPlane {
            point: own.velocity + Vec2::new(-direction.z, direction.x) * (0.5 * change),
            direction,
        }
    }
}
