//! The draws of an enderman that looks for a block to take. It takes none here.

use super::{Decider, Goal};
use crate::trace::Observer;

pub struct Fumble;

impl Goal for Fumble {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        mob.random().odds(10)
    }

    fn act(mob: &mut Decider<impl Observer>) {
        mob.random().waste(6);
    }
}
