//! What the algorithms report while they run.
//!
//! Each algorithm is written once, generic over an [`Observer`]. With `()` the reports compile to
//! nothing; with a [`Tape`] they are kept, and the UI moves a cursor along them.

mod crowd;

pub use crowd::*;

/// One small step of some algorithm.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Crowd(CrowdEvent),
}

/// Receives [`Event`]s. Observing never changes a result.
pub trait Observer {
    /// Whether anything listens. Work done only to explain sits behind this.
    const ACTIVE: bool;

    fn see(&mut self, event: Event);
}

impl Observer for () {
    const ACTIVE: bool = false;

    #[inline(always)]
    fn see(&mut self, _: Event) {}
}

/// Every event, in order.
pub type Tape = Vec<Event>;

impl Observer for Tape {
    const ACTIVE: bool = true;

    fn see(&mut self, event: Event) {
        self.push(event);
    }
}
