//! What an entity is, and whom it rides or carries.

use super::Vehicle;
use crate::math::{Digest, StateHash, Vec3, hash_fields};
use crate::trace::{EntityId, EventKind, TickEvent};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntityType {
    Mob,
    Tnt { fuse: i32 },
    Player,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Identity {
    pub id: EntityId,
    pub kind: &'static str,
    pub entity_type: EntityType,
    /// The tick that made the entity; 0 for what the map places.
    pub born: u64,
    /// The tick in which the entity, or the one that turned into it, spawned. `None` for what a map places.
    pub spawned_in: Option<u64>,
    /// The entity is the mount or the passenger that came with a mob, and counts in no total.
    pub companion: bool,
    /// What the entity rides, and what rides it.
    pub mount: Option<EntityId>,
    pub rider: Option<EntityId>,
    pub vehicle: Option<Vehicle>,
    /// The entity leaves at the end of this tick.
    pub removed: bool,
}

impl Identity {
    pub fn is_riding(&self) -> bool {
        self.mount.is_some() || self.vehicle.is_some()
    }

    pub fn event(&self, what: EventKind, at: Vec3) -> TickEvent {
        TickEvent { what, entity: Some(self.id), kind: self.kind, at }
    }
}

impl StateHash for EntityType {
    fn hash_into(&self, digest: &mut Digest) {
        match *self {
            EntityType::Mob => 0u8.hash_into(digest),
            EntityType::Tnt { fuse } => (1u8, fuse).hash_into(digest),
            EntityType::Player => 2u8.hash_into(digest),
        }
    }
}

hash_fields!(Identity {
    id,
    kind,
    entity_type,
    born,
    spawned_in,
    companion,
    mount,
    rider,
    vehicle,
    removed
});
