//! The small steps of a mob's physics that come before and after its travel.

use super::block_effects::Sensitivity;
use super::fluid_contact::{MIN_MOTION, fluid_test_box, set_dry, update_fluids};
use super::movement::{AIR_DRAG, GRAVITY, Movement, collision_context};
use super::support::cube_underfoot;
use super::travel::INPUT_DAMPING;
use super::{block_effects, landed_on};
use crate::entity::{Body, Mob, TickContext};
use crate::math::{Axis, Vec3, wide};
use crate::rules::{Evaluator, Fluid, MobFlags, MotionRules, Navigation, SpecialCase};
use crate::trace::Observer;
use crate::world::World;

/// What is left, in each tick, of the fall of a mob that falls slowly.
const SLOW_FALL: f64 = 0.6;

/// Finds which fluids the mob is in, and lets their currents push it.
#[inline(always)]
pub fn update_surroundings<O>(context: &mut TickContext<O>, mob: &mut Mob) {
    let (world, attributes, body) = (&*context.world, &*mob.attributes, &mut *mob.body);
    if attributes.has(MobFlags::STANDS_ON_LAVA) {
        let blocks = [world.block(body.at.cell()), landed_on(world, body)];
        mob.control.cold =
            body.lava.depth <= 0.0 && !blocks.iter().any(|block| block.holds(Fluid::Lava));
    }
    body.was_in_powder_snow = std::mem::take(&mut body.in_powder_snow);
    if context
        .scratch
        .space
        .plain_cells(world, mob.identity.id, fluid_test_box(body, attributes.dimensions.eye_height))
        .is_some()
    {
        return set_dry(body);
    }
    update_fluids(
        world,
        body,
        attributes.dimensions.eye_height,
        attributes.has(MobFlags::PUSHED_BY_FLUID),
    );
    if body.lava.inside {
        body.fall_distance *= 0.5;
    }
}

pub fn damp_motion(rules: &MotionRules, mob: &mut Mob) {
    if mob.attributes.is(SpecialCase::Blaze) {
        slow_fall(mob);
    }
    for axis in Axis::ALL {
        let speed = mob.body.motion[axis];
        mob.body.motion[axis] = if speed.abs() < MIN_MOTION { 0.0 } else { speed };
    }
    if rules.damps_inputs_first {
        mob.control.forward *= INPUT_DAMPING;
        mob.control.sideways *= INPUT_DAMPING;
    }
}

/// In a release where blocks act inside the move, they have done so already.
pub fn effects_after_travel<O>(context: &mut TickContext<O>, mob: &mut Mob, movement: &Movement) {
    if context.rules().effects_after_travel && !movement.is_plain {
        block_effects::apply(
            context,
            Some(mob.attributes),
            mob.body,
            movement,
            Sensitivity::of(mob.vitals),
        );
    }
}

#[inline(always)]
pub fn after_travel(world: &World, mob: &mut Mob) {
    if mob.attributes.has(MobFlags::FALLS_SLOWLY) {
        slow_fall(mob);
    }
    if mob.attributes.has(MobFlags::STANDS_ON_LAVA) && mob.body.lava.inside {
        float_on_lava(world, mob);
    }
}

/// Comes after the mob's pushes, in which it is still climbing or not by the tick before.
pub fn update_climbing(mob: &mut Mob) {
    mob.control.on_wall =
        mob.body.horizontal_collision && mob.attributes.navigation == Navigation::Climbing;
}

/// A mob in a vehicle runs an ordinary tick from rest. Returns where its seat is.
pub fn leave_seat(body: &mut Body) -> Vec3 {
    body.motion = Vec3::ZERO;
    body.at
}

pub fn return_to_seat(body: &mut Body, seat: Vec3) {
    body.at = seat;
    body.fall_distance = 0.0;
}

/// A mob with no AI does not travel. Whatever pushes it only gives it a motion that fades.
pub fn stay_put(body: &mut Body) {
    body.motion = body.motion * 0.98;
}

fn slow_fall(mob: &mut Mob) {
    if !mob.body.on_ground && mob.body.motion.y < 0.0 {
        mob.body.motion.y *= SLOW_FALL;
    }
}

/// A strider stands on the surface of lava, and rises to it from below.
fn float_on_lava(world: &World, mob: &mut Mob) {
    let cell = mob.body.at.cell();
    let is_high_enough =
        collision_context(Some(mob.attributes), mob.body).is_above(cell.centre().y);
    if is_high_enough && !world.block(cell.above()).holds(Fluid::Lava) {
        mob.body.on_ground = true;
    } else {
        mob.body.motion = mob.body.motion * 0.5 + Vec3::new(0.0, 0.05, 0.0);
    }
}

/// Whether travel, and every block, would leave a mob exactly as it is. Most mobs stand like this most of the time.
#[inline]
pub fn is_at_rest<O: Observer>(context: &mut TickContext<O>, mob: &Mob) -> bool {
    const SETTLED: Vec3 = Vec3::new(0.0, -GRAVITY * wide(AIR_DRAG), 0.0);
    let (body, control, world) = (&*mob.body, &*mob.control, &*context.world);
    let is_unsteered = control.forward == 0.0
        && control.sideways == 0.0
        && control.upward == 0.0
        && !control.jumping
        && !control.no_gravity
        && !control.on_wall;
    let is_settled = body.motion == SETTLED
        && body.on_ground
        && !body.horizontal_collision
        && body.fall_distance == 0.0
        && body.stuck.is_none();
    !O::ACTIVE
        && is_unsteered
        && is_settled
        && !body.in_liquid()
        && mob.attributes.evaluator == Evaluator::Walk
        && cube_underfoot(world, body).is_some_and(|cube| body.support == Some(cube))
        && context
            .scratch
            .space
            .plain_cells(world, mob.identity.id, body.bounds().stretched(SETTLED))
            .is_some()
}
