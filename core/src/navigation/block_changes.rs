//! Changing a block during a tick: fluids are stirred, and mobs plan again.

use super::replanning::replan_near;
use crate::entity::{Entities, TickContext};
#[cfg(feature = "parsers")]
use crate::flow::{Bookings, Flow, Host};
use crate::math::BlockPos;
use crate::rules::StateId;
use crate::trace::{Actor, FlowEvent, Observer, TraceEvent};
use crate::world::World;

/// A tick, as fluids meet it.
pub struct TickHost<'a, 'b, O>(pub &'a mut TickContext<'b, O>, pub &'a mut Entities);

#[cfg(feature = "parsers")]
impl<O: Observer> Host for TickHost<'_, '_, O> {
    const IS_OBSERVED: bool = O::ACTIVE;

    #[inline(always)]
    fn world(&self) -> &World {
        self.0.world
    }

    fn bookings(&mut self) -> &mut Bookings {
        self.0.bookings
    }

    fn tick(&self) -> u64 {
        self.0.tick
    }

    fn put(&mut self, cell: BlockPos, state: StateId) {
        put_block(self.0, self.1, cell, state);
    }

    #[inline(always)]
    fn see(&mut self, event: FlowEvent) {
        self.0.observer.see(TraceEvent::Turn(Actor::Fluids));
        self.0.observer.see(TraceEvent::Flow(event));
    }
}

pub fn change_block<O: Observer>(
    context: &mut TickContext<O>,
    entities: &mut Entities,
    cell: BlockPos,
    state: StateId,
) {
    #[cfg(feature = "parsers")]
    if context.bookings.is_flowing() {
        return Flow::new(TickHost(context, entities)).edit(cell, state);
    }
    put_block(context, entities, cell, state);
}

fn put_block<O: Observer>(
    context: &mut TickContext<O>,
    entities: &mut Entities,
    cell: BlockPos,
    state: StateId,
) {
    match context.world.place(cell, state) {
        Ok(old) if old != state && !entities.is_empty() => {
            replan_near(context, entities, cell, [old, state]);
        }
        Ok(_) => {}
        // Only a fluid can go past the limits of a world.
        Err(_) => _ = context.bookings.cut_short_at.get_or_insert(cell),
    }
}
