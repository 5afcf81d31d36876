//! Whole ticks: chases, spawners and farms, and stepping back.

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use mobstep_benches::example;
use mobstep_core::testing::math::TICKS_PER_HOUR;
use mobstep_core::testing::sim::{
    DEFAULT_BUDGET, RatesRequest, Scratch, State, Timeline, measure_rates,
};
use mobstep_core::testing::workload;

/// The same stretch of ticks, over and over.
fn ticks(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("ticks");
    let scenes = [
        ("1,000 mobs chasing", workload::chase(64, 1000), 100),
        ("10,000 mobs chasing", workload::chase(202, 10_000), 100),
        ("1,000 mobs on a flat floor", workload::flat_chase(64, 1000), 100),
        ("10,000 mobs on a flat floor", workload::flat_chase(202, 10_000), 100),
        ("500 mobs wandering", workload::wander(96, 500), 500),
        ("5,000 mobs wandering", workload::wander(304, 5000), 500),
        ("creeper-room, live", example("creeper-room"), 7200),
        ("flushed-floors, live", example("flushed-floors"), 7200),
        ("flushed-witches, live", example("flushed-witches"), 7200),
        ("gold-farm, live", example("gold-farm"), 7200),
        ("slime-pit, live", example("slime-pit"), 7200),
        ("10,000 spawners", workload::spawners(10_000), 500),
        ("flushed farm", example("flushed-farm"), 20_000),
        ("flushed floor", example("flushed-floor"), 3000),
        ("100 mobs chasing", workload::chase(32, 100), 100),
        (
            "100 mobs chasing, over a sleeping ocean",
            workload::over_an_ocean(workload::chase(32, 100)),
            100,
        ),
    ];
    for (name, scenario, count) in scenes {
        let mut scratch = Scratch::default();
        let first = State::new(&scenario, &mut scratch).unwrap();
        group.throughput(Throughput::Elements(count));
        group.bench_function(name, |bencher| {
            let run = |state: &mut State| (0..count).for_each(|_| state.advance(&mut scratch));
            bencher.iter_batched_ref(|| first.clone(), run, BatchSize::PerIteration);
        });
    }
}

fn rates(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("game hours");
    let runs = [
        ("dungeon, mobs removed at once", "dungeon", Some(0), 500, 1),
        ("dark room, mobs removed at once", "creeper-room", Some(0), 20, 1),
        ("flushed farm", "flushed-farm", None, 8, 1),
        ("flushed farm, two threads", "flushed-farm", None, 8, 2),
    ];
    for (name, map, remove_after, hours, threads) in runs {
        let scenario = example(map);
        let request = RatesRequest { hours: hours as f64, remove_after };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        group.throughput(Throughput::Elements(hours));
        group.bench_function(name, |bencher| {
            bencher.iter(|| pool.install(|| measure_rates(&scenario, request, &|_| {})));
        });
    }
}

/// Back through 64 ticks, one at a time, so that every distance from a keyframe is among them.
fn stepping_back(criterion: &mut Criterion) {
    const STEPS: u64 = 64;
    let mut timeline = Timeline::new(&example("flushed-farm"), DEFAULT_BUDGET).unwrap();
    timeline.seek(TICKS_PER_HOUR);
    let mut back = 0;
    criterion.bench_function("one step back after a game hour", |bencher| {
        bencher.iter(|| {
            back = (back + 1) % STEPS;
            timeline.seek(TICKS_PER_HOUR - back);
        });
    });
}

criterion_group! { name = benches; config = mobstep_benches::settings(); targets = ticks, rates, stepping_back }
criterion_main!(benches);
