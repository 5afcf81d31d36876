//! An enderman's teleport.

use super::collision_context;
use super::fluid_contact::touches_fluid;
use super::support::is_free;
use crate::entity::{Mob, TickContext};
use crate::math::{Aabb, BOTTOM, Vec3};
use crate::rules::{BlockFlags, Fluid};
use crate::trace::EventKind;

const SPAN: i32 = 64;

/// One try, which fails unless the place drawn has a dry floor and room.
pub fn teleport<O>(context: &mut TickContext<O>, mob: &mut Mob) {
    let (random, world) = (&mut mob.ai.random, &*context.world);
    let x = (random.double() - 0.5) * f64::from(SPAN);
    let y = f64::from(random.int(SPAN) - SPAN / 2);
    let mut to = mob.body.at + Vec3::new(x, y, (random.double() - 0.5) * f64::from(SPAN));
    let floor_from = |top: i32| {
        (BOTTOM..=top)
            .rev()
            .map(|y| to.cell().with_y(y))
            .find(|&cell| world.block(cell).is(BlockFlags::BLOCKS_MOTION))
    };
    let is_dry = floor_from(to.cell().y).is_some_and(|cell| !world.block(cell).holds(Fluid::Water));
    let Some(floor) = floor_from(to.cell().y - 1).filter(|_| is_dry) else { return };
    (floor.y + 1..to.cell().y).for_each(|_| to.y -= 1.0);
    let bounds = Aabb::standing(to, mob.body.width, mob.body.height);
    if is_free(context.surroundings(), &collision_context(Some(mob.attributes), mob.body), bounds)
        && !touches_fluid(world, &bounds)
    {
        mob.body.at = to;
        mob.navigator.drop_path();
        context.events.push(mob.event(EventKind::Teleported));
    }
}
