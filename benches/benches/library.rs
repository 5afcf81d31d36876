//! The public interface beside the engine under it, on the same work; and taking in a host's blocks.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use mobstep_core::testing::map::to_toml;
use mobstep_core::testing::math::Rng;
use mobstep_core::testing::sim::{Scenario, State};
use mobstep_core::testing::{collide, path, workload};
use mobstep_core::{Agent, Blocks, Collider, Map, Pathfinder, Request, Simulation, Sweep, World};

fn map_of(scenario: &Scenario) -> Map {
    Map::parse(to_toml(scenario)).unwrap()
}

fn zombie() -> Agent {
    Agent::new("26.2", "zombie").unwrap()
}

fn searches(criterion: &mut Criterion) {
    let scenario = workload::searches("zombie", 128, 300);
    let (state, world, zombie) =
        (State::placed(&scenario).unwrap(), World::from(map_of(&scenario)), zombie());
    let queries = Vec::from_iter(state.rows_with_orders().filter_map(|row| state.query(row)));
    let mut group = criterion.benchmark_group("searches");
    group.throughput(Throughput::Elements(queries.len() as u64));

    let (mut pathfinder, mut path) = (path::Pathfinder::default(), path::Path::default());
    let mut internal =
        |query: &path::Query| query.run(&mut pathfinder, &mut path).map_or(0, |()| path.expanded);
    group.bench_function("internal", |bencher| {
        bencher.iter(|| queries.iter().map(&mut internal).sum::<u32>());
    });

    let mut pathfinder = Pathfinder::new();
    let mut public = |query: &path::Query| {
        let targets = [query.targets[0].into()];
        pathfinder
            .search(&world, &zombie, &Request::new(query.search_mob.at.into(), &targets))
            .unwrap()
            .expanded()
    };
    assert!(queries.iter().all(|query| public(query) == internal(query)));
    group.bench_function("public", |bencher| {
        bencher.iter(|| queries.iter().map(&mut public).sum::<u32>());
    });
}

fn sweeps(criterion: &mut Criterion) {
    let scenario = workload::sweeps(128, 2000, workload::WALKING_SPEED);
    let (world, zombie) = (World::from(map_of(&scenario)), zombie());
    let mut group = criterion.benchmark_group("sweeps");
    group.throughput(Throughput::Elements(scenario.sweeps.len() as u64));

    let (mut batch, mut collider) = (scenario.sweep_batch(..), collide::Collider::default());
    group.bench_function("internal batch", |bencher| {
        bencher.iter(|| batch.run(&scenario.world, &mut collider));
    });
    let around = collide::Surroundings { world: &scenario.world, solids: &[] };
    let mut internal = |sweep: &collide::Sweep| {
        collider
            .sweep(
                around,
                sweep,
                &collide::CollisionContext { feet: sweep.at.y, ..Default::default() },
                &mut (),
            )
            .x
    };
    group.bench_function("internal, one by one", |bencher| {
        bencher.iter(|| scenario.sweeps.iter().map(|spec| internal(&spec.sweep)).sum::<f64>());
    });

    let of_spec = |sweep: collide::Sweep| {
        Sweep::of(&zombie, sweep.at.into(), sweep.motion.into()).unwrap().with_on_ground(true)
    };
    let (sweeps, mut collider) =
        (Vec::from_iter(scenario.sweeps.iter().map(|spec| of_spec(spec.sweep))), Collider::new());
    group.bench_function("public batch", |bencher| {
        bencher.iter(|| collider.sweep_batch(&world, &sweeps)[0]);
    });
    group.bench_function("public, one by one", |bencher| {
        bencher.iter(|| sweeps.iter().map(|sweep| collider.sweep(&world, sweep)[0]).sum::<f64>());
    });
}

fn intake(criterion: &mut Criterion) {
    let (mut world, mut rng, mut group) =
        (World::new("26.2").unwrap(), Rng::new(1), criterion.benchmark_group("taking in"));
    for length in [12, 300] {
        let palette = Vec::from_iter(
            (0..length).map(|_| world.block_id_from_game(rng.below(30_000)).unwrap()),
        );
        let (indices, mut count) = (Vec::from_iter((0..4096).map(|_| rng.below(length) as u16)), 0);
        group.bench_function(format!("a section of {length} states"), |bencher| {
            bencher.iter(|| {
                count += 1;
                world
                    .set_section([count & 15, count >> 4 & 15, count >> 8 & 15], &palette, &indices)
                    .unwrap();
            });
        });
    }
    let mut simulation = Simulation::new(&map_of(&workload::searches("zombie", 128, 500))).unwrap();
    let (blocks, mut count) = (["stone", "dirt"].map(|name| simulation.block_id(name).unwrap()), 0);
    group.bench_function("a block, among 500 walking mobs", |bencher| {
        bencher.iter(|| {
            count += 1;
            simulation
                .set_block([count & 127, 0, count >> 7 & 127], blocks[(count >> 14 & 1) as usize])
                .unwrap();
        });
    });
}

criterion_group! { name = benches; config = mobstep_benches::settings(); targets = searches, sweeps, intake }
criterion_main!(benches);
