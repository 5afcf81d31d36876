//! A slime hopping on, wherever it is heading.

use super::{Decider, Goal};
use crate::entity::MoveOperation;
use crate::trace::Observer;

pub(super) fn urge(mob: &mut Decider<impl Observer>, modifier: f64) {
    (mob.control().operation, mob.control().modifier) = (MoveOperation::MoveTo, modifier);
}

pub struct Hop;

impl Goal for Hop {
    fn begins(_: &mut Decider<impl Observer>) -> bool {
        true
    }

    fn act(mob: &mut Decider<impl Observer>) {
        urge(mob, 1.0);
    }
}
