//! A creeper lighting its fuse.

use super::{Decider, Goal};
use crate::trace::Observer;

pub struct Swell;

impl Goal for Swell {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        mob.state.is_lit || mob.target().is_some_and(|target| mob.distance_squared(target) < 9.0)
    }

    fn start(mob: &mut Decider<impl Observer>) {
        mob.navigator().drop_path();
        mob.note(mob.target());
    }

    fn act(mob: &mut Decider<impl Observer>) {
        mob.state.is_lit = mob
            .noted()
            .is_some_and(|target| mob.distance_squared(target) <= 49.0 && mob.sees(target));
    }
}
