//! What hurts a mob where it stands, before and after its move.

use super::{FULLY_FROZEN, hurt, set_alight};
use crate::collide::{BlockShape, CollisionContext};
use crate::entity::{Body, Mob, TickContext};
use crate::math::{Aabb, BOTTOM};
use crate::physics::landed_on;
use crate::rules::{Attributes, BlockFlags, Dimension, MobFlags, Role, SpecialCase};
use crate::trace::DamageSource;
use crate::world::World;

const VOID_LEVEL: i32 = BOTTOM - 64;
/// Ticks between two hits of burning or of lacking air, and of freezing.
const PERIOD: i16 = 20;
const FREEZING_PERIOD: u64 = 40;
const BEE_WET_TICKS: i16 = 20;

const SUNBURN_CHANCE: f64 = 0.04;

/// The first half of a mob's base tick. The death count comes between this and [`from_withering_and_drying`].
pub fn from_surroundings<O>(context: &mut TickContext<O>, mob: &mut Mob) {
    if mob.vitals.fire_ticks > 0 {
        if mob.vitals.fire_ticks.is_multiple_of(PERIOD as u16) && !mob.body.lava.inside {
            hurt(context, mob, DamageSource::Burning, 1.0);
        }
        mob.vitals.fire_ticks -= 1;
    }
    if mob.body.lava.inside && !context.rules().lava_hurts_by_touch {
        super::touching::from_lava(context, mob);
    }
    if mob.body.at.y < VOID_LEVEL.into() {
        hurt(context, mob, DamageSource::Void, 4.0);
    }
    let face = Aabb::standing(mob.eyes().raised(-5e-7), mob.body.width * 0.8, 1e-6);
    if !context.scratch.space.is_empty(context.world, mob.identity.id, face)
        && suffocates(context.world, face)
    {
        hurt(context, mob, DamageSource::Suffocation, 1.0);
    }
    if !mob.attributes.has(MobFlags::DRIES_OUT) {
        let breathes =
            mob.attributes.flags.intersects(MobFlags::BREATHES_UNDERWATER | MobFlags::NEEDS_NO_AIR);
        let is_in_bubbles = || {
            matches!(
                context.world.block(mob.eyes().cell()).role,
                Role::BubbleColumnUp | Role::BubbleColumnDown
            )
        };
        if mob.body.eye_in_water && !breathes && !is_in_bubbles() {
            lose_air(context, mob, DamageSource::Drowning);
        } else {
            mob.vitals.air_used = if mob.attributes.is(SpecialCase::Dolphin) {
                0
            } else {
                (mob.vitals.air_used - 4).max(0)
            };
        }
    }
    mob.vitals.invulnerable_ticks = mob.vitals.invulnerable_ticks.saturating_sub(1);
}

pub fn from_withering_and_drying<O>(context: &mut TickContext<O>, mob: &mut Mob) {
    if std::mem::take(&mut mob.vitals.withering) {
        hurt(context, mob, DamageSource::Withering, 1.0);
    }
    if mob.attributes.has(MobFlags::DRIES_OUT) {
        if mob.body.water.inside {
            mob.vitals.air_used = 0;
        } else {
            lose_air(context, mob, DamageSource::DryingOut);
        }
    }
}

#[inline(never)]
fn suffocates(world: &World, face: Aabb) -> bool {
    face.cells().cells().any(|cell| {
        let block = world.block(cell);
        block.is(BlockFlags::SUFFOCATES)
            && BlockShape::met_by(world, cell, block, &CollisionContext::default())
                .placed(cell)
                .any(|part| part.overlaps(&face))
    })
}

fn lose_air<O>(context: &mut TickContext<O>, mob: &mut Mob, by: DamageSource) {
    mob.vitals.air_used += 1;
    if mob.vitals.air_used == mob.attributes.kind.max_air + PERIOD {
        mob.vitals.air_used -= PERIOD;
        hurt(context, mob, by, 2.0);
    }
}

/// A bee bears water for a second.
pub fn from_wet_wings<O>(context: &mut TickContext<O>, mob: &mut Mob) {
    if mob.attributes.is(SpecialCase::Bee) {
        mob.vitals.exposure =
            if mob.body.water.inside { mob.vitals.exposure.saturating_add(1) } else { 0 };
        if mob.vitals.exposure > BEE_WET_TICKS {
            hurt(context, mob, DamageSource::Wet, 1.0);
        }
    }
}

#[inline(always)]
pub fn from_freezing<O>(context: &mut TickContext<O>, mob: &mut Mob) {
    if !mob.body.in_powder_snow {
        mob.vitals.frozen_ticks = mob.vitals.frozen_ticks.saturating_sub(2);
    }
    let frozen = mob.vitals.frozen_ticks;
    let slowed = frozen > 0 && !landed_on(context.world, mob.body).is_air();
    mob.control.frost_slowdown =
        if slowed { -0.05 * (f32::from(frozen) / f32::from(FULLY_FROZEN)) } else { 0.0 };
    if frozen == FULLY_FROZEN && mob.age(context.tick).is_multiple_of(FREEZING_PERIOD) {
        let damage = if mob.attributes.has(MobFlags::FREEZE_HURTS_EXTRA_TYPES) { 5.0 } else { 1.0 };
        hurt(context, mob, DamageSource::Freezing, damage);
    }
}

/// Water, the sun and the Nether's heat, for the kinds that mind them.
pub fn from_the_weather<O>(context: &mut TickContext<O>, mob: &mut Mob) {
    if mob.attributes.has(MobFlags::HURT_BY_WATER) && mob.body.water.inside {
        hurt(context, mob, DamageSource::Wet, 1.0);
    }
    if may_burn(context.world, mob.attributes) && mob.vitals.is_alive() {
        let (world, light, eyes) = (&*context.world, &mut context.scratch.light, mob.eyes().cell());
        let is_sheltered =
            mob.body.water.inside || mob.body.in_powder_snow || mob.body.was_in_powder_snow;
        let is_exposed = !is_sheltered && light.is_open_to_the_sky(world, eyes);
        let catches = if mob.ai.decides {
            is_dazzled(light.brightness(world, eyes), mob)
        } else {
            is_exposed && mob.ai.rng.chance(SUNBURN_CHANCE)
        };
        if catches && is_exposed {
            set_alight(mob, 160);
        }
    }
    if mob.attributes.has(MobFlags::MELTS_IN_THE_NETHER)
        && context.world.setting.dimension == Dimension::Nether
    {
        hurt(context, mob, DamageSource::Burning, 1.0);
    }
}

/// The draw for daylight, which in full sun comes up once in 25 ticks.
pub fn is_dazzled(brightness: f32, mob: &mut Mob) -> bool {
    brightness > 0.5 && mob.ai.random.float() * 30.0 < (brightness - 0.4) * 2.0
}

fn may_burn(world: &World, attributes: &Attributes) -> bool {
    world.setting.is_day() && attributes.has(MobFlags::BURN_IN_DAYLIGHT)
}

/// Whether a mob that one tick has left as it was can be hurt by no later one. Freezing goes by the clock, and
/// the sun by chance.
pub fn is_idle(world: &World, body: &Body, attributes: &Attributes) -> bool {
    !body.in_powder_snow && !may_burn(world, attributes)
}
