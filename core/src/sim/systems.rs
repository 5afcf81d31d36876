//! The parts of a tick that only a map file can ask for: edits, flow, collectors, crowds and spawners.

use super::state::Constants;
use super::{Edit, Scratch, State};
use crate::entity::{Entities, EntityType, TickContext};
use crate::flow::Flow;
use crate::math::{Aabb, BlockPos};
use crate::navigation::{TickHost, change_block};
use crate::spawn::SpawnContext;
use crate::trace::{EventKind, Observer, TickEvent};

impl State {
    pub(super) fn step_crowds(&mut self, scratch: &mut Scratch) {
        if !self.crowds.is_empty() {
            self.crowds.catch_up(&self.world);
            self.crowds.step(self.tick, &mut scratch.crowd);
        }
    }

    pub(super) fn tick_spawners<O: Observer>(&mut self, scratch: &mut Scratch, observer: &mut O) {
        let Scratch { tick, events, attempt_log, .. } = scratch;
        let mut context = SpawnContext {
            world: &self.world,
            solids: &self.constants.solids,
            carts: &self.constants.carts,
            light: &mut tick.light,
            nearby: &mut tick.nearby,
            entities: &mut self.entities,
        };
        attempt_log.attempts.clear();
        attempt_log.ticks_lost_to_cap = 0;
        self.spawners.tick(&mut context, self.tick, attempt_log, events, observer);
        self.spawned +=
            attempt_log.attempts.iter().filter(|attempt| attempt.failure.is_none()).count() as u64;
    }
}

pub fn wake_fluids<O: Observer>(
    context: &mut TickContext<O>,
    entities: &mut Entities,
    cells: &[BlockPos],
) {
    let mut flow = Flow::new(TickHost(context, entities));
    cells.iter().for_each(|&cell| flow.wake(cell));
}

pub fn apply_edits<O: Observer>(
    context: &mut TickContext<O>,
    entities: &mut Entities,
    constants: &Constants,
    due: &mut Vec<Edit>,
) {
    let tick = context.tick;
    due.extend(constants.edits_from(tick).iter().take_while(|edit| edit.tick == tick));
    due.extend(constants.repeating_edits.iter().filter(|edit| edit.next_tick(tick) == Some(tick)));
    due.sort_unstable_by_key(|edit| edit.rank);
    for edit in due.drain(..) {
        let what = EventKind::Edited { block: edit.at };
        context.events.push(TickEvent {
            what,
            entity: None,
            kind: "block",
            at: edit.at.bottom_centre(),
        });
        change_block(context, entities, edit.at, edit.block);
    }
}

/// Removes the mobs whose feet are in a collector, with whatever rides them, and counts them.
pub fn collect(collectors: &[Aabb], entities: &mut Entities, events: &mut Vec<TickEvent>) -> u64 {
    if collectors.is_empty() {
        return 0;
    }
    let mut count = 0;
    for row in 0..entities.len() {
        let is_inside =
            collectors.iter().any(|collector| collector.contains(entities.bodies[row].at));
        if !is_inside || entities.identities[row].entity_type != EntityType::Mob {
            continue;
        }
        let mut next = Some(row);
        while let Some(row) = next
            && !entities.identities[row].removed
        {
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
