//! The two gathers, at low and at high speed.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use mobstep_core::testing::collide::{Collider, Gather};
use mobstep_core::testing::workload::{self, CANNON_SPEED, WALKING_SPEED};

fn gathers(criterion: &mut Criterion) {
    for (name, count, speed) in
        [("walking sweeps", 2000, WALKING_SPEED), ("fast sweeps", 200, CANNON_SPEED)]
    {
        let scenario = workload::sweeps(128, count, speed);
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(count as u64));
        for &gather in Gather::ALL {
            let (mut batch, mut collider) = (scenario.sweep_batch(..), Collider::new(gather));
            group.bench_function(gather.name(), |bencher| {
                bencher.iter(|| batch.run(&scenario.world, &mut collider));
            });
        }
    }
}

criterion_group! { name = benches; config = mobstep_benches::settings(); targets = gathers }
criterion_main!(benches);
