//! A slime turning toward its target.

use super::{Decider, Goal};
use crate::ai::habits::cube_damage;
use crate::trace::Observer;

pub struct Face;

impl Goal for Face {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        mob.target().is_some()
    }

    fn act(mob: &mut Decider<impl Observer>) {
        if let Some(target) = mob.target() {
            mob.face(target, 10.0);
        }
        (mob.control().heading, mob.control().eager) =
            (mob.control().yaw, cube_damage(mob.attributes()).is_some());
    }
}
