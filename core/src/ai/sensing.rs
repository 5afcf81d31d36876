//! A mob's target, and whether the mob sees it.

use crate::collide::{first_block_on_line, is_line_clear};
use crate::entity::{Body, Entities, Mob, TickContext};
use crate::math::{BlockPos, Vec3};
use crate::physics::collision_context;
use crate::world::World;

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
        entities.is_living(row).then(|| Target::in_row(entities, row))
    }

    pub fn in_row(entities: &Entities, row: usize) -> Target {
        Target { body: entities.bodies[row], eyes: entities.eyes(row) }
    }
}

/// `Err` if one entity does not see another, with the block that cuts the line between their eyes, if one does.
pub fn line_of_sight(
    world: &World,
    entities: &Entities,
    [seer, seen]: [usize; 2],
) -> Result<(), Option<BlockPos>> {
    let (from, to) = (entities.eyes(seer), entities.eyes(seen));
    let mover = collision_context(entities.attributes[seer].as_ref(), &entities.bodies[seer]);
    if (to - from).length() > SIGHT_RANGE {
        return Err(None);
    }
    first_block_on_line(world, &mover, from, to, false).map_or(Ok(()), |block| Err(Some(block)))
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
