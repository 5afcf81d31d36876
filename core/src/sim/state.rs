//! The state at one tick, and the order of a tick.

use std::sync::Arc;

use super::Edit;
use crate::crowd::{CrowdTools, Crowds};
use crate::entity::{Class, Entities, Errand};
use crate::math::{Aabb, Digest};
use crate::motion::{self, Stage, Tools};
use crate::spawn::{Site, Spawners, Tally};
use crate::trace::{Actor, Event, Happening, Listener, Notice, Observer};
use crate::world::World;

/// What a map fixes for good, shared by all of its states.
#[derive(Debug)]
pub struct Fixtures {
    pub solids: Vec<Aabb>,
    pub carts: Vec<Aabb>,
    pub collectors: Vec<Aabb>,
    pub edits: Vec<Edit>,
    /// Those of the map's own mobs, by id.
    pub errands: Vec<Option<Errand>>,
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
    pub fixtures: Arc<Fixtures>,
}

/// Buffers and caches, one set for each thread, and what the last tick had to report.
#[derive(Debug, Default)]
pub struct Scratch {
    pub tools: Tools,
    pub crowd: CrowdTools,
    pub notices: Vec<Notice>,
    pub tally: Tally,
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
        let Scratch { tools, crowd, notices, tally } = scratch;
        notices.clear();
        tally.attempts.clear();
        tally.ticks_lost_to_cap = 0;
        let (fixtures, entities) = (&*self.fixtures, &mut self.entities);
        let mut stage = Stage {
            world: &mut self.world,
            solids: &fixtures.solids,
            tick: self.tick,
            tools,
            notices,
            observer,
        };

        let edits = fixtures.edits_from(self.tick);
        let edits = &edits[..edits.partition_point(|edit| edit.tick == self.tick)];
        for edit in edits {
            let what = Happening::Edited { block: edit.at };
            stage.notices.push(Notice {
                what,
                entity: None,
                kind: "block",
                at: edit.at.bottom_centre(),
            });
            motion::change_block(&mut stage, entities, edit.at, edit.block);
        }
        tick_entities(&mut stage, entities);
        self.collected += collect(&fixtures.collectors, entities, notices);

        if !self.crowds.is_empty() {
            let changed = notices.iter().filter_map(|notice| match notice.what {
                Happening::Edited { block } | Happening::Door { block, .. } => Some(block),
                _ => None,
            });
            self.crowds.blocks_changed(&self.world, changed);
            self.crowds.step(self.tick, crowd);
        }

        let (light, nearby) = (&mut tools.light, &mut tools.nearby);
        let mut site = Site {
            world: &self.world,
            solids: &fixtures.solids,
            carts: &fixtures.carts,
            light,
            nearby,
            entities,
        };
        self.spawners.tick(&mut site, self.tick, tally, notices, observer);
        self.spawned +=
            tally.attempts.iter().filter(|attempt| attempt.failure.is_none()).count() as u64;
        self.clear_removed(scratch);
    }

    pub(super) fn clear_removed(&mut self, scratch: &mut Scratch) {
        self.entities.clear_removed(|navigator| {
            if navigator.path.nodes.capacity() > 0 {
                scratch.tools.spare_nodes.push(navigator.path.nodes);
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

impl Fixtures {
    /// The edits of this tick and all later ones.
    pub fn edits_from(&self, tick: u64) -> &[Edit] {
        &self.edits[self.edits.partition_point(|edit| edit.tick < tick)..]
    }
}

fn tick_entities<O: Observer>(stage: &mut Stage<O>, entities: &mut Entities) {
    stage.tools.nearby.rebuild(entities);
    let mut row = 0;
    while let Some(&identity) = entities.identities.get(row) {
        stage.observer.see(Event::Turn(Actor::Entity(identity.id)));
        if let Class::Tnt { .. } = identity.class {
            row += motion::tick_tnt(stage, entities, row);
            continue;
        }
        motion::tick_mob(stage, entities, row);
        stage.tools.nearby.moved(row, entities.bodies[row].at);
        let mut carrier = row;
        while let Some(rider) =
            entities.identities[carrier].rider.and_then(|id| entities.row_of(id))
        {
            entities.seat(rider, carrier);
            stage.tools.nearby.moved(rider, entities.bodies[rider].at);
            carrier = rider;
        }
        if !entities.identities[row].removed {
            motion::push_neighbours(stage, entities, row);
        }
        row += 1;
    }
}

/// Removes the mobs whose feet are in a collector, with whatever rides them, and counts them.
fn collect(collectors: &[Aabb], entities: &mut Entities, notices: &mut Vec<Notice>) -> u64 {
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
                notices.push(identity.notice(Happening::Collected, entities.bodies[row].at));
            }
            next = identity.rider.and_then(|id| entities.row_of(id));
        }
    }
    count
}
