//! From a scenario to the state before its first tick.

use std::sync::Arc;

use super::state::Constants;
use super::{
    DestinationSpec, MobSpec, MoveOrderSpec, NameIndex, Scenario, Scratch, SetupError, State,
};
use crate::collide::{CollisionContext, Surroundings};
use crate::crowd::Crowds;
use crate::entity::{Body, Destination, Entities, MoveOrder, Speed, TickContext};
use crate::flow::{Bookings, MARGIN};
use crate::math::{Aabb, BlockBox, JavaRandom, Vec3};
use crate::path::Query;
use crate::rules::{Attributes, Fluids};
#[cfg(feature = "parsers")]
use crate::spawn::{Natural, Spawners};
use crate::trace::EntityId;
use crate::world::World;
use crate::{ai, navigation, physics};

fn resolve_order(
    order: Option<&MoveOrderSpec>,
    world: &World,
    name_index: &NameIndex,
) -> Result<Option<MoveOrder>, SetupError> {
    let Some(MoveOrderSpec { destination, reach, speed }) = order else { return Ok(None) };
    let destination = match destination {
        DestinationSpec::Goto(cell) => Destination::Cell(*cell),
        DestinationSpec::GotoAny(cells) => Destination::Cells(cells.as_slice().into()),
        &DestinationSpec::Use(cell) => {
            let (site, class) = world
                .usable_site(cell)
                .ok_or_else(|| SetupError::NoSite(cell, world.name_at(cell).to_owned()))?;
            return Ok(Some(MoveOrder {
                destination: Destination::Site(site, class),
                reach: 0,
                speed: Speed::Idle,
            }));
        }
        DestinationSpec::Chase(name) => Destination::Entity(name_index.id_of(name)?),
    };
    Ok(Some(MoveOrder { destination, reach: *reach, speed: *speed }))
}

impl State {
    /// Everything in its place, and no path planned yet.
    pub fn placed(scenario: &Scenario) -> Result<State, SetupError> {
        scenario.check_work()?;
        let mut world = scenario.world.clone();
        world.clear_journal();
        world.setting.lights_the_end = scenario.natural.is_some();
        for edit in &scenario.edits {
            world.include(BlockBox::of(edit.at))?;
        }
        let solids = scenario.solid_boxes();
        let around = Surroundings { world: &world, solids: &solids };
        let mut entities =
            Entities { seed: scenario.seed, spawned_decide: scenario.ai, ..Entities::default() };
        let (name_index, mut orders) = (NameIndex::of(scenario), Vec::new());
        for mob in &scenario.mobs {
            let order = resolve_order(mob.order.as_ref(), &world, &name_index)?;
            let attacks = order.as_ref().is_some_and(|order| order.is_attack(mob.kind));
            let decides = mob.decides(scenario.ai);
            let sized =
                (decides && mob.size.is_none()).then(|| MobSpec { size: Some(1), ..mob.clone() });
            let attributes = Attributes {
                has_target: mob.has_target.unwrap_or(attacks),
                ..sized.as_ref().unwrap_or(mob).attributes(world.rules())
            };
            let row = add_mob(&mut entities, around, mob, attributes, order.clone());
            entities.vitals[row].health = mob.health.unwrap_or(attributes.max_health);
            entities.controls[row].no_gravity = mob.no_gravity;
            if decides {
                entities.give_goals(row, world.rules());
            }
            entities.ai[row].random = mob.rng.map_or(entities.ai[row].random, JavaRandom::new);
            orders.push(order);
        }
        for tnt in &scenario.tnt {
            entities.add_tnt(tnt.at, tnt.motion, tnt.fuse);
        }
        let players: Vec<Vec3> = scenario.players.iter().map(|player| player.at).collect();
        for &at in &players {
            let row = entities.add_player(at);
            physics::update_fluids(&world, &mut entities.bodies[row], 0.0, false);
        }
        #[cfg(feature = "parsers")]
        let crowds = Crowds::new(&world, &scenario.crowds, &players, entities.next_id)?;
        #[cfg(not(feature = "parsers"))]
        let crowds = Crowds::default();
        entities.next_id += crowds.stats.units;
        for (rider, mob) in scenario.mobs.iter().enumerate() {
            if let Some(kind) = mob.mount() {
                let attributes = Attributes { instincts: mob.instincts, ..Attributes::of(kind) };
                let mount = add_mob(&mut entities, around, mob, attributes, None);
                entities.identities[mount].companion = true;
                entities.mount(rider, mount);
                if mob.decides(scenario.ai) {
                    entities.give_goals(mount, world.rules());
                }
            }
        }
        let state = State {
            tick: 0,
            world,
            bookings: Bookings::default(),
            entities,
            #[cfg(feature = "parsers")]
            spawners: Spawners::default(),
            crowds,
            spawned: 0,
            collected: 0,
            is_natural: false,
            constants: Arc::default(),
        };
        state.with_systems(scenario, Constants { solids, orders, ..Constants::default() })
    }

    #[cfg(not(feature = "parsers"))]
    fn with_systems(self, scenario: &Scenario, constants: Constants) -> Result<State, SetupError> {
        let Scenario { natural, tnt, spawners, collectors, crowds, edits, world, .. } = scenario;
        let listed = tnt.len() + spawners.len() + collectors.len() + crowds.len() + edits.len();
        assert!(
            listed == 0 && natural.is_none() && world.setting.fluids != Fluids::Flow,
            "only the parsers can ask for what this build leaves out"
        );
        Ok(State { constants: Arc::new(constants), ..self })
    }

    /// Adds what only a map file can ask for.
    #[cfg(feature = "parsers")]
    fn with_systems(self, scenario: &Scenario, constants: Constants) -> Result<State, SetupError> {
        let (world, name_index) = (&self.world, NameIndex::of(scenario));
        let players = Vec::from_iter(scenario.players.iter().map(|player| player.at));
        let with_order = |(spec, order): &(_, Option<MoveOrderSpec>)| {
            Ok((Clone::clone(spec), resolve_order(order.as_ref(), world, &name_index)?))
        };
        let specs = scenario.spawners.iter().map(with_order).collect::<Result<_, SetupError>>()?;
        debug_assert!(scenario.edits.is_sorted_by_key(|edit| edit.tick));
        let flows = world.setting.fluids == Fluids::Flow;
        let bookings = world.bounds().filter(|_| flows).map(Bookings::within).unwrap_or_default();
        let area = world.bounds().map(|bounds| bounds.grown(if flows { MARGIN } else { 0 }));
        let natural =
            |spec| Natural::new(world, area, spec, scenario.structures.clone(), players.clone());
        let constants = Constants {
            natural: scenario.natural.clone().filter(|_| !players.is_empty()).map(natural),
            carts: scenario.spawners.iter().filter_map(|(spec, _)| spec.cart_box()).collect(),
            collectors: scenario.collectors.iter().map(|&cells| Aabb::of_cells(cells)).collect(),
            edits: scenario.edits.iter().filter(|edit| edit.every.is_none()).copied().collect(),
            repeating_edits: scenario
                .edits
                .iter()
                .filter(|edit| edit.every.is_some())
                .copied()
                .collect(),
            to_wake: if flows { scenario.import.settled.cells_to_wake(world) } else { Vec::new() },
            ..constants
        };
        Ok(State {
            bookings,
            spawners: Spawners::new(specs, &players, scenario.seed),
            is_natural: constants.natural.is_some(),
            constants: Arc::new(constants),
            ..self
        })
    }

    /// The state before the first tick. The events of the first plans are left in `scratch`.
    pub fn new(scenario: &Scenario, scratch: &mut Scratch) -> Result<State, SetupError> {
        let mut state = State::placed(scenario)?;
        state.plan_orders(scratch);
        Ok(state)
    }

    pub fn plan_orders(&mut self, scratch: &mut Scratch) {
        scratch.events.clear();

        let mut context = TickContext {
            world: &mut self.world,
            bookings: &mut self.bookings,
            solids: &self.constants.solids,
            tick: 0,
            is_natural: false,
            scratch: &mut scratch.tick,
            events: &mut scratch.events,
            observer: &mut (),
        };
        for row in 0..self.entities.len() {
            if let Some(mut mob) = self.entities.mob(row) {
                ai::plan_order(&mut context, &mut mob);
            }
        }
    }

    /// The order of the mob in a row. A rider's own counts, although its mount carries it out.
    pub fn order(&self, row: usize) -> Option<&MoveOrder> {
        let stated = self.constants.orders.get(self.entities.identities[row].id.index());
        self.entities.ai[row].order.as_ref().or(stated.and_then(Option::as_ref))
    }

    /// The rows of the map's own mobs that have an order.
    pub fn rows_with_orders(&self) -> impl Iterator<Item = usize> {
        let aimed = (0..).zip(&self.constants.orders).filter(|pair| pair.1.is_some());
        aimed.filter_map(|(id, _)| self.entities.row_of(EntityId(id)))
    }

    /// What the mob in a row would search for, from where it now stands.
    pub fn query(&self, row: usize) -> Option<Query<'_>> {
        let (search_mob, order) = (self.entities.search_mob(row, &self.world)?, self.order(row)?);
        let targets = navigation::targets_of(
            &self.world,
            &self.entities,
            search_mob.attributes.navigation,
            &order.destination,
        );
        Some(Query { world: &self.world, search_mob, targets, reach: order.reach })
    }
}

fn add_mob(
    entities: &mut Entities,
    around: Surroundings,
    spec: &MobSpec,
    attributes: Attributes,
    order: Option<MoveOrder>,
) -> usize {
    let row = entities.add_mob(attributes, spec.at, order);
    if let Some(vehicle) = spec.vehicle() {
        entities.identities[row].vehicle = Some(vehicle);
        entities.bodies[row].at.y += vehicle.feet_height(&attributes);
        entities.bodies[row].dry_height = vehicle.dry_height(&attributes);
    }
    entities.bodies[row].motion = spec.motion;
    place_mob(&mut entities.bodies[row], around, &attributes, spec.on_ground);
    entities.controls[row].yaw = spec.yaw;
    row
}

/// Finds what a body stands on, and which fluids it is in. They have not pushed it yet.
pub fn place_mob(
    body: &mut Body,
    around: Surroundings,
    attributes: &Attributes,
    on_ground: Option<bool>,
) {
    let mover = CollisionContext::of(attributes, body.at.y, 0.0);
    body.on_ground = on_ground.unwrap_or_else(|| physics::rests_on_something(around, &mover, body));
    physics::find_support(around.world, &mover, body, Vec3::ZERO);
    physics::update_fluids(around.world, body, attributes.dimensions.eye_height, false);
}
