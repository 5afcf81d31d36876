//! The physical state of an entity, and the health of a living one.

use crate::math::{Aabb, BlockPos, Vec3, hash_fields};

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
    /// The body hit something sideways in its last move.
    pub horizontal_collision: bool,
    pub fall_distance: f64,
    pub water: FluidContact,
    pub lava: FluidContact,
    /// How much of the body, from the feet up, a boat keeps out of fluids.
    pub dry_height: f32,
    pub eye_in_water: bool,
    pub in_powder_snow: bool,
    pub was_in_powder_snow: bool,
    /// What a cobweb or the like will multiply the next move by.
    pub stuck: Option<Vec3>,
    /// The block that the body stands on.
    pub support: Option<BlockPos>,
    /// The body is on the ground, but on no block: on a boat, say.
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
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vitals {
    pub health: f32,
    /// Ticks left in which only a harder hit than `last_hit` hurts.
    pub invulnerable_ticks: u8,
    pub last_hit: f32,
    /// Ticks spent without air.
    pub air_used: i16,
    /// Ticks left of burning.
    pub fire_ticks: u16,
    /// The mob has touched a wither rose since its last check.
    pub withering: bool,
    /// Ticks on end in which the mob has been where its kind converts, or for a bee in water.
    pub exposure: i16,
    pub frozen_ticks: u8,
    pub ticks_dead: u8,
}

impl Vitals {
    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }
}

hash_fields!(FluidContact { inside, depth });
hash_fields!(Body {
    at,
    motion,
    width,
    height,
    on_ground,
    horizontal_collision,
    fall_distance,
    water,
    lava,
    dry_height,
    eye_in_water,
    in_powder_snow,
    was_in_powder_snow,
    stuck,
    support,
    unsupported
});
hash_fields!(Vitals {
    health,
    invulnerable_ticks,
    last_hit,
    air_used,
    fire_ticks,
    withering,
    exposure,
    frozen_ticks,
    ticks_dead
});
