//! Paddling up in water or lava.

use super::{Decider, Goal};
use crate::physics::fluid_jump_threshold;
use crate::trace::Observer;

pub struct Float;

impl Goal for Float {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        let (shallow, body) = (fluid_jump_threshold(mob.attributes()), mob.body());
        body.water.inside && body.water.depth > shallow || body.lava.inside
    }

    fn act(mob: &mut Decider<impl Observer>) {
        mob.control().wants_jump |= mob.random().float() < 0.8;
    }
}
