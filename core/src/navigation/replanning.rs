//! Planning again when a block changes.

use super::planning::take_fresh_path;
use super::{report_outcome, request_cell};
use crate::entity::{Entities, Mob, PathOutcome, TickContext};
use crate::math::BlockPos;
use crate::rules::StateId;
use crate::trace::{Actor, GiveUp, Observer, TraceEvent};

/// A mob plans again only when more than this many ticks have passed since it last did.
const REPLAN_PAUSE: u64 = 20;

/// Plans again for the remembered target, or leaves that pending.
pub fn replan<O: Observer>(context: &mut TickContext<O>, mob: &mut Mob) {
    let must_wait = context.rules().replan_waits_for_ground
        && mob.search_mob(context.world).may_update().is_err();
    if context.clock() - mob.navigator.last_replan <= REPLAN_PAUSE || must_wait {
        mob.navigator.replan_pending = true;
    } else if let Some((target, reach)) = mob.navigator.remembered {
        mob.navigator.drop_path();
        mob.navigator.outcome = None;
        match request_cell(context, mob, target, reach) {
            Ok(_) => take_fresh_path(context, mob),
            Err(_) => report_outcome(context, mob, PathOutcome::GaveUp(GiveUp::NoPath)),
        }
        (mob.navigator.last_replan, mob.navigator.replan_pending) = (context.clock(), false);
    }
}

pub(super) fn replan_near<O: Observer>(
    context: &mut TickContext<O>,
    entities: &mut Entities,
    cell: BlockPos,
    states: [StateId; 2],
) {
    let [old, new] = states.map(|state| context.world.rules().blocks().block(state));
    if old.shape.same_volume(new.shape) {
        return;
    }
    for row in 0..entities.len() {
        let Some(mut mob) = entities.mob(row).filter(|mob| !mob.navigator.replan_pending) else {
            continue;
        };
        let Some(ahead @ [.., last]) = mob.navigator.path.nodes.get(mob.navigator.next..) else {
            continue;
        };
        let midpoint = (last.at.corner() + mob.body.at) * 0.5;
        if (cell.centre() - midpoint).length_squared() < (ahead.len() * ahead.len()) as f64 {
            context.observer.see(TraceEvent::Turn(Actor::Entity(mob.identity.id)));
            replan(context, &mut mob);
        }
    }
}
