//! A map's `chase`, as the game's melee goal: when a mob plans again as its target moves.

use super::START_PAUSE;
use crate::ai::sensing::{Target, sees};
use crate::entity::{Mob, TickContext};
use crate::math::{BlockPos, Vec3};
use crate::navigation::{request_cell, start_path};
use crate::rules::{MobFlags, Navigation};
use crate::trace::Observer;

/// The chance in each tick of planning again for a target that has not moved.
const REPLAN_CHANCE: f64 = 0.05;

/// Ticks added to the countdown after a plan that failed.
const FAILURE_PAUSE: u32 = 15;

pub fn tick<O: Observer>(
    context: &mut TickContext<O>,
    mob: &mut Mob,
    target: Option<&Target>,
    speed: f64,
    decides: bool,
) {
    let lost_way =
        !mob.attributes.has(MobFlags::FOLLOWS_UNSEEN) && mob.navigator.next_node().is_none();
    if decides && mob.ai.chase.running && (target.is_none() || lost_way) {
        mob.ai.chase.running = false;
        mob.navigator.drop_path();
    }
    let Some(target) = target else { return };
    if decides
        && !mob.ai.chase.running
        && context.clock() - mob.ai.chase.last_attempt >= START_PAUSE
    {
        mob.ai.chase.last_attempt = context.clock();
        let requested = request_cell(context, mob, target.at.cell(), 0);
        if let Ok(requested) = requested {
            start_path(context, mob, requested, speed);
        }
        let striking = f64::from(4.0 * mob.body.width * mob.body.width + target.width);
        mob.ai.chase.running =
            requested.is_ok() || (target.at - mob.body.at).length_squared() <= striking;
        mob.ai.chase.countdown = 0;
    }
    if mob.ai.chase.running {
        tick_chase(context, mob, target, speed, mob.attributes.has(MobFlags::FOLLOWS_UNSEEN));
    }
}

/// One tick of a melee chase.
pub fn tick_chase<O: Observer>(
    context: &mut TickContext<O>,
    mob: &mut Mob,
    target: &Target,
    speed: f64,
    follows_unseen: bool,
) {
    mob.ai.chase.countdown = mob.ai.chase.countdown.saturating_sub(1);
    if mob.ai.chase.countdown > 0 || !(follows_unseen || sees(context, mob, target)) {
        return;
    }
    let (target, noted) = (target.at, mob.ai.chase.target_was_at);
    if !(noted == Vec3::ZERO
        || (target - noted).length_squared() >= 1.0
        || mob.ai.chance(REPLAN_CHANCE))
    {
        return;
    }
    let far_pause = match (target - mob.body.at).length_squared() {
        squared if squared > 1024.0 => 10,
        squared if squared > 256.0 => 5,
        _ => 0,
    };
    mob.ai.chase.target_was_at = target;
    mob.ai.chase.countdown = 4 + mob.ai.below(7) + far_pause;
    if !go_after(context, mob, target.cell(), speed) {
        mob.ai.chase.countdown += FAILURE_PAUSE;
    }
}

/// Sets out for the entity in a cell, and says whether that worked. A spider does without a path.
pub fn go_after<O: Observer>(
    context: &mut TickContext<O>,
    mob: &mut Mob,
    cell: BlockPos,
    speed: f64,
) -> bool {
    let climbs = mob.attributes.navigation == Navigation::Climbing;
    match request_cell(context, mob, cell, u32::from(!climbs)) {
        Ok(requested) => start_path(context, mob, requested, speed),
        Err(_) if climbs => {
            mob.navigator.speed = speed;
            true
        }
        Err(_) => false,
    }
}
