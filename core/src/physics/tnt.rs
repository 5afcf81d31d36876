//! Primed TNT, and the push of its blast.

use super::block_effects::Sensitivity;
use super::movement::{self, TNT_GRAVITY, collision_context};
use super::{block_effects, update_fluids};
use crate::collide::{CollisionContext, Surroundings, is_line_clear};
use crate::entity::{Entities, EntityType, TNT_SIDE, TickContext};
use crate::math::{Aabb, Vec3};
use crate::trace::{EventKind, Observer};
use crate::world::World;

/// Twice the blast's power.
pub const BLAST_REACH: f64 = 8.0;
/// The blast's centre, as a share of the TNT's height above its feet.
const CENTRE_HEIGHT: f64 = 0.0625;

/// Ticks the TNT at `first`, and returns how many rows that covered.
///
/// Nothing that TNT does before it explodes affects other TNT, so the rows that follow are swept
/// in one batch, up to the first that explodes.
#[inline(never)]
pub fn tick_tnt<O: Observer>(
    context: &mut TickContext<O>,
    entities: &mut Entities,
    first: usize,
) -> usize {
    let around = Surroundings { world: context.world, solids: context.solids };
    let (batch, collider) = (&mut context.scratch.batch, &mut context.scratch.collider);
    batch.clear();
    context.scratch.blast_impacts.clear();
    for (identity, body) in entities.identities[first..].iter().zip(&mut entities.bodies[first..]) {
        let EntityType::Tnt { fuse } = identity.entity_type else { break };
        body.motion.y -= TNT_GRAVITY;
        batch.push(&movement::begin(body, 0.0), body.fall_distance, around.solids);
        // An observer is told whose turn it is between calls.
        if fuse <= 1 || O::ACTIVE {
            break;
        }
    }
    batch.run_observed(around.world, collider, context.observer);
    let count = batch.len();
    for (index, row) in (first..first + count).enumerate() {
        let wanted = context.scratch.batch.motion[index];
        let moved = context.scratch.batch.moved[index];
        finish_move(context, entities, row, wanted, moved);
    }
    count
}

fn finish_move<O>(
    context: &mut TickContext<O>,
    entities: &mut Entities,
    row: usize,
    wanted: Vec3,
    moved: Vec3,
) {
    let (identity, body) = (&mut entities.identities[row], &mut entities.bodies[row]);
    let movement = movement::finish(context, None, body, wanted, moved, false);
    if context.rules().effects_after_travel {
        block_effects::apply(context, None, body, &movement, Sensitivity::Usual);
    }
    body.motion = body.motion * context.rules().tnt_drag;
    if body.on_ground {
        body.motion = body.motion.scaled(0.7, -0.5, 0.7);
    }
    context.scratch.nearby.moved(row, body.at);
    match &mut identity.entity_type {
        EntityType::Tnt { fuse } if *fuse > 1 => {
            *fuse -= 1;
            update_fluids(context.world, body, 0.0, true);
        }
        _ => {
            identity.removed = true;
            context.events.push(identity.event(EventKind::Exploded, body.at));
            let centre = body.at.raised(f64::from(TNT_SIDE) * CENTRE_HEIGHT);
            explode(context, entities, centre);
        }
    }
}

fn explode<O>(context: &mut TickContext<O>, entities: &mut Entities, centre: Vec3) {
    let hits_centre = context.rules().blast_hits_its_centre;
    let region = Aabb { min: centre, max: centre }.grown(BLAST_REACH + 1.0);
    // Stacked TNT is common, and every TNT of a stack has the same exposure.
    let mut last_exposure: Option<(Aabb, f64)> = None;
    for row in context.scratch.nearby.overlapping(entities, &region).iter().map(|&row| row as usize)
    {
        let (body, way) = (&entities.bodies[row], entities.eyes(row) - centre);
        let nearness = 1.0 - (body.at - centre).length() / BLAST_REACH;
        if nearness < 0.0
            || entities.identities[row].entity_type == EntityType::Player
            || !hits_centre && way == Vec3::ZERO
        {
            continue;
        }
        let bounds = body.bounds();
        let mover = collision_context(entities.attributes[row].as_ref(), body);
        let known = last_exposure.filter(|known| known.0 == bounds).map(|known| known.1);
        let exposure = known.unwrap_or_else(|| exposure(context.world, &mover, &bounds, centre));
        last_exposure = Some((bounds, exposure));
        let impact = nearness * exposure;
        let shortest = if hits_centre { context.world.rules().motion.shortest_vector } else { 0.0 };
        entities.bodies[row].motion += way.normalised(shortest) * impact;
        context.scratch.blast_impacts.push((row, impact));
    }
}

/// The share of rays that get from points all over a box to the centre of a blast.
fn exposure(world: &World, mover: &CollisionContext, bounds: &Aabb, centre: Vec3) -> f64 {
    let samples = |min: f64, max: f64, centred: bool| {
        let step = 1.0 / ((max - min) * 2.0 + 1.0);
        let movement = if centred { (1.0 - (1.0 / step).floor() * step) / 2.0 } else { 0.0 };
        let shares = std::iter::successors(Some(0.0), move |share| Some(share + step));
        shares
            .take_while(|&share| share <= 1.0)
            .map(move |share| min + share * (max - min) + movement)
    };
    let (Aabb { min, max }, mut clear, mut all) = (bounds, 0u32, 0u32);
    for x in samples(min.x, max.x, true) {
        for y in samples(min.y, max.y, false) {
            for z in samples(min.z, max.z, true) {
                clear += u32::from(is_line_clear(world, mover, Vec3::new(x, y, z), centre, false));
                all += 1;
            }
        }
    }
    f64::from(clear as f32 / all as f32)
}
