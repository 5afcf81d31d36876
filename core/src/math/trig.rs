//! The game's trigonometry, which is table-driven and not quite the true one.

use std::array::from_fn;
use std::f64::consts::{FRAC_PI_2, PI};
use std::sync::LazyLock;

pub const RADIANS_PER_DEGREE: f32 = 0.017453292;
/// Not quite 180 / pi, and the difference reaches the last bit of a yaw.
pub const DEGREES_PER_RADIAN: f64 = 57.2957763671875;

const SINE_ENTRIES: f64 = 65536.0;
const ENTRIES_PER_RADIAN: f64 = 10430.378350470453;
const QUARTER_TURN: f32 = 16384.0;

static ARCS: [[u64; 2]; 257] = include!("../../data/arcs.rs");

/// The arithmetic in which a release indexes its table of sines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SineTable {
    Float,
    Double,
}

impl SineTable {
    /// The sine and cosine of an angle in degrees.
    #[inline(always)]
    pub fn sin_cos(self, degrees: f32) -> (f32, f32) {
        let radians = degrees * RADIANS_PER_DEGREE;
        let index = |phase: f32| match self {
            SineTable::Float => (radians * ENTRIES_PER_RADIAN as f32 + phase) as i64,
            SineTable::Double => {
                (f64::from(radians) * ENTRIES_PER_RADIAN + f64::from(phase)) as i64
            }
        } as u16;
        (self.entry(index(0.0)), self.entry(index(QUARTER_TURN)))
    }

    /// The whole table would not stay in the processor's cache, so an entry is the sine of a sum of two angles.
    #[inline(always)]
    fn entry(self, index: u16) -> f32 {
        type SinesAndCosines = [(f64, f64); 256];
        /// For each table, those of each high byte's angle, and of each low byte's.
        static PARTS: LazyLock<[[SinesAndCosines; 2]; 2]> = LazyLock::new(|| {
            [SineTable::Float, SineTable::Double].map(|table| {
                [8, 0]
                    .map(|shift| from_fn(|byte| libm::sincos(table.angle((byte << shift) as f64))))
            })
        });
        let ([coarse, fine], [high, low]) = (&PARTS[self as usize], index.to_be_bytes());
        let (a, b) = (coarse[usize::from(high)], fine[usize::from(low)]);
        (a.0 * b.1 + a.1 * b.0) as f32
    }

    fn angle(self, index: f64) -> f64 {
        match self {
            SineTable::Float => index * PI * 2.0 / SINE_ENTRIES,
            SineTable::Double => index / ENTRIES_PER_RADIAN,
        }
    }
}

/// The game's approximate angle of the point (x, y), in radians.
pub fn atan2(y: f64, x: f64) -> f64 {
    const INVERSE_ROOT_SEED: u64 = 0x5FE6_EB50_C7B5_37AA;
    /// Adding this leaves only multiples of 1/256 in a number below 1.
    const ROUNDER: f64 = (1u64 << 44) as f64;

    let squared = x * x + y * y;
    let seed = f64::from_bits(INVERSE_ROOT_SEED.wrapping_sub(squared.to_bits() >> 1));
    let inverse_length = seed * (1.5 - 0.5 * squared * seed * seed);
    let short = x.abs().min(y.abs()) * inverse_length;
    let long = x.abs().max(y.abs()) * inverse_length;
    let rounded = (short + ROUNDER) - ROUNDER;
    let [arc, cosine] = ARCS[((rounded * 256.0) as usize).min(256)].map(f64::from_bits);
    let error = short * cosine - long * rounded;
    let angle = arc + (6.0 + error * error) * error * (1.0 / 6.0);
    // Mobs head every way, so the octant cannot be predicted. Negating is exact, and so is adding -0.
    let mirrored = |angle: f64, about: f64, is_mirrored: bool| {
        let sign = u64::from(is_mirrored) << 63;
        f64::from_bits(angle.to_bits() ^ sign) + [-0.0, about][usize::from(is_mirrored)]
    };
    mirrored(mirrored(mirrored(angle, FRAC_PI_2, y.abs() > x.abs()), PI, x < 0.0), -0.0, y < 0.0)
}

/// An angle brought into -180..180.
pub fn wrap_degrees(angle: f32) -> f32 {
    // The remainder is a library call, and nearly every angle is within two turns.
    let angle = if angle.abs() < 540.0 { angle } else { angle % 360.0 };
    less_a_turn(angle, angle >= 180.0, angle < -180.0)
}

/// Takes away a turn, or adds one, without a branch.
#[inline(always)]
fn less_a_turn(angle: f32, is_over: bool, is_under: bool) -> f32 {
    angle - (360 * (i32::from(is_over) - i32::from(is_under))) as f32
}

/// `from`, turned toward `to` by at most `limit` degrees.
pub fn approach(from: f32, to: f32, limit: f32) -> f32 {
    from + wrap_degrees(to - from).clamp(-limit, limit)
}

/// As [`approach`], with the result brought into 0..=360.
pub fn turn(from: f32, to: f32, limit: f32) -> f32 {
    let angle = approach(from, to, limit);
    less_a_turn(angle, angle > 360.0, angle < 0.0)
}

/// The yaw that faces along (dx, dz).
pub fn bearing(dx: f64, dz: f64) -> f32 {
    (atan2(dz, dx) * DEGREES_PER_RADIAN) as f32 - 90.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_of_both_tables_is_the_rounded_sine_of_its_angle() {
        for table in [SineTable::Float, SineTable::Double] {
            for index in 0..=u16::MAX {
                let sine = libm::sin(table.angle(index.into())) as f32;
                assert_eq!(table.entry(index).to_bits(), sine.to_bits(), "{table:?} {index}");
            }
        }
    }
}
