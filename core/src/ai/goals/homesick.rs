//! The draw of an iron golem's return to its village, of which there is none.

use super::{Decider, Goal};
use crate::trace::Observer;

pub struct Homesick;

impl Goal for Homesick {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        mob.random().int(5);
        false
    }
}
