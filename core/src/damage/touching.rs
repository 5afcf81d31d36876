//! What the blocks that a mob has touched in its move do to it.

use super::{FULLY_FROZEN, hurt, set_alight};
use crate::entity::{Mob, TickContext, Touch};
use crate::math::wide;
use crate::physics::{Movement, landed_on};
use crate::rules::{BlockFlags, Difficulty, Fluid, MobFlags, Role};
use crate::trace::DamageSource;

/// A bush hurts only a mob that moves through it.
const MIN_MOVE_IN_BUSH: f64 = wide(0.003);

pub fn from_touching<O>(context: &mut TickContext<O>, mob: &mut Mob, movement: &Movement) {
    if movement.is_plain {
        return;
    }
    if mob.body.on_ground && landed_on(context.world, mob.body).role == Role::Magma {
        hurt(context, mob, DamageSource::Magma, 1.0);
    }
    let touches = std::mem::take(&mut context.scratch.touches);
    let moved = mob.body.at - movement.from;
    let is_pricked = moved.x.abs().max(moved.z.abs()) >= MIN_MOVE_IN_BUSH
        && !mob.attributes.has(MobFlags::IGNORES_BERRY_BUSHES);
    for cell in touches.iter().filter(|touch| touch.of_block).map(|touch| touch.cell) {
        match context.world.block(cell).role {
            Role::Cactus => _ = hurt(context, mob, DamageSource::Cactus, 1.0),
            Role::Campfire => _ = hurt(context, mob, DamageSource::Campfire, 1.0),
            Role::SoulCampfire => _ = hurt(context, mob, DamageSource::Campfire, 2.0),
            Role::BerryBush if is_pricked && context.world.property(cell, "age") != Some("0") => {
                hurt(context, mob, DamageSource::BerryBush, 1.0);
            }
            Role::WitherRose => {
                mob.vitals.withering = !mob.attributes.has(MobFlags::NEVER_WITHERS)
                    && context.world.setting.difficulty != Difficulty::Peaceful;
            }
            _ => {}
        }
    }
    for batch in touches.chunk_by(|a, b| a.step == b.step) {
        if mob.vitals.is_alive() {
            from_heat_and_cold(context, mob, batch);
        }
    }
    context.scratch.touches = touches;
}

fn from_heat_and_cold<O>(context: &mut TickContext<O>, mob: &mut Mob, batch: &[Touch]) {
    let (mut snow, mut lava, mut water) = (false, false, false);
    for touch in batch {
        let block = context.world.block(touch.cell);
        snow |= touch.of_block && block.role == Role::PowderSnow;
        water |= touch.of_fluid && block.holds(Fluid::Water);
        lava |= touch.of_fluid && block.holds(Fluid::Lava) && context.rules().lava_hurts_by_touch
            || touch.of_block && block.role == Role::Cauldron && block.is(BlockFlags::BURNING);
    }
    if snow
        && !mob
            .attributes
            .flags
            .intersects(MobFlags::FREEZE_IMMUNE_ENTITY_TYPES | MobFlags::NEVER_FREEZES)
    {
        mob.vitals.frozen_ticks = (mob.vitals.frozen_ticks + 1).min(FULLY_FROZEN);
    }
    for touch in batch {
        if let role @ (Role::Fire | Role::SoulFire) = context.world.block(touch.cell).role {
            set_alight(mob, 160);
            hurt(context, mob, DamageSource::Fire, if role == Role::Fire { 1.0 } else { 2.0 });
        }
    }
    if lava {
        from_lava(context, mob);
    }
    if (water || snow) && std::mem::take(&mut mob.vitals.fire_ticks) > 0 {
        // The hiss.
        mob.ai.waste(2);
    }
}

pub(super) fn from_lava<O>(context: &mut TickContext<O>, mob: &mut Mob) {
    set_alight(mob, 300);
    hurt(context, mob, DamageSource::Lava, 4.0);
}
