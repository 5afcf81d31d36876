//! The order of each entity's turn in a tick.

use crate::entity::{Entities, EntityType, Mob, TickContext, TickScratch};
use crate::interrupt::checkpoint;
use crate::rules::Control;
use crate::trace::{Actor, Observer, TraceEvent};
use crate::{ai, damage, navigation, physics};

pub fn tick_entities<O: Observer>(context: &mut TickContext<O>, entities: &mut Entities) {
    context.scratch.nearby.rebuild(entities);
    context.scratch.space.make_room(entities.len());
    context.scratch.occluders.make_room(entities.len());
    if context.is_natural || entities.ai.iter().any(|ai| ai.decides) {
        context.scratch.kinds.rebuild(entities);
    }
    // A mob that another turns into has its first turn in the next tick.
    let (mut row, count) = (0, entities.len());
    while row < count {
        let identity = entities.identities[row];
        checkpoint();
        prefetch_turn(context.scratch, entities, row + 1);
        context.observer.see(TraceEvent::Turn(Actor::Entity(identity.id)));
        #[cfg(feature = "parsers")]
        if let EntityType::Tnt { .. } = identity.entity_type {
            row += physics::tick_tnt(context, entities, row);
            damage::from_blast(context, entities);
            continue;
        }
        if identity.entity_type == EntityType::Player && count == 1 {
            break;
        }
        let seat = identity.vehicle.map(|_| physics::leave_seat(&mut entities.bodies[row]));
        tick_mob(context, entities, row);
        if let Some(seat) = seat {
            physics::return_to_seat(&mut entities.bodies[row], seat);
        }
        move_riders(context, entities, row);
        if !entities.identities[row].removed {
            physics::find_touching(context, entities, row);
            damage::from_cramming(context, entities, row);
            physics::push_touching(context, entities, row);
            ai::touch_others(context, entities, row);
            if let Some(mob) = &mut entities.mob(row) {
                damage::from_the_weather(context, mob);
                ai::after_the_tick(mob);
                physics::update_climbing(mob);
            }
        }
        row += 1;
    }
}

/// Thousands of mobs do not fit in the processor's cache, and a turn reads from too many tables for it to look ahead.
#[inline(always)]
fn prefetch_turn(scratch: &mut TickScratch, entities: &Entities, row: usize) {
    if let Some(identity) = entities.identities.get(row) {
        entities.prefetch(row);
        scratch.space.prefetch(identity.id);
        scratch.occluders.prefetch(identity.id);
    }
}

fn tick_mob<O: Observer>(context: &mut TickContext<O>, entities: &mut Entities, row: usize) {
    // Goals look their target up themselves. Only a drowned's swimming needs it this early.
    let swims = entities.attributes[row]
        .as_ref()
        .is_some_and(|attributes| attributes.kind.control == Control::Drowned);
    let target =
        if swims || !entities.ai[row].decides { ai::Target::of(entities, row) } else { None };
    let Some(mob) = &mut entities.mob(row) else { return };
    let decides = mob.ai.decides && mob.vitals.is_alive();
    let counts_idle = (decides || context.is_natural) && mob.vitals.is_alive();
    if counts_idle {
        ai::check_despawn(context, mob);
    }
    if mob.identity.removed {
        return;
    } else if decides {
        ai::before_the_tick(context, mob);
    }
    if damage::is_converting(context.world, mob, false) {
        return damage::convert(context, entities, row);
    }
    let was_in_water = mob.body.water.inside;
    physics::update_surroundings(context, mob);
    ai::splash(mob, was_in_water);
    ai::update_swimming(mob, target.as_ref());
    damage::from_surroundings(context, mob);
    damage::tick_death(mob);
    damage::from_withering_and_drying(context, mob);
    physics::damp_motion(context.rules(), mob);
    // A rider's mount does the moving.
    if mob.identity.removed || mob.identity.mount.is_some() {
        return;
    } else if mob.attributes.no_ai {
        return physics::stay_put(mob.body);
    } else if counts_idle {
        ai::grow_idle(context, mob);
    }
    steer_mob(context, entities, row, target.as_ref());
}

fn steer_mob<O: Observer>(
    context: &mut TickContext<O>,
    entities: &mut Entities,
    row: usize,
    target: Option<&ai::Target>,
) {
    let decides = entities.ai[row].decides && entities.vitals[row].is_alive();
    if decides {
        ai::before_moving(context, entities, row);
        ai::run_goals(context, entities, row);
    }
    let Some(mut mob) = entities.mob(row) else { return };
    if !decides && mob.vitals.is_alive() {
        ai::follow_orders(context, &mut mob, target);
    }
    if mob.vitals.is_alive() {
        navigation::follow_path(context, &mut mob);
        if mob.ai.decides {
            ai::flee_daylight(context, &mut mob);
        } else if ai::has_brain_step(&mob) {
            ai::brain_step(context, entities, row);
            let Some(again) = entities.mob(row) else { return };
            mob = again;
        }
    }
    if damage::is_converting(context.world, &mut mob, true) {
        return damage::convert(context, entities, row);
    }
    move_mob(context, &mut mob);
}

#[inline(always)]
fn move_mob<O: Observer>(context: &mut TickContext<O>, mob: &mut Mob) {
    damage::from_wet_wings(context, mob);
    navigation::run_controls(context, mob);
    physics::jump(context, mob);
    if physics::is_at_rest(context, mob) {
        return damage::from_freezing(context, mob);
    }
    let was_in_water = mob.body.water.inside;
    let movement = physics::travel(context, mob);
    ai::splash(mob, was_in_water);
    damage::from_fall(context, mob, movement.landing);
    ai::after_the_move(context, mob, &movement);
    physics::effects_after_travel(context, mob, &movement);
    damage::from_touching(context, mob, &movement);
    damage::from_freezing(context, mob);
    physics::after_travel(context.world, mob);
}

/// Seats all that ride an entity where it now is, and tells the grid where each has gone.
fn move_riders<O>(context: &mut TickContext<O>, entities: &mut Entities, mut row: usize) {
    loop {
        context.scratch.nearby.moved(row, entities.bodies[row].at);
        let Some(rider) = entities.identities[row].rider.and_then(|id| entities.row_of(id)) else {
            return;
        };
        entities.seat(rider, row);
        row = rider;
    }
}
