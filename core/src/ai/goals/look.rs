//! Standing and looking about.

use super::{Decider, Goal};
use crate::trace::Observer;

pub struct Look;

impl Goal for Look {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        mob.random().float() < 0.02
    }

    fn start(mob: &mut Decider<impl Observer>) {
        mob.random().waste(2);
        mob.memory().timer = 20 + mob.random().int(20);
    }

    fn goes_on(mob: &mut Decider<impl Observer>) -> bool {
        mob.memory().timer >= 0
    }

    fn act(mob: &mut Decider<impl Observer>) {
        mob.memory().timer -= 1;
    }
}
