//! A witch keeping its target in range. `count` is how long it has seen it. The potions that it throws are left out.

use super::{Decider, Goal};
use crate::trace::Observer;

const THROW_TICKS: i32 = 60;

pub struct Throw;

impl Goal for Throw {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        mob.target().is_some() && mob.note(mob.target())
    }

    fn goes_on(mob: &mut Decider<impl Observer>) -> bool {
        Self::begins(mob) || mob.noted().is_some() && mob.has_path()
    }

    fn act(mob: &mut Decider<impl Observer>) {
        let Some(target) = mob.noted() else { return };
        let sees = mob.sees(target);
        mob.memory().count = if sees { mob.memory().count + 1 } else { 0 };
        if mob.distance_squared(target) <= 100.0 && mob.memory().count >= 5 {
            mob.navigator().drop_path();
        } else {
            mob.go_after(target);
        }
        let timer = mob.memory().timer - 1;
        mob.memory().timer = if timer < 0 || timer == 0 && sees { THROW_TICKS } else { timer };
        if timer == 0 && sees && mob.state.drinking.is_none() {
            mob.random().waste(1);
        }
    }

    fn stop(mob: &mut Decider<impl Observer>) {
        (mob.memory().count, mob.memory().timer) = (0, -1);
    }
}
