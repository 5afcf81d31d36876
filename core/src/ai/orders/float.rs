//! Swimming up in water or lava.

use crate::entity::Mob;
use crate::physics::fluid_jump_threshold;
use crate::rules::MobFlags;

const JUMP_CHANCE: f64 = 0.8;

pub fn tick(mob: &mut Mob, decides: bool) {
    if !(mob.attributes.instincts && mob.attributes.has(MobFlags::CAN_FLOAT)) {
        return;
    }
    if decides || mob.attributes.has(MobFlags::FLOATS_BY_BRAIN) {
        let too_deep =
            mob.body.water.inside && mob.body.water.depth > fluid_jump_threshold(mob.attributes);
        mob.ai.floating = too_deep || mob.body.lava.inside;
    }
    mob.control.wants_jump |= mob.ai.floating && mob.ai.rng.chance(JUMP_CHANCE);
}
