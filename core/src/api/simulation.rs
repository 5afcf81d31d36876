//! Stepping through time.

use std::fmt;

use super::world::sealed::{Inner, Sealed};
use super::{Blocks, Error, Event, Map};
use crate::crowd::UnitView;
use crate::entity::Entities;
use crate::sim::{DEFAULT_BUDGET, Scenario, State, Timeline};
use crate::trace::EntityId;

/// A mob, primed TNT, a player or a crowd unit, at one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entity {
    /// Counted from 0: mobs in the map's order, then TNT, players, crowd units, and what spawns.
    pub id: u32,
    /// A mob's kind, or `"tnt"`, `"player"` or `"unit"`.
    pub kind: &'static str,
    /// The centre of its feet.
    pub at: [f64; 3],
    /// In blocks a tick.
    pub motion: [f64; 3],
    /// Whether its last move ended on something.
    pub on_ground: bool,
    /// 0 for TNT and for the dead; 1 for a unit.
    pub health: f32,
}

impl Entity {
    fn in_row(entities: &Entities, row: usize) -> Self {
        let (identity, body) = (&entities.identities[row], &entities.bodies[row]);
        Entity {
            id: identity.id.0,
            kind: identity.kind,
            at: body.at.into(),
            motion: body.motion.into(),
            on_ground: body.on_ground,
            health: entities.vitals[row].health,
        }
    }

    fn of_unit(unit: UnitView) -> Self {
        Entity {
            id: unit.id,
            kind: "unit",
            at: unit.at.into(),
            motion: unit.motion.into(),
            on_ground: true,
            health: 1.0,
        }
    }
}

/// A map in motion. Any tick can be gone back to, and always comes out the same.
///
/// ```
/// use mobstep_core::{Map, Simulation};
///
/// let mut map = Map::new("1.20")?;
/// map.fill([0, 0, 0], [9, 0, 2], "stone")?;
/// let zombie = map.add_mob("zombie", [0.5, 1.0, 1.5])?;
/// map.set_goal(zombie, [9, 1, 1])?;
///
/// let mut simulation = Simulation::new(&map)?;
/// simulation.step();
/// let first = simulation.entity(zombie.entity_id());
///
/// simulation.seek(100);
/// assert!(simulation.entity(zombie.entity_id()).unwrap().at[0] > 8.0);
///
/// simulation.seek(1);
/// assert_eq!(simulation.entity(zombie.entity_id()), first);
/// # Ok::<(), mobstep_core::Error>(())
/// ```
pub struct Simulation {
    pub(super) timeline: Timeline,
    pub(super) scenario: Scenario,
}

impl Simulation {
    /// At tick 0, with each mob's goal planned for. Later changes to the map do not reach it.
    ///
    /// # Errors
    /// If a mob chases an unknown name, a crowd does not fit, or the map asks for more work than the limits allow.
    pub fn new(map: &Map) -> Result<Self, Error> {
        Ok(Simulation {
            timeline: Timeline::new(&map.scenario, DEFAULT_BUDGET).map_err(Error::of)?,
            scenario: map.scenario.clone(),
        })
    }

    /// How many ticks have passed. Twenty are a second.
    pub fn tick(&self) -> u64 {
        self.timeline.state().tick
    }

    /// One tick forward.
    pub fn step(&mut self) {
        self.timeline.step();
    }

    /// The earliest tick that can be gone back to. It is 0 until the changes made to this simulation take 64 MiB to
    /// remember, and then moves up to the tick of the last one.
    pub fn first_tick(&self) -> u64 {
        self.timeline.first_tick()
    }

    /// What happened in the present tick, and in the changes made since, in order.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.timeline.scratch.events.iter().filter_map(Event::of)
    }

    /// To any tick, earlier or later, but not to before [`Simulation::first_tick`].
    pub fn seek(&mut self, tick: u64) {
        self.timeline.seek(tick.max(self.first_tick()));
    }

    /// All that are on the map now, the crowd units last.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        let State { entities, crowds, .. } = self.timeline.state();
        let own = (0..entities.len()).map(|row| Entity::in_row(entities, row));
        own.chain(crowds.units().map(Entity::of_unit))
    }

    /// `None` if it is not on the map at this tick.
    pub fn entity(&self, id: u32) -> Option<Entity> {
        let State { entities, crowds, .. } = self.timeline.state();
        let own = entities.row_of(EntityId(id)).map(|row| Entity::in_row(entities, row));
        own.or_else(|| crowds.unit(id).map(Entity::of_unit))
    }

    /// How many mobs the spawners have made so far.
    pub fn spawned(&self) -> u64 {
        self.timeline.state().spawned
    }

    /// How many mobs the collectors have taken so far.
    pub fn collected(&self) -> u64 {
        self.timeline.state().collected
    }
}

impl Sealed for Simulation {
    fn inner(&self) -> Inner<'_> {
        Inner(&self.timeline.state().world)
    }
}

impl Blocks for Simulation {}

impl fmt::Debug for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation").field("tick", &self.tick()).finish_non_exhaustive()
    }
}
