//! The potions that a witch drinks.

use super::sensing::Target;
use crate::entity::{GoalState, Mob, Potion};
use crate::math::wide;
use crate::rules::MobFlags;
use crate::trace::DamageSource;

const DRINKING_TICKS: u8 = 32;
const EFFECT_TICKS: u16 = 3600;

pub fn tick_potions(mob: &mut Mob, target: Option<&Target>, tick: u64) {
    let Some(mut state) = mob.ai.goals.take() else { return };
    if state.effects[Potion::Healing as usize] > 0 {
        mob.vitals.health = (mob.vitals.health + 4.0).min(mob.attributes.max_health);
    }
    state.effects = state.effects.map(|ticks| ticks.saturating_sub(1));
    state.drinking = match state.drinking {
        Some((potion, 0)) => {
            state.effects[potion as usize] =
                if potion == Potion::Healing { 1 } else { EFFECT_TICKS };
            None
        }
        Some((potion, left)) => Some((potion, left - 1)),
        None => next_potion(&state, mob, target, tick)
            .inspect(|_| mob.ai.waste(1))
            .map(|potion| (potion, DRINKING_TICKS)),
    };
    mob.ai.waste(1);
    let has = |potion: Potion| state.effects[potion as usize] > 0;
    mob.attributes.flags.set(MobFlags::NEEDS_NO_AIR, has(Potion::WaterBreathing));
    mob.attributes.flags.set(MobFlags::FIRE_IMMUNE, has(Potion::FireResistance));
    let factor = if has(Potion::Swiftness) { 1.0 + wide(0.2) } else { 1.0 };
    mob.attributes.dimensions.speed =
        if state.drinking.is_some() { 0.0 } else { state.base_speed * factor };
    mob.ai.goals = Some(state);
}

fn next_potion(
    state: &GoalState,
    mob: &mut Mob,
    target: Option<&Target>,
    tick: u64,
) -> Option<Potion> {
    let is_hot = mob.vitals.fire_ticks > 0
        || state.last_harm.is_some_and(|(by, _): (DamageSource, _)| {
            by.is_hot() && state.was_just_hurt_by(&[by], tick)
        });
    let needs = [
        (Potion::WaterBreathing, 0.15, mob.body.eye_in_water),
        (Potion::FireResistance, 0.15, is_hot),
        (Potion::Healing, 0.05, mob.vitals.health < mob.attributes.max_health),
        (
            Potion::Swiftness,
            0.5,
            target.is_some_and(|target| (target.at - mob.body.at).length_squared() > 121.0),
        ),
    ];
    let mut needs = needs.into_iter();
    needs
        .find(|&(potion, chance, is_needed)| {
            mob.ai.random.float() < chance && is_needed && state.effects[potion as usize] == 0
        })
        .map(|need| need.0)
}
