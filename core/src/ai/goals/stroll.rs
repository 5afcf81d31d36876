//! Walking to a random spot now and then.

use super::{Decider, Goal};
use crate::trace::Observer;

/// Most kinds stop strolling at this idle count.
pub const TIRED: u32 = 100;

pub struct Stroll;

impl Goal for Stroll {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        let goal = mob.goal;
        if goal.tires && mob.entities.ai[mob.row].idle_count >= TIRED
            || !mob.random().odds(goal.odds)
        {
            return false;
        }
        let spot = mob.choose(|choice| choice.for_stroll(goal));
        mob.note_cell(spot)
    }

    fn start(mob: &mut Decider<impl Observer>) {
        mob.walk_to_noted_cell();
    }

    fn goes_on(mob: &mut Decider<impl Observer>) -> bool {
        mob.has_path()
    }

    fn stop(mob: &mut Decider<impl Observer>) {
        mob.navigator().drop_path();
    }
}
