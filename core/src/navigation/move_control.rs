//! The move controls of walkers and flyers, which turn a wanted point into heading and speed.

use super::swim_control;
use crate::entity::{Mob, MoveOperation, TickContext};
use crate::math::trig::{approach, bearing, turn};
use crate::math::{Vec3, wide};
use crate::path::{PathTypeReader, Profile};
use crate::rules::{Block, Control, MobFlags, PathType, Role, SpecialCase};

/// The most that most mobs turn in a tick, in degrees.
pub const MAX_TURN: f32 = 90.0;
/// What a strider out of lava loses, as a share of its speed.
const COLD_PENALTY: f64 = wide(-0.34);

/// From the mob to its wanted point.
pub fn offset(mob: &Mob) -> Vec3 {
    mob.control.wanted - mob.body.at
}

pub fn is_nearly_there(offset: Vec3) -> bool {
    offset.length_squared() < wide(2.5000003e-7)
}

/// The speed attribute times the path's modifier.
pub fn full_speed(mob: &Mob) -> f32 {
    let attribute =
        (mob.attributes.dimensions.speed + f64::from(mob.control.frost_slowdown)).max(0.0);
    let attribute = if mob.control.cold { attribute + attribute * COLD_PENALTY } else { attribute };
    (mob.control.modifier * attribute) as f32
}

pub fn face(mob: &mut Mob, offset: Vec3, limit: f32) {
    mob.control.yaw = turn(mob.control.yaw, bearing(offset.x, offset.z), limit);
}

/// Runs the move, look and jump controls.
pub fn run_controls<O>(context: &TickContext<O>, mob: &mut Mob) {
    if !mob.vitals.is_alive() {
        mob.control.jumping = false;
        (mob.control.forward, mob.control.sideways) = (0.0, 0.0);
        return;
    }
    let control = mob.attributes.control();
    match control {
        _ if mob.ai.decides && mob.attributes.has(MobFlags::CUBE) => hopping(mob),
        Control::Ordinary | Control::Own => ordinary(context, mob),
        Control::Flying => flying(mob),
        Control::Fish => swim_control::fish(mob),
        Control::Smooth => swim_control::smooth(context.rules(), mob),
        Control::Turtle => swim_control::turtle(mob),
        Control::Drowned if mob.ai.wants_to_swim && mob.body.water.inside => {
            swim_control::drowned(mob);
        }
        Control::Drowned => {
            mob.body.motion.y -= if mob.body.on_ground { 0.0 } else { 0.008 };
            ordinary(context, mob);
        }
    }
    let is_smooth = control == Control::Smooth;
    let control = &mut *mob.control;
    if !is_smooth || mob.attributes.is(SpecialCase::Frog) {
        control.pitch = 0.0;
    } else if mob.navigator.next_node().is_none() {
        control.pitch = approach(control.pitch, 0.0, swim_control::PITCH_TURN);
    }
    control.jumping = std::mem::take(&mut control.wants_jump);
}

fn ordinary<O>(context: &TickContext<O>, mob: &mut Mob) {
    match mob.control.operation {
        MoveOperation::Wait => mob.control.forward = 0.0,
        MoveOperation::Strafe => strafe(context, mob),
        MoveOperation::Jumping => {
            mob.control.set_speed(full_speed(mob));
            if mob.body.on_ground || context.rules().liquid_ends_jump && mob.body.in_liquid() {
                mob.control.operation = MoveOperation::Wait;
            }
        }
        MoveOperation::MoveTo => {
            mob.control.operation = MoveOperation::Wait;
            let offset = offset(mob);
            if is_nearly_there(offset) {
                mob.control.forward = 0.0;
                return;
            }
            face(mob, offset, MAX_TURN);
            mob.control.set_speed(full_speed(mob));
            let at_a_ledge = offset.y > mob.attributes.step_height.into()
                && offset.horizontal_squared() < mob.body.width.max(1.0).into();
            let (cell, feet) = (mob.body.at.cell(), mob.body.at.y);
            let is_inside = |block: &Block| {
                feet < block.top_height() + f64::from(cell.y)
                    && !matches!(block.role, Role::Door | Role::Fence)
            };
            if at_a_ledge || context.world.has_shape(cell) && is_inside(context.world.block(cell)) {
                (mob.control.wants_jump, mob.control.operation) = (true, MoveOperation::Jumping);
            }
        }
    }
}

/// A strafe toward anything but plain floor becomes a step forward.
#[cold]
fn strafe<O>(context: &TickContext<O>, mob: &mut Mob) {
    mob.control.modifier = 1.0;
    let (speed, [forward, sideways]) = (0.25 * full_speed(mob), mob.control.strafe);
    let (sine, cosine) = context.rules().sines.sin_cos(mob.control.yaw);
    let (along, across) = (forward * speed, sideways * speed);
    let ahead = Vec3::new(
        (along * cosine - across * sine).into(),
        0.0,
        (across * cosine + along * sine).into(),
    );
    let profile = Profile::of(context.world, &mob.search_mob(context.world));
    let is_floor = PathTypeReader { world: context.world, profile: &profile }
        .cell_type((mob.body.at + ahead).cell())
        == PathType::Walkable;
    mob.control.set_speed(speed);
    (mob.control.forward, mob.control.sideways) =
        if is_floor { (forward, sideways) } else { (1.0, 0.0) };
    mob.control.operation = MoveOperation::Wait;
}

/// The control of a slime or magma cube that decides for itself.
fn hopping(mob: &mut Mob) {
    mob.control.yaw = turn(mob.control.yaw, mob.control.heading, MAX_TURN);
    if std::mem::take(&mut mob.control.operation) != MoveOperation::MoveTo {
        mob.control.forward = 0.0;
    } else if mob.body.on_ground && mob.control.hop_delay > 0 {
        mob.control.hop_delay -= 1;
        mob.control.set_speed(0.0);
    } else {
        mob.control.set_speed(full_speed(mob));
        if mob.body.on_ground {
            let delay = (mob.ai.random.int(20) + 10)
                * if mob.attributes.is(SpecialCase::MagmaCube) { 4 } else { 1 };
            (mob.control.wants_jump, mob.control.hop_delay) =
                (true, if mob.control.eager { delay / 3 } else { delay });
            mob.ai.waste(2);
        }
    }
}

fn flying(mob: &mut Mob) {
    let (offset, moving) = (offset(mob), mob.control.operation == MoveOperation::MoveTo);
    let hovers = mob.attributes.has(MobFlags::HOVERS);
    mob.control.operation = MoveOperation::Wait;
    mob.control.no_gravity = moving || hovers && mob.control.no_gravity;
    if !moving || is_nearly_there(offset) {
        (mob.control.upward, mob.control.forward) = (0.0, 0.0);
        return;
    }
    face(mob, offset, MAX_TURN);
    let airspeed = (mob.control.modifier * mob.attributes.flying_speed) as f32;
    let speed = if mob.body.on_ground { full_speed(mob) } else { airspeed };
    mob.control.set_speed(speed);
    mob.control.upward = if offset.y > 0.0 { speed } else { -speed };
}
