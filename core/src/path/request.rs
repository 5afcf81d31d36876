//! Who is searching, and for what.

use crate::collide::CollisionContext;
use crate::math::{Aabb, BOTTOM, BlockPos, Vec3};
use crate::rules::{Attributes, MobFlags, Navigation, SpecialCase};
use crate::trace::NoPath;

/// A mob as a search sees it.
#[derive(Clone, Copy, Debug)]
pub struct SearchMob<'a> {
    pub attributes: &'a Attributes,
    pub at: Vec3,
    pub on_ground: bool,
    pub in_water: bool,
    pub in_lava: bool,
    pub riding: bool,
    pub fall_distance: f64,
    /// The deepest drop that the mob plans, in cells.
    pub fall_limit: i32,
    /// Seeds the draws of a small flyer that starts inside a block.
    pub seed: u64,
}

impl SearchMob<'_> {
    pub fn body(&self) -> Aabb {
        Aabb::standing(self.at, self.attributes.dimensions.width, self.attributes.dimensions.height)
    }

    pub fn mover(&self) -> CollisionContext {
        CollisionContext::of(self.attributes, self.at.y, self.fall_distance)
    }

    /// Whether the mob's navigation may search, and follow a path, just now.
    pub fn may_update(&self) -> Result<(), NoPath> {
        let in_liquid = self.in_water || self.in_lava;
        let (may, otherwise) = match self.attributes.navigation {
            Navigation::None => (false, NoPath::NoPathfinding),
            Navigation::Ground | Navigation::Climbing => {
                (self.on_ground || in_liquid || self.riding, NoPath::Airborne)
            }
            Navigation::WaterBound => {
                (in_liquid || self.attributes.is(SpecialCase::Dolphin), NoPath::Stranded)
            }
            Navigation::Flying => (
                !self.riding || in_liquid && self.attributes.has(MobFlags::CAN_FLOAT),
                NoPath::Riding,
            ),
            Navigation::Amphibious => return Ok(()),
        };
        if may { Ok(()) } else { Err(otherwise) }
    }

    pub fn may_search(&self) -> Result<(), NoPath> {
        if self.at.y < f64::from(BOTTOM) { Err(NoPath::BelowWorld) } else { self.may_update() }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// Already snapped, where the request calls for it.
    pub targets: &'a [BlockPos],
    /// The Manhattan distance that counts as arrival.
    pub reach: u32,
}
