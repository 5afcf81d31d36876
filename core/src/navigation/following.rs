//! The navigation tick: which node is next, where to steer, and when to give up.

use super::replanning::replan;
use crate::collide::is_line_clear;
use crate::entity::{Mob, Navigator, PathOutcome, TickContext, Timeout};
use crate::math::{BlockPos, Vec3, floor};
use crate::path::PathNode;
use crate::physics::collision_context;
use crate::rules::{MobFlags, Navigation, PathType, Role, SpecialCase};
use crate::trace::{EventKind, GiveUp, Observer};
use crate::world::World;

const STUCK_CHECK_TICKS: u64 = 100;
/// A mob gives up after this many times as long as the next node should take.
const TIMEOUT_FACTOR: f64 = 3.0;
/// Above this, rounding cannot change the sign of the product of two short vectors when they are normalised.
const CLEARLY_AHEAD: f64 = 1e-6;

/// A floating mob looks this far up for the surface.
const SURFACE_SEARCH: i32 = 16;

/// The point that stands for a mob in the tests of following.
#[inline(always)]
pub fn reference_point(world: &World, mob: &Mob) -> Vec3 {
    let (at, cell) = (mob.body.at, mob.body.at.cell());
    match mob.attributes.navigation {
        Navigation::Flying | Navigation::None => at,
        Navigation::WaterBound | Navigation::Amphibious => {
            at.raised(f64::from(mob.body.height) * 0.5)
        }
        _ if mob.body.water.inside && mob.attributes.has(MobFlags::CAN_FLOAT) => {
            let is_dry = |&y: &i32| world.block(cell.with_y(y)).role != Role::Water;
            at.with_y((cell.y..=cell.y + SURFACE_SEARCH).find(is_dry).unwrap_or(cell.y).into())
        }
        _ => at.with_y(floor(at.y + 0.5).into()),
    }
}

/// The middle of a node's footprint.
fn waypoint(mob: &Mob, node: BlockPos) -> Vec3 {
    let half = f64::from((mob.body.width + 1.0) as i32) * 0.5;
    node.corner() + Vec3::new(half, 0.0, half)
}

/// Reports how a path ended, unless the last one ended in the same way.
pub fn report_outcome<O>(context: &mut TickContext<O>, mob: &mut Mob, outcome: PathOutcome) {
    if mob.navigator.outcome.replace(outcome) != Some(outcome) {
        context.events.push(mob.event(match outcome {
            PathOutcome::Arrived => EventKind::Arrived,
            PathOutcome::GaveUp(why) => EventKind::GaveUp { why },
        }));
    }
}

#[cold]
fn give_up<O>(context: &mut TickContext<O>, mob: &mut Mob, why: GiveUp) {
    if mob.navigator.next_node().is_some() {
        report_outcome(context, mob, PathOutcome::GaveUp(why));
    }
    mob.navigator.drop_path();
}

fn advance<O>(context: &mut TickContext<O>, mob: &mut Mob) {
    mob.navigator.next += 1;
    if mob.navigator.next_node().is_none() {
        let short = PathOutcome::GaveUp(GiveUp::PartialPath);
        report_outcome(
            context,
            mob,
            if mob.navigator.path.reached() { PathOutcome::Arrived } else { short },
        );
    }
}

pub fn follow_path<O: Observer>(context: &mut TickContext<O>, mob: &mut Mob) {
    if mob.attributes.navigation == Navigation::Climbing && mob.navigator.next_node().is_none() {
        return climb_toward_goal(mob);
    }
    mob.navigator.ticks += 1;
    if mob.navigator.replan_pending {
        replan(context, mob);
    }
    let Some(next) = mob.navigator.next_node() else { return };
    let point = reference_point(context.world, mob);
    if mob.search_mob(context.world).may_update().is_ok() {
        if has_arrived(context, mob, next.at) || may_cut_corner(context, mob, point, next) {
            advance(context, mob);
        }
        check_stuck(context, mob, point);
        check_timeout(context, mob, point);
    } else {
        let waypoint = waypoint(mob, next.at);
        if point.y > waypoint.y
            && !mob.body.on_ground
            && point.with_y(waypoint.y).cell() == waypoint.cell()
        {
            advance(context, mob);
        }
    }
    if let Some(next) = mob.navigator.next_node() {
        let mut wanted = waypoint(mob, next.at);
        let floor = wanted.cell().below();
        if matches!(mob.attributes.navigation, Navigation::Ground | Navigation::Climbing)
            && !context.world.is_cube(floor)
            && let under = context.world.block(floor)
            && !under.is_air()
        {
            wanted.y = wanted.y - 1.0 + under.top_height();
        }
        mob.control.set_wanted_position(wanted, mob.navigator.speed);
    }
}

fn has_arrived<O>(context: &TickContext<O>, mob: &Mob, node: BlockPos) -> bool {
    let half = mob.body.width / 2.0;
    let tolerance = f64::from(if mob.body.width > 0.75 { half } else { 0.75 - half });
    let swims = mob.attributes.navigation == Navigation::WaterBound;
    let height = if swims { context.rules().swimmer_arrival_height } else { 1.0 };
    let off = mob.body.at - node.bottom_centre();
    off.x.abs() < tolerance && off.z.abs() < tolerance && off.y.abs() < height
}

fn may_cut_corner<O>(context: &TickContext<O>, mob: &Mob, point: Vec3, next: PathNode) -> bool {
    let Some(after) = mob.navigator.path.nodes.get(mob.navigator.next + 1) else { return false };
    let must_visit = match next.kind {
        PathType::DangerFire | PathType::DangerOther | PathType::WalkableDoor => true,
        PathType::WaterBorder => mob.attributes.is(SpecialCase::Frog),
        _ => false,
    };
    let (to_next, to_after) = (next.at.bottom_centre() - point, after.at.bottom_centre() - point);
    if must_visit || to_next.length_squared() >= 4.0 {
        return false;
    }
    let looks_ahead = match mob.attributes.navigation {
        Navigation::Flying | Navigation::WaterBound => true,
        Navigation::Amphibious => mob.body.in_liquid(),
        _ => false,
    };
    let is_clear = || {
        let end = waypoint(mob, next.at).raised(f64::from(mob.body.height) * 0.5);
        let fluids_stop = mob.attributes.navigation == Navigation::Flying;
        is_line_clear(
            context.world,
            &collision_context(Some(mob.attributes), mob.body),
            point,
            end,
            fluids_stop,
        )
    };
    let shortest = context.rules().shortest_vector;
    let is_close =
        to_after.length_squared() < to_next.length_squared() || to_next.length_squared() < 0.5;
    looks_ahead && is_clear()
        || is_close
            && to_next.dot(to_after) < CLEARLY_AHEAD
            && to_next.normalised(shortest).dot(to_after.normalised(shortest)) < 0.0
}

fn check_stuck<O>(context: &mut TickContext<O>, mob: &mut Mob, point: Vec3) {
    let ((then, there), speed) = (mob.navigator.checkpoint, mob.control.speed);
    if mob.navigator.ticks - then > STUCK_CHECK_TICKS {
        let pace = if speed >= 1.0 { speed } else { speed * speed };
        let expected = pace * STUCK_CHECK_TICKS as f32 * 0.25;
        if (point - there).length_squared() < f64::from(expected * expected) {
            give_up(context, mob, GiveUp::Stuck);
        }
        mob.navigator.checkpoint = (mob.navigator.ticks, point);
    }
}

fn check_timeout<O>(context: &mut TickContext<O>, mob: &mut Mob, point: Vec3) {
    let Some(next) = mob.navigator.next_node() else { return };
    let elapsed =
        context.clock() - std::mem::replace(&mut mob.navigator.last_check, context.clock());
    let (timeout, speed) = (&mut mob.navigator.timeout, f64::from(mob.control.speed));
    if timeout.node == next.at {
        timeout.ticks += elapsed;
    } else {
        let distance = (next.at.bottom_centre() - point).length();
        (timeout.node, timeout.limit) =
            (next.at, if speed > 0.0 { distance / speed * 20.0 } else { 0.0 });
    }
    if timeout.limit > 0.0 && timeout.ticks as f64 > timeout.limit * TIMEOUT_FACTOR {
        *timeout = Timeout::default();
        give_up(context, mob, GiveUp::Timeout);
    }
}

/// A spider whose path has run out heads straight for its goal, and climbs what it bumps into.
fn climb_toward_goal(mob: &mut Mob) {
    let Some(cell) = mob.navigator.climb_to else { return };
    let (at, width) = (mob.body.at, f64::from(mob.body.width));
    let is_near = |cell: BlockPos| (cell.centre() - at).length_squared() < width * width;
    if is_near(cell) || at.y > cell.y.into() && is_near(cell.with_y(floor(at.y))) {
        mob.navigator.climb_to = None;
    } else {
        mob.control.set_wanted_position(cell.corner(), mob.navigator.speed);
    }
}

/// Whether the navigation tick has nothing to do but count.
pub fn is_idle(navigator: &Navigator) -> bool {
    navigator.next_node().is_none() && !navigator.replan_pending
}

/// The same as so many idle ticks. A climber with no path does not count them, nor does a rider or a mob
/// with no AI.
pub fn skip_ticks(mob: &mut Mob, ticks: u64) {
    debug_assert!(is_idle(mob.navigator));
    if mob.attributes.navigation != Navigation::Climbing
        && mob.identity.mount.is_none()
        && !mob.attributes.no_ai
    {
        mob.navigator.ticks += ticks;
    }
}
