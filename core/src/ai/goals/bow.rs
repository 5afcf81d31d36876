//! A skeleton closing in and circling. Its arrows are left out.
//!
//! `count` is how long it has seen its target, or if negative not seen it. `tally` is how long it has circled.
//! `age` is when it drew its bow, and `timer` the wait until it next does.

use super::{Decider, Goal};
use crate::entity::MoveOperation;
use crate::rules::Difficulty;
use crate::trace::Observer;

const RANGE_SQUARED: f64 = 225.0;
/// After so long unseen, a target is no longer aimed at.
const FORGET: i32 = -60;

fn circle(mob: &mut Decider<impl Observer>, target: usize) {
    if mob.memory().tally >= 20 {
        mob.memory().tally = 0;
        mob.memory().clockwise ^= f64::from(mob.random().float()) < 0.3;
        mob.memory().backward ^= f64::from(mob.random().float()) < 0.3;
    }
    let (share, memory) = (mob.distance_squared(target) / RANGE_SQUARED, mob.memory());
    memory.backward = share < 0.25 || memory.backward && share <= 0.75;
    let strafe = [!memory.backward, memory.clockwise]
        .map(|is_positive| if is_positive { 0.5 } else { -0.5 });
    (mob.control().strafe, mob.control().operation) = (strafe, MoveOperation::Strafe);
    mob.face(target, 30.0);
}

fn shoot(mob: &mut Decider<impl Observer>, sees: bool) {
    let (age, is_hard, memory) =
        (mob.age(), mob.world().setting.difficulty == Difficulty::Hard, mob.memory());
    match memory.age {
        None => {
            memory.timer -= 1;
            memory.age = (memory.timer <= 0 && memory.count >= FORGET).then_some(age);
        }
        Some(_) if memory.count < FORGET => memory.age = None,
        Some(drawn) if sees && age - drawn >= 20 => {
            (memory.age, memory.timer) = (None, if is_hard { 20 } else { 40 });
            mob.random().waste(1);
        }
        Some(_) => {}
    }
}

pub struct Bow;

impl Goal for Bow {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        mob.target().is_some()
    }

    fn goes_on(mob: &mut Decider<impl Observer>) -> bool {
        mob.target().is_some() || mob.has_path()
    }

    fn act(mob: &mut Decider<impl Observer>) {
        let Some(target) = mob.target() else { return };
        let (sees, count) = (mob.sees(target), &mut mob.memory().count);
        *count = if sees { (*count).max(0) + 1 } else { (*count).min(0) - 1 };
        if *count >= 20 && mob.distance_squared(target) <= RANGE_SQUARED {
            mob.navigator().drop_path();
            mob.memory().tally += 1;
            circle(mob, target);
        } else {
            mob.go_after(target);
            mob.memory().tally = -1;
        }
        shoot(mob, sees);
    }

    fn stop(mob: &mut Decider<impl Observer>) {
        let memory = mob.memory();
        (memory.count, memory.timer, memory.age) = (0, 0, None);
    }
}
