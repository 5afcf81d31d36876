//! An animal running about after a hit.

use super::{Decider, Goal};
use crate::trace::DamageSource::{Cactus, Magma, Strike};
use crate::trace::Observer;

pub struct Panic;

impl Goal for Panic {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        if !mob.state.was_just_hurt_by(&[Strike, Magma, Cactus], mob.context.tick) {
            return false;
        }
        let spot = mob.choose(|choice| choice.around(5, 4, false));
        mob.note_cell(spot)
    }

    fn start(mob: &mut Decider<impl Observer>) {
        mob.walk_to_noted_cell();
    }

    fn goes_on(mob: &mut Decider<impl Observer>) -> bool {
        mob.has_path()
    }
}
