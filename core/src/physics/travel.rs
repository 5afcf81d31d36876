//! Jumping, and travel: turning a mob's inputs into motion on land, in the air and in fluids.

use super::fluid_contact::touches_fluid;
use super::movement::{GRAVITY, Movement, collision_context, move_entity, vertical_drag};
use super::support::{block_below, has_plain_way, is_climbing, is_free};
use crate::entity::{Mob, TickContext};
use crate::math::{EPSILON, Vec3, wide};
use crate::rules::{Attributes, Control, Fluid, MobFlags, Role, SpecialCase, USUAL_FRICTION};
use crate::trace::{EventKind, Observer};

pub(super) const INPUT_DAMPING: f32 = 0.98;
const JUMP_COOLDOWN: u8 = 10;
const AIR_THRUST: f32 = 0.02;
const LEVEL_DRAG: f32 = 0.91;
/// The friction of ordinary ground, cubed.
const DEFAULT_FRICTION_CUBED: f32 = 0.21600002;
const CLIMB_SPEED: f64 = 0.2;
const LADDER_LIMIT: f64 = wide(0.15);
const SINK_SPEED: f64 = GRAVITY / 16.0;

/// Fluid up to this depth is waded through, not swum in.
pub fn fluid_jump_threshold(attributes: &Attributes) -> f64 {
    if f64::from(attributes.dimensions.eye_height) < 0.4 { 0.0 } else { 0.4 }
}

pub fn jump<O>(context: &mut TickContext<O>, mob: &mut Mob) {
    let (body, control) = (&mut *mob.body, &mut *mob.control);
    control.jump_cooldown =
        if control.jumping { control.jump_cooldown.saturating_sub(1) } else { 0 };
    if !control.jumping {
        return;
    }
    let depth = if body.lava.inside { body.lava.depth } else { body.water.depth };
    let in_fluid = body.water.inside && depth > 0.0 || body.lava.inside;
    let hops = mob.ai.decides && mob.attributes.has(MobFlags::CUBE);
    let magma_size = if hops && mob.attributes.is(SpecialCase::MagmaCube) {
        f32::from(mob.attributes.size)
    } else {
        0.0
    };
    if in_fluid && (!body.on_ground || depth > fluid_jump_threshold(mob.attributes)) {
        if magma_size > 0.0 && body.lava.inside {
            body.motion.y = (0.22 + magma_size * 0.05).into();
            return;
        }
        body.motion.y += match mob.attributes.kind.special_case {
            SpecialCase::Bee => 0.01,
            _ if mob.attributes.has(MobFlags::CAN_FLOAT) => wide(0.04),
            _ => 0.3,
        };
    } else if body.on_ground && control.jump_cooldown == 0 {
        let own = context.world.block(body.at.cell()).jump_factor;
        let factor = if own == 1.0 { block_below(context.world, body).jump_factor } else { own };
        let power = f64::from(mob.attributes.jump_strength * factor + magma_size * 0.1);
        body.motion.y = if context.rules().jump_keeps_speed && !hops {
            power.max(body.motion.y)
        } else {
            power
        };
        control.jump_cooldown = JUMP_COOLDOWN;
        context.events.push(mob.event(EventKind::Jumped));
    }
}

pub fn travel<O: Observer>(context: &mut TickContext<O>, mob: &mut Mob) -> Movement {
    if !context.rules().damps_inputs_first {
        mob.control.forward *= INPUT_DAMPING;
        mob.control.sideways *= INPUT_DAMPING;
    }
    let collided_before = mob.body.horizontal_collision;
    let movement = travel_by_medium(context, mob);
    if mob.body.horizontal_collision && !collided_before {
        context.events.push(mob.event(EventKind::Collided));
    }
    movement
}

fn travel_by_medium<O: Observer>(context: &mut TickContext<O>, mob: &mut Mob) -> Movement {
    let stands_on_it = mob.attributes.has(MobFlags::STANDS_ON_LAVA)
        && context.world.block(mob.body.at.cell()).holds(Fluid::Lava);
    let in_water = mob.body.water.inside && !stands_on_it;
    let in_lava = mob.body.lava.inside && !stands_on_it;
    if mob.attributes.is(SpecialCase::Allay) {
        return match (in_water, in_lava) {
            (true, _) => travel_without_gravity(context, mob, AIR_THRUST, wide(0.8)),
            (_, true) => travel_without_gravity(context, mob, AIR_THRUST, 0.5),
            _ => travel_without_gravity(context, mob, mob.control.speed, wide(LEVEL_DRAG)),
        };
    }
    match if in_water { swim_thrust(context, mob) } else { None } {
        Some((power, sinks)) => {
            let movement = travel_without_gravity(context, mob, power, 0.9);
            if sinks && !mob.attributes.has_target {
                mob.body.motion.y -= SINK_SPEED;
            }
            movement
        }
        None if in_water || in_lava => travel_in_fluid(context, mob, in_water),
        None => travel_in_air(context, mob),
    }
}

/// The thrust of a kind that swims properly, and whether it sinks when idle.
fn swim_thrust<O>(context: &TickContext<O>, mob: &Mob) -> Option<(f32, bool)> {
    let submerged = mob.body.eye_in_water || !context.rules().drowned_swims_only_submerged;
    match (mob.attributes.control(), mob.attributes.kind.special_case) {
        (_, SpecialCase::Axolotl | SpecialCase::Frog) => Some((mob.control.speed, false)),
        (_, SpecialCase::Dolphin) => Some((mob.control.speed, true)),
        (Control::Fish | Control::Smooth, _) => Some((0.01, true)),
        (Control::Turtle, _) => Some((0.1, true)),
        (Control::Drowned, _) if mob.ai.wants_to_swim && submerged => Some((0.01, false)),
        _ => None,
    }
}

fn accelerate<O>(context: &TickContext<O>, mob: &mut Mob, power: f32) {
    let input = Vec3::new(
        mob.control.sideways.into(),
        mob.control.upward.into(),
        mob.control.forward.into(),
    );
    if input.length_squared() >= EPSILON {
        let input =
            if input.length_squared() > 1.0 { input.normalised(0.0) } else { input } * power.into();
        let (sine, cosine) = context.rules().sines.sin_cos(mob.control.yaw);
        let (sine, cosine) = (f64::from(sine), f64::from(cosine));
        mob.body.motion += Vec3::new(
            input.x * cosine - input.z * sine,
            input.y,
            input.z * cosine + input.x * sine,
        );
    }
}

/// Travel without gravity, and with the same drag on every axis.
#[inline(never)]
fn travel_without_gravity<O: Observer>(
    context: &mut TickContext<O>,
    mob: &mut Mob,
    power: f32,
    drag: f64,
) -> Movement {
    accelerate(context, mob, power);
    let movement = move_entity(context, mob.attributes, mob.body, false);
    mob.body.motion = mob.body.motion * drag;
    movement
}

fn travel_in_air<O: Observer>(context: &mut TickContext<O>, mob: &mut Mob) -> Movement {
    let (mut power, mut drag) = (AIR_THRUST, LEVEL_DRAG);
    let is_plain = !O::ACTIVE && !mob.body.in_liquid() && has_plain_way(context, mob);
    if mob.body.on_ground {
        let friction =
            if is_plain { USUAL_FRICTION } else { block_below(context.world, mob.body).friction };
        power = mob.control.speed * (DEFAULT_FRICTION_CUBED / (friction * friction * friction));
        drag = friction * LEVEL_DRAG;
    }
    accelerate(context, mob, power);
    let (attributes, body, control) = (&*mob.attributes, &mut *mob.body, &*mob.control);
    if (!is_plain || control.on_wall) && is_climbing(context.world, attributes, body, control) {
        let Vec3 { x, y, z } = body.motion;
        let [x, z] = [x, z].map(|speed| speed.clamp(-LADDER_LIMIT, LADDER_LIMIT));
        (body.motion, body.fall_distance) = (Vec3::new(x, y.max(-LADDER_LIMIT), z), 0.0);
    }
    let movement = move_entity(context, attributes, body, is_plain);
    if body.horizontal_collision || control.jumping {
        let snow_at_feet = context.world.block(body.at.cell()).role == Role::PowderSnow;
        let in_snow = if context.rules().effects_after_travel {
            body.was_in_powder_snow
        } else {
            snow_at_feet
        };
        if is_climbing(context.world, attributes, body, control)
            || in_snow && attributes.has(MobFlags::POWDER_SNOW_WALKABLE_MOBS)
        {
            body.motion.y = CLIMB_SPEED;
        }
    }
    if !control.no_gravity {
        body.motion.y -= GRAVITY;
    }
    let is_level = context.rules().winged_drag_is_level_drag && attributes.has(MobFlags::WINGED);
    let vertical =
        if is_level { drag.into() } else { vertical_drag(context.rules(), Some(attributes)) };
    body.motion = body.motion.scaled(drag.into(), vertical, drag.into());
    movement
}

/// An ordinary mob's travel in water or lava.
#[inline(never)]
fn travel_in_fluid<O: Observer>(
    context: &mut TickContext<O>,
    mob: &mut Mob,
    in_water: bool,
) -> Movement {
    accelerate(context, mob, AIR_THRUST);
    let (attributes, body, control) = (&*mob.attributes, &mut *mob.body, &*mob.control);
    let movement = move_entity(context, attributes, body, false);
    let weight = if control.no_gravity { 0.0 } else { 1.0 };
    if in_water {
        if body.horizontal_collision && is_climbing(context.world, attributes, body, control) {
            body.motion.y = CLIMB_SPEED;
        }
        let drag = attributes.kind.water_slowdown.into();
        body.motion = body.motion.scaled(drag, wide(0.8), drag).raised(-SINK_SPEED * weight);
    } else {
        body.motion = if body.lava.depth <= fluid_jump_threshold(attributes) {
            body.motion.scaled(0.5, wide(0.8), 0.5).raised(-SINK_SPEED * weight)
        } else {
            body.motion * 0.5
        };
        body.motion.y -= GRAVITY / 4.0 * weight;
    }
    if body.horizontal_collision {
        let rise = body.motion.y + wide(0.6) - body.at.y + movement.from.y;
        let ledge = body.bounds().shifted(body.motion.with_y(rise));
        if is_free(context.surroundings(), &collision_context(Some(attributes), body), ledge)
            && !touches_fluid(context.world, &ledge)
        {
            body.motion.y = wide(0.3);
        }
    }
    movement
}
