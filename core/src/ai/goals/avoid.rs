//! Running from a feared kind, as a creeper does from a cat.

use super::{Decider, Goal};
use crate::trace::Observer;

pub struct Avoid;

impl Goal for Avoid {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        let goal = mob.goal;
        let is_feared =
            |other| mob.is_near(other, goal.range, 3.0) && mob.is_in_sight(other, goal.range);
        let Some(feared) = mob.nearest(goal.others, mob.at(), is_feared) else { return false };
        mob.note(Some(feared));
        let (there, away) =
            (mob.entities.bodies[feared].at, mob.at() - mob.entities.bodies[feared].at);
        let spot = mob.choose(|choice| choice.along(away));
        spot.is_some_and(|spot| {
            (spot.bottom_centre() - there).length_squared() >= away.length_squared()
                && mob.request(spot, 0)
        })
    }

    fn start(mob: &mut Decider<impl Observer>) {
        mob.set_out();
    }

    fn goes_on(mob: &mut Decider<impl Observer>) -> bool {
        mob.has_path()
    }

    fn act(mob: &mut Decider<impl Observer>) {
        let is_near = mob.noted().is_some_and(|feared| mob.distance_squared(feared) < 49.0);
        mob.navigator().speed = if is_near { mob.goal.near_speed } else { mob.goal.speed };
    }
}
