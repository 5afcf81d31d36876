//! The state at one tick, and the scratch space that goes with it.

use std::sync::Arc;

use super::Edit;
use crate::crowd::{CrowdScratch, Crowds};
use crate::entity::{Entities, MoveOrder, TickScratch};
use crate::flow::Bookings;
use crate::math::{Aabb, BlockPos, Digest, StateHash, hash_fields};
#[cfg(feature = "parsers")]
use crate::spawn::{AttemptLog, Natural, NaturalScratch, Spawners};
use crate::trace::TickEvent;
use crate::world::World;

/// What a map fixes for good, shared by all of its states.
#[derive(Debug, Default)]
pub struct Constants {
    pub solids: Vec<Aabb>,
    pub carts: Vec<Aabb>,
    pub collectors: Vec<Aabb>,
    /// Those that are made once, by tick.
    pub edits: Vec<Edit>,
    pub repeating_edits: Vec<Edit>,
    /// The fluids that start to flow in tick 1.
    pub to_wake: Vec<BlockPos>,
    /// The orders of the map's own mobs, by id.
    pub orders: Vec<Option<MoveOrder>>,
    #[cfg(feature = "parsers")]
    pub natural: Option<Natural>,
}

/// All that the future depends on. It is what a timeline clones and what `hash` covers.
#[derive(Clone, Debug)]
pub struct State {
    /// How many ticks have passed.
    pub tick: u64,
    pub world: World,
    pub bookings: Bookings,
    pub entities: Entities,
    #[cfg(feature = "parsers")]
    pub spawners: Spawners,
    pub crowds: Crowds,
    /// Mounts and passengers count in neither.
    pub spawned: u64,
    pub collected: u64,
    /// Whether natural spawning runs, as it does unless one mob is being followed by itself.
    pub is_natural: bool,
    pub constants: Arc<Constants>,
}

/// Buffers and caches, one set for each thread, and what the last tick had to report.
#[derive(Debug, Default)]
pub struct Scratch {
    pub tick: TickScratch,
    pub crowd: CrowdScratch,
    #[cfg(feature = "parsers")]
    pub natural: NaturalScratch,
    pub events: Vec<TickEvent>,
    pub(super) due_edits: Vec<Edit>,
    #[cfg(feature = "parsers")]
    pub attempt_log: AttemptLog,
}

impl State {
    pub(super) fn clear_removed(&mut self, scratch: &mut Scratch) {
        self.entities.clear_removed(|navigator| {
            if navigator.path.nodes.capacity() > 0 {
                scratch.tick.spare_nodes.push(navigator.path.nodes);
            }
        });
    }

    /// Takes away all that would add entities.
    #[cfg(feature = "parsers")]
    pub fn stop_spawning(&mut self) {
        (self.spawners, self.crowds, self.is_natural) = Default::default();
    }

    /// Comparable only within one version of mobstep.
    #[cfg(feature = "parsers")]
    pub fn hash(&self) -> u64 {
        let mut digest = Digest::default();
        self.hash_into(&mut digest);
        digest.finish()
    }

    /// Roughly what keeping this state costs, given that `first` is kept anyway.
    pub fn bytes_beyond(&self, first: &State) -> usize {
        #[cfg(feature = "parsers")]
        let spawners = self.spawners.bytes();
        #[cfg(not(feature = "parsers"))]
        let spawners = 0;
        size_of::<State>()
            + self.world.bytes_beyond(Some(&first.world))
            + self.entities.bytes()
            + self.bookings.bytes()
            + spawners
            + self.crowds.bytes_beyond(&first.crowds)
    }
}

impl Constants {
    /// The first tick, from this one on, in which an edit is made.
    pub fn next_edit(&self, tick: u64) -> Option<u64> {
        self.edits_from(tick)
            .first()
            .into_iter()
            .chain(&self.repeating_edits)
            .filter_map(|edit| edit.next_tick(tick))
            .min()
    }

    /// The edits that are made once, in this tick or a later one.
    pub fn edits_from(&self, tick: u64) -> &[Edit] {
        &self.edits[self.edits.partition_point(|edit| edit.tick < tick)..]
    }
}

#[cfg(feature = "parsers")]
hash_fields!(Constants {
    solids,
    carts,
    collectors,
    edits,
    repeating_edits,
    to_wake,
    orders,
    natural
});
#[cfg(feature = "parsers")]
hash_fields!(State {
    tick,
    world,
    bookings,
    entities,
    spawners,
    crowds,
    spawned,
    collected,
    is_natural,
    constants
});
