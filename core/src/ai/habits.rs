//! What a mob that decides for itself does outside its goals, by the step of its tick.
//!
//! Much of it is only sounds and particles. They matter because they draw from the mob's generator.

use super::decider::set_target;
use super::sensing::{Target, line_of_sight};
use super::witch;
use crate::damage::{is_dazzled, strike, striking_box};
use crate::entity::{Entities, Mob, TickContext};
use crate::math::{ceil, wide};
use crate::physics::{Movement, landed_on, stepped_on, teleport};
use crate::rules::{Attributes, Block, BlockFlags, MobFlags, Role, SpecialCase};
use crate::trace::EventKind;

const FUSE_TICKS: i32 = 30;
/// An attacker is forgotten after so many ticks.
const GRUDGE_TICKS: u64 = 100;

/// A creeper's fuse, and an iron golem's dust.
pub fn before_the_tick<O>(context: &mut TickContext<O>, mob: &mut Mob) {
    let Some(state) = &mut mob.ai.goals else { return };
    state.fuse = (state.fuse + if state.is_lit { 1 } else { -1 }).max(0);
    if state.fuse >= FUSE_TICKS {
        mob.identity.removed = true;
        context.events.push(mob.event(EventKind::Exploded));
    }
    if mob.attributes.is(SpecialCase::IronGolem)
        && mob.body.motion.horizontal_squared() > wide(2.5000003e-7)
        && mob.ai.random.odds(5)
    {
        let (world, below) = (&*context.world, landed_on(context.world, mob.body));
        let is_unseen = below.is_air()
            || below.fluid.is_some() && below.shape.boxes.is_empty()
            || mob.body.support.is_some_and(|cell| world.name_at(cell) == "barrier");
        mob.ai.waste(if is_unseen { 0 } else { 4 });
    }
}

pub fn splash(mob: &mut Mob, was_in_water: bool) {
    if mob.body.water.inside && !was_in_water {
        mob.ai.waste(2 + 10 * ceil((1.0 + mob.body.width * 20.0).into()));
    }
}

/// Forgetting an attacker, the ambient sound, potions and anger.
pub fn before_moving<O>(context: &mut TickContext<O>, entities: &mut Entities, row: usize) {
    let attacker =
        entities.ai[row].goals.as_ref().and_then(|state| entities.row_of(state.attacker?.0));
    let is_attacker_alive = attacker.is_some_and(|row| entities.is_living(row));
    let minds_target = |mob: &Attributes| {
        matches!(mob.kind.special_case, SpecialCase::Witch | SpecialCase::Enderman)
    };
    let target = if entities.attributes[row].as_ref().is_some_and(minds_target) {
        Target::of(entities, row)
    } else {
        None
    };
    let Some(mob) = &mut entities.mob(row) else { return };
    let age = mob.age(context.tick);
    let Some(state) = &mut mob.ai.goals else { return };
    state.attacker.take_if(|(_, then)| !is_attacker_alive || age - *then > GRUDGE_TICKS);
    if mob.ai.random.int(1000) < state.ambient_count {
        state.ambient_count = -state.table.ambient_pause;
        mob.ai.random.waste(if state.table.has_voice { 2 } else { 0 });
    } else {
        state.ambient_count += 1;
    }
    match mob.attributes.kind.special_case {
        SpecialCase::Witch => witch::tick_potions(mob, target.as_ref(), context.tick),
        SpecialCase::Enderman if target.is_some() => draw_anger(mob),
        _ => {}
    }
}

fn draw_anger(mob: &mut Mob) {
    mob.ai.random.int(381);
}

pub fn flee_daylight<O>(context: &mut TickContext<O>, mob: &mut Mob) {
    let (world, light) = (&*context.world, &mut context.scratch.light);
    let minds = mob.attributes.is(SpecialCase::Enderman)
        && world.setting.is_day()
        && mob.ai.target().is_none()
        && mob.age(context.tick) >= 600;
    if minds
        && light.is_open_to_the_sky(world, mob.body.at.cell())
        && is_dazzled(light.brightness(world, mob.eyes().cell()), mob)
    {
        teleport(context, mob);
    }
}

/// A fall shortens a creeper's fuse, and a stroke in water makes a sound.
pub fn after_the_move<O>(context: &TickContext<O>, mob: &mut Mob, movement: &Movement) {
    let Some(state) = &mut mob.ai.goals else { return };
    if let Some(landing) = movement.landing.filter(|_| mob.attributes.is(SpecialCase::Creeper)) {
        state.fuse = (state.fuse + (landing.distance * 1.5) as i32).min(FUSE_TICKS - 5);
    }
    let is_scalable =
        |block: &Block| block.is(BlockFlags::CLIMBABLE) || block.role == Role::PowderSnow;
    let under = || stepped_on(context.world, mob.body);
    let length = if !movement.is_plain && is_scalable(under()) {
        movement.moved.length()
    } else {
        movement.moved.horizontal_squared().sqrt()
    };
    state.odometer += (length * wide(0.6)) as f32;
    if state.odometer > state.next_step && !under().is_air() {
        let is_footstep = mob.body.on_ground
            || is_scalable(under())
            || is_scalable(landed_on(context.world, mob.body));
        if is_footstep || mob.body.water.inside {
            state.next_step = state.odometer.trunc() + 1.0;
            mob.ai.waste(if is_footstep { 0 } else { 2 });
        }
    }
}

/// `None` for the smallest slime, and for any other kind.
pub fn cube_damage(attributes: &Attributes) -> Option<f32> {
    let bonus = if attributes.is(SpecialCase::MagmaCube) { 2.0 } else { 0.0 };
    Some(f32::from(attributes.size) + bonus)
        .filter(|&damage| attributes.has(MobFlags::CUBE) && damage > 1.0)
}

/// An iron golem may turn on what it pushes, and a slime that it pushes strikes it.
pub fn touch_others<O>(context: &mut TickContext<O>, entities: &mut Entities, row: usize) {
    if !entities.attributes[row]
        .as_ref()
        .is_some_and(|attributes| attributes.is(SpecialCase::IronGolem))
    {
        return;
    }
    for index in 0..context.scratch.touching.len() {
        let other = context.scratch.touching[index] as usize;
        let (id, kind) = (entities.identities[other].id, entities.kind_index(other));
        if let Some(golem) = entities.mob(row)
            && let Some(state) = &mut golem.ai.goals
            && kind.is_some_and(|kind| {
                state.table.rows[state.table.targeting - 1].others.contains(kind)
            })
            && golem.ai.random.odds(20)
        {
            set_target(state, golem.attributes, Some(id));
        }
        if let Some(damage) = entities.attributes[other]
            .as_ref()
            .filter(|_| entities.ai[other].decides)
            .and_then(cube_damage)
            && striking_box(&entities.bodies[other]).overlaps(&entities.bodies[row].bounds())
            && line_of_sight(context.world, entities, [other, row]).is_ok()
            && strike(context, entities, [other, row], damage)
        {
            entities.ai[other].waste(2);
        }
    }
}

/// An iron golem's anger, and a slime's landing.
#[inline(always)]
pub fn after_the_tick(mob: &mut Mob) {
    let Some(state) = &mut mob.ai.goals else { return };
    let has_landed =
        !std::mem::replace(&mut state.was_on_ground, mob.body.on_ground) && mob.body.on_ground;
    if mob.attributes.is(SpecialCase::IronGolem) && state.target.is_some() {
        draw_anger(mob);
    } else if mob.attributes.has(MobFlags::CUBE) && has_landed {
        mob.ai.waste(2 + 2 * ceil((mob.body.width * 2.0 * 16.0).into()));
    }
}
