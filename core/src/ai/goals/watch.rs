//! Looking at a player. Only the head turns, so this matters by its draws and its flag alone.

use super::{Decider, Goal};
use crate::rules::KindSet;
use crate::trace::Observer;

pub struct Watch;

impl Goal for Watch {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        mob.random().float() < 0.02
            && mob.note(mob.find(KindSet::of(KindSet::PLAYER), mob.goal.range, |_| true))
    }

    fn start(mob: &mut Decider<impl Observer>) {
        mob.memory().timer = (41 + mob.random().int(40)) / 2;
    }

    fn goes_on(mob: &mut Decider<impl Observer>) -> bool {
        mob.noted().is_some_and(|player| mob.distance_squared(player) <= mob.goal.range.powi(2))
            && mob.memory().timer > 0
    }

    fn act(mob: &mut Decider<impl Observer>) {
        mob.memory().timer -= 1;
    }
}
