//! The draw of a witch's care for raiders, of which there are none.

use super::{Decider, Goal};
use crate::trace::Observer;

pub struct Tend;

impl Goal for Tend {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        mob.random().waste(1);
        false
    }
}
