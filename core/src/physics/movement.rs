//! The move: everything that happens round the clipping of a motion, for mobs and TNT alike.

use super::block_effects::Sensitivity;
use super::support::{block_below, find_support, landed_on};
use super::{block_effects, fluid_contact};
use crate::collide::{CollisionContext, Surroundings, Sweep, cast_ray, enters_box};
use crate::entity::{Body, TickContext};
use crate::math::{Aabb, Axis, EPSILON, Vec3, wide};
use crate::rules::{
    Attributes, Block, BlockFlags, Fluid, MobFlags, MotionRules, Role, SpecialCase,
};
use crate::trace::Observer;
use crate::world::{MAX_COORDINATE, World};

pub const GRAVITY: f64 = 0.08;
pub const TNT_GRAVITY: f64 = 0.04;
pub const AIR_DRAG: f32 = 0.98;
/// What is left of a bounce for an entity that is not alive.
const NON_LIVING_BOUNCE: f64 = 0.8;
const OLD_BED_BOUNCE: f32 = 0.66;

/// A move that has been made.
#[derive(Clone, Copy, Debug, Default)]
pub struct Movement {
    pub from: Vec3,
    pub wanted: Vec3,
    pub moved: Vec3,
    pub landing: Option<Landing>,
    /// It met no block that does more than stop a body.
    pub is_plain: bool,
}

/// The end of a fall.
#[derive(Clone, Copy, Debug)]
pub struct Landing {
    pub distance: f64,
    pub on: Role,
}

/// `attributes` is `None` for an entity that is not alive, here and below.
pub fn collision_context(attributes: Option<&Attributes>, body: &Body) -> CollisionContext {
    let (feet, fall_distance) = (body.at.y, body.fall_distance);
    attributes.map_or(
        CollisionContext { feet, fall_distance, ..CollisionContext::default() },
        |attributes| CollisionContext::of(attributes, feet, fall_distance),
    )
}

pub fn vertical_drag(rules: &MotionRules, attributes: Option<&Attributes>) -> f64 {
    let winged = attributes.is_some_and(|attributes| attributes.has(MobFlags::WINGED));
    f64::from(if winged { rules.winged_drag } else { AIR_DRAG })
}

/// Moves a mob by its motion. `is_plain` is the verdict of [`has_plain_way`](super::support::has_plain_way).
#[inline(always)]
pub fn move_entity<O: Observer>(
    context: &mut TickContext<O>,
    attributes: &Attributes,
    body: &mut Body,
    is_plain: bool,
) -> Movement {
    let sweep = begin(body, attributes.step_height);
    let mover = collision_context(Some(attributes), body);
    let around = Surroundings { world: context.world, solids: context.solids };
    let moved = context.scratch.collider.sweep_widely(around, &sweep, &mover, context.observer);
    finish(context, Some(attributes), body, sweep.motion, moved, is_plain)
}

/// The sweep that a body's move calls for.
pub fn begin(body: &mut Body, step_height: f32) -> Sweep {
    let mut motion = body.motion;
    if let Some(Vec3 { x, y, z }) = body.stuck.take() {
        (motion, body.motion) = (motion.scaled(x, y, z), Vec3::ZERO);
    }
    Sweep {
        at: body.at,
        width: body.width,
        height: body.height,
        motion,
        step_height,
        on_ground: body.on_ground,
    }
}

/// Completes a move, given how much of the `wanted` motion was allowed.
#[inline(always)]
pub fn finish<O>(
    context: &mut TickContext<O>,
    attributes: Option<&Attributes>,
    body: &mut Body,
    wanted: Vec3,
    moved: Vec3,
    is_plain: bool,
) -> Movement {
    let (world, rules, from) = (&*context.world, context.rules(), body.at);
    let length_squared = moved.length_squared();
    if length_squared > EPSILON
        || rules.keeps_tiny_moves && wanted.length_squared() - length_squared < EPSILON
    {
        if body.fall_distance != 0.0 && length_squared >= 1.0 && breaks_fall(world, from, moved) {
            body.fall_distance = 0.0;
        }
        // Nothing gets past the world's edge, which keeps cell arithmetic from overflowing.
        let edge = f64::from(MAX_COORDINATE);
        body.at = <[f64; 3]>::from(from + moved).map(|value| value.clamp(-edge, edge)).into();
    }
    let is_blocked =
        [Axis::X, Axis::Z].map(|axis| (wanted[axis] - moved[axis]).abs() >= wide(1e-5));
    let vertical_hit = moved.y != wanted.y;
    (body.horizontal_collision, body.on_ground) =
        (is_blocked[0] || is_blocked[1], vertical_hit && wanted.y < 0.0);
    find_support(world, &collision_context(attributes, body), body, moved);
    let can_fall =
        !attributes.is_some_and(|mob| mob.has(MobFlags::WINGED) || mob.is(SpecialCase::Allay));
    if let Some(attributes) = attributes
        && can_fall
        && !is_plain
        && !body.water.inside
    {
        let pushed_by_fluid = attributes.has(MobFlags::PUSHED_BY_FLUID);
        if rules.finds_lava_after_move {
            fluid_contact::update_fluids(
                world,
                body,
                attributes.dimensions.eye_height,
                pushed_by_fluid,
            );
        } else {
            fluid_contact::update_water(world, body, pushed_by_fluid);
        }
    }
    let below = if is_plain { world.air() } else { landed_on(world, body) };
    let movement = Movement {
        from,
        wanted,
        moved,
        is_plain,
        landing: if can_fall { update_fall(rules, body, below, moved.y) } else { None },
    };
    for (axis, _) in [Axis::X, Axis::Z].into_iter().zip(is_blocked).filter(|pair| pair.1) {
        body.motion[axis] = 0.0;
    }
    if vertical_hit {
        body.motion.y = rebound(rules, attributes, body, below, moved.y);
    }
    if is_plain {
        return movement;
    }
    if !rules.effects_after_travel {
        // The health of a mob is not known here, so every block is listed.
        block_effects::apply(context, attributes, body, &movement, Sensitivity::Burning);
    }
    let factor = speed_factor(context.world, body).into();
    body.motion = body.motion.scaled(factor, 1.0, factor);
    movement
}

fn speed_factor(world: &World, body: &Body) -> f32 {
    let own = world.block(body.at.cell());
    let is_water = matches!(own.role, Role::Water | Role::BubbleColumnUp | Role::BubbleColumnDown);
    if own.speed_factor != 1.0 || is_water {
        own.speed_factor
    } else {
        block_below(world, body).speed_factor
    }
}

/// Whether a fast move passes through something that would have broken a slower fall.
fn breaks_fall(world: &World, from: Vec3, moved: Vec3) -> bool {
    // Past the map there is only air, so the ray need not be longer than the map is.
    let map =
        world.bounds().map_or(Aabb::UNIT, Aabb::of_cells).union(&Aabb { min: from, max: from });
    let longest = world.rules().motion.longest_fall_ray.min(map.size().length());
    let to = from + if moved.length() > longest { moved.normalised(0.0) * longest } else { moved };
    cast_ray(from, to, |cell| {
        let block = world.block(cell);
        block.is(BlockFlags::BREAKS_FALL)
            && enters_box(from, to, &Aabb::UNIT.shifted(cell.corner()))
            || block.holds(Fluid::Water) && enters_box(from, to, &block.fluid_box(cell))
    })
}

/// Adds a move to the fall distance, which a landing then takes away.
fn update_fall(rules: &MotionRules, body: &mut Body, below: &Block, rise: f64) -> Option<Landing> {
    if rise < 0.0 && rules.fall_distance_is_double && !body.water.inside {
        body.fall_distance -= f64::from(rise as f32);
    } else if rise < 0.0 && !rules.fall_distance_is_double && !body.on_ground {
        body.fall_distance = f64::from(body.fall_distance as f32 - rise as f32);
    }
    let distance = if body.on_ground { std::mem::take(&mut body.fall_distance) } else { 0.0 };
    (distance > 0.0).then_some(Landing { distance, on: below.role })
}

/// The vertical motion after a vertical hit.
fn rebound(
    rules: &MotionRules,
    attributes: Option<&Attributes>,
    body: &Body,
    below: &Block,
    rise: f64,
) -> f64 {
    let speed = body.motion.y;
    if !rules.restitution {
        let bounciness = if attributes.is_some() { 1.0 } else { NON_LIVING_BOUNCE };
        return match below.role {
            Role::Slime | Role::Bed if speed >= 0.0 => speed,
            Role::Slime => -speed * bounciness,
            Role::Bed => -speed * wide(OLD_BED_BOUNCE) * bounciness,
            _ => 0.0,
        };
    }
    let gravity = if attributes.is_some() { GRAVITY } else { TNT_GRAVITY };
    if !body.on_ground || below.bounce == 0.0 || -speed < gravity {
        return 0.0;
    }
    let bounce =
        if attributes.is_some() { below.bounce } else { below.bounce * NON_LIVING_BOUNCE as f32 };
    let spent = rise / speed;
    (spent * gravity - speed)
        * (1.0 + spent * (vertical_drag(rules, attributes) - 1.0))
        * f64::from(bounce)
}
