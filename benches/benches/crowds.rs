//! Routes beside the `pathfinding` crate, avoidance beside `dodgy_2d`, and whole crowds.

use std::borrow::Cow;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use mobstep_core::testing::crowd::avoid::{Disc, Planes, safe_velocity};
use mobstep_core::testing::crowd::plan::{Cell, GridSearch, WalkGrid};
use mobstep_core::testing::crowd::{Moves, Planner};
use mobstep_core::testing::math::Vec2;
use mobstep_core::testing::sim::{Scratch, State};
use mobstep_core::testing::workload;

const STRAIGHT: u32 = 5741;
const DIAGONAL: u32 = 8119;
const NEIGHBOURS: usize = 10;
const SPEED: f32 = 4.0;
const TIME_STEP: f32 = 0.05;

fn peer_length(grid: &WalkGrid, start: Cell, goal: Cell) -> Option<f64> {
    let moves = |&[x, z]: &Cell| {
        let steps =
            [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]].into_iter();
        let legal = steps.filter(move |&[dx, dz]| {
            grid.is_free([x + dx, z + dz]) && grid.is_free([x + dx, z]) && grid.is_free([x, z + dz])
        });
        legal
            .map(move |[dx, dz]| ([x + dx, z + dz], if dx * dz == 0 { STRAIGHT } else { DIAGONAL }))
    };
    let estimate = |at: &Cell| {
        let (dx, dz) = (at[0].abs_diff(goal[0]), at[1].abs_diff(goal[1]));
        dx.max(dz) * STRAIGHT + dx.min(dz) * (DIAGONAL - STRAIGHT)
    };
    let (_, cost) = pathfinding::prelude::astar(&start, moves, estimate, |&at| at == goal)?;
    Some(f64::from(cost) / f64::from(STRAIGHT))
}

fn routes(criterion: &mut Criterion) {
    let ((grid, queries), mut search) = (workload::routes(256, 40), GridSearch::default());
    let peer =
        || queries.iter().filter_map(|&[start, goal]| peer_length(&grid, start, goal)).sum::<f64>();
    let mut group = criterion.benchmark_group("routes");
    group.throughput(Throughput::Elements(queries.len() as u64));
    for &planner in Planner::ALL {
        let mut own = || {
            queries
                .iter()
                .filter_map(|&[start, goal]| search.find(&grid, planner, start, goal).length)
                .sum::<f64>()
        };
        assert!((own() - peer()).abs() < 0.01, "the peer must do the same work");
        group.bench_function(planner.name(), |bencher| bencher.iter(&mut own));
    }
    group.bench_function("the pathfinding crate's A*", |bencher| bencher.iter(peer));
    let mut search = GridSearch::new(Moves::Four);
    for &planner in Planner::ALL {
        let mut length =
            |&[start, goal]: &[Cell; 2]| search.find(&grid, planner, start, goal).length;
        group.bench_function(format!("{planner}, four moves"), |bencher| {
            bencher.iter(|| queries.iter().filter_map(&mut length).sum::<f64>());
        });
    }
}

/// Each unit of a crowd in mid-encounter, followed by its nearest neighbours.
fn encounters() -> Vec<Vec<Disc>> {
    let mut state = State::placed(&workload::crowd(1000)).unwrap();
    let mut scratch = Scratch::default();
    (0..40).for_each(|_| state.advance(&mut scratch));
    let flat = |[x, _, z]: [f64; 3]| Vec2::new(x as f32, z as f32);
    let discs = state.crowds.units().map(|unit| Disc {
        at: flat(unit.at.into()),
        velocity: flat(unit.motion.into()) * (1.0 / TIME_STEP),
        radius: unit.spec.radius,
    });
    let all: Vec<_> = discs.collect();
    let nearest = |own: &Disc| {
        let mut near = all.clone();
        near.sort_by(|a, b| (a.at - own.at).length().total_cmp(&(b.at - own.at).length()));
        near[..=NEIGHBOURS].to_vec()
    };
    all.iter().map(nearest).collect()
}

fn avoidance(criterion: &mut Criterion) {
    let (encounters, preferred) = (encounters(), Vec2::new(SPEED, 0.0));
    let mut group = criterion.benchmark_group("avoidance");
    group.throughput(Throughput::Elements(encounters.len() as u64));
    group.bench_function("orca", |bencher| {
        let (neighbours, mut planes) = (Vec::from_iter(1..=NEIGHBOURS as u32), Planes::default());
        let mut solve = |discs: &Vec<Disc>| {
            let rates = (1.0, 1.0 / TIME_STEP);
            safe_velocity(&discs[0], (discs, &neighbours), rates, (preferred, SPEED), &mut planes).x
        };
        bencher.iter(|| encounters.iter().map(&mut solve).sum::<f32>());
    });
    let theirs = |vector: Vec2| dodgy_2d::Vec2::new(vector.x, vector.z);
    let agent = |disc: &Disc| {
        Cow::Owned(dodgy_2d::Agent {
            position: theirs(disc.at),
            velocity: theirs(disc.velocity),
            radius: disc.radius,
            avoidance_responsibility: 1.0,
        })
    };
    let agents: Vec<Vec<Cow<dodgy_2d::Agent>>> =
        encounters.iter().map(|discs| discs.iter().map(agent).collect()).collect();
    let options = dodgy_2d::AvoidanceOptions {
        obstacle_margin: 0.0,
        time_horizon: 1.0,
        obstacle_time_horizon: 1.0,
    };
    group.bench_function("dodgy_2d", |bencher| {
        let solve = |agents: &Vec<Cow<dodgy_2d::Agent>>| {
            agents[0]
                .compute_avoiding_velocity(
                    &agents[1..],
                    &[],
                    theirs(preferred),
                    SPEED,
                    TIME_STEP,
                    &options,
                )
                .x
        };
        bencher.iter(|| agents.iter().map(solve).sum::<f32>());
    });
}

fn unit_steps(criterion: &mut Criterion) {
    const TICKS: u64 = 10;
    let mut group = criterion.benchmark_group("unit steps");
    for (name, units, threads) in [
        ("10,000 units", 10_000, 1),
        ("10,000 units, two threads", 10_000, 2),
        ("100,000 units", 100_000, 1),
    ] {
        let first = State::placed(&workload::crowd(units)).unwrap();
        let mut scratch = Scratch::default();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        group.throughput(Throughput::Elements(TICKS * u64::from(units)));
        group.bench_function(name, |bencher| {
            let run = |state: &mut State| {
                pool.install(|| (0..TICKS).for_each(|_| state.advance(&mut scratch)));
            };
            bencher.iter_batched_ref(|| first.clone(), run, BatchSize::PerIteration);
        });
    }
}

criterion_group! { name = benches; config = mobstep_benches::settings(); targets = routes, avoidance, unit_steps }
criterion_main!(benches);
