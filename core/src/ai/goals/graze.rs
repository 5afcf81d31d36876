//! A sheep eating the plant in its cell, or the grass under it.

use super::{Decider, Goal};
use crate::math::BlockPos;
use crate::navigation::change_block;
use crate::rules::{BlockFlags, Role, StateId};
use crate::trace::Observer;
use crate::world::World;

/// The cell that would be eaten, and what would be left.
fn food(world: &World, cell: BlockPos) -> Option<(BlockPos, StateId)> {
    if world.block(cell).is(BlockFlags::EDIBLE_FOR_SHEEP) {
        return Some((cell, StateId::AIR));
    }
    (world.block(cell.below()).role == Role::GrassBlock)
        .then(|| (cell.below(), world.rules().blocks().builtin("dirt")))
}

pub struct Graze;

impl Goal for Graze {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        let odds = if mob.attributes().baby { 25 } else { 500 };
        mob.random().odds(odds) && food(mob.world(), mob.at().cell()).is_some()
    }

    fn start(mob: &mut Decider<impl Observer>) {
        mob.memory().timer = 20;
        mob.navigator().drop_path();
    }

    fn goes_on(mob: &mut Decider<impl Observer>) -> bool {
        mob.memory().timer > 0
    }

    fn act(mob: &mut Decider<impl Observer>) {
        mob.memory().timer -= 1;
        if mob.memory().timer == 2
            && let Some((cell, left)) = food(mob.world(), mob.at().cell())
        {
            change_block(mob.context, mob.entities, cell, left);
        }
    }
}
