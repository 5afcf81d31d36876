//! The move controls of walkers and flyers, which turn a wanted point into heading and speed.

use super::{TickContext, swimming};
use crate::entity::{Mob, MoveOperation};
use crate::math::trig::{approach, bearing, turn};
use crate::math::{Vec3, wide};
use crate::rules::{Attributes, Control, Navigation, Role, SpecialCase};

/// The most that most mobs turn in a tick, in degrees.
pub const SHARP_TURN: f32 = 90.0;
/// What a strider out of lava loses, as a share of its speed.
const COLD_PENALTY: f64 = wide(-0.34);

/// The control that is simulated for a mob: its own, or a stand-in.
pub fn control_of(attributes: &Attributes) -> Control {
    match (attributes.kind.control, attributes.navigation) {
        (Control::Own, Navigation::WaterBound) => Control::Fish,
        (Control::Own, _) => Control::Ordinary,
        (control, _) => control,
    }
}

/// The way to the wanted point.
pub fn way(mob: &Mob) -> Vec3 {
    mob.control.wanted - mob.body.at
}

pub fn is_nearly_there(way: Vec3) -> bool {
    way.length_squared() < wide(2.5000003e-7)
}

/// The speed attribute times the path's modifier.
pub fn full_speed(mob: &Mob) -> f32 {
    let attribute =
        (mob.attributes.dimensions.speed + f64::from(mob.control.frost_slowdown)).max(0.0);
    let attribute = if mob.control.cold { attribute + attribute * COLD_PENALTY } else { attribute };
    (mob.control.modifier * attribute) as f32
}

pub fn face(mob: &mut Mob, way: Vec3, limit: f32) {
    mob.control.yaw = turn(mob.control.yaw, bearing(way.x, way.z), limit);
}

/// Runs the move, look and jump controls.
pub fn steer<O>(context: &TickContext<O>, mob: &mut Mob) {
    let control = control_of(mob.attributes);
    match control {
        Control::Ordinary | Control::Own => walk(context, mob),
        Control::Flying => fly(mob),
        Control::Fish => swimming::fish(mob),
        Control::Smooth => swimming::smooth(context.rules(), mob),
        Control::Turtle => swimming::turtle(mob),
        Control::Drowned if mob.ai.wants_to_swim && mob.body.water.inside => {
            swimming::drowned(mob);
        }
        Control::Drowned => {
            mob.body.motion.y -= if mob.body.on_ground { 0.0 } else { 0.008 };
            walk(context, mob);
        }
    }
    let is_smooth = control == Control::Smooth;
    let control = &mut *mob.control;
    if !is_smooth || mob.attributes.is(SpecialCase::Frog) {
        control.pitch = 0.0;
    } else if mob.navigator.next_node().is_none() {
        control.pitch = approach(control.pitch, 0.0, swimming::PITCH_TURN);
    }
    control.jumping = std::mem::take(&mut control.wants_jump);
}

fn walk<O>(context: &TickContext<O>, mob: &mut Mob) {
    match mob.control.operation {
        MoveOperation::Idle => mob.control.forward = 0.0,
        MoveOperation::Jumping => {
            mob.control.set_speed(full_speed(mob));
            if mob.body.on_ground || context.rules().liquid_ends_jump && mob.body.in_liquid() {
                mob.control.operation = MoveOperation::Idle;
            }
        }
        MoveOperation::Moving => {
            mob.control.operation = MoveOperation::Idle;
            let way = way(mob);
            if is_nearly_there(way) {
                mob.control.forward = 0.0;
                return;
            }
            face(mob, way, SHARP_TURN);
            mob.control.set_speed(full_speed(mob));
            let at_a_ledge = way.y > mob.attributes.kind.step_height.into()
                && way.horizontal_squared() < mob.body.width.max(1.0).into();
            let (cell, feet) = (mob.body.at.cell(), mob.body.at.y);
            let block = context.world.block(cell);
            let top = block.top_height() + f64::from(cell.y);
            if at_a_ledge || feet < top && !matches!(block.role, Role::Door | Role::Fence) {
                (mob.control.wants_jump, mob.control.operation) = (true, MoveOperation::Jumping);
            }
        }
    }
}

fn fly(mob: &mut Mob) {
    let (way, moving) = (way(mob), mob.control.operation == MoveOperation::Moving);
    let hovers = mob.attributes.is(SpecialCase::Bee) || mob.attributes.is(SpecialCase::Allay);
    mob.control.operation = MoveOperation::Idle;
    mob.control.no_gravity = moving || hovers && mob.control.no_gravity;
    if !moving || is_nearly_there(way) {
        (mob.control.upward, mob.control.forward) = (0.0, 0.0);
        return;
    }
    face(mob, way, SHARP_TURN);
    let airspeed = (mob.control.modifier * mob.attributes.kind.flying_speed) as f32;
    let speed = if mob.body.on_ground { full_speed(mob) } else { airspeed };
    mob.control.set_speed(speed);
    mob.control.upward = if way.y > 0.0 { speed } else { -speed };
}
