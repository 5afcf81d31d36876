//! The number by which events, maps and output name an entity.

use std::fmt;

use crate::math::hash_as;

/// Never used twice in a run. An entity's row, by contrast, changes when one before it leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct EntityId(pub u32);

impl EntityId {
    /// For one of a map's own mobs, its place in the map's list.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

hash_as! { impl for EntityId: |EntityId(number)| number; }
