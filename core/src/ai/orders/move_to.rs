//! A map's `goto` and `goto_any`: a walk that is planned once.

use crate::entity::{Destination, Mob, PathOutcome, TickContext};
use crate::navigation::{report_outcome, request, request_cell, start_path};
use crate::path::Request;
use crate::trace::{GiveUp, Observer};

/// A spawned mob plans as soon as it can search.
pub fn tick<O: Observer>(context: &mut TickContext<O>, mob: &mut Mob) {
    if mob.ai.unplanned && mob.search_mob(context.world).may_search().is_ok() {
        plan_order(context, mob);
    }
}

/// Plans a mob's order to a block or a set of blocks, unless that has been done.
pub fn plan_order<O: Observer>(context: &mut TickContext<O>, mob: &mut Mob) {
    if !std::mem::take(&mut mob.ai.unplanned) {
        return;
    }
    let Some(order) = mob.ai.order.clone() else { return };
    let requested = match &order.destination {
        Destination::Cell(cell) => request_cell(context, mob, *cell, order.reach),
        Destination::Cells(targets) => {
            request(context, mob, Request { targets, reach: order.reach })
        }
        Destination::Entity(_) | Destination::Site(..) => return,
    };
    let speed = order.speed.of(mob.attributes.kind);
    if !requested.is_ok_and(|requested| start_path(context, mob, requested, speed)) {
        report_outcome(context, mob, PathOutcome::GaveUp(GiveUp::NoPath));
    }
}
