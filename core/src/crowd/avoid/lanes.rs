//! Several neighbours side by side, so that their half-planes are worked out by vector instructions.

use super::{Disc, HalfPlane};
use crate::math::Vec2;

type Lanes = [f32; Discs::LANES];

#[derive(Default)]
pub struct Discs {
    at: [Lanes; 2],
    velocity: [Lanes; 2],
    radius: Lanes,
}

#[derive(Default)]
pub struct HalfPlanes {
    point: [Lanes; 2],
    direction: [Lanes; 2],
}

#[inline(always)]
fn read([x, z]: &[Lanes; 2], lane: usize) -> Vec2 {
    Vec2::new(x[lane], z[lane])
}

#[inline(always)]
fn write([x, z]: &mut [Lanes; 2], lane: usize, value: Vec2) {
    (x[lane], z[lane]) = (value.x, value.z);
}

impl Discs {
    /// Two vectors of eight, which hold the usual ten neighbours.
    pub const LANES: usize = 16;

    #[inline(always)]
    pub fn set(&mut self, lane: usize, disc: &Disc) {
        write(&mut self.at, lane, disc.at);
        write(&mut self.velocity, lane, disc.velocity);
        self.radius[lane] = disc.radius;
    }

    /// [`HalfPlane::between`] for every lane.
    #[inline(always)]
    pub fn half_planes(&self, own: &Disc, rates: (f32, f32)) -> HalfPlanes {
        let mut planes = HalfPlanes::default();
        for lane in 0..Discs::LANES {
            let other = Disc {
                at: read(&self.at, lane),
                velocity: read(&self.velocity, lane),
                radius: self.radius[lane],
            };
            let plane = HalfPlane::between(own, &other, rates);
            write(&mut planes.point, lane, plane.point);
            write(&mut planes.direction, lane, plane.direction);
        }
        planes
    }
}

impl HalfPlanes {
    #[inline(always)]
    pub fn get(&self, lane: usize) -> HalfPlane {
        HalfPlane { point: read(&self.point, lane), direction: read(&self.direction, lane) }
    }
}
