//! A map's `chase`, for a mob with a brain: following, without the melee countdown.

use super::START_PAUSE;
use crate::ai::Target;
use crate::entity::{Mob, TickContext};
use crate::navigation::{request_cell, start_path};
use crate::trace::Observer;

/// A brain plans again when its target has moved more than two blocks. One that has stopped short
/// tries again once a second.
pub fn tick<O: Observer>(
    context: &mut TickContext<O>,
    mob: &mut Mob,
    target: Option<&Target>,
    reach: u32,
    speed: f64,
) {
    let Some(target) = target.map(|target| target.at.cell()) else {
        return mob.navigator.drop_path();
    };
    let wants_plan = match mob.navigator.next_node() {
        Some(_) => (target.corner() - mob.ai.chase.target_was_at).length_squared() > 4.0,
        None => {
            context.clock() - mob.ai.chase.last_attempt >= START_PAUSE
                && mob.body.at.cell().manhattan(target) > reach
        }
    };
    if wants_plan && let Ok(requested) = request_cell(context, mob, target, reach) {
        start_path(context, mob, requested, speed);
        (mob.ai.chase.target_was_at, mob.ai.chase.last_attempt) =
            (target.corner(), context.clock());
    }
}
