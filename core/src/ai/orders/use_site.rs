//! A map's `use`: a villager's walk to the bed or workstation that it holds.

use super::doors::work_doors;
use crate::entity::{
    Body, Entities, Mob, MoveControl, MoveOrder, PathOutcome, SiteUse, TickContext, WalkTarget,
};
use crate::math::BlockPos;
use crate::navigation::{change_block, request_cell, start_path};
use crate::rules::SiteClass;
use crate::trace::{EventKind, GiveUp, Observer};
const WALKING_PACE: f32 = 0.5;
const STROLL: WalkTarget = WalkTarget { speed: 0.4, close_enough: 1 };
/// A villager strolls to a workstation that is nearer than this, at most once in so many ticks.
const STROLL_RANGE: f64 = 10.0;
const STROLL_PAUSE: u64 = 80;
const FAILING_TICKS: u64 = 1200;
/// A villager notices from this near that its bed is occupied.
const OCCUPIED_RANGE: f64 = 16.0;
/// Where a sleeper's feet are put, above the base of its bed.
const MATTRESS: f64 = 0.6875;

/// A villager uses a site whose centre is nearer to its feet than this.
pub fn near_enough(class: SiteClass) -> f64 {
    if class == SiteClass::Bed { 2.0 } else { 1.73 }
}

pub fn tick<O: Observer>(context: &mut TickContext<O>, entities: &mut Entities, row: usize) {
    let ai = &entities.ai[row];
    let Some((mut state, (site, class))) =
        ai.site_use.as_deref().copied().zip(ai.order.as_ref().and_then(MoveOrder::site))
    else {
        return;
    };
    if state.gave_up.is_some() || state.used.is_some() && class == SiteClass::Bed {
        return;
    }
    // The brain's path moves on with the navigator's, unless that has just dropped or replaced it.
    let navigator = &entities.navigators[row];
    let is_same_path = state.walks_until.is_some()
        && navigator.last_replan == state.noted_replan
        && !navigator.path.nodes.is_empty();
    if let Some(nodes) =
        if is_same_path { navigator.previous_and_next() } else { state.noted_nodes }
    {
        work_doors(context, entities, row, nodes);
    }
    let Some(mob) = &mut entities.mob(row) else { return };
    let steps = mob.body.at.cell().manhattan(site);
    set_off(context, mob, &mut state, site, steps);
    wish(context, &mut state, class, steps);
    arrive(context, mob, &mut state, site, class);
    stop_or_walk_on(context, mob, &mut state, steps);

    let falls_asleep = state.used.is_some() && class == SiteClass::Bed;
    if state.gave_up.is_some() {
        context.events.push(mob.event(EventKind::GaveUp { why: GiveUp::Site }));
        mob.navigator.drop_path();
    }
    mob.ai.site_use.iter_mut().for_each(|own| **own = state);
    if falls_asleep {
        lie_down(context, entities, row, site);
    }
}

fn set_off<O: Observer>(
    context: &mut TickContext<O>,
    mob: &mut Mob,
    state: &mut SiteUse,
    site: BlockPos,
    steps: u32,
) {
    let Some(target) = state.walk_target.filter(|_| state.walks_until.is_none()) else { return };
    if state.pause > 0 {
        state.pause -= 1;
    } else if steps <= target.close_enough {
        (state.walk_target, state.failing_since) = (None, None);
    } else {
        let requested = request_cell(context, mob, site, 0);
        let is_reached = requested.is_ok() && context.scratch.fresh_path.reached();
        state.failing_since =
            if is_reached { None } else { state.failing_since.or(Some(context.tick)) };
        let Ok(requested) = requested else { return state.walk_target = None };
        start_path(context, mob, requested, target.speed.into());
        // An outcome that is repeated is not reported again, but being stuck must be news each time.
        mob.navigator.outcome.take_if(|outcome| *outcome == PathOutcome::GaveUp(GiveUp::Stuck));
        state.walks_until = Some(context.tick + 150 + u64::from(mob.ai.rng.below(101)));
    }
}

fn wish<O>(context: &TickContext<O>, state: &mut SiteUse, class: SiteClass, steps: u32) {
    let close_enough = if class == SiteClass::Bed { 1 } else { 9 };
    if state.walk_target.is_some() {
        return;
    }
    if state.failing_since.is_some_and(|since| context.tick - since > FAILING_TICKS) {
        state.gave_up = Some(context.tick);
    } else if steps > close_enough {
        state.walk_target = Some(WalkTarget { speed: WALKING_PACE, close_enough });
    }
}

fn arrive<O>(
    context: &mut TickContext<O>,
    mob: &Mob,
    state: &mut SiteUse,
    site: BlockPos,
    class: SiteClass,
) {
    let (squared, tick) = ((site.centre() - mob.body.at).length_squared(), context.tick);
    state.nearest = Some(squared.sqrt().min(state.nearest.unwrap_or(f64::INFINITY)));
    let is_occupied = class == SiteClass::Bed
        && squared < OCCUPIED_RANGE.powi(2)
        && context.world.property(site, "occupied") == Some("true");
    if state.gave_up.is_some()
        || is_occupied
        || context.world.usable_site(site) != Some((site, class))
    {
        return state.gave_up = Some(tick);
    }
    if state.used.is_none()
        && squared < near_enough(class).powi(2)
        && (class == SiteClass::Job || !mob.identity.is_riding())
    {
        state.used = Some(tick);
        context.events.push(mob.event(EventKind::Used { block: site }));
    }
    if class == SiteClass::Job
        && squared < STROLL_RANGE.powi(2)
        && state.last_stroll.is_none_or(|last| tick - last > STROLL_PAUSE)
    {
        (state.walk_target, state.last_stroll) = (Some(STROLL), Some(tick));
    }
}

fn stop_or_walk_on<O>(context: &TickContext<O>, mob: &mut Mob, state: &mut SiteUse, steps: u32) {
    let Some(until) = state.walks_until else { return };
    let is_met = state.walk_target.is_none_or(|target| steps <= target.close_enough);
    if mob.navigator.next_node().is_some() && !is_met && context.tick <= until {
        return (state.noted_nodes, state.noted_replan) =
            (mob.navigator.previous_and_next(), mob.navigator.last_replan);
    }
    if !is_met && mob.navigator.outcome == Some(PathOutcome::GaveUp(GiveUp::Stuck)) {
        state.pause = mob.ai.rng.below(40);
    }
    mob.navigator.drop_path();
    (state.walks_until, state.noted_nodes, state.walk_target) = (None, None, None);
}

fn lie_down<O: Observer>(
    context: &mut TickContext<O>,
    entities: &mut Entities,
    row: usize,
    bed: BlockPos,
) {
    if let Some(mob) = entities.mob(row) {
        mob.attributes.lie_down();
        *mob.body = Body::new(
            bed.bottom_centre().raised(MATTRESS),
            mob.attributes.dimensions.width,
            mob.attributes.dimensions.height,
        );
        *mob.control = MoveControl { yaw: mob.control.yaw, ..MoveControl::default() };
        mob.navigator.drop_path();
    }
    if let Some(occupied) =
        context.world.rules().blocks().with(context.world.state(bed), "occupied", "true")
    {
        change_block(context, entities, bed, occupied);
    }
}
