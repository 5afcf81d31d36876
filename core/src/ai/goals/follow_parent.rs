//! A baby keeping near an adult of its kind.

use super::{Decider, Goal};
use crate::rules::KindSet;
use crate::trace::Observer;

pub struct FollowParent;

impl Goal for FollowParent {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        if !mob.attributes().baby {
            return false;
        }
        let is_parent = |other: usize| {
            mob.entities.attributes[other].as_ref().is_some_and(|other| !other.baby)
                && mob.is_near(other, 8.0, 4.0)
        };
        let parent = mob.nearest(KindSet::of(mob.attributes().kind.index), mob.at(), is_parent);
        mob.note(parent.filter(|&parent| mob.distance_squared(parent) >= 9.0))
    }

    fn start(mob: &mut Decider<impl Observer>) {
        mob.memory().timer = 0;
    }

    fn goes_on(mob: &mut Decider<impl Observer>) -> bool {
        mob.noted().is_some_and(|parent| (9.0..=256.0).contains(&mob.distance_squared(parent)))
    }

    fn act(mob: &mut Decider<impl Observer>) {
        mob.memory().timer -= 1;
        if mob.memory().timer <= 0
            && let Some(parent) = mob.noted()
        {
            mob.memory().timer = 5;
            mob.go_after(parent);
        }
    }
}
