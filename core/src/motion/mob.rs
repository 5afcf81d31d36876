//! One mob's tick, in the game's order.

use super::chase::{Target, chase};
use super::fluids::{CUT_OFF, sense_fluids};
use super::shift::collision_context;
use super::{TickContext, control, doors, effects, following, footing, hazards, planning, travel};
use crate::entity::{Entities, Mob};
use crate::math::{Axis, Vec3};
use crate::rules::{Control, Evaluator, Fluid, MobFlags, Navigation, SpecialCase};
use crate::trace::{DamageSource, EventKind, Observer};

const INPUT_DAMPING: f32 = 0.98;
/// What is left, in each tick, of the fall of a mob that flaps.
const FLAP: f64 = 0.6;
const PADDLE_CHANCE: f64 = 0.8;

/// Everything but the pushing of neighbours, which follows it. Riders only suffer and decay.
pub fn tick_mob<O: Observer>(context: &mut TickContext<O>, entities: &mut Entities, row: usize) {
    let quarry = Target::of(entities, row);
    let Some(mut mob) = entities.mob(row) else { return };
    take_stock(context, &mut mob, quarry.as_ref());
    if mob.identity.removed || mob.identity.mount.is_some() {
        return;
    }
    if mob.vitals.is_alive() {
        think(context, &mut mob, quarry.as_ref());
        if mob.attributes.instincts && mob.attributes.has(MobFlags::CAN_OPEN_DOORS) {
            doors::work_doors(context, entities, row);
        }
    }
    if let Some(mut mob) = entities.mob(row) {
        act(context, &mut mob);
    }
}

fn take_stock<O>(context: &mut TickContext<O>, mob: &mut Mob, quarry: Option<&Target>) {
    let (attributes, body) = (&*mob.attributes, &mut *mob.body);
    if attributes.has(MobFlags::STANDS_ON_LAVA) {
        let blocks = [context.world.block(body.at.cell()), footing::landed_on(context.world, body)];
        mob.control.cold =
            body.lava.depth <= 0.0 && !blocks.iter().any(|block| block.holds(Fluid::Lava));
    }
    body.was_in_powder_snow = std::mem::take(&mut body.in_powder_snow);
    sense_fluids(
        context.world,
        body,
        attributes.dimensions.eye_height,
        attributes.has(MobFlags::PUSHED_BY_FLUID),
    );
    if attributes.kind.control == Control::Drowned {
        consider_swimming(mob, quarry);
    }
    hazards::suffer(context, mob);
    if mob.attributes.is(SpecialCase::Blaze) {
        flap(mob);
    }
    for axis in Axis::ALL {
        if mob.body.motion[axis].abs() < CUT_OFF {
            mob.body.motion[axis] = 0.0;
        }
    }
    if context.rules().damps_inputs_first {
        mob.control.forward *= INPUT_DAMPING;
    }
}

/// A drowned swims after a target in water. Where it is a walker, it swaps navigations to do so.
fn consider_swimming(mob: &mut Mob, quarry: Option<&Target>) {
    mob.ai.wants_to_swim = quarry.is_some_and(|quarry| quarry.body.water.inside);
    mob.ai.target_is_higher = quarry.is_some_and(|quarry| quarry.body.at.y > mob.body.at.y);
    let species = mob.attributes.kind;
    let swaps =
        species.navigation == Navigation::Ground && mob.ai.wants_to_swim && mob.body.water.inside;
    let ways = if swaps {
        (Navigation::WaterBound, Evaluator::Swim)
    } else {
        (species.navigation, species.evaluator)
    };
    if ways.0 != mob.attributes.navigation {
        (mob.attributes.navigation, mob.attributes.evaluator) = ways;
        mob.navigator.drop_path();
    }
}

fn think<O: Observer>(context: &mut TickContext<O>, mob: &mut Mob, quarry: Option<&Target>) {
    let age = context.tick - mob.identity.born;
    let count = if context.rules().decides_by_age { age } else { context.tick };
    let decides = age == 1 || (count + u64::from(mob.identity.id)).is_multiple_of(2);
    if mob.attributes.instincts && mob.attributes.has(MobFlags::CAN_FLOAT) {
        if decides || mob.attributes.has(MobFlags::FLOATS_BY_BRAIN) {
            let too_deep = mob.body.water.inside
                && mob.body.water.depth > travel::shallow_limit(mob.attributes);
            mob.ai.floating = too_deep || mob.body.lava.inside;
        }
        mob.control.wants_jump |= mob.ai.floating && mob.ai.rng.chance(PADDLE_CHANCE);
    }
    if mob.ai.unplanned && mob.search_mob(context.world).may_search().is_ok() {
        planning::plan_order(context, mob);
    }
    chase(context, mob, quarry, decides);
    following::navigate(context, mob);
}

fn act<O: Observer>(context: &mut TickContext<O>, mob: &mut Mob) {
    if mob.vitals.is_alive() {
        control::steer(context, mob);
    } else {
        (mob.control.jumping, mob.control.forward) = (false, 0.0);
    }
    travel::jump(context, mob);
    if !context.rules().damps_inputs_first {
        mob.control.forward *= INPUT_DAMPING;
    }
    let collided_before = mob.body.horizontal_collision;
    let shift = travel::travel(context, mob);
    if mob.body.horizontal_collision && !collided_before {
        context.events.push(mob.event(EventKind::Collided));
    }
    hazards::hurt(context, mob, DamageSource::Fall, shift.fall_damage);
    if context.rules().effects_along_the_way {
        effects::apply(context, Some(mob.attributes), mob.body, &shift);
    }
    hazards::freeze(context, mob);
    if mob.attributes.is(SpecialCase::Chicken) || mob.attributes.is(SpecialCase::Parrot) {
        flap(mob);
    }
    if mob.attributes.has(MobFlags::STANDS_ON_LAVA) && mob.body.lava.inside {
        ride_lava(context, mob);
    }
    mob.control.on_wall =
        mob.body.horizontal_collision && mob.attributes.navigation == Navigation::Climbing;
}

fn flap(mob: &mut Mob) {
    if !mob.body.on_ground && mob.body.motion.y < 0.0 {
        mob.body.motion.y *= FLAP;
    }
}

/// A strider stands on the surface of lava, and rises to it from below.
fn ride_lava<O>(context: &TickContext<O>, mob: &mut Mob) {
    let cell = mob.body.at.cell();
    let is_high_enough =
        collision_context(Some(mob.attributes), mob.body).is_above(cell.centre().y);
    if is_high_enough && !context.world.block(cell.above()).holds(Fluid::Lava) {
        mob.body.on_ground = true;
    } else {
        mob.body.motion = mob.body.motion * 0.5 + Vec3::new(0.0, 0.05, 0.0);
    }
}
