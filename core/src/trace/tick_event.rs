//! The notable things that happen in a tick. Unlike trace events, these are always recorded.

use super::EntityId;
use crate::math::{BlockPos, Vec3, named_enum};

named_enum! {
    GiveUp {
        /// The mob moved too little in 100 ticks.
        Stuck = "stuck",
        /// The mob took three times as long as the next node should take.
        Timeout = "timeout",
        /// A search gave no path at all.
        NoPath = "no-path",
        /// The mob walked a path that only ends near the goal.
        PartialPath = "partial-path",
        /// A villager has failed to get to its bed or workstation for a minute, or finds the bed occupied.
        Site = "site",
    }
}

named_enum! {
    DamageSource {
        Fall = "fall",
        Blast = "blast",
        Lava = "lava",
        Drowning = "drowning",
        Suffocation = "suffocation",
        Cramming = "cramming",
        Freezing = "freezing",
        Void = "void",
        Fire = "fire",
        Campfire = "campfire",
        Magma = "magma",
        Burning = "burning",
        Cactus = "cactus",
        BerryBush = "berry-bush",
        Withering = "withering",
        Wet = "wet",
        DryingOut = "drying-out",
        /// Another mob's blow.
        Strike = "strike",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "parsers",
    derive(serde::Serialize),
    serde(tag = "type", rename_all = "snake_case")
)]
pub enum EventKind {
    Planned {
        nodes: u32,
        reached: bool,
    },
    Arrived,
    GaveUp {
        why: GiveUp,
    },
    /// The mob hit something sideways, having moved freely the tick before.
    Collided,
    Jumped,
    Teleported,
    /// The mob has taken this entity for its target.
    Targeted {
        target: EntityId,
    },
    Hurt {
        by: DamageSource,
        damage: f32,
        health: f32,
    },
    /// The mob is replaced by a new one of this kind.
    Converted {
        into: &'static str,
        id: EntityId,
    },
    Died {
        by: DamageSource,
    },
    Spawned {
        spawner: usize,
    },
    SpawnedNaturally,
    Despawned,
    Collected,
    Exploded,
    /// The mob opened or shut a door.
    Door {
        open: bool,
        block: BlockPos,
    },
    Edited {
        block: BlockPos,
    },
    /// A villager has fallen asleep in this bed, or can work at this workstation.
    Used {
        block: BlockPos,
    },
    /// The mob has broken a turtle egg.
    Trampled {
        block: BlockPos,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct TickEvent {
    #[cfg_attr(feature = "parsers", serde(flatten))]
    pub what: EventKind,
    /// `None` for an edit.
    pub entity: Option<EntityId>,
    pub kind: &'static str,
    pub at: Vec3,
}

impl DamageSource {
    /// Whether kinds that are immune to fire are spared.
    pub fn is_hot(self) -> bool {
        use DamageSource::*;
        matches!(self, Lava | Fire | Campfire | Magma | Burning)
    }

    pub fn is_lessened_by_armour(self) -> bool {
        use DamageSource::*;
        matches!(self, Lava | Fire | Campfire | Magma | Cactus | BerryBush | Strike)
    }
}
