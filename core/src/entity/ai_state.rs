//! What a mob wants, and the state of its controls.

use std::sync::Arc;

use arrayvec::ArrayVec;

use crate::math::{BlockPos, Rng, Vec3};
use crate::rules::{MobFlags, MobKind};

#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    /// One block, snapped to a surface.
    Cell(BlockPos),
    /// Any of these blocks, as they are.
    Cells(Arc<[BlockPos]>),
    /// An entity, by id.
    Entity(u32),
}

#[derive(Clone, Debug, PartialEq)]
pub struct MoveOrder {
    pub destination: Destination,
    pub reach: u32,
    /// The multiplier on the mob's speed.
    pub speed: f64,
}

impl MoveOrder {
    /// Whether it gives a mob of this kind an attack target. Brains only follow.
    pub fn is_attack(&self, kind: &MobKind) -> bool {
        matches!(self.destination, Destination::Entity(_)) && !kind.flags.contains(MobFlags::BRAIN)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chase {
    pub running: bool,
    /// The clock at the last attempt to start.
    pub last_attempt: u64,
    /// Ticks until it may plan again.
    pub countdown: u32,
    /// Where the target was at the last plan.
    pub noted: Vec3,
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
    /// It has yet to plan its errand. A spawned mob waits until it can.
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

    /// The id of the entity that it chases.
    pub fn quarry(&self) -> Option<u32> {
        match self.order.as_ref()?.destination {
            Destination::Entity(id) => Some(id),
            _ => None,
        }
    }
}

/// The state of the move control.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MoveOperation {
    #[default]
    Idle,
    Moving,
    Jumping,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoveControl {
    /// In degrees.
    pub yaw: f32,
    pub pitch: f32,
    pub speed: f32,
    /// The inputs. No mob here ever strafes.
    pub forward: f32,
    pub upward: f32,
    pub operation: MoveOperation,
    pub wanted: Vec3,
    /// The multiplier on the mob's speed that came with `wanted`.
    pub modifier: f64,
    pub wants_jump: bool,
    pub jumping: bool,
    pub jump_cooldown: u8,
    pub no_gravity: bool,
    /// A spider bumped in the last tick.
    pub on_wall: bool,
    /// A strider is out of lava.
    pub cold: bool,
    /// What freezing adds to the speed attribute.
    pub frost_slowdown: f32,
}

impl MoveControl {
    /// The speed is also the forward input, which is why acceleration goes with its square.
    pub fn set_speed(&mut self, speed: f32) {
        (self.speed, self.forward) = (speed, speed);
    }

    pub fn head_for(&mut self, wanted: Vec3, modifier: f64) {
        (self.wanted, self.modifier) = (wanted, modifier);
        if self.operation != MoveOperation::Jumping {
            self.operation = MoveOperation::Moving;
        }
    }
}
