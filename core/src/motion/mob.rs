//! One mob's tick, in the game's order.

use super::chase::{Quarry, chase};
use super::fluids::{CUT_OFF, sense_fluids};
use super::shift::mover_of;
use super::{Stage, control, doors, effects, following, footing, hazards, planning, travel};
use crate::entity::{Entities, Mob};
use crate::math::{Axis, Vec3};
use crate::rules::{Abilities, Breed, Control, Evaluator, Fluid, Navigation};
use crate::trace::{Happening, Harm, Observer};

const INPUT_DAMPING: f32 = 0.98;
/// What is left, in each tick, of the fall of a mob that flaps.
const FLAP: f64 = 0.6;
const PADDLE_CHANCE: f64 = 0.8;

/// Everything but the pushing of neighbours, which follows it. Riders only suffer and decay.
pub fn tick_mob<O: Observer>(stage: &mut Stage<O>, entities: &mut Entities, row: usize) {
    let quarry = Quarry::of(entities, row);
    let Some(mut mob) = entities.mob(row) else { return };
    take_stock(stage, &mut mob, quarry.as_ref());
    if mob.identity.removed || mob.identity.mount.is_some() {
        return;
    }
    if mob.vitals.is_alive() {
        think(stage, &mut mob, quarry.as_ref());
        if mob.traits.instincts && mob.traits.can(Abilities::OPENS_DOORS) {
            doors::work_doors(stage, entities, row);
        }
    }
    if let Some(mut mob) = entities.mob(row) {
        act(stage, &mut mob);
    }
}

fn take_stock<O>(stage: &mut Stage<O>, mob: &mut Mob, quarry: Option<&Quarry>) {
    let (traits, body) = (&*mob.traits, &mut *mob.body);
    if traits.can(Abilities::STANDS_ON_LAVA) {
        let blocks = [stage.world.block(body.at.cell()), footing::landed_on(stage.world, body)];
        mob.steering.cold =
            body.lava.depth <= 0.0 && !blocks.iter().any(|block| block.holds(Fluid::Lava));
    }
    body.was_in_powder_snow = std::mem::take(&mut body.in_powder_snow);
    sense_fluids(stage.world, body, traits.stature.eye_height, traits.can(Abilities::DRIFTS));
    if traits.species.control == Control::Drowned {
        consider_swimming(mob, quarry);
    }
    hazards::suffer(stage, mob);
    if mob.traits.is(Breed::Blaze) {
        flap(mob);
    }
    for axis in Axis::ALL {
        if mob.body.motion[axis].abs() < CUT_OFF {
            mob.body.motion[axis] = 0.0;
        }
    }
    if stage.rules().damps_inputs_first {
        mob.steering.forward *= INPUT_DAMPING;
    }
}

/// A drowned swims after a target in water. Where it is a walker, it swaps navigations to do so.
fn consider_swimming(mob: &mut Mob, quarry: Option<&Quarry>) {
    mob.mind.wants_to_swim = quarry.is_some_and(|quarry| quarry.body.water.inside);
    mob.mind.target_is_higher = quarry.is_some_and(|quarry| quarry.body.at.y > mob.body.at.y);
    let species = mob.traits.species;
    let swaps =
        species.navigation == Navigation::Ground && mob.mind.wants_to_swim && mob.body.water.inside;
    let ways = if swaps {
        (Navigation::WaterBound, Evaluator::Swim)
    } else {
        (species.navigation, species.evaluator)
    };
    if ways.0 != mob.traits.navigation {
        (mob.traits.navigation, mob.traits.evaluator) = ways;
        mob.navigator.drop_path();
    }
}

fn think<O: Observer>(stage: &mut Stage<O>, mob: &mut Mob, quarry: Option<&Quarry>) {
    let age = stage.tick - mob.identity.born;
    let count = if stage.rules().decides_by_age { age } else { stage.tick };
    let decides = age == 1 || (count + u64::from(mob.identity.id)).is_multiple_of(2);
    if mob.traits.instincts && mob.traits.can(Abilities::FLOATS) {
        if decides || mob.traits.can(Abilities::PADDLES_BY_BRAIN) {
            let too_deep =
                mob.body.water.inside && mob.body.water.depth > travel::shallow_limit(mob.traits);
            mob.mind.paddling = too_deep || mob.body.lava.inside;
        }
        mob.steering.wants_jump |= mob.mind.paddling && mob.mind.rng.chance(PADDLE_CHANCE);
    }
    if mob.mind.unplanned && mob.seeker(stage.world).may_search().is_ok() {
        planning::plan_errand(stage, mob);
    }
    chase(stage, mob, quarry, decides);
    following::navigate(stage, mob);
}

fn act<O: Observer>(stage: &mut Stage<O>, mob: &mut Mob) {
    if mob.vitals.is_alive() {
        control::steer(stage, mob);
    } else {
        (mob.steering.jumping, mob.steering.forward) = (false, 0.0);
    }
    travel::jump(stage, mob);
    if !stage.rules().damps_inputs_first {
        mob.steering.forward *= INPUT_DAMPING;
    }
    let was_bumped = mob.body.bumped;
    let shift = travel::travel(stage, mob);
    if mob.body.bumped && !was_bumped {
        stage.notices.push(mob.notice(Happening::Collided));
    }
    hazards::hurt(stage, mob, Harm::Fall, shift.fall_damage);
    if stage.rules().effects_along_the_way {
        effects::apply(stage, Some(mob.traits), mob.body, &shift);
    }
    hazards::freeze(stage, mob);
    if mob.traits.is(Breed::Chicken) || mob.traits.is(Breed::Parrot) {
        flap(mob);
    }
    if mob.traits.can(Abilities::STANDS_ON_LAVA) && mob.body.lava.inside {
        ride_lava(stage, mob);
    }
    mob.steering.clinging = mob.body.bumped && mob.traits.navigation == Navigation::Climbing;
}

fn flap(mob: &mut Mob) {
    if !mob.body.on_ground && mob.body.motion.y < 0.0 {
        mob.body.motion.y *= FLAP;
    }
}

/// A strider stands on the surface of lava, and rises to it from below.
fn ride_lava<O>(stage: &Stage<O>, mob: &mut Mob) {
    let cell = mob.body.at.cell();
    let is_high_enough = mover_of(Some(mob.traits), mob.body).is_above(cell.centre().y);
    if is_high_enough && !stage.world.block(cell.above()).holds(Fluid::Lava) {
        mob.body.on_ground = true;
    } else {
        mob.body.motion = mob.body.motion * 0.5 + Vec3::new(0.0, 0.05, 0.0);
    }
}
