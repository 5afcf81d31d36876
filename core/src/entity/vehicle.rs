//! Boats and minecarts at rest, as seats. They are no entities, and never move.

use crate::math::named_enum;
use crate::rules::{Attributes, MobFlags};

pub const BOAT_WIDTH: f32 = 1.375;
pub const BOAT_HEIGHT: f32 = 0.5625;
const SEAT_HEIGHT: f64 = 0.1875;

named_enum! {
    Vehicle { Boat = "boat", Minecart = "minecart" }
}

impl Vehicle {
    /// How far above the vehicle's position its rider's feet are. For many kinds that is below it.
    pub fn feet_height(self, rider: &Attributes) -> f64 {
        let is_on_floor = self == Vehicle::Minecart && rider.has(MobFlags::SITS_ON_CART_FLOOR);
        (if is_on_floor { 0.0 } else { SEAT_HEIGHT }) - rider.sit()
    }

    /// How much of its rider, from the feet up, the vehicle keeps out of fluids.
    pub fn dry_height(self, rider: &Attributes) -> f32 {
        match self {
            Vehicle::Boat => BOAT_HEIGHT - self.feet_height(rider) as f32,
            Vehicle::Minecart => 0.0,
        }
    }
}
