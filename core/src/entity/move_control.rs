//! The state of a mob's move and jump controls, and the inputs that they give to travel.

use crate::math::{Vec3, hash_fields, hash_variants};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MoveOperation {
    #[default]
    Wait,
    MoveTo,
    Jumping,
    Strafe,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoveControl {
    /// In degrees.
    pub yaw: f32,
    pub pitch: f32,
    pub speed: f32,
    /// The inputs.
    pub sideways: f32,
    pub forward: f32,
    pub upward: f32,
    pub operation: MoveOperation,
    pub wanted: Vec3,
    /// The multiplier on the mob's speed that came with `wanted`.
    pub modifier: f64,
    pub wants_jump: bool,
    pub jumping: bool,
    pub jump_cooldown: u8,
    pub no_gravity: bool,
    /// A spider hit a wall in the last tick.
    pub on_wall: bool,
    /// A strider is out of lava.
    pub cold: bool,
    /// What freezing adds to the speed attribute.
    pub frost_slowdown: f32,
    /// The forward and sideways inputs that a strafe asks for.
    pub strafe: [f32; 2],
    /// Where a slime is to turn, whether it hops more often, and the ticks until it next does.
    pub heading: f32,
    pub eager: bool,
    pub hop_delay: i32,
}

impl MoveControl {
    /// The speed is also the forward input, which is why acceleration goes with its square.
    pub fn set_speed(&mut self, speed: f32) {
        (self.speed, self.forward) = (speed, speed);
    }

    pub fn set_wanted_position(&mut self, wanted: Vec3, modifier: f64) {
        (self.wanted, self.modifier) = (wanted, modifier);
        if self.operation != MoveOperation::Jumping {
            self.operation = MoveOperation::MoveTo;
        }
    }
}

hash_variants!(MoveOperation);
hash_fields!(MoveControl {
    yaw,
    pitch,
    speed,
    forward,
    upward,
    operation,
    wanted,
    modifier,
    wants_jump,
    jumping,
    jump_cooldown,
    no_gravity,
    on_wall,
    cold,
    frost_slowdown,
    sideways,
    strafe,
    heading,
    eager,
    hop_delay
});
