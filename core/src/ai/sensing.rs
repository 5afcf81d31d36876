//! A mob's target, and whether the mob sees it.

use crate::collide::{CollisionContext, first_block_on_line};
use crate::entity::{Body, Entities, Mob, TickContext};
use crate::math::{BlockPos, Vec3};
use crate::physics::collision_context;
use crate::trace::EntityId;
use crate::world::World;

const SIGHT_RANGE: f64 = 128.0;

/// A live target, as its chaser sees it in this tick.
#[derive(Clone, Copy)]
pub struct Target {
    pub at: Vec3,
    pub width: f32,
    pub in_water: bool,
    eyes: Vec3,
    id: EntityId,
}

impl Target {
    pub fn of(entities: &Entities, chaser: usize) -> Option<Target> {
        let row = entities.row_of(entities.ai[chaser].target()?)?;
        entities.is_living(row).then(|| Target::in_row(entities, row))
    }

    pub fn in_row(entities: &Entities, row: usize) -> Target {
        let Body { at, width, water, .. } = entities.bodies[row];
        Target {
            at,
            width,
            in_water: water.inside,
            eyes: entities.eyes(row),
            id: entities.identities[row].id,
        }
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
    let mover = collision_context(Some(mob.attributes), mob.body);
    is_in_sight(context, &mover, [mob.identity.id, target.id], mob.eyes(), target.eyes)
}

/// As [`line_of_sight`], within a tick.
pub fn row_sees<O>(
    context: &TickContext<O>,
    entities: &Entities,
    rows @ [seer, seen]: [usize; 2],
) -> bool {
    let mover = collision_context(entities.attributes[seer].as_ref(), &entities.bodies[seer]);
    is_in_sight(
        context,
        &mover,
        rows.map(|row| entities.identities[row].id),
        entities.eyes(seer),
        entities.eyes(seen),
    )
}

#[inline]
fn is_in_sight<O>(
    context: &TickContext<O>,
    mover: &CollisionContext,
    ids: [EntityId; 2],
    from: Vec3,
    to: Vec3,
) -> bool {
    let way = to - from;
    // The root decides only near the limit.
    (way.length_squared() < SIGHT_RANGE * SIGHT_RANGE || way.length() <= SIGHT_RANGE)
        && context.scratch.occluders.is_line_clear(context.world, mover, ids, from, to)
}
