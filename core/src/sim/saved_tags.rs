//! The block entities and entities of a build as they came, so that an export gives them back.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{MobSpec, SolidSpec, TntSpec};
use crate::math::{BlockPos, Vec3};
use crate::spawn::SpawnerSpec;

/// One compound, as NBT. Nothing but an export looks inside.
pub type Nbt = Arc<[u8]>;

#[derive(Clone, Debug)]
pub struct SavedBlockEntity {
    /// The name of its block. Under any other block it is dropped.
    pub block: String,
    pub tags: Nbt,
    /// What a spawner's tags were read as.
    pub spawner: Option<Box<SpawnerSpec>>,
}

/// An entity with all that it carries, and what that was read as.
#[derive(Clone, Debug)]
pub struct SavedEntity {
    pub tags: Nbt,
    pub at: Vec3,
    pub mobs: Vec<MobSpec>,
    pub tnt: Option<TntSpec>,
    pub solid: Option<SolidSpec>,
    pub is_spawner_cart: bool,
}

/// Positions are the map's.
#[derive(Clone, Debug, Default)]
pub struct SavedTags {
    pub block_entities: BTreeMap<BlockPos, SavedBlockEntity>,
    /// [`MobSpec::saved_as`] is a place in this list.
    pub entities: Vec<SavedEntity>,
}

/// Shared between the versions of a map until one changes it.
#[derive(Clone, Debug, Default)]
pub struct SharedTags(Option<Arc<SavedTags>>);

impl SharedTags {
    pub fn get(&self) -> &SavedTags {
        static NONE: SavedTags =
            SavedTags { block_entities: BTreeMap::new(), entities: Vec::new() };
        self.0.as_deref().unwrap_or(&NONE)
    }

    #[cfg(feature = "parsers")]
    pub fn get_mut(&mut self) -> &mut SavedTags {
        Arc::make_mut(self.0.get_or_insert_default())
    }
}

impl PartialEq for SharedTags {
    fn eq(&self, other: &SharedTags) -> bool {
        std::ptr::eq(self.get(), other.get())
    }
}

impl SavedTags {
    pub(super) fn raise(&mut self, by: i32) {
        let old = std::mem::take(&mut self.block_entities);
        self.block_entities
            .extend(old.into_iter().map(|(cell, saved)| (cell.offset(0, by, 0), saved)));
        for SavedEntity { at, mobs, tnt, solid, .. } in &mut self.entities {
            let feet =
                mobs.iter_mut().map(|mob| &mut mob.at).chain(tnt.iter_mut().map(|tnt| &mut tnt.at));
            feet.chain(solid.iter_mut().map(|solid| &mut solid.at))
                .chain([at])
                .for_each(|at| at.y += f64::from(by));
        }
    }
}
