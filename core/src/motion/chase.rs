//! Chasing an entity: when a mob plans again as its target moves.

use super::Stage;
use super::planning::{adopt, request_cell};
use super::shift::mover_of;
use crate::collide::is_line_clear;
use crate::entity::{Body, Entities, Mob};
use crate::math::Vec3;
use crate::rules::{Abilities, Navigation};
use crate::trace::Observer;

const START_PAUSE: u64 = 20;
/// The chance in each tick of planning again for a target that has not moved.
const WHIM: f64 = 0.05;
const SIGHT_RANGE: f64 = 128.0;
/// Ticks added to the countdown after a plan that failed.
const FAILURE_PAUSE: u32 = 15;

/// A live target, as its chaser sees it in this tick.
#[derive(Clone, Copy)]
pub struct Quarry {
    pub body: Body,
    eyes: Vec3,
}

impl Quarry {
    pub fn of(entities: &Entities, chaser: usize) -> Option<Quarry> {
        let row = entities.row_of(entities.minds[chaser].quarry()?)?;
        let is_there = entities.vitals[row].is_alive() && !entities.identities[row].removed;
        is_there.then(|| Quarry { body: entities.bodies[row], eyes: entities.eyes(row) })
    }
}

pub fn chase<O: Observer>(
    stage: &mut Stage<O>,
    mob: &mut Mob,
    quarry: Option<&Quarry>,
    decides: bool,
) {
    let Some(errand) = mob.mind.errand.as_ref().filter(|_| mob.mind.quarry().is_some()) else {
        return;
    };
    let (reach, speed) = (errand.reach, errand.speed);
    if mob.traits.can(Abilities::BRAIN) {
        return follow(stage, mob, quarry, reach, speed);
    }
    let lost_way = !mob.traits.can(Abilities::PERSISTENT) && mob.navigator.next_node().is_none();
    if decides && mob.mind.chase.running && (quarry.is_none() || lost_way) {
        mob.mind.chase.running = false;
        mob.navigator.drop_path();
    }
    let Some(quarry) = quarry else { return };
    if decides
        && !mob.mind.chase.running
        && stage.clock() - mob.mind.chase.last_attempt >= START_PAUSE
    {
        mob.mind.chase.last_attempt = stage.clock();
        let answer = request_cell(stage, mob, quarry.body.at.cell(), 0);
        if let Ok(answer) = answer {
            adopt(stage, mob, answer, speed);
        }
        let striking = f64::from(4.0 * mob.body.width * mob.body.width + quarry.body.width);
        mob.mind.chase.running =
            answer.is_ok() || (quarry.body.at - mob.body.at).length_squared() <= striking;
        mob.mind.chase.countdown = 0;
    }
    if mob.mind.chase.running {
        pursue(stage, mob, quarry, speed);
    }
}

/// One tick of a melee chase.
fn pursue<O: Observer>(stage: &mut Stage<O>, mob: &mut Mob, quarry: &Quarry, speed: f64) {
    mob.mind.chase.countdown = mob.mind.chase.countdown.saturating_sub(1);
    if mob.mind.chase.countdown > 0
        || !(mob.traits.can(Abilities::PERSISTENT) || sees(stage, mob, quarry))
    {
        return;
    }
    let (target, noted) = (quarry.body.at, mob.mind.chase.noted);
    if !(noted == Vec3::ZERO
        || (target - noted).length_squared() >= 1.0
        || mob.mind.rng.chance(WHIM))
    {
        return;
    }
    let far_pause = match (target - mob.body.at).length_squared() {
        squared if squared > 1024.0 => 10,
        squared if squared > 256.0 => 5,
        _ => 0,
    };
    mob.mind.chase.noted = target;
    mob.mind.chase.countdown = 4 + mob.mind.rng.below(7) + far_pause;
    let climbs = mob.traits.navigation == Navigation::Climbing;
    match request_cell(stage, mob, target.cell(), u32::from(!climbs)) {
        Ok(answer) if adopt(stage, mob, answer, speed) => {}
        Err(_) if climbs => mob.navigator.speed = speed,
        _ => mob.mind.chase.countdown += FAILURE_PAUSE,
    }
}

fn sees<O>(stage: &Stage<O>, mob: &Mob, quarry: &Quarry) -> bool {
    let eyes = mob.body.at.raised(mob.traits.stature.eye_height.into());
    (quarry.eyes - eyes).length() <= SIGHT_RANGE
        && is_line_clear(
            stage.world,
            &mover_of(Some(mob.traits), mob.body),
            eyes,
            quarry.eyes,
            false,
        )
}

/// A brain plans again when its target has moved more than two blocks. One that has stopped short
/// tries again once a second.
fn follow<O: Observer>(
    stage: &mut Stage<O>,
    mob: &mut Mob,
    quarry: Option<&Quarry>,
    reach: u32,
    speed: f64,
) {
    let Some(target) = quarry.map(|quarry| quarry.body.at.cell()) else {
        return mob.navigator.drop_path();
    };
    let wants_plan = match mob.navigator.next_node() {
        Some(_) => (target.corner() - mob.mind.chase.noted).length_squared() > 4.0,
        None => {
            stage.clock() - mob.mind.chase.last_attempt >= START_PAUSE
                && mob.body.at.cell().manhattan(target) > reach
        }
    };
    if wants_plan && let Ok(answer) = request_cell(stage, mob, target, reach) {
        adopt(stage, mob, answer, speed);
        (mob.mind.chase.noted, mob.mind.chase.last_attempt) = (target.corner(), stage.clock());
    }
}
