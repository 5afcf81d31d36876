//! One mob's blow at another.

use super::hurt;
use crate::entity::{Body, Entities, TickContext};
use crate::math::{Aabb, Vec3, wide};
use crate::trace::DamageSource;

const KNOCKBACK: f64 = wide(0.4);

/// The space in which a mob can strike: its box, grown sideways and not at all in height.
pub fn striking_box(body: &Body) -> Aabb {
    let (reach, bounds) = (wide(2.04).sqrt() - wide(0.6), body.bounds());
    Aabb {
        min: bounds.min - Vec3::new(reach, 0.0, reach),
        max: bounds.max + Vec3::new(reach, 0.0, reach),
    }
}

/// Says whether the blow counted. Players are neither hurt nor moved.
pub fn strike<O>(
    context: &mut TickContext<O>,
    entities: &mut Entities,
    [striker, victim]: [usize; 2],
    damage: f32,
) -> bool {
    let (id, from) = (entities.identities[striker].id, entities.bodies[striker].at);
    let Some(mob) = &mut entities.mob(victim) else { return false };
    let was_guarded = mob.vitals.invulnerable_ticks > 0;
    if !hurt(context, mob, DamageSource::Strike, damage) {
        return false;
    }
    let knockback = KNOCKBACK * (1.0 - f64::from(mob.attributes.kind.knockback_resistance));
    if !was_guarded && knockback > 0.0 {
        let push = (from - mob.body.at).with_y(0.0).normalised(context.rules().shortest_vector)
            * knockback;
        let Vec3 { x, y, z } = mob.body.motion;
        let rise = if mob.body.on_ground { (y / 2.0 + knockback).min(0.4) } else { y };
        mob.body.motion = Vec3::new(x / 2.0 - push.x, rise, z / 2.0 - push.z);
    }
    // A victim later in the order has yet to have this tick.
    let age = mob.age(context.tick).saturating_sub(u64::from(victim > striker));
    if let Some(goals) = &mut mob.ai.goals {
        goals.attacker = Some((id, age));
    }
    true
}
