//! Path types, which are what a search sees in place of blocks, and their costs.

use std::ops::{Index, IndexMut};

use crate::math::{hash_as, hash_variants};

macro_rules! path_types {
    ($($variant:ident $malus:literal $old:literal $new:literal $words:literal,)*) => {
        /// The order is the game's, and breaks ties when a mob's body covers several types.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum PathType { $($variant),* }

        impl PathType {
            pub const ALL: [PathType; 27] = [$(PathType::$variant),*];

            pub const fn default_malus(self) -> f32 {
                [$($malus),*][self as usize]
            }

            /// The name up to 1.21.
            pub const fn old_name(self) -> &'static str {
                [$($old),*][self as usize]
            }

            /// The name in 26.2.
            pub const fn new_name(self) -> &'static str {
                let renamed: &str = [$($new),*][self as usize];
                if renamed.is_empty() { self.old_name() } else { renamed }
            }

            /// The type as a player would put it.
            pub const fn words(self) -> &'static str {
                [$($words),*][self as usize]
            }
        }
    };
}

path_types! {
    Blocked -1.0 "BLOCKED" "" "a solid block",
    Open 0.0 "OPEN" "" "open air",
    Walkable 0.0 "WALKABLE" "" "plain floor",
    WalkableDoor 0.0 "WALKABLE_DOOR" "" "a door it can open",
    Trapdoor 0.0 "TRAPDOOR" "" "a trapdoor",
    PowderSnow -1.0 "POWDER_SNOW" "" "powder snow",
    DangerPowderSnow 0.0 "DANGER_POWDER_SNOW" "ON_TOP_OF_POWDER_SNOW" "the top of powder snow",
    Fence -1.0 "FENCE" "" "a fence or wall",
    Lava -1.0 "LAVA" "" "lava",
    Water 8.0 "WATER" "" "water",
    WaterBorder 8.0 "WATER_BORDER" "" "the water's edge",
    Rail 0.0 "RAIL" "" "a rail",
    UnpassableRail -1.0 "UNPASSABLE_RAIL" "" "a rail",
    DangerFire 8.0 "DANGER_FIRE" "FIRE_IN_NEIGHBOR" "a place next to fire",
    DamageFire 16.0 "DAMAGE_FIRE" "FIRE" "something hot",
    DangerOther 8.0 "DANGER_OTHER" "DAMAGING_IN_NEIGHBOR" "a place next to thorns",
    DamageOther -1.0 "DAMAGE_OTHER" "DAMAGING" "thorns",
    DoorOpen 0.0 "DOOR_OPEN" "" "an open door",
    DoorWoodClosed -1.0 "DOOR_WOOD_CLOSED" "" "a shut door",
    DoorIronClosed -1.0 "DOOR_IRON_CLOSED" "" "a shut iron door",
    Breach 4.0 "BREACH" "" "air over water",
    Leaves -1.0 "LEAVES" "" "leaves",
    StickyHoney 8.0 "STICKY_HONEY" "" "honey",
    Cocoa 0.0 "COCOA" "" "a cocoa pod",
    DamageCautious 0.0 "DAMAGE_CAUTIOUS" "" "a place to tread with care",
    OnTopOfTrapdoor 0.0 "DANGER_TRAPDOOR" "ON_TOP_OF_TRAPDOOR" "the top of a trapdoor",
    BigMobsCloseToDanger 4.0 "BIG_MOBS_CLOSE_TO_DANGER" "" "a place partly on dearer ground",
}

impl PathType {
    /// The type with this name in either release.
    pub fn named(name: &str) -> Option<PathType> {
        let is = |known: &str| known.eq_ignore_ascii_case(name);
        PathType::ALL.into_iter().find(|kind| is(kind.old_name()) || is(kind.new_name()))
    }

    /// Whether such a block fills only part of its cell, so that a mob can share the cell with it.
    #[inline(always)]
    pub fn is_partial(self) -> bool {
        matches!(self, PathType::Fence | PathType::DoorWoodClosed | PathType::DoorIronClosed)
    }
}

/// A mob's malus for each path type. A negative one means impassable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Costs([f32; PathType::ALL.len()]);

impl Default for Costs {
    fn default() -> Self {
        Costs(PathType::ALL.map(PathType::default_malus))
    }
}

impl Costs {
    /// The costs that differ from the default.
    pub fn changed(&self) -> impl Iterator<Item = (PathType, f32)> {
        let all = PathType::ALL.into_iter().zip(self.0);
        all.filter(|(kind, malus)| *malus != kind.default_malus())
    }
}

impl Index<PathType> for Costs {
    type Output = f32;

    #[inline(always)]
    fn index(&self, kind: PathType) -> &f32 {
        &self.0[kind as usize]
    }
}

impl IndexMut<PathType> for Costs {
    fn index_mut(&mut self, kind: PathType) -> &mut f32 {
        &mut self.0[kind as usize]
    }
}

hash_variants!(PathType);
hash_as! { impl for Costs: |Costs(costs)| costs; }
