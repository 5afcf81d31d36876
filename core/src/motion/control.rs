//! The move controls of walkers and flyers, which turn a wanted point into heading and speed.

use super::{Stage, swimming};
use crate::entity::{Mob, Urge};
use crate::math::trig::{approach, bearing, turn};
use crate::math::{Vec3, wide};
use crate::rules::{Breed, Control, Navigation, Role, Traits};

/// The most that most mobs turn in a tick, in degrees.
pub const SHARP_TURN: f32 = 90.0;
/// What a strider out of lava loses, as a share of its speed.
const COLD_PENALTY: f64 = wide(-0.34);

/// The control that is simulated for a mob: its own, or a stand-in.
pub fn control_of(traits: &Traits) -> Control {
    match (traits.species.control, traits.navigation) {
        (Control::Own, Navigation::WaterBound) => Control::Fish,
        (Control::Own, _) => Control::Ordinary,
        (control, _) => control,
    }
}

/// The way to the wanted point.
pub fn way(mob: &Mob) -> Vec3 {
    mob.steering.wanted - mob.body.at
}

pub fn is_nearly_there(way: Vec3) -> bool {
    way.length_squared() < wide(2.5000003e-7)
}

/// The speed attribute times the path's modifier.
pub fn full_speed(mob: &Mob) -> f32 {
    let attribute = (mob.traits.stature.speed + f64::from(mob.steering.chill)).max(0.0);
    let attribute =
        if mob.steering.cold { attribute + attribute * COLD_PENALTY } else { attribute };
    (mob.steering.modifier * attribute) as f32
}

pub fn face(mob: &mut Mob, way: Vec3, limit: f32) {
    mob.steering.yaw = turn(mob.steering.yaw, bearing(way.x, way.z), limit);
}

/// Runs the move, look and jump controls.
pub fn steer<O>(stage: &Stage<O>, mob: &mut Mob) {
    let control = control_of(mob.traits);
    match control {
        Control::Ordinary | Control::Own => walk(stage, mob),
        Control::Flying => fly(mob),
        Control::Fish => swimming::fish(mob),
        Control::Smooth => swimming::smooth(stage.rules(), mob),
        Control::Turtle => swimming::turtle(mob),
        Control::Drowned if mob.mind.wants_to_swim && mob.body.water.inside => {
            swimming::drowned(mob);
        }
        Control::Drowned => {
            mob.body.motion.y -= if mob.body.on_ground { 0.0 } else { 0.008 };
            walk(stage, mob);
        }
    }
    let steering = &mut *mob.steering;
    if control != Control::Smooth || mob.traits.is(Breed::Frog) {
        steering.pitch = 0.0;
    } else if mob.navigator.next_node().is_none() {
        steering.pitch = approach(steering.pitch, 0.0, swimming::PITCH_TURN);
    }
    steering.jumping = std::mem::take(&mut steering.wants_jump);
}

fn walk<O>(stage: &Stage<O>, mob: &mut Mob) {
    match mob.steering.urge {
        Urge::Idle => mob.steering.forward = 0.0,
        Urge::Jumping => {
            mob.steering.set_speed(full_speed(mob));
            if mob.body.on_ground || stage.rules().liquid_ends_jump && mob.body.in_liquid() {
                mob.steering.urge = Urge::Idle;
            }
        }
        Urge::Moving => {
            mob.steering.urge = Urge::Idle;
            let way = way(mob);
            if is_nearly_there(way) {
                mob.steering.forward = 0.0;
                return;
            }
            face(mob, way, SHARP_TURN);
            mob.steering.set_speed(full_speed(mob));
            let at_a_ledge = way.y > mob.traits.species.step_height.into()
                && way.horizontal_squared() < mob.body.width.max(1.0).into();
            let (cell, feet) = (mob.body.at.cell(), mob.body.at.y);
            let block = stage.world.block(cell);
            let top = block.top_height() + f64::from(cell.y);
            if at_a_ledge || feet < top && !matches!(block.role, Role::Door | Role::Fence) {
                (mob.steering.wants_jump, mob.steering.urge) = (true, Urge::Jumping);
            }
        }
    }
}

fn fly(mob: &mut Mob) {
    let (way, moving) = (way(mob), mob.steering.urge == Urge::Moving);
    let hovers = mob.traits.is(Breed::Bee) || mob.traits.is(Breed::Allay);
    mob.steering.urge = Urge::Idle;
    mob.steering.weightless = moving || hovers && mob.steering.weightless;
    if !moving || is_nearly_there(way) {
        (mob.steering.upward, mob.steering.forward) = (0.0, 0.0);
        return;
    }
    face(mob, way, SHARP_TURN);
    let airspeed = (mob.steering.modifier * mob.traits.species.flying_speed) as f32;
    let speed = if mob.body.on_ground { full_speed(mob) } else { airspeed };
    mob.steering.set_speed(speed);
    mob.steering.upward = if way.y > 0.0 { speed } else { -speed };
}
