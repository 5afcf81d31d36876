//! Living entities pushing each other apart.

use super::support::is_climbing;
use crate::entity::{Entities, EntityType, Identity, TickContext, TickScratch};
use crate::math::{Vec3, wide};
use crate::rules::MobFlags;
use crate::world::World;

/// Entities nearer than this on both axes stay stacked.
const TOO_CLOSE: f64 = wide(0.01);
const PUSH: f64 = wide(0.05);

fn is_pushable(world: &World, entities: &Entities, row: usize) -> bool {
    entities.vitals[row].is_alive()
        && !entities.identities[row].removed
        && entities.attributes[row].as_ref().is_none_or(|attributes| {
            !attributes.has(MobFlags::NEVER_PUSHES)
                && !is_climbing(world, attributes, &entities.bodies[row], &entities.controls[row])
        })
}

/// Lists in the scratch space the entities that this one pushes.
pub fn find_touching<O>(context: &mut TickContext<O>, entities: &Entities, row: usize) {
    let TickScratch { nearby, touching, .. } = &mut *context.scratch;
    touching.clear();
    if !entities.attributes[row]
        .as_ref()
        .is_some_and(|attributes| attributes.has(MobFlags::NEVER_PUSHES))
    {
        let others = nearby.overlapping(entities, &entities.bodies[row].bounds()).iter();
        touching.reserve(others.len());
        touching.extend(others.filter(|&&other| {
            other as usize != row && is_pushable(context.world, entities, other as usize)
        }));
    }
}

/// Pushes an entity and those from [`find_touching`] apart.
pub fn push_touching<O>(context: &TickContext<O>, entities: &mut Entities, row: usize) {
    let others = &context.scratch.touching;
    if others.is_empty() {
        return;
    }
    let (identity, at) = (entities.identities[row], entities.bodies[row].at);
    // Players stand still, and neither half of a stack can be shoved.
    let can_be_pushed = |who: &Identity| {
        who.entity_type == EntityType::Mob && who.rider.is_none() && !who.is_riding()
    };
    let is_pushed_back = can_be_pushed(&identity) && is_pushable(context.world, entities, row);
    for other in others.iter().map(|&other| other as usize) {
        let Vec3 { x, z, .. } = entities.bodies[other].at - at;
        let larger = x.abs().max(z.abs());
        if larger >= TOO_CLOSE {
            let root = larger.sqrt();
            let push = Vec3::new(x / root, 0.0, z / root) * (1.0 / root).min(1.0) * PUSH;
            if can_be_pushed(&entities.identities[other]) {
                entities.bodies[other].motion += push;
            }
            if is_pushed_back {
                entities.bodies[row].motion -= push;
            }
        }
    }
}
