//! An iron golem making for a target that it has no path to.

use super::{Decider, Goal};
use crate::trace::Observer;

const RANGE: f64 = 32.0;

pub struct Approach;

impl Goal for Approach {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        let target = mob.target().filter(|&target| mob.distance_squared(target) <= RANGE * RANGE);
        mob.note(target);
        let spot = target
            .map(|target| mob.way_to(target))
            .and_then(|way| mob.choose(|choice| choice.along(way)));
        mob.note_cell(spot)
    }

    fn start(mob: &mut Decider<impl Observer>) {
        mob.walk_to_noted_cell();
    }

    fn goes_on(mob: &mut Decider<impl Observer>) -> bool {
        mob.has_path()
            && mob.noted().is_some_and(|target| mob.distance_squared(target) < RANGE * RANGE)
    }
}
