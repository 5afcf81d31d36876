//! A spawner's attempts.

use crate::math::{Aabb, BlockPos, named_enum};

named_enum! {
    /// The test that an attempt failed, in the order of testing.
    Failure {
        /// The spawn box overlaps a block or a solid entity.
        Collision = "collision",
        Peaceful = "peaceful",
        /// The light draw, or an entry's own light rules.
        Light = "light",
        /// The block below is not one that the kind accepts.
        Floor = "floor",
        /// The kind needs water that is not there.
        Dry = "dry",
        Height = "height",
        /// The kind needs the open sky, or air over its lava.
        Covered = "covered",
        /// A condition of natural spawning that this release applies to spawners too.
        Natural = "natural",
        /// Too many of the kind are near.
        Cap = "cap",
        /// The kind's comfort rule.
        Bright = "bright",
        Fluid = "fluid",
        /// Another entity is in the way.
        Entity = "entity",
        /// These are of natural spawning alone.
        TooNear = "too-near",
        TooFar = "too-far",
        Unlisted = "unlisted",
        Chance = "chance",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attempt {
    /// The spawner's place in the map's list.
    pub spawner: usize,
    pub kind: &'static str,
    pub cell: BlockPos,
    pub bounds: Aabb,
    /// `None` if a mob was made.
    pub failure: Option<Failure>,
    /// The block that a collision or a fluid was found in.
    pub block: Option<BlockPos>,
}
