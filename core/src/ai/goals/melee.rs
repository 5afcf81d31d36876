//! Chasing a target, and striking it. `timer` is the time until the next swing.

use super::{Decider, Goal};
use crate::ai::orders::START_PAUSE;
use crate::ai::orders::chase::tick_chase;
use crate::ai::sensing::Target;
use crate::damage::{strike, striking_box};
use crate::math::wide;
use crate::rules::{SpecialCase, When};
use crate::trace::Observer;

const SWING_TICKS: i32 = 20;
/// What an iron golem's blow adds to its victim's rise.
const TOSS: f64 = wide(0.4);

fn is_in_reach(mob: &Decider<impl Observer>, target: usize) -> bool {
    striking_box(&mob.entities.bodies[mob.row]).overlaps(&mob.entities.bodies[target].bounds())
}

fn is_right_time(mob: &Decider<impl Observer>, target: usize) -> bool {
    mob.goal.when != Some(When::NightOrWet)
        || !mob.is_day()
        || mob.entities.bodies[target].water.inside
}

fn swing(mob: &mut Decider<impl Observer>, target: usize) {
    let Some(damage) = mob.state.table.damage else { return };
    let is_golem = mob.attributes().is(SpecialCase::IronGolem);
    let damage = damage + if is_golem { mob.random().int(15) as f32 } else { 0.0 };
    if strike(mob.context, mob.entities, [mob.row, target], damage)
        && is_golem
        && let Some(victim) = mob.entities.mob(target)
    {
        victim.body.motion.y +=
            TOSS * (1.0 - f64::from(victim.attributes.kind.knockback_resistance));
    }
}

pub struct Melee;

impl Goal for Melee {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        let (clock, chase) = (mob.context.clock(), &mut mob.entities.ai[mob.row].chase);
        if clock - chase.last_attempt < START_PAUSE {
            return false;
        }
        chase.last_attempt = clock;
        let Some(target) = mob.target() else { return false };
        (mob.request(mob.entities.bodies[target].at.cell(), 0) || is_in_reach(mob, target))
            && is_right_time(mob, target)
    }

    fn start(mob: &mut Decider<impl Observer>) {
        mob.set_out();
        mob.memory().timer = 0;
        mob.entities.ai[mob.row].chase.countdown = 0;
    }

    fn goes_on(mob: &mut Decider<impl Observer>) -> bool {
        if mob.goal.when == Some(When::Dim) && mob.brightness() >= 0.5 && mob.random().odds(100) {
            mob.set_target(None);
        }
        mob.target().is_some_and(|target| {
            (mob.goal.persistent || mob.has_path()) && is_right_time(mob, target)
        })
    }

    fn act(mob: &mut Decider<impl Observer>) {
        let Some(target) = mob.target() else { return };
        let (goal, seen) = (mob.goal, Target::in_row(mob.entities, target));
        let (context, mut own) = mob.parts();
        tick_chase(context, &mut own, &seen, goal.speed, goal.persistent);
        mob.memory().timer = (mob.memory().timer - 1).max(0);
        if mob.memory().timer == 0 && is_in_reach(mob, target) && mob.sees(target) {
            mob.memory().timer = SWING_TICKS;
            swing(mob, target);
        }
    }

    fn stop(mob: &mut Decider<impl Observer>) {
        mob.navigator().drop_path();
    }
}
