//! What a mob decides: whom it sees, and the goals that set its paths and make it jump.

mod choice;
mod decider;
mod despawning;
mod drowned;
mod goals;
mod habits;
mod orders;
mod selector;
mod sensing;
mod witch;

pub use choice::SpotChoice;
pub use despawning::{PLAYER_RANGE, check_despawn, grow_idle};
pub use drowned::update_swimming;
pub use goals::{TIRED, is_huntable, open_egg};
pub use habits::*;
pub use orders::move_to::plan_order;
pub use orders::use_site::near_enough;
pub use selector::run_goals;
pub use sensing::{Target, line_of_sight};

use crate::entity::{AiState, Body, Entities, Identity, Mob, TickContext};
use crate::rules::{Attributes, MobFlags};
use crate::trace::Observer;

/// Goals start and stop only on every second tick.
fn is_decision_tick<O>(context: &TickContext<O>, identity: &Identity) -> bool {
    let age = context.tick - identity.born;
    let count = if context.rules().decides_by_age { age } else { context.tick };
    age == 1 || (count + u64::from(identity.id.0)).is_multiple_of(2)
}

/// For a mob that does not decide for itself.
pub fn follow_orders<O: Observer>(
    context: &mut TickContext<O>,
    mob: &mut Mob,
    target: Option<&Target>,
) {
    let decides = is_decision_tick(context, mob.identity);
    orders::float::tick(mob, decides);
    orders::move_to::tick(context, mob);
    match mob.ai.order {
        Some(ref order) if mob.ai.target().is_some() => {
            let (reach, speed) = (order.reach, order.speed.of(mob.attributes.kind));
            if mob.attributes.has(MobFlags::BRAIN) {
                orders::follow::tick(context, mob, target, reach, speed);
            } else {
                orders::chase::tick(context, mob, target, speed, decides);
            }
        }
        _ => {}
    }
}

/// Whether [`brain_step`] may do anything.
#[inline(always)]
pub fn has_brain_step(mob: &Mob) -> bool {
    mob.ai.site_use.is_some() || mob.attributes.has(MobFlags::CAN_OPEN_DOORS)
}

/// What a mob that follows orders does after its navigation's tick.
pub fn brain_step<O: Observer>(context: &mut TickContext<O>, entities: &mut Entities, row: usize) {
    if entities.ai[row].site_use.is_some() {
        orders::use_site::tick(context, entities, row);
    } else if let Some(nodes) = entities.navigators[row].previous_and_next() {
        orders::doors::work_doors(context, entities, row, nodes);
    }
}

/// Whether no goal of a mob that stays as it is will ever start.
pub fn is_idle(ai: &AiState, body: &Body, attributes: &Attributes) -> bool {
    let may_float = ai.floating || body.in_liquid() && attributes.has(MobFlags::CAN_FLOAT);
    !ai.decides && !may_float && ai.target().is_none() && ai.site_use.is_none()
}
