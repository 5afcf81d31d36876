//! What the algorithms report while they run.
//!
//! Each algorithm is written once, generic over an [`Observer`]. With `()` the reports compile to
//! nothing; with a [`Listener`] they can be recorded, along which the UI moves a cursor.

mod crowd;
mod entity_id;
mod flow;
mod goal;
mod search;
mod spawn;
mod sweep;
mod tick_event;

pub use crowd::*;
pub use entity_id::EntityId;
pub use flow::*;
pub use goal::*;
pub use search::*;
pub use spawn::*;
pub use sweep::*;
pub use tick_event::*;

/// Something that does work in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    Entity(EntityId),
    /// By its place in the map's list.
    Spawner(usize),
    Fluids,
    Natural,
}

/// One small step of some algorithm.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TraceEvent {
    /// The events that follow, up to the next such, are of this actor's work.
    Turn(Actor),
    Search(SearchEvent),
    Sweep(SweepEvent),
    Spawn(Attempt),
    Crowd(CrowdEvent),
    Flow(FlowEvent),
    Goal(GoalEvent),
}

/// Receives [`TraceEvent`]s. Observing never changes a result.
pub trait Observer {
    /// Whether anything listens. Work done only to explain sits behind this.
    const ACTIVE: bool;

    fn see(&mut self, event: TraceEvent);
}

impl Observer for () {
    const ACTIVE: bool = false;

    #[inline(always)]
    fn see(&mut self, _: TraceEvent) {}
}

/// Hands each event to a function.
pub struct Listener<'a>(pub &'a mut dyn FnMut(TraceEvent));

impl Observer for Listener<'_> {
    const ACTIVE: bool = true;

    fn see(&mut self, event: TraceEvent) {
        (self.0)(event);
    }
}
