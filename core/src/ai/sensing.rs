//! A mob's target, and whether the mob sees it.

use crate::collide::is_line_clear;
use crate::entity::{Body, Entities, Mob, TickContext};
use crate::math::Vec3;
use crate::physics::collision_context;

const SIGHT_RANGE: f64 = 128.0;

/// A live target, as its chaser sees it in this tick.
#[derive(Clone, Copy)]
pub struct Target {
    pub body: Body,
    eyes: Vec3,
}

impl Target {
    pub fn of(entities: &Entities, chaser: usize) -> Option<Target> {
        let row = entities.row_of(entities.ai[chaser].target()?)?;
        let is_there = entities.vitals[row].is_alive() && !entities.identities[row].removed;
        is_there.then(|| Target { body: entities.bodies[row], eyes: entities.eyes(row) })
    }
}

pub fn sees<O>(context: &TickContext<O>, mob: &Mob, target: &Target) -> bool {
    let eyes = mob.body.at.raised(mob.attributes.dimensions.eye_height.into());
    (target.eyes - eyes).length() <= SIGHT_RANGE
        && is_line_clear(
            context.world,
            &collision_context(Some(mob.attributes), mob.body),
            eyes,
            target.eyes,
            false,
        )
}
