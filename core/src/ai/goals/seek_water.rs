//! A drowned making for water by day.

use super::{Decider, Goal};
use crate::rules::Role;
use crate::trace::Observer;

pub struct SeekWater;

impl Goal for SeekWater {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        if !mob.is_day() || mob.body().water.inside {
            return false;
        }
        let spot = (0..10).find_map(|_| {
            let (own, random) = (mob.at().cell(), mob.random());
            let cell = own.offset(random.int(20) - 10, 2 - random.int(8), random.int(20) - 10);
            (mob.world().block(cell).role == Role::Water).then_some(cell)
        });
        mob.note_cell(spot)
    }

    fn start(mob: &mut Decider<impl Observer>) {
        mob.walk_to_noted_cell();
    }

    fn goes_on(mob: &mut Decider<impl Observer>) -> bool {
        mob.has_path()
    }
}
