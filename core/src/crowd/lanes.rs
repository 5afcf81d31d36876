//! Eight points or velocities side by side, for vector instructions.

use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8};

use crate::math::Vec2;

pub const LANES: usize = 8;

/// The numbers from `first` on, one in each lane.
#[inline(always)]
pub fn counting<S: Simd>(simd: S, first: usize) -> i32x8<S> {
    i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + first as i32
}

/// Each operation is that of [`Vec2`], lane by lane, and rounds the same.
#[derive(Clone, Copy)]
pub struct Vec2s<S: Simd> {
    pub x: f32x8<S>,
    pub z: f32x8<S>,
}

impl<S: Simd> Vec2s<S> {
    #[inline(always)]
    pub fn splat(simd: S, value: Vec2) -> Self {
        Vec2s { x: f32x8::splat(simd, value.x), z: f32x8::splat(simd, value.z) }
    }

    /// Eight from `first` on, out of all x and all z.
    #[inline(always)]
    pub fn load(simd: S, x: &[f32], z: &[f32], first: usize) -> Self {
        let lanes = first..first + LANES;
        Vec2s {
            x: f32x8::from_slice(simd, &x[lanes.clone()]),
            z: f32x8::from_slice(simd, &z[lanes]),
        }
    }

    #[inline(always)]
    pub fn pick(mask: mask32x8<S>, chosen: Self, otherwise: Self) -> Self {
        Vec2s { x: mask.select(chosen.x, otherwise.x), z: mask.select(chosen.z, otherwise.z) }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x8<S> {
        self.x * other.x + self.z * other.z
    }

    #[inline(always)]
    pub fn det(self, other: Self) -> f32x8<S> {
        self.x * other.z - self.z * other.x
    }

    #[inline(always)]
    pub fn length_squared(self) -> f32x8<S> {
        self.dot(self)
    }

    #[inline(always)]
    pub fn unit(self) -> Self {
        self * (1.0 / self.length_squared().sqrt().max(f32::MIN_POSITIVE))
    }

    #[inline(always)]
    pub fn turned(self, by: Self) -> Self {
        Vec2s { x: self.x * by.x - self.z * by.z, z: self.x * by.z + self.z * by.x }
    }
}

impl<S: Simd> Add for Vec2s<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Vec2s { x: self.x + other.x, z: self.z + other.z }
    }
}

impl<S: Simd> Sub for Vec2s<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Vec2s { x: self.x - other.x, z: self.z - other.z }
    }
}

impl<S: Simd> Mul<f32x8<S>> for Vec2s<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32x8<S>) -> Self {
        Vec2s { x: self.x * factor, z: self.z * factor }
    }
}
