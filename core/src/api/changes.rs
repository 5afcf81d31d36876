//! Changing a simulation while it runs.

use super::world::section_of;
use super::{Agent, BlockId, Error, ErrorKind, MobId, Simulation, checks};
use crate::entity::{Destination, EntityType, MAX_ENTITIES, MoveOrder, Speed};
use crate::limits;
use crate::sim::Amendment;
use crate::trace::EntityId;

/// What a mob is to do from now on. A speed multiplies the mob's own, as the game's speed modifier does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Order {
    /// Stand still, and paddle up in water if its kind does.
    Stop,
    /// Walk to within one block of this one, at a speed.
    GoTo([i32; 3], f64),
    /// Chase the entity with this id, at a speed.
    Chase(u32, f64),
    /// Run the goals of its kind.
    Decide,
}

/// A change is made between two ticks, and again whenever [`Simulation::seek`] replays that moment. One that is made at
/// an earlier tick replaces all that came after.
impl Simulation {
    fn amend(&mut self, amendment: Amendment) -> Result<(), Error> {
        self.timeline.amend(amendment).map_err(Error::of)
    }

    fn row_of(&self, entity: u32) -> Result<usize, Error> {
        let absent = || {
            Error::new(
                ErrorKind::NoSuchEntity,
                format!("no mob, player or TNT has the id {entity} at this tick"),
            )
        };
        self.timeline.state().entities.row_of(EntityId(entity)).ok_or_else(absent)
    }

    fn add(&mut self, amendment: Amendment) -> Result<u32, Error> {
        let entities = &self.timeline.state().entities;
        checks::within("the number of entities", entities.len() + 1, 1..=MAX_ENTITIES)?;
        let id = checks::within("an entity's id", entities.next_id, 0..=u32::MAX - 1)?;
        self.amend(amendment).map(|()| id)
    }

    /// Spawners, natural spawning and crowds take the players' places from the map, once.
    fn check_players_may_change(&self) -> Result<(), Error> {
        let scenario = &self.scenario;
        let watches_players = scenario.crowds.iter().any(|crowd| crowd.player_range.is_some());
        if scenario.spawners.is_empty() && scenario.natural.is_none() && !watches_players {
            return Ok(());
        }
        let message =
            "players stay as the map has them, since its spawning or its crowds go by their places";
        Err(Error::new(ErrorKind::InvalidInput, message))
    }

    fn check_may_change(&self, entity: u32) -> Result<EntityId, Error> {
        if self.timeline.state().entities.identities[self.row_of(entity)?].entity_type
            == EntityType::Player
        {
            self.check_players_may_change()?;
        }
        Ok(EntityId(entity))
    }

    /// As [`World::set_block`](super::World::set_block). Mobs whose paths lead near it plan again, as in the game.
    ///
    /// # Errors
    /// If the cell is beyond the world's limits, or the id is of another release.
    pub fn set_block(&mut self, at: [i32; 3], block: BlockId) -> Result<(), Error> {
        self.amend(Amendment::Block(checks::cell(at)?, block.state_under(self.scenario.rules())?))
    }

    /// As [`World::set_section`](super::World::set_section). Like a chunk that loads, it makes no mob plan again,
    /// and stirs no fluid.
    ///
    /// # Errors
    /// If the section is beyond the world's limits, an index is beyond the palette, or an id is of another release.
    pub fn set_section(
        &mut self,
        section: [i32; 3],
        palette: &[BlockId],
        indices: &[u16],
    ) -> Result<(), Error> {
        let (at, section) = section_of(self.scenario.rules(), section, palette, indices)?;
        self.amend(Amendment::Section(at, Some(Box::new(section))))
    }

    /// Frees a section. Its cells are then air, so remove the mobs that stand on it.
    pub fn drop_section(&mut self, section: [i32; 3]) {
        let outcome = self.amend(Amendment::Section(section.into(), None));
        debug_assert!(outcome.is_ok(), "dropping meets no limit");
    }

    /// Adds a mob whose feet are centred on `at`. It stands still until it is given an order.
    ///
    /// # Errors
    /// If that is no place in a world, there are 100,000 entities, or the agent is of another release.
    pub fn add_mob(&mut self, agent: &Agent, at: [f64; 3]) -> Result<MobId, Error> {
        let attributes = Box::new(*agent.attributes_under(self.scenario.rules())?);
        self.add(Amendment::AddMob(attributes, checks::point(at)?)).map(MobId)
    }

    /// Adds a player, whom mobs see and chase, and returns its id. Only [`Simulation::teleport`] moves it.
    ///
    /// # Errors
    /// If that is no place in a world, or there are 100,000 entities. A map with spawners or natural spawning keeps
    /// its own players, so there none can be added, moved or removed.
    pub fn add_player(&mut self, at: [f64; 3]) -> Result<u32, Error> {
        self.check_players_may_change()?;
        self.add(Amendment::AddPlayer(checks::point(at)?))
    }

    /// Puts an entity down elsewhere, at rest. A mob that was going to a block plans anew.
    ///
    /// # Errors
    /// If there is no such entity, or that is no place in a world.
    pub fn teleport(&mut self, entity: u32, to: [f64; 3]) -> Result<(), Error> {
        self.amend(Amendment::Teleport(self.check_may_change(entity)?, checks::point(to)?))
    }

    /// Takes an entity out. Its id is never used again.
    ///
    /// # Errors
    /// If there is no such entity.
    pub fn remove(&mut self, entity: u32) -> Result<(), Error> {
        self.amend(Amendment::Remove(self.check_may_change(entity)?))
    }

    /// Replaces a mob's order or goals. A rider's order goes to its mount, which does the walking.
    ///
    /// # Errors
    /// If the entity is no mob, the one to chase is absent, a number is out of range, or its kind's goals are not known.
    pub fn order(&mut self, entity: u32, order: Order) -> Result<(), Error> {
        let entities = &self.timeline.state().entities;
        let mut row = self.row_of(entity)?;
        while let Some(mount) = entities.identities[row].mount.and_then(|id| entities.row_of(id)) {
            row = mount;
        }
        let Some(attributes) = &entities.attributes[row] else {
            return Err(Error::new(ErrorKind::NoSuchEntity, format!("entity {entity} is no mob")));
        };
        let moving = |destination, speed| {
            let speed = Speed::Times(checks::within("a speed", speed, limits::SPEED)?);
            Ok::<_, Error>(Some(MoveOrder { destination, reach: 1, speed }))
        };
        let moves = match order {
            Order::GoTo(cell, speed) => moving(Destination::Cell(checks::cell(cell)?), speed)?,
            Order::Chase(other, speed) => {
                self.row_of(other)?;
                moving(Destination::Entity(EntityId(other)), speed)?
            }
            Order::Decide if self.scenario.rules().goals_of(attributes.kind).is_none() => {
                let message =
                    format!("the goals of {} are not known", attributes.kind.with_article());
                return Err(Error::new(ErrorKind::InvalidInput, message));
            }
            Order::Stop | Order::Decide => None,
        };
        self.amend(Amendment::Order {
            mob: entities.identities[row].id,
            order: moves,
            decides: order == Order::Decide,
        })
    }
}
