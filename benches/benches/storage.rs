//! Palette reads and the heap, each beside its plain counterpart.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;

use bumpalo::Bump;
use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use mobstep_core::testing::math::{BlockPos, Rng};
use mobstep_core::testing::path::Heap;
use mobstep_core::testing::workload;

const SIDE: i32 = 128;
const HEIGHT: i32 = 12;
const COUNT: usize = 4096;

fn palette(criterion: &mut Criterion) {
    let (world, mut rng) = (workload::searches("zombie", SIDE, 0).world, Rng::new(1));
    let cell = |index: i32| BlockPos::new(index % SIDE, index / SIDE / SIDE, index / SIDE % SIDE);
    let flat: Vec<u16> =
        (0..SIDE * SIDE * HEIGHT).map(|index| world.state(cell(index)).0).collect();
    let cells: Vec<_> = (0..COUNT).map(|_| cell(rng.between(0, flat.len() as i32 - 1))).collect();
    let mut group = criterion.benchmark_group("block reads");
    group.throughput(Throughput::Elements(COUNT as u64));
    group.bench_function("palette", |bencher| {
        bencher
            .iter(|| black_box(&cells).iter().map(|&at| u64::from(world.state(at).0)).sum::<u64>());
    });
    group.bench_function("flat array", |bencher| {
        let read = |at: &BlockPos| u64::from(flat[((at.y * SIDE + at.z) * SIDE + at.x) as usize]);
        bencher.iter(|| black_box(&cells).iter().map(read).sum::<u64>());
    });
}

/// Two in for each one out, as in a search.
fn heap(criterion: &mut Criterion) {
    let (mut rng, mut arena) = (Rng::new(1), Bump::new());
    let keys: Vec<f32> = (0..COUNT).map(|_| rng.unit() as f32).collect();
    let mut group = criterion.benchmark_group("heap");
    group.throughput(Throughput::Elements(COUNT as u64));
    group.bench_function("struct of arrays", |bencher| {
        bencher.iter(|| {
            arena.reset();
            let mut heap = Heap::new(&arena, COUNT);
            heap.make_room::<COUNT>();
            for (first, pair) in (0..).step_by(2).zip(keys.chunks(2)) {
                (first..).zip(pair).for_each(|(item, &key)| heap.decrease_key(item, key));
                black_box(heap.pop());
            }
        });
    });
    group.bench_function("standard, which cannot change a key", |bencher| {
        bencher.iter(|| {
            let mut heap = BinaryHeap::with_capacity(COUNT);
            for (item, pair) in (0u32..).zip(keys.chunks(2)) {
                pair.iter().for_each(|key| heap.push(Reverse((key.to_bits(), item))));
                black_box(heap.pop());
            }
        });
    });
}

criterion_group! { name = benches; config = mobstep_benches::settings(); targets = palette, heap }
criterion_main!(benches);
