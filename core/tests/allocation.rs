//! After warm-up the hot paths take no memory. This has a binary of its own for its allocator.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use mobstep_core::testing::collide::{Collider, Gather};
use mobstep_core::testing::crowd::Planner;
use mobstep_core::testing::crowd::plan::GridSearch;
use mobstep_core::testing::path::{Path, Pathfinder};
use mobstep_core::testing::sim::{Scenario, Scratch, State};
use mobstep_core::testing::workload;
use mobstep_core::{Map, Simulation};

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are those that the system's allocator asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations_in(work: impl FnOnce()) -> u64 {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

/// The first round must allocate, which shows that the counter counts.
fn assert_second_round_is_free(name: &str, mut round: impl FnMut()) {
    assert!(allocations_in(&mut round) > 0, "{name}");
    assert_eq!(allocations_in(&mut round), 0, "{name}");
}

#[test]
fn searches_of_every_evaluator_and_their_results() {
    for kind in ["zombie", "iron_golem", "bee", "cod", "axolotl", "frog"] {
        let state = State::placed(&workload::searches(kind, 48, 20)).unwrap();
        let queries: Vec<_> = state.rows_with_orders().filter_map(|row| state.query(row)).collect();
        let (mut pathfinder, mut path, mut expanded) = (Pathfinder::default(), Path::default(), 0);
        assert_second_round_is_free(kind, || {
            for query in &queries {
                _ = query.run(&mut pathfinder, &mut path);
                expanded += path.expanded;
            }
        });
        assert!(expanded > 200, "{kind}");
    }
}

#[test]
fn searches_through_the_public_interface() {
    let map = Map::parse("Z..#...\n...#..X\n.......").unwrap();
    let (zombie, simulation) = (map.mobs().next().unwrap(), Simulation::new(&map).unwrap());
    let mut pathfinder = mobstep_core::Pathfinder::new();
    assert_second_round_is_free("find", || {
        for goal in [[6, 1, 1], [6, 1, 0]] {
            assert!(pathfinder.find(&simulation, zombie, goal).unwrap().reached());
        }
    });
}

#[test]
fn queries_of_a_hosts_world() {
    use mobstep_core::{Agent, Grid, GridPlanner, LightEngine, Request, Sweep, World};
    let world = World::from(Map::parse("...#...\n...#...\n.......").unwrap());
    let (zombie, grid) =
        (Agent::new("26.2", "zombie").unwrap(), Grid::new(9, 9, |cell| cell != [4, 4]).unwrap());
    let (mut pathfinder, mut collider) =
        (mobstep_core::Pathfinder::new(), mobstep_core::Collider::new());
    let (mut light, mut planner) = (LightEngine::new(), GridPlanner::new());
    assert_second_round_is_free("queries", || {
        for goal in [[6, 1, 1], [6, 1, 0]] {
            assert!(
                pathfinder
                    .search(&world, &zombie, &Request::new([0.5, 1.0, 0.5], &[goal]))
                    .unwrap()
                    .reached()
            );
            assert_eq!(pathfinder.path_type(&world, &zombie, goal).unwrap().name(), "WALKABLE");
            assert_eq!(light.light(&world, goal).unwrap().sky, 15);
        }
        let sweep = Sweep::of(&zombie, [0.5, 1.0, 0.5], [5.0, -0.1, 0.0]).unwrap();
        assert_eq!([collider.sweep(&world, &sweep)], collider.sweep_batch(&world, &[sweep]));
        assert!(planner.route(&grid, [0, 0], [8, 8]).is_some());
    });
}

#[test]
fn batches_of_sweeps() {
    for (gather, speed) in [(Gather::Axis, 0.25), (Gather::Axis, 20.0), (Gather::Box, 3.0)] {
        let scenario = workload::sweeps(32, 200, speed);
        let (mut batch, mut collider) = (scenario.sweep_batch(..), Collider::new(gather));
        assert_second_round_is_free(gather.name(), || batch.run(&scenario.world, &mut collider));
    }
}

#[test]
fn grid_queries() {
    let (grid, queries) = workload::routes(64, 30);
    for &planner in Planner::ALL {
        let mut search = GridSearch::default();
        assert_second_round_is_free(planner.name(), || {
            queries.iter().for_each(|&[start, goal]| _ = search.find(&grid, planner, start, goal));
        });
    }
}

fn allocations_in_steady_ticks(scenario: &Scenario, warm_up: u64, ticks: u64) -> (u64, State) {
    let mut scratch = Scratch::default();
    let mut state = State::new(scenario, &mut scratch).unwrap();
    (0..warm_up).for_each(|_| state.advance(&mut scratch));
    (allocations_in(|| (0..ticks).for_each(|_| state.advance(&mut scratch))), state)
}

#[test]
fn ticks_of_walking_mobs() {
    let (allocations, state) =
        allocations_in_steady_ticks(&workload::searches("zombie", 48, 20), 40, 40);
    assert!(state.entities.navigators.iter().any(|navigator| navigator.next_node().is_some()));
    assert_eq!(allocations, 0);
}

#[test]
fn ticks_of_spawners() {
    // All fire at once at first, which makes room for as many mobs as there can ever be.
    let mut scenario = workload::spawners(4);
    scenario.spawners.iter_mut().for_each(|(spawner, _)| spawner.delay = 0);
    let (allocations, state) = allocations_in_steady_ticks(&scenario, 20_000, 5000);
    assert!(state.collected > 500);
    assert_eq!(allocations, 0);
}

#[test]
fn ticks_of_mobs_that_decide() {
    let (allocations, state) = allocations_in_steady_ticks(&workload::wander(24, 20), 6000, 500);
    assert!(state.entities.navigators.iter().any(|navigator| navigator.next_node().is_some()));
    assert_eq!(allocations, 0);
}
