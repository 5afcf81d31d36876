//! What a mob has been told to do, and the memory of its goals.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::GoalState;
use super::site_use::SiteUse;
use crate::math::{BlockPos, Digest, JavaRandom, Rng, StateHash, Vec3, hash_fields};
use crate::rules::{MobFlags, MobKind, SiteClass};
use crate::trace::EntityId;

#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    /// One block, snapped to a surface.
    Cell(BlockPos),
    /// Any of these blocks, as they are.
    Cells(Arc<[BlockPos]>),
    Entity(EntityId),
    /// The head of a bed, or a workstation, that a villager holds.
    Site(BlockPos, SiteClass),
}

#[derive(Clone, Debug, PartialEq)]
pub struct MoveOrder {
    pub destination: Destination,
    pub reach: u32,
    pub speed: Speed,
}

/// The multiplier on a mob's speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speed {
    Times(f64),
    /// The kind's own pace on a stroll, and in a chase.
    Idle,
    Chase,
}

impl Speed {
    pub fn of(self, kind: &MobKind) -> f64 {
        match self {
            Speed::Times(factor) => factor,
            Speed::Idle => kind.idle_pace,
            Speed::Chase => kind.chase_pace,
        }
    }
}

impl StateHash for Speed {
    fn hash_into(&self, digest: &mut Digest) {
        match self {
            Speed::Times(factor) => (0u8, factor).hash_into(digest),
            Speed::Idle => 1u8.hash_into(digest),
            Speed::Chase => 2u8.hash_into(digest),
        }
    }
}

impl MoveOrder {
    pub fn is_planned_once(&self) -> bool {
        matches!(self.destination, Destination::Cell(_) | Destination::Cells(_))
    }

    pub fn site(&self) -> Option<(BlockPos, SiteClass)> {
        if let Destination::Site(cell, class) = self.destination {
            Some((cell, class))
        } else {
            None
        }
    }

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
    /// Ticks without a player near or a hit. It tires a mob of strolling, and lets it despawn.
    pub idle_count: u32,
    /// The mob decides for itself. It then draws from `random`, and otherwise from `rng`.
    pub decides: bool,
    pub random: JavaRandom,
    /// Taken out while the mob's own goals run.
    pub goals: Option<Box<GoalState>>,
    pub site_use: Option<Box<SiteUse>>,
}

impl AiState {
    pub fn new(order: Option<MoveOrder>, rng: Rng) -> Self {
        AiState {
            unplanned: order.as_ref().is_some_and(|order| order.is_planned_once()),
            site_use: order.as_ref().and_then(MoveOrder::site).map(|_| Box::default()),
            order,
            chase: Chase::default(),
            doors: DoorMemory::default(),
            floating: false,
            wants_to_swim: false,
            target_is_higher: false,
            rng,
            idle_count: 0,
            decides: false,
            random: JavaRandom::new(rng.state()),
            goals: None,
        }
    }

    pub fn chance(&mut self, chance: f64) -> bool {
        if self.decides { self.random.float() < chance as f32 } else { self.rng.chance(chance) }
    }

    pub fn below(&mut self, bound: u32) -> u32 {
        if self.decides { self.random.int(bound as i32) as u32 } else { self.rng.below(bound) }
    }

    pub fn waste(&mut self, steps: i32) {
        if self.decides {
            self.random.waste(steps);
        }
    }

    /// The entity that the mob chases.
    pub fn target(&self) -> Option<EntityId> {
        if let Some(goals) = &self.goals {
            return goals.target;
        }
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
            Destination::Site(cell, class) => (3u8, (cell, class)).hash_into(digest),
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
    rng,
    idle_count,
    decides,
    random,
    goals,
    site_use
});
