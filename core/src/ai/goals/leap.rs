//! A spider's pounce.

use super::{Decider, Goal};
use crate::math::wide;
use crate::trace::Observer;

pub struct Leap;

impl Goal for Leap {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        mob.target().is_some_and(|target| (4.0..=16.0).contains(&mob.distance_squared(target)))
            && mob.body().on_ground
            && mob.random().odds(3)
    }

    fn start(mob: &mut Decider<impl Observer>) {
        let Some(target) = mob.target() else { return };
        let way = mob.way_to(target).with_y(0.0).normalised(mob.context.rules().shortest_vector);
        mob.body().motion = (way * 0.4 + mob.body().motion * 0.2).with_y(wide(0.4));
    }

    fn goes_on(mob: &mut Decider<impl Observer>) -> bool {
        !mob.body().on_ground
    }
}
