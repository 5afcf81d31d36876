//! Jumping, and travel: turning a mob's inputs into motion on land, in the air and in fluids.

use super::Stage;
use super::control::control_of;
use super::fluids::touches_fluid;
use super::footing::{is_climbing, is_free, underfoot};
use super::shift::{GRAVITY, Shift, mover_of, shift, vertical_drag};
use crate::entity::Mob;
use crate::math::{EPSILON, Vec3, wide};
use crate::rules::{Abilities, Breed, Control, Fluid, Role, Traits};
use crate::trace::{Happening, Observer};

const JUMP_COOLDOWN: u8 = 10;
const AIR_THRUST: f32 = 0.02;
const LEVEL_DRAG: f32 = 0.91;
/// The friction of ordinary ground, cubed.
const ORDINARY_GRIP: f32 = 0.21600002;
const CLIMB_SPEED: f64 = 0.2;
const LADDER_LIMIT: f64 = wide(0.15);
const SINK_SPEED: f64 = GRAVITY / 16.0;

/// Fluid up to this depth is waded through, not swum in.
pub fn shallow_limit(traits: &Traits) -> f64 {
    if f64::from(traits.stature.eye_height) < 0.4 { 0.0 } else { 0.4 }
}

pub fn jump<O>(stage: &mut Stage<O>, mob: &mut Mob) {
    let (body, steering) = (&mut *mob.body, &mut *mob.steering);
    steering.jump_cooldown =
        if steering.jumping { steering.jump_cooldown.saturating_sub(1) } else { 0 };
    if !steering.jumping {
        return;
    }
    let depth = if body.lava.inside { body.lava.depth } else { body.water.depth };
    let in_fluid = body.water.inside && depth > 0.0 || body.lava.inside;
    if in_fluid && (!body.on_ground || depth > shallow_limit(mob.traits)) {
        body.motion.y += match mob.traits.species.breed {
            Breed::Bee => 0.01,
            _ if mob.traits.can(Abilities::FLOATS) => wide(0.04),
            _ => 0.3,
        };
    } else if body.on_ground && steering.jump_cooldown == 0 {
        let own = stage.world.block(body.at.cell()).jump_factor;
        let factor = if own == 1.0 { underfoot(stage.world, body).jump_factor } else { own };
        let power = f64::from(mob.traits.species.jump_strength * factor);
        body.motion.y =
            if stage.rules().jump_keeps_speed { power.max(body.motion.y) } else { power };
        steering.jump_cooldown = JUMP_COOLDOWN;
        stage.notices.push(mob.notice(Happening::Jumped));
    }
}

pub fn travel<O: Observer>(stage: &mut Stage<O>, mob: &mut Mob) -> Shift {
    let stands_on_it = mob.traits.can(Abilities::STANDS_ON_LAVA)
        && stage.world.block(mob.body.at.cell()).holds(Fluid::Lava);
    let (in_water, in_lava) =
        (mob.body.water.inside && !stands_on_it, mob.body.lava.inside && !stands_on_it);
    if mob.traits.is(Breed::Allay) {
        return match (in_water, in_lava) {
            (true, _) => glide(stage, mob, AIR_THRUST, wide(0.8)),
            (_, true) => glide(stage, mob, AIR_THRUST, 0.5),
            _ => glide(stage, mob, mob.steering.speed, wide(LEVEL_DRAG)),
        };
    }
    match stroke(stage, mob).filter(|_| in_water) {
        Some((power, sinks)) => {
            let shift = glide(stage, mob, power, 0.9);
            if sinks && !mob.traits.has_target {
                mob.body.motion.y -= SINK_SPEED;
            }
            shift
        }
        None if in_water || in_lava => wade(stage, mob, in_water),
        None => walk(stage, mob),
    }
}

/// The thrust of a kind that swims properly, and whether it sinks when idle.
fn stroke<O>(stage: &Stage<O>, mob: &Mob) -> Option<(f32, bool)> {
    let submerged = mob.body.eye_in_water || !stage.rules().tracks_fluids_together;
    match (control_of(mob.traits), mob.traits.species.breed) {
        (_, Breed::Axolotl | Breed::Frog) => Some((mob.steering.speed, false)),
        (_, Breed::Dolphin) => Some((mob.steering.speed, true)),
        (Control::Fish | Control::Smooth, _) => Some((0.01, true)),
        (Control::Turtle, _) => Some((0.1, true)),
        (Control::Drowned, _) if mob.mind.wants_to_swim && submerged => Some((0.01, false)),
        _ => None,
    }
}

fn thrust<O>(stage: &Stage<O>, mob: &mut Mob, power: f32) {
    let input = Vec3::new(0.0, mob.steering.upward.into(), mob.steering.forward.into());
    if input.length_squared() >= EPSILON {
        let input =
            if input.length_squared() > 1.0 { input.normalised(0.0) } else { input } * power.into();
        let (sine, cosine) = stage.rules().sines.sin_cos(mob.steering.yaw);
        mob.body.motion +=
            Vec3::new(-(input.z * f64::from(sine)), input.y, input.z * f64::from(cosine));
    }
}

/// Travel without gravity, and with the same drag on every axis.
fn glide<O: Observer>(stage: &mut Stage<O>, mob: &mut Mob, power: f32, drag: f64) -> Shift {
    thrust(stage, mob, power);
    let shift = shift(stage, mob.traits, mob.body);
    mob.body.motion = mob.body.motion * drag;
    shift
}

fn walk<O: Observer>(stage: &mut Stage<O>, mob: &mut Mob) -> Shift {
    let (mut power, mut drag) = (AIR_THRUST, LEVEL_DRAG);
    if mob.body.on_ground {
        let friction = underfoot(stage.world, mob.body).friction;
        power = mob.steering.speed * (ORDINARY_GRIP / (friction * friction * friction));
        drag = friction * LEVEL_DRAG;
    }
    thrust(stage, mob, power);
    let (traits, body, steering) = (&*mob.traits, &mut *mob.body, &*mob.steering);
    if is_climbing(stage.world, traits, body, steering) {
        let Vec3 { x, y, z } = body.motion;
        let [x, z] = [x, z].map(|speed| speed.clamp(-LADDER_LIMIT, LADDER_LIMIT));
        (body.motion, body.fall_distance) = (Vec3::new(x, y.max(-LADDER_LIMIT), z), 0.0);
    }
    let shift = shift(stage, traits, body);
    if body.bumped || steering.jumping {
        let snow_at_feet = stage.world.block(body.at.cell()).role == Role::PowderSnow;
        let in_snow = if stage.rules().effects_along_the_way {
            body.was_in_powder_snow
        } else {
            snow_at_feet
        };
        if is_climbing(stage.world, traits, body, steering)
            || in_snow && traits.can(Abilities::WALKS_ON_SNOW)
        {
            body.motion.y = CLIMB_SPEED;
        }
    }
    if !steering.weightless {
        body.motion.y -= GRAVITY;
    }
    body.motion =
        body.motion.scaled(drag.into(), vertical_drag(stage.rules(), Some(traits)), drag.into());
    shift
}

/// An ordinary mob's travel in water or lava.
fn wade<O: Observer>(stage: &mut Stage<O>, mob: &mut Mob, in_water: bool) -> Shift {
    thrust(stage, mob, AIR_THRUST);
    let (traits, body, steering) = (&*mob.traits, &mut *mob.body, &*mob.steering);
    let shift = shift(stage, traits, body);
    let weight = if steering.weightless { 0.0 } else { 1.0 };
    if in_water {
        if body.bumped && is_climbing(stage.world, traits, body, steering) {
            body.motion.y = CLIMB_SPEED;
        }
        let drag = traits.species.water_slowdown.into();
        body.motion = body.motion.scaled(drag, wide(0.8), drag).raised(-SINK_SPEED * weight);
    } else {
        body.motion = if body.lava.depth <= shallow_limit(traits) {
            body.motion.scaled(0.5, wide(0.8), 0.5).raised(-SINK_SPEED * weight)
        } else {
            body.motion * 0.5
        };
        body.motion.y -= GRAVITY / 4.0 * weight;
    }
    if body.bumped {
        let rise = body.motion.y + wide(0.6) - body.at.y + shift.from.y;
        let ledge = body.bounds().shifted(body.motion.with_y(rise));
        if is_free(stage.surroundings(), &mover_of(Some(traits), body), ledge)
            && !touches_fluid(stage.world, &ledge)
        {
            body.motion.y = wide(0.3);
        }
    }
    shift
}
