//! What hurts a mob where it stands, and the removal of the dead.

use super::TickContext;
use super::footing::landed_on;
use crate::entity::Mob;
use crate::math::{Aabb, BOTTOM};
use crate::rules::{BlockFlags, MobFlags, SpecialCase};
use crate::trace::DamageSource;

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

pub fn hurt<O>(context: &mut TickContext<O>, mob: &mut Mob, by: DamageSource, damage: f32) {
    if let Some(what) = mob.vitals.hurt(by, damage) {
        context.events.push(mob.event(what));
    }
}

pub fn suffer<O>(context: &mut TickContext<O>, mob: &mut Mob) {
    mob.vitals.invulnerable_ticks = mob.vitals.invulnerable_ticks.saturating_sub(1);
    if mob.body.lava.inside {
        mob.body.fall_distance *= 0.5;
        if !mob.attributes.has(MobFlags::FIRE_IMMUNE) {
            hurt(context, mob, DamageSource::Lava, LAVA_DAMAGE);
        }
    }
    if mob.body.at.y < VOID_LEVEL.into() {
        hurt(context, mob, DamageSource::Void, VOID_DAMAGE);
    }
    let eyes = mob.body.at.raised(mob.attributes.dimensions.eye_height.into());
    let face = Aabb::standing(eyes, mob.body.width * 0.8, 1e-6);
    let smothers = BlockFlags::SUFFOCATES | BlockFlags::CUBE;
    if face
        .overlapped_cells()
        .cells()
        .any(|cell| context.world.block(cell).flags.contains(smothers))
    {
        hurt(context, mob, DamageSource::Suffocation, 1.0);
    }
    if mob.body.eye_in_water
        && !mob.attributes.has(MobFlags::BREATHES_UNDERWATER)
        && !mob.attributes.is(SpecialCase::Dolphin)
    {
        mob.vitals.air_used += 1;
        if mob.vitals.air_used == BREATH + GASP {
            mob.vitals.air_used = BREATH;
            hurt(context, mob, DamageSource::Drowning, DROWNING_DAMAGE);
        }
    } else {
        mob.vitals.air_used = mob.vitals.air_used.saturating_sub(4);
    }
    if !mob.vitals.is_alive() {
        mob.vitals.ticks_dead += 1;
        mob.identity.removed = mob.vitals.ticks_dead >= TICKS_AS_CORPSE;
    }
}

pub fn freeze<O>(context: &mut TickContext<O>, mob: &mut Mob) {
    let frozen = &mut mob.vitals.frozen_ticks;
    let freezing =
        mob.body.in_powder_snow && !mob.attributes.has(MobFlags::FREEZE_IMMUNE_ENTITY_TYPES);
    *frozen = if freezing { (*frozen + 1).min(FULLY_FROZEN) } else { frozen.saturating_sub(2) };
    let slowed = *frozen > 0 && !landed_on(context.world, mob.body).is_air();
    mob.control.frost_slowdown =
        if slowed { -0.05 * (f32::from(*frozen) / f32::from(FULLY_FROZEN)) } else { 0.0 };
    if *frozen == FULLY_FROZEN && (context.tick - mob.identity.born).is_multiple_of(FREEZING_PERIOD)
    {
        hurt(context, mob, DamageSource::Freezing, 1.0);
    }
}
