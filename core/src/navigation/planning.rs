//! Asking for a path, and setting out on it.

use super::following::reference_point;
use crate::entity::{Destination, Entities, Mob, TickContext, Timeout};
use crate::math::BlockPos;
use crate::path::{PathNode, Request, snap};
use crate::rules::{Navigation, Role};
use crate::trace::{Ending, EventKind, NoPath, Observer};
use crate::world::World;

const OPEN_SKY: u8 = 15;

/// What a request gave.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Requested {
    /// The path that the mob is already on leads there.
    Current,
    /// A new path, which waits in the scratch space for [`start_path`].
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
        Destination::Cell(cell) | Destination::Site(cell, _) => Some(*cell),
        Destination::Entity(id) => entities.row_of(*id).map(|row| entities.bodies[row].at.cell()),
    };
    cell.map(|cell| snap(world, navigation, cell)).into_iter().collect()
}

pub fn request<O: Observer>(
    context: &mut TickContext<O>,
    mob: &mut Mob,
    request: Request,
) -> Result<Requested, NoPath> {
    let (search_mob, navigator) = (mob.search_mob(context.world), &*mob.navigator);
    let is_requested =
        navigator.remembered.is_some_and(|(target, _)| request.targets.contains(&target));
    if is_requested && navigator.next_node().is_some() && search_mob.may_search().is_ok() {
        return Ok(Requested::Current);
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
    Ok(Requested::Fresh)
}

/// A request for one cell, or for the entity in it.
pub fn request_cell<O: Observer>(
    context: &mut TickContext<O>,
    mob: &mut Mob,
    cell: BlockPos,
    reach: u32,
) -> Result<Requested, NoPath> {
    if mob.attributes.navigation == Navigation::Climbing {
        mob.navigator.climb_to = Some(cell);
    }
    let target = snap(context.world, mob.attributes.navigation, cell);
    request(context, mob, Request { targets: &[target], reach })
}

pub(super) fn take_fresh_path<O>(context: &mut TickContext<O>, mob: &mut Mob) {
    std::mem::swap(&mut mob.navigator.path, &mut context.scratch.fresh_path);
    mob.navigator.next = 0;
}

/// Takes a path on for walking, and says whether there is anything of it to walk.
pub fn start_path<O>(
    context: &mut TickContext<O>,
    mob: &mut Mob,
    requested: Requested,
    speed: f64,
) -> bool {
    if requested == Requested::Fresh
        && !context.scratch.fresh_path.cells().eq(mob.navigator.path.cells())
    {
        take_fresh_path(context, mob);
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
