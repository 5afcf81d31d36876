//! Asking for a path, adopting it, and planning again when a block changes.

use super::TickContext;
use super::following::{conclude, reference_point};
use crate::entity::{Destination, Entities, Mob, Timeout};
use crate::math::BlockPos;
use crate::path::{PathNode, Request, snap};
use crate::rules::{Navigation, Role, StateId};
use crate::trace::{Actor, Ending, EventKind, GiveUp, NoPath, Observer, TraceEvent};
use crate::world::World;

/// A mob plans again only when more than this many ticks have passed since it last did.
const REPLAN_PAUSE: u64 = 20;
const OPEN_SKY: u8 = 15;

/// What a request gave.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    /// The path that the mob is already on leads there.
    Current,
    /// A new path, which waits in the tools to be adopted.
    Fresh,
}

/// The cells that a search for a goal aims at, after any snapping. Empty if the entity is gone.
pub fn targets_of(
    world: &World,
    entities: &Entities,
    navigation: Navigation,
    destination: &Destination,
) -> Vec<BlockPos> {
    let cell = match destination {
        Destination::Cells(cells) => return cells.to_vec(),
        Destination::Cell(cell) => Some(*cell),
        Destination::Entity(id) => entities.row_of(*id).map(|row| entities.bodies[row].at.cell()),
    };
    cell.map(|cell| snap(world, navigation, cell)).into_iter().collect()
}

fn request<O: Observer>(
    context: &mut TickContext<O>,
    mob: &mut Mob,
    request: Request,
) -> Result<Answer, NoPath> {
    let (search_mob, navigator) = (mob.search_mob(context.world), &*mob.navigator);
    let is_requested =
        navigator.remembered.is_some_and(|(target, _)| request.targets.contains(&target));
    if is_requested && navigator.next_node().is_some() && search_mob.may_search().is_ok() {
        return Ok(Answer::Current);
    }
    let path = &mut context.scratch.fresh_path;
    if path.nodes.capacity() == 0 {
        path.nodes = context.scratch.spare_nodes.pop().unwrap_or_default();
    }
    context.scratch.pathfinder.find_observed(
        context.world,
        &search_mob,
        request,
        path,
        context.observer,
    )?;
    mob.navigator.remembered = Some((path.target, request.reach));
    mob.navigator.timeout = Timeout::default();
    context.events.push(
        mob.event(EventKind::Planned { nodes: path.nodes.len() as u32, reached: path.reached() }),
    );
    Ok(Answer::Fresh)
}

/// A request for one cell, or for the entity in it.
pub fn request_cell<O: Observer>(
    context: &mut TickContext<O>,
    mob: &mut Mob,
    cell: BlockPos,
    reach: u32,
) -> Result<Answer, NoPath> {
    if mob.attributes.navigation == Navigation::Climbing {
        mob.navigator.climb_to = Some(cell);
    }
    let target = snap(context.world, mob.attributes.navigation, cell);
    request(context, mob, Request { targets: &[target], reach })
}

fn install_fresh<O>(context: &mut TickContext<O>, mob: &mut Mob) {
    std::mem::swap(&mut mob.navigator.path, &mut context.scratch.fresh_path);
    mob.navigator.next = 0;
}

/// Takes a path on for walking, and says whether there is anything of it to walk.
pub fn adopt<O>(context: &mut TickContext<O>, mob: &mut Mob, answer: Answer, speed: f64) -> bool {
    if answer == Answer::Fresh && !context.scratch.fresh_path.cells().eq(mob.navigator.path.cells())
    {
        install_fresh(context, mob);
    }
    if mob.navigator.next_node().is_none() {
        return false;
    }
    lift_out_of_cauldrons(context.world, &mut mob.navigator.path.nodes);
    if mob.attributes.avoids_sun
        && matches!(mob.attributes.navigation, Navigation::Ground | Navigation::Climbing)
    {
        let mut is_sunlit = |cell| context.scratch.light.at(context.world, cell).sky == OPEN_SKY;
        let path = &mut mob.navigator.path;
        if !is_sunlit(mob.body.at.raised(0.5).cell())
            && let Some(first) = path.nodes.iter().position(|node| is_sunlit(node.at))
        {
            path.nodes.truncate(first);
            path.ending = Ending::Exhausted;
        }
    }
    if mob.navigator.path.nodes.is_empty() {
        return false;
    }
    mob.navigator.speed = speed;
    mob.navigator.checkpoint = (mob.navigator.ticks, reference_point(context.world, mob));
    true
}

fn lift_out_of_cauldrons(world: &World, nodes: &mut [PathNode]) {
    for index in 0..nodes.len() {
        let PathNode { at, kind } = nodes[index];
        if world.block(at).role == Role::Cauldron {
            nodes[index].at = at.above();
            if let Some(next) = nodes.get_mut(index + 1).filter(|next| next.at.y <= at.y) {
                *next = PathNode { at: next.at.with_y(at.y + 1), kind };
            }
        }
    }
}

/// Plans a mob's errand to a block or a set of blocks. That is done once.
pub fn plan_order<O: Observer>(context: &mut TickContext<O>, mob: &mut Mob) {
    let Some(order) = mob.ai.order.clone().filter(|_| mob.ai.unplanned) else { return };
    mob.ai.unplanned = false;
    let answer = match &order.destination {
        Destination::Cell(cell) => request_cell(context, mob, *cell, order.reach),
        Destination::Cells(targets) => {
            request(context, mob, Request { targets, reach: order.reach })
        }
        Destination::Entity(_) => return,
    };
    if !answer.is_ok_and(|answer| adopt(context, mob, answer, order.speed)) {
        conclude(context, mob, EventKind::GaveUp { why: GiveUp::NoPath });
    }
}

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
            Ok(_) => install_fresh(context, mob),
            Err(_) => conclude(context, mob, EventKind::GaveUp { why: GiveUp::NoPath }),
        }
        (mob.navigator.last_replan, mob.navigator.replan_pending) = (context.clock(), false);
    }
}

/// Sets one cell, and tells the mobs near enough to care if its shape has changed.
pub fn change_block<O: Observer>(
    context: &mut TickContext<O>,
    entities: &mut Entities,
    cell: BlockPos,
    state: StateId,
) {
    let old = context.world.block(cell);
    // A map is refused if any of its edits lies where no block can.
    if context.world.set(cell, state).is_err()
        || old.shape.same_volume(context.world.block(cell).shape)
    {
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
