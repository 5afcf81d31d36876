//! The order of a tick.

use super::entity_tick::tick_entities;
#[cfg(feature = "parsers")]
use super::systems::{apply_edits, collect, wake_fluids};
use super::{Scratch, State};
use crate::entity::TickContext;
use crate::trace::{Listener, Observer};
#[cfg(feature = "parsers")]
use crate::{flow::Flow, navigation::TickHost};

impl State {
    pub fn advance(&mut self, scratch: &mut Scratch) {
        self.run_tick(scratch, &mut ());
    }

    /// As [`State::advance`]. Crowds are not heard here: see [`preview`](crate::crowd::Crowds::preview).
    #[cfg(feature = "commands")]
    pub fn advance_observed(&mut self, scratch: &mut Scratch, listener: &mut Listener) {
        self.run_tick(scratch, listener);
    }

    fn run_tick<O: Observer>(&mut self, scratch: &mut Scratch, observer: &mut O) {
        self.tick += 1;
        scratch.events.clear();
        let (constants, entities) = (&*self.constants, &mut self.entities);
        let context = &mut TickContext {
            world: &mut self.world,
            bookings: &mut self.bookings,
            solids: &constants.solids,
            tick: self.tick,
            is_natural: self.is_natural,
            scratch: &mut scratch.tick,
            events: &mut scratch.events,
            observer,
        };

        #[cfg(feature = "parsers")]
        {
            if self.tick == 1 {
                wake_fluids(context, entities, &constants.to_wake);
            }
            apply_edits(context, entities, constants, &mut scratch.due_edits);
            if !context.bookings.is_empty() {
                Flow::new(TickHost(context, entities)).run_due();
            }
            if let Some(natural) = constants.natural.as_ref().filter(|_| self.is_natural) {
                self.spawned += natural.tick(context, entities, &mut scratch.natural);
            }
        }
        tick_entities(context, entities);
        #[cfg(feature = "parsers")]
        {
            self.collected += collect(&constants.collectors, entities, context.events);
            self.step_crowds(scratch);
            self.tick_spawners(scratch, observer);
        }
        self.clear_removed(scratch);
    }
}
