//! A slime picking a new direction now and then, which `count` holds.

use super::{Decider, Goal};
use crate::trace::Observer;

pub struct Veer;

impl Goal for Veer {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        mob.target().is_none() && (mob.body().on_ground || mob.body().in_liquid())
    }

    fn act(mob: &mut Decider<impl Observer>) {
        mob.memory().timer -= 1;
        if mob.memory().timer <= 0 {
            mob.memory().timer = (41 + mob.random().int(60)) / 2;
            mob.memory().count = mob.random().int(360);
        }
        (mob.control().heading, mob.control().eager) = (mob.memory().count as f32, false);
    }
}
