//! What a mob has been told to do, and the memory of its goals.

use std::sync::Arc;

use arrayvec::ArrayVec;

use crate::math::{BlockPos, Digest, Rng, StateHash, Vec3, hash_fields};
use crate::rules::{MobFlags, MobKind};
use crate::trace::EntityId;

#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    /// One block, snapped to a surface.
    Cell(BlockPos),
    /// Any of these blocks, as they are.
    Cells(Arc<[BlockPos]>),
    Entity(EntityId),
}

#[derive(Clone, Debug, PartialEq)]
pub struct MoveOrder {
    pub destination: Destination,
    pub reach: u32,
    /// The multiplier on the mob's speed.
    pub speed: f64,
}

impl MoveOrder {
    /// Whether this order gives a mob of this kind an attack target. Brains only follow.
    pub fn is_attack(&self, kind: &MobKind) -> bool {
        matches!(self.destination, Destination::Entity(_)) && !kind.flags.contains(MobFlags::BRAIN)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chase {
    pub running: bool,
    /// The clock at the last attempt to start.
    pub last_attempt: u64,
    /// Ticks until the mob may plan again.
    pub countdown: u32,
    /// Where the target was at the last plan.
    pub target_was_at: Vec3,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DoorMemory {
    /// A door leaves this list once the mob is two nodes on, so few are ever in it.
    pub to_close: ArrayVec<BlockPos, 4>,
    pub last_checked: Option<BlockPos>,
    pub cooldown: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct AiState {
    pub order: Option<MoveOrder>,
    /// The order has no path yet. A spawned mob plans once it lands.
    pub unplanned: bool,
    pub chase: Chase,
    pub doors: DoorMemory,
    pub floating: bool,
    /// A drowned's target is in water.
    pub wants_to_swim: bool,
    pub target_is_higher: bool,
    pub rng: Rng,
}

impl AiState {
    pub fn new(order: Option<MoveOrder>, rng: Rng) -> Self {
        AiState {
            unplanned: order
                .as_ref()
                .is_some_and(|order| !matches!(order.destination, Destination::Entity(_))),
            order,
            chase: Chase::default(),
            doors: DoorMemory::default(),
            floating: false,
            wants_to_swim: false,
            target_is_higher: false,
            rng,
        }
    }

    /// The entity that the mob chases.
    pub fn target(&self) -> Option<EntityId> {
        match self.order.as_ref()?.destination {
            Destination::Entity(id) => Some(id),
            _ => None,
        }
    }
}

impl StateHash for Destination {
    fn hash_into(&self, digest: &mut Digest) {
        match self {
            Destination::Cell(cell) => (0u8, cell).hash_into(digest),
            Destination::Cells(cells) => (1u8, cells).hash_into(digest),
            Destination::Entity(id) => (2u8, id).hash_into(digest),
        }
    }
}

hash_fields!(MoveOrder { destination, reach, speed });
hash_fields!(Chase { running, last_attempt, countdown, target_was_at });
hash_fields!(DoorMemory { to_close, last_checked, cooldown });
hash_fields!(AiState {
    order,
    unplanned,
    chase,
    doors,
    floating,
    wants_to_swim,
    target_is_higher,
    rng
});
