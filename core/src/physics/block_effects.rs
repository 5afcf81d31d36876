//! What blocks do to an entity that stands on them or passes through them.

use super::movement::{AIR_DRAG, GRAVITY, Movement};
use super::support::landed_on;
use crate::collide::axis_order;
use crate::entity::{Body, TickContext};
use crate::math::{Aabb, Axis, BlockBox, BlockPos, EPSILON, Vec3, wide};
use crate::rules::{Attributes, BlockFlags, MobFlags, Navigation, Role};
use crate::world::World;

/// How many layers of cells the legs of one move may visit between them.
const MAX_STEPS: i32 = 16;
/// A leg longer than this is acted on by bubble columns that it only passes.
const LONG_LEG: f64 = 0.9999900000002526;
const HONEY_SLIDE: f64 = -0.05;

/// `attributes` is `None` for an entity that is not alive.
pub fn apply<O>(
    context: &mut TickContext<O>,
    attributes: Option<&Attributes>,
    body: &mut Body,
    movement: &Movement,
) {
    let world = &*context.world;
    if body.on_ground && body.motion.y.abs() < 0.1 && landed_on(world, body).role == Role::Slime {
        let factor = 0.4 + body.motion.y.abs() * 0.2;
        body.motion = body.motion.scaled(factor, 1.0, factor);
    }
    let swept = body.bounds().union(&Aabb::standing(movement.from, body.width, body.height));
    if !world.any_section(swept.cells(), |section| section.may_have(BlockFlags::ACTS_INSIDE)) {
        return;
    }
    let acted = &mut context.scratch.acted;
    acted.clear();
    let (size, to) = ((body.width, body.height), body.at);
    let mut visit = |cell: BlockPos, ends_inside: bool| {
        if world.block(cell).is(BlockFlags::ACTS_INSIDE) && !acted.contains(&cell) {
            acted.push(cell);
            apply_block(world, attributes, body, cell, ends_inside);
        }
    };
    if world.rules().motion.effects_along_the_way {
        visit_cells_passed(size, movement, to, &mut visit);
    } else {
        Aabb::standing(to, size.0, size.1)
            .grown(-EPSILON)
            .cells()
            .cells()
            .for_each(|cell| visit(cell, true));
    }
}

/// Visits the cells that a box touched on its way, saying of each whether a bubble column counts.
fn visit_cells_passed(
    (width, height): (f32, f32),
    movement: &Movement,
    to: Vec3,
    visit: &mut impl FnMut(BlockPos, bool),
) {
    let cells_at = |feet: Vec3| Aabb::standing(feet, width, height).grown(-wide(1e-5)).cells();
    let (mut feet, moved, mut steps_left) = (movement.from, to - movement.from, MAX_STEPS);
    for axis in axis_order(movement.wanted).into_iter().filter(|&axis| moved[axis] != 0.0) {
        let leg = Vec3::along(axis, moved[axis]);
        let (start, end) = (cells_at(feet), cells_at(feet + leg));
        feet += leg;
        let mut visit = |cell| visit(cell, end.contains(cell) || moved[axis].abs() > LONG_LEG);
        let mut layer = if moved[axis].abs() < wide(1e-5) { end } else { start };
        let (stride, last) =
            if moved[axis] > 0.0 { (1, end.max[axis]) } else { (-1, end.min[axis]) };
        while steps_left > 0 {
            steps_left -= 1;
            visit_along(layer, leg, &mut visit);
            let front = if stride > 0 { layer.max[axis] } else { layer.min[axis] };
            if front == last {
                break;
            }
            (layer.min[axis], layer.max[axis]) = (front + stride, front + stride);
        }
    }
    if moved == Vec3::ZERO || steps_left == 0 {
        visit_along(cells_at(to), Vec3::ZERO, &mut |cell| visit(cell, true));
    }
}

/// Visits cells with the axes nested as a clip of `leg` takes them, each in the leg's direction.
fn visit_along(cells: BlockBox, leg: Vec3, visit: &mut impl FnMut(BlockPos)) {
    let order = axis_order(leg);
    let counts =
        BlockBox { min: BlockPos::ZERO, max: order.map(|axis| cells.size()[axis] - 1).into() };
    for count in counts.cells() {
        let mut cell = cells.min;
        for (axis, nth) in order.into_iter().zip(<[i32; 3]>::from(count)) {
            cell[axis] =
                if leg[axis] < 0.0 { cells.max[axis] - nth } else { cells.min[axis] + nth };
        }
        visit(cell);
    }
}

fn apply_block(
    world: &World,
    attributes: Option<&Attributes>,
    body: &mut Body,
    cell: BlockPos,
    ends_inside: bool,
) {
    let is_spider =
        attributes.is_some_and(|attributes| attributes.navigation == Navigation::Climbing);
    let is_slowed_by_bushes =
        attributes.is_some_and(|attributes| !attributes.has(MobFlags::IGNORES_BERRY_BUSHES));
    let stuck = match world.block(cell).role {
        Role::Cobweb if !is_spider => Vec3::new(0.25, wide(0.05), 0.25),
        Role::BerryBush if is_slowed_by_bushes => Vec3::new(wide(0.8), 0.75, wide(0.8)),
        Role::PowderSnow => {
            body.in_powder_snow = true;
            if attributes.is_some() && world.block(body.at.cell()).role != Role::PowderSnow {
                return;
            }
            Vec3::new(wide(0.9), 1.5, wide(0.9))
        }
        role @ (Role::BubbleColumnUp | Role::BubbleColumnDown) if ends_inside => {
            let speed = body.motion.y;
            body.motion.y = match (role, world.block(cell.above()).is_air()) {
                (Role::BubbleColumnUp, true) => (speed + 0.1).min(1.8),
                (Role::BubbleColumnUp, false) => (speed + 0.06).min(0.7),
                (_, true) => (speed - 0.03).max(-0.9),
                (_, false) => (speed - 0.03).max(-0.3),
            };
            return;
        }
        Role::Honey => return slide_down_honey(world, body, cell),
        _ => return,
    };
    (body.stuck, body.fall_distance) = (Some(stuck), 0.0);
}

fn slide_down_honey(world: &World, body: &mut Body, cell: BlockPos) {
    // Where blocks act after gravity and drag, the game undoes those for the test.
    let late = world.rules().motion.effects_after_travel;
    let speed = if late { body.motion.y / wide(AIR_DRAG) + GRAVITY } else { body.motion.y };
    let beside = |axis: Axis| {
        (cell.centre()[axis] - body.at[axis]).abs() + EPSILON > 0.4375 + f64::from(body.width / 2.0)
    };
    let below_top = body.at.y <= f64::from(cell.y) + 0.9375 - EPSILON;
    if !body.on_ground && speed < -GRAVITY && below_top && (beside(Axis::X) || beside(Axis::Z)) {
        let factor = if speed < -0.13 { HONEY_SLIDE / speed } else { 1.0 };
        let sliding = if late { (HONEY_SLIDE - GRAVITY) * wide(AIR_DRAG) } else { HONEY_SLIDE };
        body.motion = body.motion.scaled(factor, 1.0, factor).with_y(sliding);
        body.fall_distance = 0.0;
    }
}
