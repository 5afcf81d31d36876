//! The idle count, which tires a mob of strolling and lets it despawn.

use crate::entity::{Mob, TickContext};
use crate::rules::{Difficulty, MobFlags};
use crate::spawn::far_limit;
use crate::trace::EventKind;

/// A player nearer than this keeps a mob's idle count at 0.
pub const PLAYER_RANGE: f64 = 32.0;
/// Past this idle count a mob may despawn, with these odds in each tick.
const IDLE_LIMIT: u32 = 600;
const DESPAWN_ODDS: u32 = 800;
/// A cat or an ocelot is safe up to this age.
const YOUNG_TICKS: u64 = 2401;

/// Only natural spawning removes a mob. Without it, the draw is made all the same.
pub fn check_despawn<O>(context: &mut TickContext<O>, mob: &mut Mob) {
    let Some(squared) = context.scratch.kinds.nearest_player(mob.body.at, PLAYER_RANGE) else {
        return;
    };
    let mut goes = context.world.setting.difficulty == Difficulty::Peaceful
        && mob.attributes.has(MobFlags::HOSTILE);
    let is_persistent = mob.attributes.persistent || mob.identity.is_riding();
    if !is_persistent {
        let is_drawn = mob.ai.idle_count > IDLE_LIMIT && mob.ai.below(DESPAWN_ODDS) == 0;
        let stays = mob.attributes.has(MobFlags::STAYS)
            || mob.attributes.has(MobFlags::STAYS_YOUNG) && mob.age(context.tick) <= YOUNG_TICKS;
        goes |= !stays
            && (squared > far_limit(mob.attributes.kind.spawn.category).powi(2)
                || is_drawn && squared > PLAYER_RANGE * PLAYER_RANGE);
    }
    if squared < PLAYER_RANGE * PLAYER_RANGE {
        mob.ai.idle_count = 0;
    }
    if goes && context.is_natural {
        mob.identity.removed = true;
        context.events.push(mob.event(EventKind::Despawned));
    }
}

pub fn grow_idle<O>(context: &mut TickContext<O>, mob: &mut Mob) {
    let is_restless = mob.attributes.has(MobFlags::RESTLESS)
        || mob.attributes.has(MobFlags::LIGHT_SHY)
            && context.scratch.light.brightness(context.world, mob.eyes().cell()) > 0.5;
    let before =
        if mob.attributes.persistent || mob.identity.is_riding() { 0 } else { mob.ai.idle_count };
    mob.ai.idle_count = before.saturating_add(if is_restless { 3 } else { 1 });
}
