//! Opening the doors on a path, and shutting them behind.

use crate::entity::{Entities, TickContext};
use crate::math::BlockPos;
use crate::navigation::change_block;
use crate::rules::{Attributes, BlockFlags, MobFlags};
use crate::trace::{Actor, EventKind, Observer, TraceEvent};

const COOLDOWN: i32 = 20;
/// A door further away than this is left open.
const CLOSING_RANGE: f64 = 3.0;
/// A door is held for a mob of the same kind that is nearer to it than this.
const HOLDING_RANGE: f64 = 2.0;

/// `nodes` are the one that the mob has passed last, and the one that it heads for.
pub fn work_doors<O: Observer>(
    context: &mut TickContext<O>,
    entities: &mut Entities,
    row: usize,
    nodes @ [previous, next]: [BlockPos; 2],
) {
    let opens_doors =
        |attributes: &Attributes| attributes.instincts && attributes.has(MobFlags::CAN_OPEN_DOORS);
    if !entities.attributes[row].as_ref().is_some_and(opens_doors) {
        return;
    }

    let memory = &mut entities.ai[row].doors;
    if memory.last_checked == Some(next) {
        memory.cooldown = COOLDOWN;
    } else {
        memory.cooldown = (memory.cooldown - 1).max(0);
        if memory.cooldown > 0 {
            return;
        }
    }
    memory.last_checked = Some(next);
    let old = std::mem::take(&mut memory.to_close);
    for door in nodes {
        let is_door = context.world.block(door).is(BlockFlags::MOBS_OPEN);
        let opened = set_open(context, entities, row, door, true);
        if opened || is_door && door == previous || old.contains(&door) {
            entities.ai[row].doors.to_close.push(door);
        }
    }
    for door in old.into_iter().filter(|door| !nodes.contains(door)) {
        let distance = |row: usize| (door.centre() - entities.bodies[row].at).length();
        let is_coming = |other: usize| {
            other != row
                && entities.identities[other].kind == entities.identities[row].kind
                && distance(other) < HOLDING_RANGE
                && entities.navigators[other]
                    .previous_and_next()
                    .is_some_and(|nodes| nodes.contains(&door))
        };
        if distance(row) < CLOSING_RANGE && !(0..entities.len()).any(is_coming) {
            set_open(context, entities, row, door, false);
        }
    }
}

/// Opens or shuts both halves of a door, and says whether that changed it.
fn set_open<O: Observer>(
    context: &mut TickContext<O>,
    entities: &mut Entities,
    row: usize,
    door: BlockPos,
    open: bool,
) -> bool {
    let value = if open { "true" } else { "false" };
    if !context.world.block(door).is(BlockFlags::MOBS_OPEN)
        || context.world.property(door, "open") == Some(value)
    {
        return false;
    }
    let other = if context.world.property(door, "half") == Some("upper") {
        door.below()
    } else {
        door.above()
    };
    for half in [door, other] {
        let state = context.world.rules().blocks().with(context.world.state(half), "open", value);
        if let Some(state) = state
            && context.world.block(half).is(BlockFlags::MOBS_OPEN)
        {
            change_block(context, entities, half, state);
        }
    }
    let identity = &entities.identities[row];
    context.observer.see(TraceEvent::Turn(Actor::Entity(identity.id)));
    context
        .events
        .push(identity.event(EventKind::Door { open, block: door }, entities.bodies[row].at));
    true
}
