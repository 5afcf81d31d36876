//! Mobs that turn into others: zombies under water, skeletons in powder snow, and piglins out of the Nether.

use crate::entity::{Body, Entities, Mob, TickContext};
use crate::rules::{Attributes, Conversion, Dimension};
use crate::trace::EventKind;
use crate::world::World;

const DROWNING_TICKS: i16 = 600;
const FREEZING_TICKS: i16 = 140;
/// How long a mob shakes before it turns.
const SHAKING_TICKS: i16 = 301;

/// Counts a tick toward a conversion of this sort, and says whether the mob now turns.
pub fn is_converting(world: &World, mob: &mut Mob, is_brain_step: bool) -> bool {
    let Some((when, _)) = mob.attributes.kind.converts else { return false };
    if is_brain_step != (when == Conversion::OutsideTheNether)
        || !mob.vitals.is_alive()
        || mob.attributes.no_ai && when != Conversion::InPowderSnow
    {
        return false;
    }
    let count = &mut mob.vitals.exposure;
    let (counts, onset) = match when {
        Conversion::UnderWater => {
            (mob.body.eye_in_water || *count >= DROWNING_TICKS, DROWNING_TICKS)
        }
        Conversion::InPowderSnow => (mob.body.in_powder_snow, FREEZING_TICKS),
        Conversion::OutsideTheNether => (world.setting.dimension != Dimension::Nether, 0),
    };
    *count = if counts { *count + 1 } else { -1 };
    *count >= onset + SHAKING_TICKS
}

/// Replaces the mob in a row by a fresh one of its new kind.
#[cold]
pub fn convert<O>(context: &mut TickContext<O>, entities: &mut Entities, row: usize) {
    let Some(old) = entities.attributes[row] else { return };
    let Some(kind) =
        old.kind.converts.and_then(|(_, name)| context.world.rules().mob_kind(name).ok())
    else {
        return;
    };
    let mut attributes = Attributes {
        instincts: old.instincts,
        no_ai: old.no_ai,
        persistent: old.persistent,
        ..Attributes::of(kind)
    };
    if old.baby {
        attributes.make_baby();
    }
    let (identity, Body { at, motion, on_ground, fall_distance, dry_height, .. }) =
        (entities.identities[row], entities.bodies[row]);
    let new = entities.add_mob(attributes, at, None);
    entities.bodies[new] =
        Body { motion, on_ground, fall_distance, dry_height, ..entities.bodies[new] };
    entities.controls[new].yaw = entities.controls[row].yaw;
    let own = &mut entities.identities[new];
    (own.born, own.spawned_in, own.companion, own.vehicle) =
        (context.tick, identity.spawned_in, identity.companion, identity.vehicle);
    context.events.push(identity.event(EventKind::Converted { into: kind.name, id: own.id }, at));
    if let Some(vehicle) = identity.vehicle {
        entities.bodies[new].at.y += vehicle.feet_height(&attributes) - vehicle.feet_height(&old);
    }
    if let Some(mount) = identity.mount.and_then(|id| entities.row_of(id)) {
        entities.mount(new, mount);
    }
    if entities.ai[row].decides {
        entities.give_goals(new, context.world.rules());
    }
    entities.identities[row].removed = true;
    context.scratch.nearby.add_new(entities);
}
