//! Chasing an entity: when a mob plans again as its target moves.

use super::TickContext;
use super::planning::{adopt, request_cell};
use super::shift::collision_context;
use crate::collide::is_line_clear;
use crate::entity::{Body, Entities, Mob};
use crate::math::Vec3;
use crate::rules::{MobFlags, Navigation};
use crate::trace::Observer;

const START_PAUSE: u64 = 20;
/// The chance in each tick of planning again for a target that has not moved.
const WHIM: f64 = 0.05;
const SIGHT_RANGE: f64 = 128.0;
/// Ticks added to the countdown after a plan that failed.
const FAILURE_PAUSE: u32 = 15;

/// A live target, as its chaser sees it in this tick.
#[derive(Clone, Copy)]
pub struct Target {
    pub body: Body,
    eyes: Vec3,
}

impl Target {
    pub fn of(entities: &Entities, chaser: usize) -> Option<Target> {
        let row = entities.row_of(entities.ai[chaser].quarry()?)?;
        let is_there = entities.vitals[row].is_alive() && !entities.identities[row].removed;
        is_there.then(|| Target { body: entities.bodies[row], eyes: entities.eyes(row) })
    }
}

pub fn chase<O: Observer>(
    context: &mut TickContext<O>,
    mob: &mut Mob,
    quarry: Option<&Target>,
    decides: bool,
) {
    let Some(order) = mob.ai.order.as_ref().filter(|_| mob.ai.quarry().is_some()) else {
        return;
    };
    let (reach, speed) = (order.reach, order.speed);
    if mob.attributes.has(MobFlags::BRAIN) {
        return follow(context, mob, quarry, reach, speed);
    }
    let lost_way =
        !mob.attributes.has(MobFlags::FOLLOWS_UNSEEN) && mob.navigator.next_node().is_none();
    if decides && mob.ai.chase.running && (quarry.is_none() || lost_way) {
        mob.ai.chase.running = false;
        mob.navigator.drop_path();
    }
    let Some(quarry) = quarry else { return };
    if decides
        && !mob.ai.chase.running
        && context.clock() - mob.ai.chase.last_attempt >= START_PAUSE
    {
        mob.ai.chase.last_attempt = context.clock();
        let answer = request_cell(context, mob, quarry.body.at.cell(), 0);
        if let Ok(answer) = answer {
            adopt(context, mob, answer, speed);
        }
        let striking = f64::from(4.0 * mob.body.width * mob.body.width + quarry.body.width);
        mob.ai.chase.running =
            answer.is_ok() || (quarry.body.at - mob.body.at).length_squared() <= striking;
        mob.ai.chase.countdown = 0;
    }
    if mob.ai.chase.running {
        pursue(context, mob, quarry, speed);
    }
}

/// One tick of a melee chase.
fn pursue<O: Observer>(context: &mut TickContext<O>, mob: &mut Mob, quarry: &Target, speed: f64) {
    mob.ai.chase.countdown = mob.ai.chase.countdown.saturating_sub(1);
    if mob.ai.chase.countdown > 0
        || !(mob.attributes.has(MobFlags::FOLLOWS_UNSEEN) || sees(context, mob, quarry))
    {
        return;
    }
    let (target, noted) = (quarry.body.at, mob.ai.chase.noted);
    if !(noted == Vec3::ZERO || (target - noted).length_squared() >= 1.0 || mob.ai.rng.chance(WHIM))
    {
        return;
    }
    let far_pause = match (target - mob.body.at).length_squared() {
        squared if squared > 1024.0 => 10,
        squared if squared > 256.0 => 5,
        _ => 0,
    };
    mob.ai.chase.noted = target;
    mob.ai.chase.countdown = 4 + mob.ai.rng.below(7) + far_pause;
    let climbs = mob.attributes.navigation == Navigation::Climbing;
    match request_cell(context, mob, target.cell(), u32::from(!climbs)) {
        Ok(answer) if adopt(context, mob, answer, speed) => {}
        Err(_) if climbs => mob.navigator.speed = speed,
        _ => mob.ai.chase.countdown += FAILURE_PAUSE,
    }
}

fn sees<O>(context: &TickContext<O>, mob: &Mob, quarry: &Target) -> bool {
    let eyes = mob.body.at.raised(mob.attributes.dimensions.eye_height.into());
    (quarry.eyes - eyes).length() <= SIGHT_RANGE
        && is_line_clear(
            context.world,
            &collision_context(Some(mob.attributes), mob.body),
            eyes,
            quarry.eyes,
            false,
        )
}

/// A brain plans again when its target has moved more than two blocks. One that has stopped short
/// tries again once a second.
fn follow<O: Observer>(
    context: &mut TickContext<O>,
    mob: &mut Mob,
    quarry: Option<&Target>,
    reach: u32,
    speed: f64,
) {
    let Some(target) = quarry.map(|quarry| quarry.body.at.cell()) else {
        return mob.navigator.drop_path();
    };
    let wants_plan = match mob.navigator.next_node() {
        Some(_) => (target.corner() - mob.ai.chase.noted).length_squared() > 4.0,
        None => {
            context.clock() - mob.ai.chase.last_attempt >= START_PAUSE
                && mob.body.at.cell().manhattan(target) > reach
        }
    };
    if wants_plan && let Ok(answer) = request_cell(context, mob, target, reach) {
        adopt(context, mob, answer, speed);
        (mob.ai.chase.noted, mob.ai.chase.last_attempt) = (target.corner(), context.clock());
    }
}
