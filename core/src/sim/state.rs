//! The state at one tick, and the order of a tick.

use std::sync::Arc;

use super::Edit;
use crate::crowd::{CrowdScratch, Crowds};
use crate::entity::{Class, Entities, MoveOrder};
use crate::math::{Aabb, Digest};
use crate::motion::{self, TickContext, TickScratch};
use crate::spawn::{AttemptLog, SpawnContext, Spawners};
use crate::trace::{Actor, EventKind, Listener, Observer, TickEvent, TraceEvent};
use crate::world::World;

/// What a map fixes for good, shared by all of its states.
#[derive(Debug)]
pub struct Constants {
    pub solids: Vec<Aabb>,
    pub carts: Vec<Aabb>,
    pub collectors: Vec<Aabb>,
    pub edits: Vec<Edit>,
    /// Those of the map's own mobs, by id.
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
    pub fn advance(&mut self, scratch: &mut Scratch) {
        self.run_tick(scratch, &mut ());
    }

    /// As [`State::advance`]. Crowds are not heard here: see [`Crowds::preview`].
    pub fn advance_observed(&mut self, scratch: &mut Scratch, listener: &mut Listener) {
        self.run_tick(scratch, listener);
    }

    fn run_tick<O: Observer>(&mut self, scratch: &mut Scratch, observer: &mut O) {
        self.tick += 1;
        let Scratch { tick: tools, crowd, events, attempt_log } = scratch;
        events.clear();
        attempt_log.attempts.clear();
        attempt_log.ticks_lost_to_cap = 0;
        let (constants, entities) = (&*self.constants, &mut self.entities);
        let mut stage = TickContext {
            world: &mut self.world,
            solids: &constants.solids,
            tick: self.tick,
            scratch: tools,
            events,
            observer,
        };

        let edits = constants.edits_from(self.tick);
        let edits = &edits[..edits.partition_point(|edit| edit.tick == self.tick)];
        for edit in edits {
            let what = EventKind::Edited { block: edit.at };
            stage.events.push(TickEvent {
                what,
                entity: None,
                kind: "block",
                at: edit.at.bottom_centre(),
            });
            motion::change_block(&mut stage, entities, edit.at, edit.block);
        }
        tick_entities(&mut stage, entities);
        self.collected += collect(&constants.collectors, entities, events);

        if !self.crowds.is_empty() {
            self.crowds.catch_up(&self.world);
            self.crowds.step(self.tick, crowd);
        }

        let (light, nearby) = (&mut tools.light, &mut tools.nearby);
        let mut context = SpawnContext {
            world: &self.world,
            solids: &constants.solids,
            carts: &constants.carts,
            light,
            nearby,
            entities,
        };
        self.spawners.tick(&mut context, self.tick, attempt_log, events, observer);
        self.spawned +=
            attempt_log.attempts.iter().filter(|attempt| attempt.failure.is_none()).count() as u64;
        self.clear_removed(scratch);
    }

    pub(super) fn clear_removed(&mut self, scratch: &mut Scratch) {
        self.entities.clear_removed(|navigator| {
            if navigator.path.nodes.capacity() > 0 {
                scratch.tick.spare_nodes.push(navigator.path.nodes);
            }
        });
    }

    /// Comparable only within one version of mobstep.
    pub fn hash(&self) -> u64 {
        let mut digest = Digest::default();
        digest
            .word(self.tick)
            .word(self.world.content_hash())
            .word(self.spawned)
            .word(self.collected);
        self.entities.digest(&mut digest);
        self.spawners.digest(&mut digest);
        self.crowds.digest(&mut digest);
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

fn tick_entities<O: Observer>(stage: &mut TickContext<O>, entities: &mut Entities) {
    stage.scratch.nearby.rebuild(entities);
    let mut row = 0;
    while let Some(&identity) = entities.identities.get(row) {
        stage.observer.see(TraceEvent::Turn(Actor::Entity(identity.id)));
        if let Class::Tnt { .. } = identity.class {
            row += motion::tick_tnt(stage, entities, row);
            continue;
        }
        motion::tick_mob(stage, entities, row);
        stage.scratch.nearby.moved(row, entities.bodies[row].at);
        let mut carrier = row;
        while let Some(rider) =
            entities.identities[carrier].rider.and_then(|id| entities.row_of(id))
        {
            entities.seat(rider, carrier);
            stage.scratch.nearby.moved(rider, entities.bodies[rider].at);
            carrier = rider;
        }
        if !entities.identities[row].removed {
            motion::push_neighbours(stage, entities, row);
        }
        row += 1;
    }
}

/// Removes the mobs whose feet are in a collector, with whatever rides them, and counts them.
fn collect(collectors: &[Aabb], entities: &mut Entities, events: &mut Vec<TickEvent>) -> u64 {
    let mut count = 0;
    for row in 0..if collectors.is_empty() { 0 } else { entities.len() } {
        let is_inside =
            collectors.iter().any(|collector| collector.contains(entities.bodies[row].at));
        let mut next =
            Some(row).filter(|_| is_inside && entities.identities[row].class == Class::Mob);
        while let Some(row) = next.filter(|&row| !entities.identities[row].removed) {
            let identity = &mut entities.identities[row];
            identity.removed = true;
            if !identity.companion {
                count += 1;
                events.push(identity.event(EventKind::Collected, entities.bodies[row].at));
            }
            next = identity.rider.and_then(|id| entities.row_of(id));
        }
    }
    count
}
