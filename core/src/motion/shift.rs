//! The move: everything that happens round the clipping of a motion, for mobs and TNT alike.

use super::footing::{find_support, landed_on, underfoot};
use super::{TickContext, effects, fluids};
use crate::collide::{CollisionContext, Surroundings, Sweep, cast_ray, enters_box};
use crate::entity::Body;
use crate::math::{Aabb, Axis, EPSILON, Vec3, ceil, floor, wide};
use crate::rules::{
    Attributes, Block, BlockFlags, Fluid, MobFlags, MotionRules, Role, SpecialCase,
};
use crate::trace::Observer;
use crate::world::{MAX_COORDINATE, World};

pub const GRAVITY: f64 = 0.08;
pub const TNT_GRAVITY: f64 = 0.04;
pub const AIR_DRAG: f32 = 0.98;
/// What is left of a bounce for an entity that is not alive.
const DEAD_BOUNCE: f64 = 0.8;
const OLD_BED_BOUNCE: f32 = 0.66;

/// A move that has been made.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shift {
    pub from: Vec3,
    pub wanted: Vec3,
    pub fall_damage: f32,
}

/// `traits` is `None` for an entity that is not alive, here and below.
pub fn collision_context(attributes: Option<&Attributes>, body: &Body) -> CollisionContext {
    let (feet, fall_distance) = (body.at.y, body.fall_distance);
    attributes.map_or(
        CollisionContext { feet, fall_distance, ..CollisionContext::default() },
        |attributes| CollisionContext::of(attributes, feet, fall_distance),
    )
}

pub fn vertical_drag(rules: &MotionRules, attributes: Option<&Attributes>) -> f64 {
    let winged = attributes.is_some_and(|attributes| {
        attributes.is(SpecialCase::Bee) || attributes.is(SpecialCase::Parrot)
    });
    f64::from(if winged { rules.winged_drag } else { AIR_DRAG })
}

/// Moves a mob by its motion.
pub fn shift<O: Observer>(
    context: &mut TickContext<O>,
    attributes: &Attributes,
    body: &mut Body,
) -> Shift {
    let (sweep, mover) =
        (begin(body, attributes.kind.step_height), collision_context(Some(attributes), body));
    let around = Surroundings { world: context.world, solids: context.solids };
    let moved = context.scratch.collider.sweep(around, &sweep, &mover, context.observer);
    finish(context, Some(attributes), body, sweep.motion, moved)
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
pub fn finish<O>(
    context: &mut TickContext<O>,
    attributes: Option<&Attributes>,
    body: &mut Body,
    wanted: Vec3,
    moved: Vec3,
) -> Shift {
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
    let horizontal_collision =
        [Axis::X, Axis::Z].map(|axis| (wanted[axis] - moved[axis]).abs() >= wide(1e-5));
    let vertical_hit = moved.y != wanted.y;
    (body.horizontal_collision, body.on_ground) =
        (horizontal_collision[0] || horizontal_collision[1], vertical_hit && wanted.y < 0.0);
    find_support(world, &collision_context(attributes, body), body, moved);
    if let Some(attributes) = attributes.filter(|_| !body.water.inside) {
        let pushed_by_fluid = attributes.has(MobFlags::PUSHED_BY_FLUID);
        if rules.tracks_fluids_together {
            fluids::sense_fluids(world, body, attributes.dimensions.eye_height, pushed_by_fluid);
        } else {
            fluids::sense_water(world, body, pushed_by_fluid);
        }
    }
    let below = landed_on(world, body);
    let shift = Shift { from, wanted, fall_damage: fall(rules, attributes, body, below, moved.y) };
    for (axis, _) in [Axis::X, Axis::Z].into_iter().zip(horizontal_collision).filter(|pair| pair.1)
    {
        body.motion[axis] = 0.0;
    }
    if vertical_hit {
        body.motion.y = rebound(rules, attributes, body, below, moved.y);
    }
    if !rules.effects_along_the_way {
        effects::apply(context, attributes, body, &shift);
    }
    let factor = speed_factor(context.world, body).into();
    body.motion = body.motion.scaled(factor, 1.0, factor);
    shift
}

fn speed_factor(world: &World, body: &Body) -> f32 {
    let own = world.block(body.at.cell());
    let is_water = matches!(own.role, Role::Water | Role::BubbleColumnUp | Role::BubbleColumnDown);
    if own.speed_factor != 1.0 || is_water {
        own.speed_factor
    } else {
        underfoot(world, body).speed_factor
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

/// Updates the fall distance, and returns the damage of a landing.
fn fall(
    rules: &MotionRules,
    attributes: Option<&Attributes>,
    body: &mut Body,
    below: &Block,
    rise: f64,
) -> f32 {
    if rise < 0.0 && rules.precise_falls && !body.water.inside {
        body.fall_distance -= f64::from(rise as f32);
    } else if rise < 0.0 && !rules.precise_falls && !body.on_ground {
        body.fall_distance = f64::from(body.fall_distance as f32 - rise as f32);
    }
    if !body.on_ground {
        return 0.0;
    }
    let distance = std::mem::take(&mut body.fall_distance);
    let hurts =
        |attributes: &&Attributes| distance > 0.0 && !attributes.has(MobFlags::FALL_DAMAGE_IMMUNE);
    attributes
        .filter(hurts)
        .map_or(0.0, |attributes| fall_damage(rules, attributes, below, distance))
}

fn fall_damage(rules: &MotionRules, attributes: &Attributes, below: &Block, distance: f64) -> f32 {
    let (distance, factor) = match below.role {
        Role::Hay | Role::Honey => (distance, 0.2f32),
        Role::Slime | Role::PowderSnow => return 0.0,
        Role::Bed => (distance * 0.5, 1.0),
        Role::DripstoneTip => (distance + rules.dripstone_fall_bonus, 2.0),
        _ => (distance, 1.0),
    };
    let (safe, multiplier) = (attributes.kind.safe_fall, attributes.kind.fall_multiplier);
    let damage = if rules.precise_falls {
        floor((distance + 1e-6 - f64::from(safe)) * f64::from(factor) * f64::from(multiplier))
    } else {
        ceil(((distance as f32 - safe) * multiplier * factor).into())
    };
    let spared = match attributes.kind.special_case {
        SpecialCase::Frog => 5,
        SpecialCase::Goat => 10,
        _ => 0,
    };
    (damage - spared).max(0) as f32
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
        let liveliness = if attributes.is_some() { 1.0 } else { DEAD_BOUNCE };
        return match below.role {
            Role::Slime | Role::Bed if speed >= 0.0 => speed,
            Role::Slime => -speed * liveliness,
            Role::Bed => -speed * wide(OLD_BED_BOUNCE) * liveliness,
            _ => 0.0,
        };
    }
    let gravity = if attributes.is_some() { GRAVITY } else { TNT_GRAVITY };
    if !body.on_ground || below.bounce == 0.0 || -speed < gravity {
        return 0.0;
    }
    let bounce =
        if attributes.is_some() { below.bounce } else { below.bounce * DEAD_BOUNCE as f32 };
    let spent = rise / speed;
    (spent * gravity - speed)
        * (1.0 + spent * (vertical_drag(rules, attributes) - 1.0))
        * f64::from(bounce)
}
