//! Searches and sweeps without a map give what they give on one.

use mobstep_core::testing::map::to_toml;
use mobstep_core::testing::sim::{DestinationSpec, State};
use mobstep_core::testing::{collide, path, workload};
use mobstep_core::*;
use proptest::prelude::*;

use crate::scenes::{mobs_with_goals, seeded};
use crate::{kind_of, plain};

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_request_finds_the_path_of_the_same_mob_on_a_map(seed: u64) {
        let scenario = mobs_with_goals(seed, &["zombie", "spider", "villager", "parrot", "frog", "cod", "strider"], 8);
        let (map, state) = (Map::parse(to_toml(&scenario)).unwrap(), State::placed(&scenario).unwrap());
        let (mut pathfinder, mut expected) = (Pathfinder::new(), path::Path::default());
        for (row, mob) in scenario.mobs.iter().enumerate() {
            let mut query = state.query(row).unwrap();
            query.search_mob.seed = 0;
            _ = query.run(&mut path::Pathfinder::default(), &mut expected);
            let DestinationSpec::GotoAny(cells) = &mob.order.as_ref().unwrap().destination else { unreachable!() };
            let targets = [cells[0].into()];
            let request = Request::new(mob.at.into(), &targets).with_on_ground(true).with_max_fall(query.search_mob.fall_limit as u32);
            let found = pathfinder.search(&map, &Agent::new(map.rules(), mob.kind.name).unwrap(), &request).unwrap();
            prop_assert!(found.nodes().eq(expected.cells().map(<[i32; 3]>::from)));
            prop_assert_eq!((found.expanded(), found.reached()), (expected.expanded, expected.reached()));
        }
    }
}

#[test]
fn overrides_change_the_way() {
    let mut map = Map::from(plain());
    map.fill([8, 64, 0], [8, 67, 47], "stone").unwrap();
    map.set_block([8, 64, 20], "oak_door[facing=east]").unwrap();
    let (request, mut pathfinder) =
        (Request::new([4.5, 64.0, 20.5], &[[12, 70, 20]]), Pathfinder::new());
    let zombie = Agent::new("26.2", "zombie").unwrap();
    let opener = zombie.clone().with_ability(Ability::OpenDoors, true);
    let mut reaches =
        |agent: &Agent, request| pathfinder.search(&map, agent, &request).unwrap().reached();
    let snapped = request.with_snapping(true);
    assert!(reaches(&opener, snapped));
    assert!(!reaches(&opener, request) && reaches(&opener, request.with_reach(6)));
    assert!(
        !reaches(&opener, snapped.with_range(5.0)) && !reaches(&opener, snapped.with_budget(3))
    );
    assert!(!reaches(&opener.clone().with_size(0.6, 2.5).unwrap(), snapped));
    assert!(!reaches(
        &opener.clone().with_malus("walkable_door".parse().unwrap(), -1.0).unwrap(),
        snapped
    ));

    let cause = &pathfinder.why(&map, &zombie, &snapped).unwrap()[0];
    assert_eq!((cause.at, cause.block.as_deref()), (Some([8, 64, 20]), Some("oak_door")));
    assert_eq!(pathfinder.why(&map, &opener, &snapped).unwrap(), []);
    let types = [&zombie, &opener]
        .map(|agent| pathfinder.path_type(&map, agent, [8, 64, 20]).unwrap().name());
    assert_eq!(types, ["DOOR_WOOD_CLOSED", "WALKABLE_DOOR"]);
}

#[test]
fn numbers_out_of_range_are_refused() {
    let (world, agent, mut pathfinder) =
        (plain(), Agent::new("26.2", "pig").unwrap(), Pathfinder::new());
    let (start, usual) = ([0.5, 64.0, 0.5], Request::new([0.5, 64.0, 0.5], &[[5, 64, 5]]));
    let wrong = [
        Request::new([f64::NAN; 3], &[[0; 3]]),
        Request::new(start, &[[i32::MIN; 3]]),
        usual.with_range(f32::INFINITY),
        usual.with_budget(u32::MAX),
    ];
    for request in wrong {
        assert_eq!(kind_of(pathfinder.search(&world, &agent, &request)), ErrorKind::OutOfRange);
    }
    for request in [
        usual.with_budget(0),
        usual.with_range(0.0),
        usual.with_reach(u32::MAX).with_max_fall(u32::MAX),
    ] {
        assert!(pathfinder.search(&world, &agent, &request).unwrap().nodes().len() > 0);
    }
    assert_eq!(
        kind_of(pathfinder.search(&world, &agent, &Request::new(start, &[]))),
        ErrorKind::InvalidInput
    );
    assert_eq!(
        kind_of(pathfinder.search(&world, &Agent::new("1.20", "pig").unwrap(), &usual)),
        ErrorKind::InvalidInput
    );
    assert_eq!(kind_of(Agent::baby("26.2", "creeper")), ErrorKind::InvalidInput);
    assert_eq!(kind_of(agent.with_size(f32::NAN, 1.0)), ErrorKind::OutOfRange);
    assert_eq!(
        kind_of(Sweep::new(start, 1.0, 1.0, [0.0, f64::INFINITY, 0.0])),
        ErrorKind::OutOfRange
    );
}

#[test]
fn sweeps_one_by_one_and_in_a_batch_are_those_of_the_games_gather() {
    for speed in [0.25, 9.0] {
        let scenario = workload::sweeps(32, 300, speed);
        let (map, mut expected) =
            (Map::parse(to_toml(&scenario)).unwrap(), scenario.sweep_batch(..));
        expected.run(&scenario.world, &mut collide::Collider::new(collide::Gather::Box));
        let zombie = Agent::new("26.2", "zombie").unwrap();
        let of_spec = |sweep: collide::Sweep| {
            Sweep::of(&zombie, sweep.at.into(), sweep.motion.into()).unwrap().with_on_ground(true)
        };
        let (sweeps, mut collider) = (
            Vec::from_iter(scenario.sweeps.iter().map(|spec| of_spec(spec.sweep))),
            Collider::new(),
        );
        let singly = Vec::from_iter(sweeps.iter().map(|sweep| collider.sweep(&map, sweep)));
        assert_eq!(singly, Vec::from_iter(expected.moved.into_iter().map(<[f64; 3]>::from)));
        assert_eq!(collider.sweep_batch(&map, &sweeps), singly);
    }
    let (fall, boat) = (
        Sweep::new([4.0, 66.0, 4.0], 0.5, 0.5, [0.0, -5.0, 0.0]).unwrap(),
        [[3.0, 64.0, 3.0], [5.0, 64.5, 5.0]],
    );
    assert_eq!(Collider::new().sweep_among(&plain(), &fall, &[boat]), Ok([0.0, -1.5, 0.0]));
}

#[test]
fn only_the_overworld_has_sky_light() {
    let (mut world, mut light) = (plain(), LightEngine::new());
    assert_eq!(light.light(&world, [5, 64, 5]).unwrap().sky, 15);
    world.set_dimension(Dimension::Nether);
    assert_eq!(light.light(&world, [5, 64, 5]).unwrap().sky, 0);
}

#[test]
fn everything_can_go_to_another_thread() {
    fn is_shared<T: Send + Sync>() {}
    fn is_sent<T: Send>() {}
    is_shared::<(World, Map, Agent, Grid, Sweep, Request, Error, BlockId)>();
    is_sent::<(Pathfinder, Collider, LightEngine, GridPlanner, Crowd, Simulation)>();
}
