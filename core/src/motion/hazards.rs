//! What hurts a mob where it stands, and the removal of the dead.

use super::Stage;
use super::footing::landed_on;
use crate::entity::Mob;
use crate::math::{Aabb, BOTTOM};
use crate::rules::{Abilities, BlockFlags, Breed};
use crate::trace::Harm;

const LAVA_DAMAGE: f32 = 4.0;
const VOID_DAMAGE: f32 = 4.0;
const VOID_LEVEL: i32 = BOTTOM - 64;
const DROWNING_DAMAGE: f32 = 2.0;
/// Ticks of air, and then between two hits of drowning.
const BREATH: u16 = 300;
const GASP: u16 = 20;
const FULLY_FROZEN: u8 = 140;
const FREEZING_PERIOD: u64 = 40;
const TICKS_AS_CORPSE: u8 = 20;

pub fn hurt<O>(stage: &mut Stage<O>, mob: &mut Mob, by: Harm, damage: f32) {
    if let Some(what) = mob.vitals.hurt(by, damage) {
        stage.notices.push(mob.notice(what));
    }
}

pub fn suffer<O>(stage: &mut Stage<O>, mob: &mut Mob) {
    mob.vitals.immunity = mob.vitals.immunity.saturating_sub(1);
    if mob.body.lava.inside {
        mob.body.fall_distance *= 0.5;
        if !mob.traits.can(Abilities::FIREPROOF) {
            hurt(stage, mob, Harm::Lava, LAVA_DAMAGE);
        }
    }
    if mob.body.at.y < VOID_LEVEL.into() {
        hurt(stage, mob, Harm::Void, VOID_DAMAGE);
    }
    let eyes = mob.body.at.raised(mob.traits.stature.eye_height.into());
    let face = Aabb::standing(eyes, mob.body.width * 0.8, 1e-6);
    let smothers = BlockFlags::SUFFOCATES | BlockFlags::CUBE;
    if face.overlapped_cells().cells().any(|cell| stage.world.block(cell).flags.contains(smothers))
    {
        hurt(stage, mob, Harm::Suffocation, 1.0);
    }
    if mob.body.eye_in_water
        && !mob.traits.can(Abilities::BREATHES_WATER)
        && !mob.traits.is(Breed::Dolphin)
    {
        mob.vitals.breath_used += 1;
        if mob.vitals.breath_used == BREATH + GASP {
            mob.vitals.breath_used = BREATH;
            hurt(stage, mob, Harm::Drowning, DROWNING_DAMAGE);
        }
    } else {
        mob.vitals.breath_used = mob.vitals.breath_used.saturating_sub(4);
    }
    if !mob.vitals.is_alive() {
        mob.vitals.ticks_dead += 1;
        mob.identity.removed = mob.vitals.ticks_dead >= TICKS_AS_CORPSE;
    }
}

pub fn freeze<O>(stage: &mut Stage<O>, mob: &mut Mob) {
    let frozen = &mut mob.vitals.frozen_ticks;
    let freezing = mob.body.in_powder_snow && !mob.traits.can(Abilities::NEVER_FREEZES);
    *frozen = if freezing { (*frozen + 1).min(FULLY_FROZEN) } else { frozen.saturating_sub(2) };
    let slowed = *frozen > 0 && !landed_on(stage.world, mob.body).is_air();
    mob.steering.chill =
        if slowed { -0.05 * (f32::from(*frozen) / f32::from(FULLY_FROZEN)) } else { 0.0 };
    if *frozen == FULLY_FROZEN && (stage.tick - mob.identity.born).is_multiple_of(FREEZING_PERIOD) {
        hurt(stage, mob, Harm::Freezing, 1.0);
    }
}
