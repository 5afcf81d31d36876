//! The physical state of an entity, and the health of a living one.

use crate::math::{Aabb, BlockPos, Digest, Vec3};
use crate::trace::{DamageSource, EventKind};

/// The result of the latest test for one fluid.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FluidContact {
    pub inside: bool,
    pub depth: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    /// The centre of the feet.
    pub at: Vec3,
    /// In blocks a tick.
    pub motion: Vec3,
    pub width: f32,
    pub height: f32,
    pub on_ground: bool,
    /// It hit something sideways in its last move.
    pub horizontal_collision: bool,
    pub fall_distance: f64,
    pub water: FluidContact,
    pub lava: FluidContact,
    pub eye_in_water: bool,
    pub in_powder_snow: bool,
    pub was_in_powder_snow: bool,
    /// What a cobweb or the like will multiply the next move by.
    pub stuck: Option<Vec3>,
    /// The block that it stands on.
    pub support: Option<BlockPos>,
    /// It is on the ground, but on no block: on a boat, say.
    pub unsupported: bool,
}

impl Body {
    pub fn new(at: Vec3, width: f32, height: f32) -> Self {
        Body { at, width, height, ..Body::default() }
    }

    #[inline(always)]
    pub fn bounds(&self) -> Aabb {
        Aabb::standing(self.at, self.width, self.height)
    }

    pub fn in_liquid(&self) -> bool {
        self.water.inside || self.lava.inside
    }

    pub fn digest(&self, digest: &mut Digest) {
        let flags = [
            self.on_ground,
            self.horizontal_collision,
            self.water.inside,
            self.lava.inside,
            self.in_powder_snow,
        ];
        digest.vector(self.at).vector(self.motion).float(self.fall_distance);
        digest.word(flags.into_iter().fold(0, |word, flag| word << 1 | u64::from(flag)));
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vitals {
    pub health: f32,
    /// Ticks left in which only a harder hit than `last_hit` hurts.
    pub invulnerable_ticks: u8,
    pub last_hit: f32,
    /// Ticks spent with the eyes under water.
    pub air_used: u16,
    pub frozen_ticks: u8,
    pub ticks_dead: u8,
}

impl Vitals {
    const INVULNERABLE_TICKS: u8 = 10;

    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    /// Takes a hit, and returns what came of it.
    pub fn hurt(&mut self, by: DamageSource, damage: f32) -> Option<EventKind> {
        let taken = if self.invulnerable_ticks > 0 { damage - self.last_hit } else { damage };
        if taken <= 0.0 || !self.is_alive() {
            return None;
        }
        if self.invulnerable_ticks == 0 {
            self.invulnerable_ticks = Vitals::INVULNERABLE_TICKS;
        }
        (self.last_hit, self.health) = (damage, (self.health - taken).max(0.0));
        Some(if self.is_alive() {
            EventKind::Hurt { by, damage: taken }
        } else {
            EventKind::Died { by }
        })
    }
}
