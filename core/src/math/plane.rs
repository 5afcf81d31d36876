//! Points and velocities of the ground plane, in floats.

use std::ops::{Add, AddAssign, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "parsers",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "[f32; 2]", from = "[f32; 2]")
)]
#[allow(unnameable_types, reason = "only its conversions to and from an array reach it")]
pub struct Vec2 {
    pub x: f32,
    pub z: f32,
}

impl Vec2 {
    /// The lesser of each coordinate.
    #[inline(always)]
    pub fn lower(self, other: Vec2) -> Self {
        Vec2::new(
            if self.x < other.x { self.x } else { other.x },
            if self.z < other.z { self.z } else { other.z },
        )
    }

    /// The greater of each coordinate.
    #[inline(always)]
    pub fn higher(self, other: Vec2) -> Self {
        Vec2::new(
            if self.x > other.x { self.x } else { other.x },
            if self.z > other.z { self.z } else { other.z },
        )
    }

    pub const ZERO: Vec2 = Vec2::new(0.0, 0.0);

    #[inline(always)]
    pub const fn new(x: f32, z: f32) -> Self {
        Vec2 { x, z }
    }

    /// The unit vector at this angle from +x, in radians.
    pub fn at_angle(angle: f32) -> Self {
        Vec2::new(libm::cosf(angle), libm::sinf(angle))
    }

    #[inline(always)]
    pub fn dot(self, other: Vec2) -> f32 {
        self.x * other.x + self.z * other.z
    }

    /// Positive if `other` points to the left of this.
    #[inline(always)]
    pub fn det(self, other: Vec2) -> f32 {
        self.x * other.z - self.z * other.x
    }

    #[inline(always)]
    pub fn length_squared(self) -> f32 {
        self.dot(self)
    }

    #[inline(always)]
    pub fn length(self) -> f32 {
        self.length_squared().sqrt()
    }

    /// Zero stays zero.
    #[inline(always)]
    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(f32::MIN_POSITIVE))
    }

    /// Shortened, if need be, to this length.
    #[inline(always)]
    pub fn at_most(self, length: f32) -> Self {
        if self.length_squared() > length * length { self * (length / self.length()) } else { self }
    }

    /// Turned by the angle of the unit vector `by`.
    #[inline(always)]
    pub fn turned(self, by: Vec2) -> Self {
        Vec2::new(self.x * by.x - self.z * by.z, self.x * by.z + self.z * by.x)
    }
}

impl Add for Vec2 {
    type Output = Vec2;

    #[inline(always)]
    fn add(self, other: Vec2) -> Vec2 {
        Vec2::new(self.x + other.x, self.z + other.z)
    }
}

impl AddAssign for Vec2 {
    #[inline(always)]
    fn add_assign(&mut self, other: Vec2) {
        *self = *self + other;
    }
}

impl Sub for Vec2 {
    type Output = Vec2;

    #[inline(always)]
    fn sub(self, other: Vec2) -> Vec2 {
        Vec2::new(self.x - other.x, self.z - other.z)
    }
}

impl Mul<f32> for Vec2 {
    type Output = Vec2;

    #[inline(always)]
    fn mul(self, factor: f32) -> Vec2 {
        Vec2::new(self.x * factor, self.z * factor)
    }
}

impl From<[f32; 2]> for Vec2 {
    fn from([x, z]: [f32; 2]) -> Self {
        Vec2::new(x, z)
    }
}

impl From<Vec2> for [f32; 2] {
    fn from(vector: Vec2) -> Self {
        [vector.x, vector.z]
    }
}
