//! What blocks do to an entity that stands on them or passes through them.

use super::cells_passed::{Visit, visit_cells_passed};
use super::collision_context;
use super::movement::{AIR_DRAG, GRAVITY, Movement};
use super::support::landed_on;
use crate::collide::{BlockShape, CollisionContext};
use crate::entity::{Body, TickContext, Touch, Vitals};
use crate::math::{Aabb, Axis, BlockPos, EPSILON, Vec3, wide};
use crate::rules::{Attributes, Block, BlockFlags, MobFlags, Navigation, Role};
use crate::world::{Section, World};

const HONEY_SLIDE: f64 = -0.05;

/// Which blocks make a difference to an entity.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sensitivity {
    Dead,
    Usual,
    /// Water does too.
    Burning,
}

impl Sensitivity {
    pub fn of(vitals: &Vitals) -> Self {
        match vitals.fire_ticks {
            _ if !vitals.is_alive() => Sensitivity::Dead,
            0 => Sensitivity::Usual,
            _ => Sensitivity::Burning,
        }
    }
}

/// Lets blocks act on a move, and lists those touched in the scratch space.
/// `attributes` is `None` for an entity that is not alive.
pub fn apply<O>(
    context: &mut TickContext<O>,
    attributes: Option<&Attributes>,
    body: &mut Body,
    movement: &Movement,
    sensitivity: Sensitivity,
) {
    let world = &*context.world;
    if body.on_ground && body.motion.y.abs() < 0.1 && landed_on(world, body).role == Role::Slime {
        let factor = 0.4 + body.motion.y.abs() * 0.2;
        body.motion = body.motion.scaled(factor, 1.0, factor);
    }
    let (swept, touches) = (
        body.bounds().union(&Aabb::standing(movement.from, body.width, body.height)),
        &mut context.scratch.touches,
    );
    touches.clear();
    let may_act = |section: &Section| {
        section.may_have(BlockFlags::ACTS_INSIDE)
            || sensitivity == Sensitivity::Burning && section.may_have_fluid()
    };
    if sensitivity == Sensitivity::Dead || !world.any_section(swept.cells(), may_act) {
        return;
    }
    let (before, mover) = (*body, collision_context(attributes, body));
    let mut visit = |Visit { cell, step, leg, ends_inside }: Visit| {
        let block = world.block(cell);
        if block.is_air() || touches.iter().any(|touch| touch.cell == cell) {
            return;
        }
        let of_block = touches_block(world, &mover, cell, &leg);
        let of_fluid = block.fluid.is_some_and(|fluid| {
            let surface = cell.y as f32 + world.fluid_height(cell, block, fluid);
            let whole = Aabb::UNIT.shifted(cell.corner());
            Aabb { max: whole.max.with_y(surface.into()), ..whole }.overlaps(&leg)
        });
        if of_block || of_fluid {
            touches.push(Touch { cell, step, of_block, of_fluid });
        }
        if of_block {
            apply_block(world, attributes, body, cell, ends_inside);
        }
    };
    if world.rules().motion.effects_along_the_way {
        visit_cells_passed(&before, movement, &mut visit);
    } else {
        let leg = before.bounds().grown(-EPSILON);
        leg.cells().cells().for_each(|cell| visit(Visit { cell, step: 0, leg, ends_inside: true }));
    }
}

/// Most blocks are touched anywhere in their cell.
fn touches_block(world: &World, mover: &CollisionContext, cell: BlockPos, leg: &Aabb) -> bool {
    const LAVA_IN_CAULDRON: Aabb =
        Aabb { min: Vec3::new(0.125, 0.25, 0.125), max: Vec3::new(0.875, 0.9375, 0.875) };
    let block = world.block(cell);
    let shape = || BlockShape::met_by(world, cell, block, mover);
    let meets_shape = || shape().placed(cell).any(|part| part.overlaps(leg));
    match block.role {
        Role::Cauldron if block.is(BlockFlags::BURNING) => {
            meets_shape() || LAVA_IN_CAULDRON.shifted(cell.corner()).overlaps(leg)
        }
        Role::PowderSnow => shape().boxes.is_empty() || meets_shape(),
        _ => true,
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
            body.motion.y = match (role, is_empty(world.block(cell.above()))) {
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

fn is_empty(block: &Block) -> bool {
    block.shape.boxes.is_empty() && block.fluid.is_none()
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
