//! A slime swimming up.

use super::{Decider, Goal};
use crate::trace::Observer;

pub struct Bob;

impl Goal for Bob {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        mob.body().in_liquid()
    }

    fn act(mob: &mut Decider<impl Observer>) {
        mob.control().wants_jump |= mob.random().float() < 0.8;
        super::hop::urge(mob, 1.2);
    }
}
