//! The draws of a drowned's search for a beach, which is left out.

use super::{Decider, Goal};
use crate::trace::Observer;

pub struct Beach;

impl Goal for Beach {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        if super::trample::is_time_to_look(mob) {
            super::trample::wait_to_look_again(mob);
        }
        false
    }
}
