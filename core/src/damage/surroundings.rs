//! What hurts a mob where it stands.

use super::hurt;
use crate::entity::{Body, Mob, TickContext};
use crate::math::{Aabb, BOTTOM};
use crate::physics::landed_on;
use crate::rules::{BlockFlags, MobFlags, SpecialCase};
use crate::trace::DamageSource;

const LAVA_DAMAGE: f32 = 4.0;
const VOID_DAMAGE: f32 = 4.0;
const VOID_LEVEL: i32 = BOTTOM - 64;
const DROWNING_DAMAGE: f32 = 2.0;
/// Ticks of air, and then between two hits of drowning.
const MAX_AIR: u16 = 300;
const DROWNING_PERIOD: u16 = 20;
const FULLY_FROZEN: u8 = 140;
const FREEZING_PERIOD: u64 = 40;

pub fn from_surroundings<O>(context: &mut TickContext<O>, mob: &mut Mob) {
    mob.vitals.invulnerable_ticks = mob.vitals.invulnerable_ticks.saturating_sub(1);
    if mob.body.lava.inside && !mob.attributes.has(MobFlags::FIRE_IMMUNE) {
        hurt(context, mob, DamageSource::Lava, LAVA_DAMAGE);
    }
    if mob.body.at.y < VOID_LEVEL.into() {
        hurt(context, mob, DamageSource::Void, VOID_DAMAGE);
    }
    let eyes = mob.body.at.raised(mob.attributes.dimensions.eye_height.into());
    let face = Aabb::standing(eyes, mob.body.width * 0.8, 1e-6);
    let suffocates = BlockFlags::SUFFOCATES | BlockFlags::CUBE;
    if face
        .overlapped_cells()
        .cells()
        .any(|cell| context.world.block(cell).flags.contains(suffocates))
    {
        hurt(context, mob, DamageSource::Suffocation, 1.0);
    }
    if mob.body.eye_in_water
        && !mob.attributes.has(MobFlags::BREATHES_UNDERWATER)
        && !mob.attributes.is(SpecialCase::Dolphin)
    {
        mob.vitals.air_used += 1;
        if mob.vitals.air_used == MAX_AIR + DROWNING_PERIOD {
            mob.vitals.air_used = MAX_AIR;
            hurt(context, mob, DamageSource::Drowning, DROWNING_DAMAGE);
        }
    } else {
        mob.vitals.air_used = mob.vitals.air_used.saturating_sub(4);
    }
}

pub fn from_freezing<O>(context: &mut TickContext<O>, mob: &mut Mob) {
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

/// Whether a mob that one tick has left as it was can be hurt by no later one. Freezing goes by the clock.
pub fn is_idle(body: &Body) -> bool {
    !body.in_powder_snow
}
