//! Which fluids an entity is in, and how their currents push it.

use crate::entity::{Body, FluidContact};
use crate::math::{Aabb, Vec3, wide};
use crate::rules::{Dimension, Fluid};
use crate::world::{Section, World};

const WATER_PUSH: f64 = 0.014;
const LAVA_PUSH: f64 = 0.007 / 3.0;
const NETHER_LAVA_PUSH: f64 = 0.007;
/// Shallower fluid pushes in proportion to its depth.
const FULL_PUSH_DEPTH: f64 = 0.4;
/// A push on a body at rest is stretched to this, so that the cut-off does not swallow it.
const MIN_PUSH: f64 = 0.0045000000000000005;
/// A component of a mob's motion below this becomes 0 at the start of its tick.
pub const MIN_MOTION: f64 = 0.003;

/// All that [`update_fluids`] looks at. The margin is for the eyes, which some releases test a little lower.
#[inline(always)]
pub fn fluid_test_box(body: &Body, eye_height: f32) -> Aabb {
    let height = if eye_height > body.height { eye_height } else { body.height };
    Aabb::standing(body.at.raised(-0.2), body.width, height + 0.21)
}

#[inline(always)]
pub fn set_dry(body: &mut Body) {
    (body.water, body.lava, body.eye_in_water) =
        (FluidContact::default(), FluidContact::default(), false);
}

/// Tests the body and its eyes against both fluids. Currents push it if it is `pushed_by_fluid`.
pub fn update_fluids(world: &World, body: &mut Body, eye_height: f32, pushed_by_fluid: bool) {
    let cells = fluid_test_box(body, eye_height).cells();
    if !world.any_section(cells, Section::may_have_fluid) || !world.has_special_among(cells) {
        return set_dry(body);
    }
    update_water(world, body, pushed_by_fluid);
    let nether = world.setting.dimension == Dimension::Nether;
    let push = if nether { NETHER_LAVA_PUSH } else { LAVA_PUSH };
    body.lava = fluid_contact(world, body, Fluid::Lava, pushed_by_fluid.then_some(push));
    body.eye_in_water = is_eye_in_water(world, body, eye_height);
}

pub fn update_water(world: &World, body: &mut Body, pushed_by_fluid: bool) {
    body.water = fluid_contact(world, body, Fluid::Water, pushed_by_fluid.then_some(WATER_PUSH));
    if body.water.inside {
        body.fall_distance = 0.0;
    }
}

fn surface(world: &World, y: i32, height: f32) -> f64 {
    if world.rules().motion.fluid_surface_is_double {
        f64::from(y) + f64::from(height)
    } else {
        f64::from(y as f32 + height)
    }
}

fn fluid_contact(world: &World, body: &mut Body, fluid: Fluid, push: Option<f64>) -> FluidContact {
    let rules = &world.rules().motion;
    let mut inner = body.bounds().grown(-0.001);
    inner.min.y += f64::from(body.dry_height);
    let bottom = if rules.fluid_depth_from_feet { body.at.y } else { inner.min.y };
    let (mut depth, mut cells, mut flow) = (0.0f64, 0, Vec3::ZERO);
    for cell in inner.overlapped_cells().cells() {
        let block = world.block(cell);
        if !block.holds(fluid) {
            continue;
        }
        let surface = surface(world, cell.y, world.fluid_height(cell, block, fluid));
        if surface >= inner.min.y {
            depth = depth.max(surface - bottom);
            cells += 1;
            if push.is_some() {
                flow += world.flow(cell, block, fluid)
                    * if depth < FULL_PUSH_DEPTH { depth } else { 1.0 };
            }
        }
    }
    if let Some(strength) = push
        && flow != Vec3::ZERO
    {
        if !rules.sums_currents {
            flow = flow * (1.0 / f64::from(cells));
        } else if flow.length_squared() < wide(1e-5) {
            flow = Vec3::ZERO;
        }
        let mut push = flow.normalised(rules.shortest_vector) * strength;
        let at_rest = body.motion.x.abs() < MIN_MOTION && body.motion.z.abs() < MIN_MOTION;
        if at_rest && push.length() < MIN_PUSH {
            push = push.normalised(rules.shortest_vector) * MIN_PUSH;
        }
        body.motion += push;
    }
    let needs_depth = fluid == Fluid::Lava || rules.water_needs_depth;
    FluidContact { inside: if needs_depth { depth > 0.0 } else { cells > 0 }, depth }
}

fn is_eye_in_water(world: &World, body: &Body, eye_height: f32) -> bool {
    let rules = &world.rules().motion;
    let eye = body.at.raised(eye_height.into()).raised(-rules.eye_test_drop);
    let (cell, block) = (eye.cell(), world.block(eye.cell()));
    block.holds(Fluid::Water) && {
        let surface = surface(world, cell.y, world.fluid_height(cell, block, Fluid::Water));
        surface > eye.y || rules.eye_surface_counts && surface == eye.y
    }
}

/// Whether any cell that a box overlaps holds fluid.
pub fn touches_fluid(world: &World, bounds: &Aabb) -> bool {
    bounds.overlapped_cells().cells().any(|cell| world.block(cell).fluid.is_some())
}
