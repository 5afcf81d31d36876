//! Path nodes a second: for each evaluator, when nothing is known yet, and on a larger map.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use mobstep_core::testing::math::BlockPos;
use mobstep_core::testing::path::{Path, Pathfinder, Query};
use mobstep_core::testing::rules::StateId;
use mobstep_core::testing::sim::State;
use mobstep_core::testing::workload;

const SIDE: i32 = 128;
const SEARCHES: usize = 300;

fn queries(state: &State) -> Vec<Query<'_>> {
    state.rows_with_orders().filter_map(|row| state.query(row)).collect()
}

fn expand_all(queries: &[Query], pathfinder: &mut Pathfinder, path: &mut Path) -> u64 {
    queries
        .iter()
        .map(|query| query.run(pathfinder, path).map_or(0, |()| u64::from(path.expanded)))
        .sum()
}

fn warm(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("nodes");
    let evaluators = [
        ("walk", "zombie"),
        ("fly", "bee"),
        ("swim", "cod"),
        ("amphibious", "axolotl"),
        ("frog", "frog"),
    ];
    let usual = evaluators.map(|(name, kind)| (name, workload::searches(kind, SIDE, SEARCHES)));
    let larger =
        ("walk, ten times the map and mobs", workload::searches("zombie", 405, 10 * SEARCHES));
    for (name, scenario) in usual.into_iter().chain([larger]) {
        let state = State::placed(&scenario).unwrap();
        let queries = queries(&state);
        let mut pathfinder = Pathfinder::default();
        let mut path = Path::default();
        group.throughput(Throughput::Elements(expand_all(&queries, &mut pathfinder, &mut path)));
        group.bench_function(name, |bencher| {
            bencher.iter(|| expand_all(&queries, &mut pathfinder, &mut path));
        });
    }
}

/// Each search here is the first: of its pathfinder, with no cell typed yet, or since a block changed.
fn cold(criterion: &mut Criterion) {
    let state = State::placed(&workload::searches("zombie", SIDE, SEARCHES)).unwrap();
    let queries = queries(&state);
    let mut pathfinder = Pathfinder::default();
    let mut path = Path::default();
    let mut group = criterion.benchmark_group("first search");
    group.throughput(Throughput::Elements(expand_all(&queries, &mut pathfinder, &mut path)));
    group.bench_function("of a new pathfinder", |bencher| {
        let mut search = |query: &Query| query.run(&mut Pathfinder::default(), &mut path);
        bencher.iter(|| queries.iter().filter_map(|query| search(query).ok()).count());
    });
    group.bench_function("in a fresh world", |bencher| {
        let mut search = |query: &Query| {
            pathfinder.clear_caches();
            query.run(&mut pathfinder, &mut path)
        };
        bencher.iter(|| queries.iter().filter_map(|query| search(query).ok()).count());
    });
    // The block is put back, so that the searches are the same; the caches see only that it changed.
    let mut world = state.world.clone();
    let far =
        |cell: BlockPos| BlockPos::new((cell.x + SIDE / 2) % SIDE, 0, (cell.z + SIDE / 2) % SIDE);
    let places: [(&str, &dyn Fn(BlockPos) -> BlockPos); 2] =
        [("after an edit at the mob's feet", &BlockPos::below), ("after an edit far away", &far)];
    for (name, place) in places {
        let mut search = |query: &Query| {
            let cell = place(query.search_mob.at.cell());
            let old = world.set(cell, StateId::AIR).unwrap();
            world.set(cell, old).unwrap();
            Query { world: &world, ..query.clone() }.run(&mut pathfinder, &mut path)
        };
        group.bench_function(name, |bencher| {
            bencher.iter(|| queries.iter().filter_map(|query| search(query).ok()).count());
        });
    }
}

criterion_group! { name = benches; config = mobstep_benches::settings(); targets = warm, cold }
criterion_main!(benches);
