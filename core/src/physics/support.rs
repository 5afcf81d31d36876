//! Which block an entity stands on.

use std::cmp::Reverse;
use std::convert::Infallible;
use std::ops::ControlFlow;

use crate::collide::{CollisionContext, Surroundings, first_collision, for_each_collision};
use crate::entity::{Body, Mob, MoveControl, TickContext};
use crate::math::{Aabb, BlockPos, Vec3, floor};
use crate::rules::{Attributes, Block, BlockFlags, Navigation, Role};
use crate::world::World;

/// How thick a layer under the feet is searched for support.
const GROUND_LAYER: f64 = 1e-6;

fn ground_layer(body: &Body) -> Aabb {
    let Aabb { min, max } = body.bounds();
    Aabb { min: min.raised(-GROUND_LAYER), max: max.with_y(min.y) }
}

/// Whether a box overlaps no block and no solid entity.
pub fn is_free(around: Surroundings, mover: &CollisionContext, bounds: Aabb) -> bool {
    first_collision(around.world, mover, bounds).is_none()
        && !around.solids.iter().any(|solid| solid.overlaps(&bounds))
}

pub fn rests_on_something(around: Surroundings, mover: &CollisionContext, body: &Body) -> bool {
    !is_free(around, mover, ground_layer(body))
}

/// The full cube whose top the centre of a body's feet is on. No other block can be nearer.
#[inline(always)]
pub fn cube_underfoot(world: &World, body: &Body) -> Option<BlockPos> {
    let cell = body.at.cell();
    (body.at.y == f64::from(cell.y) && world.is_cube(cell.below())).then(|| cell.below())
}

/// Whether nothing that a mob's coming move on land can touch does more than stop it. The floor's friction, fluids,
/// ladders and the effects of blocks then need not be looked for.
#[inline(always)]
pub fn has_plain_way<O>(context: &mut TickContext<O>, mob: &Mob) -> bool {
    /// The most that an input of length 1 adds to a move in the air, with room for rounding.
    const THRUST: f64 = 0.03;
    /// The floor that acts on a mob lies this far below its feet, at most.
    const FLOOR_DEPTH: f64 = 0.51;
    let (world, attributes, body, control) =
        (&*context.world, &*mob.attributes, &*mob.body, &*mob.control);
    let (Aabb { min, max }, thrust) =
        (body.bounds().stretched(body.motion), f64::from(control.speed.abs()) + THRUST);
    // A ladder under an open trapdoor counts too.
    let lowest =
        if min.y - FLOOR_DEPTH < body.at.y - 1.0 { min.y - FLOOR_DEPTH } else { body.at.y - 1.0 };
    let highest = max.y + f64::from(attributes.step_height);
    let way = Aabb {
        min: Vec3::new(min.x - thrust, lowest, min.z - thrust),
        max: Vec3::new(max.x + thrust, highest, max.z + thrust),
    };
    control.upward == 0.0
        && body.stuck.is_none()
        && !body.eye_in_water
        && !world.has_overhangs()
        && body.motion.length_squared() + thrust < 4.0
        && attributes.dimensions.eye_height <= body.height
        && context
            .scratch
            .space
            .plain_cells(world, mob.identity.id, way)
            .is_some_and(|cells| body.support.is_none_or(|support| cells.contains(support)))
}

/// Finds the supporting block, after a move by `moved`.
#[inline(always)]
pub fn find_support(world: &World, mover: &CollisionContext, body: &mut Body, moved: Vec3) {
    if !body.on_ground {
        (body.support, body.unsupported) = (None, false);
    } else if let Some(cube) = cube_underfoot(world, body) {
        (body.support, body.unsupported) = (Some(cube), false);
    } else {
        find_support_among_shapes(world, mover, body, moved);
    }
}

#[inline(never)]
fn find_support_among_shapes(
    world: &World,
    mover: &CollisionContext,
    body: &mut Body,
    moved: Vec3,
) {
    let nearest = |ground_layer: Aabb| {
        let rank = |cell: BlockPos| {
            ((cell.centre() - body.at).length_squared(), Reverse((cell.y, cell.z, cell.x)))
        };
        let mut best: Option<BlockPos> = None;
        let ControlFlow::Continue(()) =
            for_each_collision::<Infallible>(world, mover, ground_layer, |cell| {
                best = best.filter(|&best| rank(best) <= rank(cell)).or(Some(cell));
                ControlFlow::Continue(())
            });
        best
    };
    // An entity that has just stepped off an edge still counts as standing on it.
    let behind = || nearest(ground_layer(body).shifted(moved.with_y(0.0) * -1.0));
    let support =
        nearest(ground_layer(body)).or_else(|| if body.unsupported { None } else { behind() });
    (body.support, body.unsupported) = (support, support.is_none());
}

fn block_at_depth(world: &World, body: &Body, depth: f32) -> &'static Block {
    let y = floor(body.at.y - f64::from(depth));
    let Some(support) = body.support else { return world.block(body.at.cell().with_y(y)) };
    let block = world.block(support);
    match block.role {
        Role::Wall | Role::Gate => block,
        Role::Fence if depth <= 0.5 => block,
        _ if y == support.y => block,
        _ => world.block(support.with_y(y)),
    }
}

/// The block that makes the sound of a footstep.
pub fn stepped_on(world: &World, body: &Body) -> &'static Block {
    body.support.map_or_else(|| block_at_depth(world, body, 1e-5), |cell| world.block(cell))
}

/// The block whose friction and factors apply.
pub fn block_below(world: &World, body: &Body) -> &'static Block {
    block_at_depth(world, body, 0.500001)
}

/// The block that decides falls and bounces.
pub fn landed_on(world: &World, body: &Body) -> &'static Block {
    block_at_depth(world, body, 0.2)
}

pub fn is_climbing(
    world: &World,
    attributes: &Attributes,
    body: &Body,
    control: &MoveControl,
) -> bool {
    if attributes.navigation == Navigation::Climbing {
        return control.on_wall;
    }
    if !world.may_have(BlockFlags::CLIMBABLE) {
        return false;
    }
    let cell = body.at.cell();
    let block = world.block(cell);
    block.is(BlockFlags::CLIMBABLE)
        || block.role == Role::Trapdoor
            && world.block(cell.below()).role == Role::Ladder
            && world.property(cell, "open") == Some("true")
            && world.property(cell, "facing") == world.property(cell.below(), "facing")
}
