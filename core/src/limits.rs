//! How large each thing in an input may be. Each limit is checked before memory is taken for it.

use std::ops::RangeInclusive;

/// Any file as it lies on disk, and a build once unpacked.
pub const FILE_BYTES: u64 = 128 << 20;
/// Keys, values and list items in a map file, a request or an SNBT file.
pub const TEXT_ITEMS: usize = 2_000_000;
/// The words, marks, spaces and line ends of a TOML file, each of which its parser keeps.
pub const TOML_TOKENS: usize = 12_000_000;
/// The memory that the tags of one NBT file may take once read.
pub const NBT_MEMORY: u64 = 1 << 30;
pub const NESTING: usize = 64;
/// The cells of a build, of a box of a world, or of all the layers of a map file.
pub const VOLUME: u64 = 1 << 27;
/// How long a chain of `base` files may be.
pub const BASES: usize = 8;

/// An entity's height above or below 0.
pub const ALTITUDE: f64 = 4096.0;
/// In blocks a tick, on each axis.
pub const MOTION: f64 = 10_000.0;
/// A sweep's width, height and step height.
pub const SIZE: f32 = 64.0;
/// A mob's width and height, which leaves room for the largest slime.
pub const MOB_SIZE: f32 = 67.0;
pub const SCALE: RangeInclusive<f32> = 0.0625..=16.0;
pub const FOLLOW_RANGE: f32 = 2048.0;
/// The nodes that one search may expand.
pub const BUDGET: u32 = 500_000;
pub const TARGETS: usize = 1024;
pub const UNITS: u64 = 1_000_000;
pub const SPAWN_RANGE: u32 = 128;

/// What an order may multiply a mob's speed by.
pub const SPEED: RangeInclusive<f64> = 0.0..=100.0;

pub const UNIT_RADIUS: RangeInclusive<f32> = 0.05..=0.5;
pub const UNIT_SPEED: RangeInclusive<f32> = 0.01..=40.0;

/// The game hours of one measurement of rates.
pub const HOURS: f64 = 100_000.0;

/// Each trial's warm-up lasts at least as long as a mob may stay.
pub const REMOVE_AFTER: u64 = 10 * crate::math::TICKS_PER_HOUR;
