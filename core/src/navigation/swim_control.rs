//! The move controls of fish, smooth swimmers, turtles and the drowned.

use super::move_control::{MAX_TURN, face, full_speed, is_nearly_there, offset};
use crate::entity::{Mob, MoveOperation};
use crate::math::trig::{DEGREES_PER_RADIAN, approach, atan2, bearing, turn, wrap_degrees};
use crate::math::{BlockPos, Vec3, wide};
use crate::rules::{MotionRules, SpecialCase};

const BUOYANCY: f64 = 0.005;
/// The most that a smooth swimmer turns in a tick, in degrees.
const YAW_TURN: f32 = 10.0;
pub const PITCH_TURN: f32 = 5.0;
const STEEPEST_PITCH: f32 = 85.0;
/// Maps give turtles no home of their own. One far from home swims at half speed.
const TURTLE_HOME: BlockPos = BlockPos::ZERO;
const HOME_RANGE: f64 = 16.0;

/// The offset to the wanted point, if the mob is on its way there. These controls stop, rather than go idle, without a path.
fn offset_if_moving(mob: &mut Mob) -> Option<Vec3> {
    let steers =
        mob.control.operation == MoveOperation::MoveTo && mob.navigator.next_node().is_some();
    if !steers {
        mob.control.set_speed(0.0);
    }
    steers.then(|| offset(mob))
}

/// Eases toward full speed, and rises or dives along the way.
fn ease_to_full_speed(mob: &mut Mob, offset: Vec3) {
    let speed = mob.control.speed + 0.125 * (full_speed(mob) - mob.control.speed);
    mob.control.set_speed(speed);
    if offset.y != 0.0 {
        mob.body.motion.y += f64::from(speed) * (offset.y / offset.length()) * 0.1;
    }
}

pub fn fish(mob: &mut Mob) {
    if mob.body.eye_in_water {
        mob.body.motion.y += BUOYANCY;
    }
    if let Some(offset) = offset_if_moving(mob) {
        ease_to_full_speed(mob, offset);
        if offset.x != 0.0 || offset.z != 0.0 {
            face(mob, offset, MAX_TURN);
        }
    }
}

pub fn smooth(rules: &MotionRules, mob: &mut Mob) {
    let is_axolotl = mob.attributes.is(SpecialCase::Axolotl);
    let (water_factor, land_factor) = if is_axolotl { (0.1, 0.5) } else { (0.02, 0.1) };
    if !is_axolotl && mob.body.water.inside {
        mob.body.motion.y += BUOYANCY;
    }
    let Some(offset) = offset_if_moving(mob) else {
        mob.control.upward = 0.0;
        return;
    };
    if is_nearly_there(offset) {
        mob.control.forward = 0.0;
        return;
    }
    face(mob, offset, YAW_TURN);
    let (speed, control) = (full_speed(mob), &mut *mob.control);
    if !mob.body.water.inside {
        let off_course = wrap_degrees(control.yaw - bearing(offset.x, offset.z)).abs();
        control
            .set_speed(speed * land_factor * (1.0 - ((off_course - 10.0) / 50.0).clamp(0.0, 1.0)));
        return;
    }
    control.set_speed(speed * water_factor);
    let slope =
        -((atan2(offset.y, offset.horizontal_squared().sqrt()) * DEGREES_PER_RADIAN) as f32);
    let slope = wrap_degrees(slope).clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
    control.pitch =
        if rules.signed_pitch { approach } else { turn }(control.pitch, slope, PITCH_TURN);
    let (sine, cosine) = rules.sines.sin_cos(control.pitch);
    (control.forward, control.upward) = (cosine * speed, -sine * speed);
}

pub fn turtle(mob: &mut Mob) {
    let (body, control) = (&mut *mob.body, &mut *mob.control);
    let mut slow =
        |divisor: f32, least: f32| control.set_speed((control.speed / divisor).max(least));
    if body.water.inside {
        body.motion.y += BUOYANCY;
        if (body.at - TURTLE_HOME.centre()).length_squared() >= HOME_RANGE * HOME_RANGE {
            slow(2.0, 0.08);
        }
        if mob.attributes.baby {
            slow(3.0, 0.06);
        }
    } else if body.on_ground {
        slow(2.0, 0.06);
    }
    match offset_if_moving(mob) {
        Some(offset) if offset.length() < wide(1e-5) => mob.control.set_speed(0.0),
        Some(offset) => {
            face(mob, offset, MAX_TURN);
            ease_to_full_speed(mob, offset);
        }
        None => {}
    }
}

/// For a drowned that is in water and wants to swim.
pub fn drowned(mob: &mut Mob) {
    if mob.ai.target_is_higher {
        mob.body.motion.y += 0.002;
    }
    if let Some(offset) = offset_if_moving(mob) {
        face(mob, offset, MAX_TURN);
        ease_to_full_speed(mob, offset);
        mob.body.motion += offset.with_y(0.0) * mob.control.speed.into() * 0.005;
    }
}
