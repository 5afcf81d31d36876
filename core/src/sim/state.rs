//! The state at one tick, and the scratch space that goes with it.

use std::sync::Arc;

use super::Edit;
use crate::crowd::{CrowdScratch, Crowds};
use crate::entity::{Entities, MoveOrder, TickScratch};
use crate::math::{Aabb, Digest, StateHash, hash_fields};
use crate::spawn::{AttemptLog, Spawners};
use crate::trace::TickEvent;
use crate::world::World;

/// What a map fixes for good, shared by all of its states.
#[derive(Debug)]
pub struct Constants {
    pub solids: Vec<Aabb>,
    pub carts: Vec<Aabb>,
    pub collectors: Vec<Aabb>,
    pub edits: Vec<Edit>,
    /// The orders of the map's own mobs, by id.
    pub orders: Vec<Option<MoveOrder>>,
}

/// All that the future depends on. It is what a timeline clones and what `hash` covers.
#[derive(Clone, Debug)]
pub struct State {
    /// How many ticks have passed.
    pub tick: u64,
    pub world: World,
    pub entities: Entities,
    pub spawners: Spawners,
    pub crowds: Crowds,
    /// Mounts and passengers count in neither.
    pub spawned: u64,
    pub collected: u64,
    pub constants: Arc<Constants>,
}

/// Buffers and caches, one set for each thread, and what the last tick had to report.
#[derive(Debug, Default)]
pub struct Scratch {
    pub tick: TickScratch,
    pub crowd: CrowdScratch,
    pub events: Vec<TickEvent>,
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
    pub fn stop_spawning(&mut self) {
        (self.spawners, self.crowds) = Default::default();
    }

    /// Comparable only within one version of mobstep.
    pub fn hash(&self) -> u64 {
        let mut digest = Digest::default();
        self.hash_into(&mut digest);
        digest.finish()
    }

    /// Roughly what keeping this state costs, given that `first` is kept anyway.
    pub fn bytes_beyond(&self, first: &State) -> usize {
        size_of::<State>()
            + self.world.bytes_beyond(Some(&first.world))
            + self.entities.bytes()
            + self.spawners.bytes()
            + self.crowds.bytes_beyond(&first.crowds)
    }
}

impl Constants {
    /// The edits of this tick and all later ones.
    pub fn edits_from(&self, tick: u64) -> &[Edit] {
        &self.edits[self.edits.partition_point(|edit| edit.tick < tick)..]
    }
}

hash_fields!(Constants { solids, carts, collectors, edits, orders });
hash_fields!(State { tick, world, entities, spawners, crowds, spawned, collected, constants });
