//! The damage of a landing.

use super::hurt;
use crate::entity::{Mob, TickContext};
use crate::math::{ceil, floor};
use crate::physics::Landing;
use crate::rules::{Attributes, MobFlags, MotionRules, Role};
use crate::trace::DamageSource;

pub fn from_fall<O>(context: &mut TickContext<O>, mob: &mut Mob, landing: Option<Landing>) {
    if let Some(landing) = landing
        && !mob.attributes.has(MobFlags::FALL_DAMAGE_IMMUNE)
    {
        hurt(
            context,
            mob,
            DamageSource::Fall,
            fall_damage(context.rules(), mob.attributes, landing),
        );
    }
}

fn fall_damage(
    rules: &MotionRules,
    attributes: &Attributes,
    Landing { distance, on }: Landing,
) -> f32 {
    let (distance, factor) = match on {
        Role::Hay | Role::Honey => (distance, 0.2f32),
        Role::Slime | Role::PowderSnow => return 0.0,
        Role::Bed => (distance * 0.5, 1.0),
        Role::DripstoneTip => (distance + rules.dripstone_fall_bonus, 2.0),
        _ => (distance, 1.0),
    };
    let (safe, multiplier) = (attributes.safe_fall, attributes.fall_multiplier);
    let damage = if rules.fall_damage_rounds_down {
        floor((distance + 1e-6 - f64::from(safe)) * f64::from(factor) * f64::from(multiplier))
    } else if rules.fall_multiplier_is_double {
        ceil(f64::from((distance as f32 - safe) * factor) * f64::from(multiplier))
    } else {
        ceil(((distance as f32 - safe) * multiplier * factor).into())
    };
    (damage - attributes.kind.fall_damage_spared).max(0) as f32
}
