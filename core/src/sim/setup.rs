//! From a scenario to the state before its first tick.

use std::sync::Arc;

use super::state::Fixtures;
use super::{Aim, MobSpec, Orders, Roster, Scenario, Scratch, State};
use crate::collide::{Mover, Surroundings};
use crate::crowd::{CrowdError, Crowds};
use crate::entity::{Entities, Errand, Goal, MAX_ENTITIES};
use crate::math::{Aabb, BlockBox, Vec3};
use crate::motion::{self, Stage};
use crate::path::Query;
use crate::rules::{Traits, UnknownName};
use crate::spawn::Spawners;
use crate::world::WorldError;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Name(#[from] UnknownName),
    #[error(transparent)]
    World(#[from] WorldError),
    #[error(transparent)]
    Crowd(#[from] CrowdError),
    #[error("the map has {0} mobs, TNT and players, and the limit is {MAX_ENTITIES}")]
    TooManyEntities(usize),
}

fn errand_of(orders: Option<&Orders>, roster: &Roster) -> Result<Option<Errand>, UnknownName> {
    let Some(Orders { aim, reach, speed }) = orders else { return Ok(None) };
    let goal = match aim {
        Aim::Goto(cell) => Goal::Cell(*cell),
        Aim::GotoAny(cells) => Goal::Cells(cells.as_slice().into()),
        Aim::Chase(name) => Goal::Entity(roster.id_of(name)?),
    };
    Ok(Some(Errand { goal, reach: *reach, speed: *speed }))
}

impl State {
    /// Everything in its place, and no path planned yet.
    pub fn placed(scenario: &Scenario) -> Result<State, SetupError> {
        let count = scenario.first_player_id() + scenario.players.len();
        if count > MAX_ENTITIES {
            return Err(SetupError::TooManyEntities(count));
        }
        let mut world = scenario.world.clone();
        for edit in &scenario.edits {
            world.include(BlockBox::of(edit.at))?;
        }
        let solids: Vec<Aabb> = scenario.solids.iter().map(|solid| solid.bounds()).collect();
        let around = Surroundings { world: &world, solids: &solids };
        let mut entities = Entities { seed: scenario.seed, ..Entities::default() };
        let (roster, mut errands) = (Roster::of(scenario), Vec::new());
        for mob in &scenario.mobs {
            let errand = errand_of(mob.orders.as_ref(), &roster)?;
            let attacks = errand.as_ref().is_some_and(|errand| errand.is_attack(mob.kind));
            let traits = Traits {
                has_target: mob.has_target.unwrap_or(attacks),
                ..mob.traits(world.rules())
            };
            let row = add_mob(&mut entities, around, mob, traits, errand.clone());
            entities.vitals[row].health = mob.health.unwrap_or(mob.kind.max_health);
            errands.push(errand);
        }
        for tnt in &scenario.tnt {
            entities.add_tnt(tnt.at, tnt.motion, tnt.fuse);
        }
        let players: Vec<Vec3> = scenario.players.iter().map(|player| player.at).collect();
        for &at in &players {
            let row = entities.add_player(at);
            motion::sense_fluids(&world, &mut entities.bodies[row], 0.0, false);
        }
        let crowds = Crowds::new(&world, &scenario.crowds, &players, entities.next_id)?;
        entities.next_id += crowds.figures.units;
        for (rider, mob) in scenario.mobs.iter().enumerate() {
            if let Some(kind) = mob.riding {
                let traits = Traits { instincts: mob.instincts, ..Traits::of(kind) };
                let mount = add_mob(&mut entities, around, mob, traits, None);
                entities.identities[mount].companion = true;
                entities.mount(rider, mount);
            }
        }
        let with_errand = |(spec, orders): &(_, Option<Orders>)| {
            Ok((Clone::clone(spec), errand_of(orders.as_ref(), &roster)?))
        };
        let specs =
            scenario.spawners.iter().map(with_errand).collect::<Result<_, UnknownName>>()?;
        let fixtures = Fixtures {
            solids,
            carts: scenario.spawners.iter().filter_map(|(spec, _)| spec.cart_box()).collect(),
            collectors: scenario.collectors.iter().map(|&cells| Aabb::of_cells(cells)).collect(),
            edits: scenario.edits.clone(),
            errands,
        };
        let spawners = Spawners::new(specs, &players, scenario.seed);
        Ok(State {
            tick: 0,
            world,
            entities,
            spawners,
            crowds,
            spawned: 0,
            collected: 0,
            fixtures: Arc::new(fixtures),
        })
    }

    /// The state before the first tick. The notices of the first plans are left in `scratch`.
    pub fn new(scenario: &Scenario, scratch: &mut Scratch) -> Result<State, SetupError> {
        let mut state = State::placed(scenario)?;
        state.plan_errands(scratch);
        Ok(state)
    }

    pub fn plan_errands(&mut self, scratch: &mut Scratch) {
        scratch.notices.clear();
        let (tools, notices) = (&mut scratch.tools, &mut scratch.notices);
        let mut stage = Stage {
            world: &mut self.world,
            solids: &self.fixtures.solids,
            tick: 0,
            tools,
            notices,
            observer: &mut (),
        };
        for row in 0..self.entities.len() {
            if let Some(mut mob) = self.entities.mob(row) {
                motion::plan_errand(&mut stage, &mut mob);
            }
        }
    }

    /// The errand of the mob in a row. A rider's own counts, although its mount carries it out.
    pub fn errand(&self, row: usize) -> Option<&Errand> {
        let stated = self.fixtures.errands.get(self.entities.identities[row].id as usize);
        stated.unwrap_or(&self.entities.minds[row].errand).as_ref()
    }

    /// The rows of the map's own mobs that have an aim.
    pub fn aimed_rows(&self) -> impl Iterator<Item = usize> {
        let aimed = (0..).zip(&self.fixtures.errands).filter(|pair| pair.1.is_some());
        aimed.filter_map(|(id, _)| self.entities.row_of(id))
    }

    /// What the mob in a row would search for, from where it now stands.
    pub fn query(&self, row: usize) -> Option<Query<'_>> {
        let (seeker, errand) = (self.entities.seeker(row, &self.world)?, self.errand(row)?);
        let targets =
            motion::targets_of(&self.world, &self.entities, seeker.traits.navigation, &errand.goal);
        Some(Query { world: &self.world, seeker, targets, reach: errand.reach })
    }
}

/// Adds a mob where a spec says. It knows which fluids it is in, but has not been pushed by them.
fn add_mob(
    entities: &mut Entities,
    around: Surroundings,
    spec: &MobSpec,
    traits: Traits,
    errand: Option<Errand>,
) -> usize {
    let row = entities.add_mob(traits, spec.at, errand);
    let (body, mover) = (&mut entities.bodies[row], Mover::of(&traits, spec.at.y, 0.0));
    body.motion = spec.motion;
    body.on_ground =
        spec.on_ground.unwrap_or_else(|| motion::rests_on_something(around, &mover, body));
    motion::find_support(around.world, &mover, body, Vec3::ZERO);
    motion::sense_fluids(around.world, body, traits.stature.eye_height, false);
    entities.steering[row].yaw = spec.yaw;
    row
}
