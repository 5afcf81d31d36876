//! What a mob that decides for itself remembers.

use crate::math::{BlockPos, hash_fields};
use crate::rules::{GoalKind, GoalRow, KindGoals, MAX_GOALS};
use crate::trace::{DamageSource, EntityId};

/// One goal's own counters, which last from one run of it to the next. Each goal says what it keeps in them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GoalMemory {
    pub timer: i32,
    pub count: i32,
    pub tally: i32,
    pub entity: Option<EntityId>,
    pub cell: BlockPos,
    pub age: Option<u64>,
    pub clockwise: bool,
    pub backward: bool,
}

/// The potions of a witch, in the order in which it considers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Potion {
    WaterBreathing,
    FireResistance,
    Healing,
    Swiftness,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GoalState {
    pub table: &'static KindGoals,
    /// A bit for each row of the table.
    pub running: u16,
    /// For each list, the row that holds each flag.
    pub holders: [[Option<u8>; 4]; 2],
    pub memories: [GoalMemory; MAX_GOALS],
    pub target: Option<EntityId>,
    /// Who struck the mob last, and the mob's age then.
    pub attacker: Option<(EntityId, u64)>,
    /// The last harm that counted, and its tick.
    pub last_harm: Option<(DamageSource, u64)>,
    pub ambient_count: i32,
    /// How far the mob has moved, and how far it will have at its next footstep or stroke.
    pub odometer: f32,
    pub next_step: f32,
    /// The speed attribute without anger or potions.
    pub base_speed: f64,
    /// A creeper's.
    pub fuse: i32,
    pub is_lit: bool,
    /// A slime's.
    pub was_on_ground: bool,
    /// A witch's potion, with the ticks left of drinking; and the ticks left of each effect.
    pub drinking: Option<(Potion, u8)>,
    pub effects: [u16; 4],
}

impl GoalState {
    pub fn new(table: &'static KindGoals, base_speed: f64) -> Self {
        let mut memories = [GoalMemory::default(); MAX_GOALS];
        for (row, memory) in table.rows.iter().zip(&mut memories) {
            match row.kind {
                GoalKind::Throw => memory.timer = -1,
                GoalKind::Bow => memory.tally = -1,
                _ => {}
            }
        }
        GoalState {
            table,
            running: 0,
            holders: Default::default(),
            memories,
            target: None,
            attacker: None,
            last_harm: None,
            ambient_count: 0,
            odometer: 0.0,
            next_step: 1.0,
            base_speed,
            fuse: 0,
            is_lit: false,
            was_on_ground: false,
            drinking: None,
            effects: [0; 4],
        }
    }

    #[inline(always)]
    pub fn is_running(&self, index: usize) -> bool {
        self.running >> index & 1 == 1
    }

    pub fn running_goals(&self) -> impl Iterator<Item = &'static GoalRow> {
        self.table.rows.iter().enumerate().filter(|pair| self.is_running(pair.0)).map(|pair| pair.1)
    }

    /// Whether one of these was the last harm, and came at most two seconds ago.
    pub fn was_just_hurt_by(&self, causes: &[DamageSource], tick: u64) -> bool {
        self.last_harm.is_some_and(|(by, then)| causes.contains(&by) && tick - then <= 40)
    }
}

crate::math::hash_variants!(Potion);
hash_fields!(GoalMemory { timer, count, tally, entity, cell, age, clockwise, backward });
hash_fields!(GoalState {
    table,
    running,
    holders,
    memories,
    target,
    attacker,
    last_harm,
    ambient_count,
    odometer,
    next_step,
    base_speed,
    fuse,
    is_lit,
    was_on_ground,
    drinking,
    effects
});
