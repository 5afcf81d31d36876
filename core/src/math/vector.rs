//! Points and motions, in doubles.

use std::fmt;
use std::ops::{AddAssign, Mul, SubAssign};

use super::{Axis, BlockPos, floor};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "parsers",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "[f64; 3]", from = "[f64; 3]")
)]
pub struct Vec3 {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl Vec3 {
    pub const ZERO: Vec3 = Vec3::new(0.0, 0.0, 0.0);

    #[inline(always)]
    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Vec3 { x, y, z }
    }

    /// A vector of `length` along one axis.
    #[inline(always)]
    pub fn along(axis: Axis, length: f64) -> Self {
        let mut vector = Vec3::ZERO;
        vector[axis] = length;
        vector
    }

    #[inline(always)]
    pub const fn with_y(self, y: f64) -> Self {
        Vec3::new(self.x, y, self.z)
    }

    #[inline(always)]
    pub fn raised(self, by: f64) -> Self {
        self.with_y(self.y + by)
    }

    #[inline(always)]
    pub fn dot(self, other: Vec3) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn length_squared(self) -> f64 {
        self.dot(self)
    }

    #[inline(always)]
    pub fn length(self) -> f64 {
        self.length_squared().sqrt()
    }

    #[inline(always)]
    pub fn horizontal_squared(self) -> f64 {
        self.x * self.x + self.z * self.z
    }

    /// The unit vector, or zero for one shorter than `shortest`, which differs by release.
    pub fn normalised(self, shortest: f64) -> Self {
        let length = self.length();
        if length < shortest {
            Vec3::ZERO
        } else {
            Vec3::new(self.x / length, self.y / length, self.z / length)
        }
    }

    /// Multiplies axis by axis.
    #[inline(always)]
    pub fn scaled(self, x: f64, y: f64, z: f64) -> Self {
        Vec3::new(self.x * x, self.y * y, self.z * z)
    }

    /// The cell that holds this point.
    #[inline(always)]
    pub fn cell(self) -> BlockPos {
        BlockPos::new(floor(self.x), floor(self.y), floor(self.z))
    }
}

impl Mul<f64> for Vec3 {
    type Output = Vec3;

    #[inline(always)]
    fn mul(self, factor: f64) -> Vec3 {
        self.scaled(factor, factor, factor)
    }
}

impl AddAssign for Vec3 {
    #[inline(always)]
    fn add_assign(&mut self, other: Vec3) {
        *self = *self + other;
    }
}

impl SubAssign for Vec3 {
    #[inline(always)]
    fn sub_assign(&mut self, other: Vec3) {
        *self = *self - other;
    }
}

/// Three numbers apart by spaces, to the precision asked for, or else in full.
impl fmt::Display for Vec3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero turns the game's frequent -0 into 0.
        let Vec3 { x, y, z } = *self + Vec3::ZERO;
        match f.precision() {
            Some(digits) => write!(f, "{x:.digits$} {y:.digits$} {z:.digits$}"),
            None => write!(f, "{x} {y} {z}"),
        }
    }
}
