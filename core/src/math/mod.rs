//! Positions, boxes, the game's float rules and trigonometry, and seeded random numbers.

mod aabb;
mod hash;
mod java_random;
mod plane;
mod position;
pub(crate) mod processor;
mod random;
pub mod trig;

pub use java_random::JavaRandom;
mod vector;

pub use aabb::Aabb;
pub use hash::{Digest, StateHash};
pub(crate) use hash::{hash_as, hash_fields, hash_variants};
pub use plane::Vec2;
pub use position::{Axis, BlockBox, BlockPos, Face};
pub(crate) use processor::with_vectors;
pub use processor::{forgo_avx2, prefetch, prefetch_whole, uses_avx2, without_avx2};
pub use random::Rng;
pub use vector::Vec3;

/// The slack that the game allows wherever two surfaces meet.
pub const EPSILON: f64 = 1e-7;

pub const TICKS_PER_SECOND: u64 = 20;
pub const TICKS_PER_HOUR: u64 = 3600 * TICKS_PER_SECOND;

/// The nearest whole number, as an integer and as a float. Adding this constant pushes the fraction
/// out of a float, and leaves the integer in its low bits.
#[inline(always)]
fn nearest_whole(value: f64) -> (i32, f64) {
    debug_assert!(value.abs() < f64::from(i32::MAX), "{value} does not fit");
    const SHIFTER: f64 = (3u64 << 51) as f64;
    ((value + SHIFTER).to_bits() as i32, value + SHIFTER - SHIFTER)
}

/// Rounds down a value that fits. `f64::floor` is a library call on baseline x86-64, and far slower.
#[inline(always)]
pub fn floor(value: f64) -> i32 {
    let (whole, rounded) = nearest_whole(value);
    whole.wrapping_sub(i32::from(value < rounded))
}

/// Rounds up; see [`floor`].
#[inline(always)]
pub fn ceil(value: f64) -> i32 {
    let (whole, rounded) = nearest_whole(value);
    whole.wrapping_add(i32::from(value > rounded))
}

/// A 32-bit constant of the game as it takes part in 64-bit arithmetic: `wide(0.98)` is not 0.98.
#[inline(always)]
pub const fn wide(value: f32) -> f64 {
    value as f64
}

/// The lowest and highest level at which blocks exist.
pub const BOTTOM: i32 = -64;
pub const TOP: i32 = 319;

/// Declares an enum whose variants have names in tables, maps and output.
macro_rules! named_enum {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $text:literal),* $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
        pub enum $name { $($(#[$doc])* #[cfg_attr(feature = "parsers", serde(rename = $text))] $variant),* }

        impl $name {
            pub const ALL: &[$name] = &[$($name::$variant),*];
            pub const NAMES: &[&str] = &[$($text),*];

            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|known| known.name().eq_ignore_ascii_case(name))
            }
        }

        $crate::math::hash_variants!($name);

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}
pub(crate) use named_enum;
