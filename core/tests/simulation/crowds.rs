//! Both planners find shortest routes, and units get where they are going without entering walls.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::f64::consts::SQRT_2;

use mobstep_core::testing::crowd::plan::{Cell, GridSearch, WalkGrid};
use mobstep_core::testing::crowd::{Avoid, CrowdSpec, Moves, Planner};
use mobstep_core::testing::math::{Aabb, BlockPos, Rng, Vec3, without_avx2};
use mobstep_core::testing::sim::{Edit, PlayerSpec, Scenario, Scratch, State};
use proptest::prelude::*;

use crate::scenes::{example, seeded};

fn is_legal(grid: &WalkGrid, [x, z]: Cell, [dx, dz]: Cell) -> bool {
    [[x + dx, z + dz], [x + dx, z], [x, z + dz]].into_iter().all(|cell| grid.is_free(cell))
}

fn dijkstra(grid: &WalkGrid, moves: Moves, start: Cell, goal: Cell) -> Option<f64> {
    // The bits of a float that is not negative are in its order.
    let (mut open, mut done) = (BinaryHeap::from([Reverse((0, start))]), HashSet::new());
    while let Some(Reverse((bits, at))) = open.pop() {
        if at == goal && grid.is_free(at) {
            return Some(f64::from_bits(bits));
        } else if grid.is_free(at) && done.insert(at) {
            for step @ [dx, dz] in (0..9).map(|index| [index % 3 - 1, index / 3 - 1]) {
                let length = f64::from_bits(bits) + if dx * dz == 0 { 1.0 } else { SQRT_2 };
                open.extend(
                    (is_legal(grid, at, step) && (moves == Moves::Eight || dx * dz == 0))
                        .then(|| Reverse((length.to_bits(), [at[0] + dx, at[1] + dz]))),
                );
            }
        }
    }
    None
}

/// The length of the way through these corners, each leg of which must be straight and legal.
fn walk(grid: &WalkGrid, corners: &[Cell]) -> f64 {
    let leg = |pair: &[Cell]| {
        let (dx, dz) = (pair[1][0] - pair[0][0], pair[1][1] - pair[0][1]);
        let step = [dx.signum(), dz.signum()];
        assert!(dx * dz == 0 || dx.abs() == dz.abs());
        let mut cells = (0..dx.abs().max(dz.abs()))
            .map(|n| [pair[0][0] + n * step[0], pair[0][1] + n * step[1]]);
        assert!(cells.all(|cell| is_legal(grid, cell, step)));
        f64::from(dx).hypot(dz.into())
    };
    corners.windows(2).map(leg).sum()
}

proptest! {
    #![proptest_config(seeded(160))]

    #[test]
    fn both_planners_equal_dijkstra(seed: u64, width in 1..140, depth in 1..40, turned: bool, moves in prop::sample::select(Moves::ALL), walls in 0.0..0.6) {
        let [width, depth] = if turned { [depth, width] } else { [width, depth] };
        let grid = WalkGrid::new([0, 0], width, depth, |[x, z]| !Rng::stream(seed, (x * 1000 + z) as u64).chance(walls * walls));
        let (mut rng, mut search) = (Rng::new(seed), GridSearch::new(moves));
        for _ in 0..4 {
            let [start, goal] = [(); 2].map(|()| [rng.between(0, width - 1), rng.between(0, depth - 1)]);
            let shortest = dijkstra(&grid, moves, start, goal);
            for &planner in Planner::ALL {
                let routed = without_avx2(|| search.find(&grid, planner, start, goal));
                prop_assert_eq!(search.find(&grid, planner, start, goal), routed);
                let found = routed.length;
                prop_assert_eq!(found.is_some(), shortest.is_some());
                for length in [found.unwrap_or(0.0), walk(&grid, &search.corners)] {
                    prop_assert!((length - shortest.unwrap_or(0.0)).abs() < 1e-6, "{}: {} for {:?}", planner, length, shortest);
                }
            }
        }
    }
}

/// Runs until all have arrived, showing each tick's state to `check`.
fn run_crowd(scenario: &Scenario, ticks: u64, mut check: impl FnMut(&State)) -> State {
    let mut scratch = Scratch::default();
    let mut state = State::new(scenario, &mut scratch).unwrap();
    while state.tick < ticks && state.crowds.stats.arrived < state.crowds.stats.units {
        state.advance(&mut scratch);
        check(&state);
    }
    state
}

fn head_on(change: impl Fn(&mut CrowdSpec)) -> Scenario {
    let mut scenario = example("head-on");
    scenario.crowds.iter_mut().for_each(change);
    scenario
}

#[test]
fn every_unit_of_each_scene_arrives_and_none_enters_a_wall() {
    let scenes =
        ["head-on", "corner", "corridor", "crossing", "doorway", "maze", "four-moves"].map(example);
    for scenario in scenes.into_iter().chain([head_on(|crowd| crowd.avoid = Avoid::Sampled)]) {
        let end = run_crowd(&scenario, 3000, |state| {
            for unit in state.crowds.units() {
                let core = Aabb::standing(unit.at, 1.4 * unit.spec.radius, 1.0).overlapped_cells();
                assert!(
                    core.cells().all(|cell| state.world.block(cell).is_air()),
                    "{}: {}",
                    scenario.title,
                    unit.at
                );
            }
        });
        let stats = end.crowds.stats;
        assert!(
            stats.arrived == stats.units && stats.worst_overlap < 0.15,
            "{}: {stats:?}",
            scenario.title
        );
    }
}

#[test]
fn acceleration_is_limited() {
    let (mut before, mut most) = (Vec3::ZERO, 0.0);
    run_crowd(&head_on(|crowd| crowd.max_acceleration = Some(2.0)), 20, |state| {
        let motion = state.crowds.units().next().unwrap().motion;
        (most, before) = ((motion - before).length().max(most), motion);
    });
    assert!((most * 400.0 - 2.0).abs() < 0.05, "{most}");
}

#[test]
fn units_far_from_every_player_skip_avoidance_and_so_do_other_speed_groups() {
    // Units that heed each other turn aside well before they touch, and others only once pushed.
    let gap_at_first_turn = |scenario: &Scenario| {
        let mut first = None;
        run_crowd(scenario, 200, |state| {
            if let [one, other] = Vec::from_iter(state.crowds.units())[..]
                && one.motion.z.abs() > 1e-4
            {
                first.get_or_insert(
                    (one.at - other.at).length() - f64::from(one.spec.radius + other.spec.radius),
                );
            }
        });
        first.unwrap_or(0.0)
    };
    let watched = |range: f32| {
        let mut scenario = head_on(|crowd| crowd.player_range = Some(range));
        scenario.players.push(PlayerSpec { at: Vec3::new(0.0, 50.0, 0.0), name: None });
        scenario
    };
    let mut grouped = head_on(|_| {});
    grouped.crowds[1].speed_group = 1;
    for heeding in [head_on(|_| {}), watched(100.0)] {
        assert!(gap_at_first_turn(&heeding) > 2.0);
    }
    for heedless in [head_on(|crowd| crowd.avoid = Avoid::None), watched(8.0), grouped] {
        assert!(gap_at_first_turn(&heedless) < 0.1);
    }
}

#[test]
fn an_edit_that_shuts_the_way_cuts_units_off() {
    let mut scenario = example("corridor");
    let bounds = scenario.world.bounds().unwrap();
    let block = scenario.rules().blocks().builtin("stone");
    for z in bounds.min.z..=bounds.max.z {
        scenario.schedule(Edit {
            tick: 3,
            at: BlockPos::new(bounds.max.x / 2, 1, z),
            block,
            every: None,
            rank: 0,
        });
    }
    let stats = run_crowd(&scenario, 10, |_| {}).crowds.stats;
    assert_eq!(stats.cut_off, stats.units);
}

#[test]
fn cached_jump_points_give_the_same_search_as_scanning() {
    for (seed, side, walls) in [(1, 60, 0.2), (2, 150, 0.05), (3, 400, 0.0005), (4, 90, 0.01)] {
        let mut grid = WalkGrid::new([0, 0], side, side, |[x, z]| {
            !Rng::stream(seed, (x * 1000 + z) as u64).chance(walls)
        });
        let (mut rng, mut used) = (Rng::new(seed), GridSearch::default());
        for query in 0..300 {
            let [start, goal, edited] =
                [(); 3].map(|()| [(); 2].map(|()| rng.between(0, side - 1)));
            if query % 50 == 49 {
                grid.set(edited, !grid.is_free(edited));
            }
            // A planner's first search goes without the cache.
            let mut fresh = GridSearch::default();
            assert_eq!(
                used.find(&grid, Planner::Jps, start, goal),
                fresh.find(&grid, Planner::Jps, start, goal)
            );
            assert_eq!(used.corners, fresh.corners);
            assert_eq!(fresh.cached_expansions(), 0);
        }
        assert!(used.cached_expansions() > 0);
    }
}
