//! What hurts a mob, and its death. Every hit goes through [`hurt`].

mod conversion;
mod fall;
mod strike;
mod surroundings;
mod touching;

pub use conversion::{convert, is_converting};
pub use fall::from_fall;
pub use strike::{strike, striking_box};
pub use surroundings::{
    from_freezing, from_surroundings, from_the_weather, from_wet_wings, from_withering_and_drying,
    is_dazzled, is_idle,
};
pub use touching::from_touching;

use crate::entity::{Entities, Mob, TickContext};
#[cfg(feature = "parsers")]
use crate::physics::BLAST_REACH;
use crate::physics::teleport;
use crate::rules::{Control, Difficulty, MobFlags, SpecialCase};
use crate::trace::{DamageSource, EventKind};

const INVULNERABLE_TICKS: u8 = 10;
const FULLY_FROZEN: u8 = 140;
const DEATH_TICKS: u8 = 20;
/// With this many others in its box, a mob is hurt now and then.
pub const MAX_CRAMMING: usize = 24;
const CRAMMING_ODDS: u32 = 4;
const CRAMMING_DAMAGE: f32 = 6.0;

/// Deals a hit, and says whether it counted. For a while after one, only what a harder one adds to it does.
#[cold]
pub fn hurt<O>(
    context: &mut TickContext<O>,
    mob: &mut Mob,
    by: DamageSource,
    strength: f32,
) -> bool {
    if !mob.vitals.is_alive()
        || by.is_hot() && mob.attributes.has(MobFlags::FIRE_IMMUNE)
        || strength <= 0.0
    {
        return false;
    }
    mob.ai.idle_count = 0;
    let counts = take_hit(context, mob, by, strength);
    let flees =
        mob.ai.decides && mob.attributes.is(SpecialCase::Enderman) && by != DamageSource::Strike;
    if flees && !mob.ai.random.odds(10) && mob.vitals.is_alive() {
        teleport(context, mob);
    }
    counts
}

fn take_hit<O>(
    context: &mut TickContext<O>,
    mob: &mut Mob,
    by: DamageSource,
    strength: f32,
) -> bool {
    let vitals = &mut *mob.vitals;
    let is_guarded = vitals.invulnerable_ticks > 0;
    let mut damage = if is_guarded { strength - vitals.last_hit } else { strength };
    if damage <= 0.0 {
        return false;
    }
    if let Some(goals) = &mut mob.ai.goals {
        goals.last_harm = Some((by, context.tick));
        if !is_guarded {
            goals.ambient_count = -goals.table.ambient_pause;
            mob.ai.random.waste(2);
        }
        // On hard a zombie draws for reinforcements, which never come here.
        let is_zombie = mob.attributes.has(MobFlags::MAY_BREAK_DOORS)
            || mob.attributes.kind.control == Control::Drowned;
        if is_zombie
            && context.world.setting.difficulty == Difficulty::Hard
            && (goals.target.is_some() || by == DamageSource::Strike)
        {
            mob.ai.random.waste(1);
        }
    }
    if !is_guarded {
        vitals.invulnerable_ticks = INVULNERABLE_TICKS;
    }
    if by.is_lessened_by_armour() {
        let armor = mob.attributes.armor.floor();
        damage *= 1.0 - (armor - damage / 2.0).max(armor * 0.2).min(20.0) / 25.0;
    }
    (vitals.last_hit, vitals.health) = (strength, (vitals.health - damage).max(0.0));
    let what = if vitals.is_alive() {
        EventKind::Hurt { by, damage, health: vitals.health }
    } else {
        EventKind::Died { by }
    };
    context.events.push(mob.event(what));
    true
}

fn set_alight(mob: &mut Mob, ticks: u16) {
    mob.vitals.frozen_ticks = 0;
    if !mob.attributes.has(MobFlags::FIRE_IMMUNE) {
        mob.vitals.fire_ticks = mob.vitals.fire_ticks.max(ticks);
    }
}

/// A dead mob stays in the world for a second.
pub fn tick_death(mob: &mut Mob) {
    if !mob.vitals.is_alive() {
        mob.vitals.ticks_dead += 1;
        mob.identity.removed = mob.vitals.ticks_dead >= DEATH_TICKS;
    }
}

/// For the entities that [`find_touching`](crate::physics::find_touching) has listed.
pub fn from_cramming<O>(context: &mut TickContext<O>, entities: &mut Entities, row: usize) {
    let others = &context.scratch.touching;
    let is_standing = |other: &&u32| !entities.identities[**other as usize].is_riding();
    if others.len() >= MAX_CRAMMING
        && others.iter().filter(is_standing).count() >= MAX_CRAMMING
        && let Some(mut mob) = entities.mob(row)
        && mob.ai.below(CRAMMING_ODDS) == 0
    {
        hurt(context, &mut mob, DamageSource::Cramming, CRAMMING_DAMAGE);
    }
}

/// For the impacts that [`tick_tnt`](crate::physics::tick_tnt) has listed.
#[inline(never)]
#[cfg(feature = "parsers")]
pub fn from_blast<O>(context: &mut TickContext<O>, entities: &mut Entities) {
    for index in 0..context.scratch.blast_impacts.len() {
        let (row, impact) = context.scratch.blast_impacts[index];
        let damage = (impact * impact + impact) / 2.0 * 7.0 * BLAST_REACH + 1.0;
        let damage = if context.rules().fractional_blasts { damage } else { damage.trunc() };
        if let Some(mut mob) = entities.mob(row) {
            hurt(context, &mut mob, DamageSource::Blast, damage as f32);
        }
    }
}
