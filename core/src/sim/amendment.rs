//! Changes that a host makes to a simulation between two ticks.

use super::setup::place_mob;
use super::{Scratch, State};
use crate::collide::Surroundings;
use crate::entity::{AiState, Body, MoveOrder, TickContext};
use crate::math::{BlockPos, Vec3};
use crate::rules::{Attributes, StateId};
use crate::trace::EntityId;
use crate::world::{Section, WorldError};
use crate::{ai, navigation, physics};

#[derive(Clone, Debug)]
pub enum Amendment {
    Block(BlockPos, StateId),
    /// `None` drops the section.
    Section(BlockPos, Option<Box<Section>>),
    AddMob(Box<Attributes>, Vec3),
    AddPlayer(Vec3),
    Remove(EntityId),
    Teleport(EntityId, Vec3),
    /// With no order the mob stands still, unless it is to decide for itself.
    Order {
        mob: EntityId,
        order: Option<MoveOrder>,
        decides: bool,
    },
}

impl Amendment {
    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Amendment::Section(_, Some(section)) => section.bytes(),
                Amendment::AddMob(..) => size_of::<Attributes>(),
                _ => 0,
            }
    }
}

impl State {
    /// Its events join those of the last tick. One that names an absent entity does nothing.
    pub fn amend(
        &mut self,
        amendment: &Amendment,
        scratch: &mut Scratch,
    ) -> Result<(), WorldError> {
        let entities = &mut self.entities;
        let context = &mut TickContext {
            world: &mut self.world,
            bookings: &mut self.bookings,
            solids: &self.constants.solids,
            tick: self.tick,
            is_natural: self.is_natural,
            scratch: &mut scratch.tick,
            events: &mut scratch.events,
            observer: &mut (),
        };
        match *amendment {
            Amendment::Block(cell, state) => {
                context.world.make_room_for(cell)?;
                navigation::change_block(context, entities, cell, state);
            }
            Amendment::Section(at, Some(ref section)) => {
                context.world.set_section(at, Section::clone(section))?;
            }
            Amendment::Section(at, None) => context.world.drop_section(at),
            Amendment::AddMob(ref attributes, at) => {
                let row = entities.add_mob(**attributes, at, None);
                entities.identities[row].born = self.tick;
                place_mob(&mut entities.bodies[row], context.surroundings(), attributes, None);
            }
            Amendment::AddPlayer(at) => {
                let row = entities.add_player(at);
                physics::update_fluids(context.world, &mut entities.bodies[row], 0.0, false);
            }
            Amendment::Remove(id) => {
                if let Some(row) = entities.row_of(id) {
                    entities.identities[row].removed = true;
                    self.clear_removed(scratch);
                }
            }
            Amendment::Teleport(id, at) => {
                if let Some(row) = entities.row_of(id) {
                    entities.navigators[row].drop_path();
                    let order = &entities.ai[row].order;
                    entities.ai[row].unplanned =
                        order.as_ref().is_some_and(MoveOrder::is_planned_once);
                    teleport(
                        &mut entities.bodies[row],
                        at,
                        context.surroundings(),
                        entities.attributes[row].as_ref(),
                    );
                }
            }
            Amendment::Order { mob, ref order, decides } => {
                let Some(row) = entities.row_of(mob) else { return Ok(()) };
                let Some(mut mob) = entities.mob(row) else { return Ok(()) };
                if let Some(goals) = &mob.ai.goals {
                    // What its goals had changed goes with them.
                    mob.attributes.dimensions.speed = goals.base_speed;
                    (mob.attributes.instincts, mob.attributes.avoids_sun) = (true, false);
                }
                let (doors, random) = (std::mem::take(&mut mob.ai.doors), mob.ai.random);
                *mob.ai = AiState { doors, random, ..AiState::new(order.clone(), mob.ai.rng) };
                mob.attributes.has_target =
                    order.as_ref().is_some_and(|order| order.is_attack(mob.attributes.kind));
                let navigator = &mut *mob.navigator;
                navigator.drop_path();
                (navigator.remembered, navigator.climb_to, navigator.outcome) = (None, None, None);
                navigator.replan_pending = false;
                // A mob in the air plans once it lands.
                if mob.search_mob(context.world).may_search().is_ok() {
                    ai::plan_order(context, &mut mob);
                }
                if decides {
                    entities.give_goals(row, context.world.rules());
                }
            }
        }
        Ok(())
    }
}

fn teleport(body: &mut Body, at: Vec3, around: Surroundings, attributes: Option<&Attributes>) {
    *body = Body { on_ground: true, ..Body::new(at, body.width, body.height) };
    match attributes {
        Some(attributes) => place_mob(body, around, attributes, None),
        None => physics::update_fluids(around.world, body, 0.0, false),
    }
}
