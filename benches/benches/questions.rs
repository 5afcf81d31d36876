//! Whole answers about villagers, and writing a build.

use criterion::{Criterion, criterion_group, criterion_main};
use mobstep_benches::example;
use mobstep_core::testing::explain::{USUAL_NIGHT, breaches, iron_farms};
use mobstep_core::testing::map::{BuildFormat, export};
use mobstep_core::testing::sim::{Scratch, State};
use mobstep_core::testing::village::{claims, summoners, villagers};
use mobstep_core::testing::workload;

fn village(criterion: &mut Criterion) {
    let (mut group, mut scratch) = (criterion.benchmark_group("village"), Scratch::default());
    let [breeder, hall, farm] = ["breeder", "trading-hall", "iron-farm"]
        .map(example)
        .map(|scenario| (State::placed(&scenario).unwrap(), scenario));
    group.bench_function("claims", |bencher| {
        bencher.iter(|| {
            claims(&breeder.0, &villagers(&breeder.1, &breeder.0), &mut scratch.tick.pathfinder)
        });
    });
    group.bench_function("zombie-proofing", |bencher| {
        bencher.iter(|| breaches(&hall.1, &hall.0, &[], &mut scratch.tick.pathfinder));
    });
    let all = summoners(&farm.0, &villagers(&farm.1, &farm.0));
    group.bench_function("an iron farm's real rate", |bencher| {
        bencher.iter(|| iron_farms(&farm.0, &all, USUAL_NIGHT, &mut scratch));
    });
}

fn exports(criterion: &mut Criterion) {
    let (mut group, terrain) = (
        criterion.benchmark_group("export 128 x 128 of terrain"),
        workload::searches("zombie", 128, 100),
    );
    for &format in BuildFormat::ALL {
        group.bench_function(format.name(), |bencher| {
            bencher.iter(|| export(&terrain, format, "terrain"));
        });
    }
}

criterion_group!(benches, village, exports);
criterion_main!(benches);
