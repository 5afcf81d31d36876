//! A skeleton cutting its paths short of the sunlight.

use super::{Decider, Goal};
use crate::trace::Observer;

pub struct ShunSun;

impl Goal for ShunSun {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        mob.is_day()
    }

    fn start(mob: &mut Decider<impl Observer>) {
        mob.parts().1.attributes.avoids_sun = true;
    }

    fn stop(mob: &mut Decider<impl Observer>) {
        mob.parts().1.attributes.avoids_sun = false;
    }
}
