//! Living entities pushing each other apart, and cramming.

use super::TickContext;
use super::footing::is_climbing;
use crate::entity::{Class, Entities, Identity};
use crate::math::{Vec3, wide};
use crate::rules::SpecialCase;
use crate::trace::DamageSource;
use crate::world::World;

/// Entities nearer than this on both axes stay stacked.
const TOO_CLOSE: f64 = wide(0.01);
const PUSH: f64 = wide(0.05);
/// With this many others in its box, a mob is hurt now and then.
const CRAMMED: usize = 24;
const CRAMMING_CHANCE: f64 = 0.25;
const CRAMMING_DAMAGE: f32 = 6.0;

fn is_pushable(world: &World, entities: &Entities, row: usize) -> bool {
    entities.vitals[row].is_alive()
        && entities.attributes[row].as_ref().is_none_or(|attributes| {
            !attributes.is(SpecialCase::Bat)
                && !is_climbing(world, attributes, &entities.bodies[row], &entities.control[row])
        })
}

/// The end of a living entity's tick.
pub fn push_neighbours<O>(context: &mut TickContext<O>, entities: &mut Entities, row: usize) {
    let (identity, body) = (entities.identities[row], &entities.bodies[row]);
    let (at, others) = (body.at, context.scratch.nearby.overlapping(entities, &body.bounds()));
    others.retain(|&other| {
        other as usize != row && is_pushable(context.world, entities, other as usize)
    });
    if others.is_empty()
        || entities.attributes[row]
            .as_ref()
            .is_some_and(|attributes| attributes.is(SpecialCase::Bat))
    {
        return;
    }
    let is_standing = |other: &&u32| entities.identities[**other as usize].mount.is_none();
    let crammed = others.len() >= CRAMMED && others.iter().filter(is_standing).count() >= CRAMMED;
    if crammed && identity.class == Class::Mob && entities.ai[row].rng.chance(CRAMMING_CHANCE) {
        let harm = entities.vitals[row].hurt(DamageSource::Cramming, CRAMMING_DAMAGE);
        context.events.extend(harm.map(|what| identity.event(what, at)));
    }
    // Players stand still, and neither half of a stack can be shoved.
    let gives_way =
        |who: &Identity| who.class == Class::Mob && who.rider.is_none() && who.mount.is_none();
    let recoils = gives_way(&identity) && is_pushable(context.world, entities, row);
    for other in others.iter().map(|&other| other as usize) {
        let Vec3 { x, z, .. } = entities.bodies[other].at - at;
        let larger = x.abs().max(z.abs());
        if larger >= TOO_CLOSE {
            let root = larger.sqrt();
            let push = Vec3::new(x / root, 0.0, z / root) * (1.0 / root).min(1.0) * PUSH;
            if gives_way(&entities.identities[other]) {
                entities.bodies[other].motion += push;
            }
            if recoils {
                entities.bodies[row].motion -= push;
            }
        }
    }
}
