//! What a mob decides: whom it sees, and the goals that set its paths and make it jump.

mod drowned;
mod goals;
mod sensing;

pub use drowned::update_swimming;
pub use goals::doors::work_doors;
pub use goals::move_to::plan_order;
pub use sensing::Target;

use crate::entity::{AiState, Body, Mob, TickContext};
use crate::rules::{Attributes, MobFlags};
use crate::trace::Observer;

/// Runs each of the mob's goals, in order of priority.
pub fn run_goals<O: Observer>(
    context: &mut TickContext<O>,
    mob: &mut Mob,
    target: Option<&Target>,
) {
    // Goals start and stop only on every second tick.
    let age = context.tick - mob.identity.born;
    let count = if context.rules().decides_by_age { age } else { context.tick };
    let decides = age == 1 || (count + u64::from(mob.identity.id.0)).is_multiple_of(2);
    goals::float::tick(mob, decides);
    goals::move_to::tick(context, mob);
    match mob.ai.order {
        Some(ref order) if mob.ai.target().is_some() => {
            let (reach, speed) = (order.reach, order.speed);
            if mob.attributes.has(MobFlags::BRAIN) {
                goals::follow::tick(context, mob, target, reach, speed);
            } else {
                goals::melee::tick(context, mob, target, speed, decides);
            }
        }
        _ => {}
    }
}

/// Whether no goal of a mob that stays as it is will ever start.
pub fn is_idle(ai: &AiState, body: &Body, attributes: &Attributes) -> bool {
    let may_float = ai.floating || body.in_liquid() && attributes.has(MobFlags::CAN_FLOAT);
    !may_float && ai.target().is_none()
}
