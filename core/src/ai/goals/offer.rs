//! An iron golem holding out a poppy.

use super::{Decider, Goal};
use crate::rules::KindSet;
use crate::trace::Observer;

pub struct Offer;

impl Goal for Offer {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        mob.is_day() && mob.random().odds(8000) && {
            let takers = KindSet::named(mob.world().rules().mob_kinds(), "villager,copper_golem");
            mob.find(takers, 6.0, |other| mob.is_near(other, 6.0, 2.0)).is_some()
        }
    }

    fn start(mob: &mut Decider<impl Observer>) {
        mob.memory().timer = 200;
    }

    fn goes_on(mob: &mut Decider<impl Observer>) -> bool {
        mob.memory().timer > 0
    }

    fn act(mob: &mut Decider<impl Observer>) {
        mob.memory().timer -= 1;
    }
}
