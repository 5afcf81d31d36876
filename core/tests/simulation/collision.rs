//! Both gathers, and the bit masks that stand in for one of them, give the same moves bit for bit.

use mobstep_core::testing::collide::{Collider, Gather, Sweep};
use mobstep_core::testing::math::{BlockBox, Rng, Vec3};
use mobstep_core::testing::sim::SweepSpec;
use mobstep_core::testing::trace::Listener;
use proptest::prelude::*;

use crate::scenes::{example, pick, rough_ground, seeded};

/// Often on a face of the grid, or within the game's slack of one.
fn awkward(scale: f64, rng: &mut Rng) -> f64 {
    let plain = scale * (2.0 * rng.unit() - 1.0);
    let rounded = pick(&[plain, plain, (plain * 10.0).round() / 10.0, 0.0], rng);
    rounded + pick(&[0.0, 0.0, 0.0, 0.0, 0.0, 5e-8, -5e-8, 1e-7, -2e-7], rng)
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_gathers_agree(seed: u64, speed in prop::sample::select(vec![0.3, 0.3, 0.9, 3.0, 15.0])) {
        let rng = &mut Rng::new(seed);
        let (mut scenario, tops) = rough_ground(rng);
        for _ in 0..600 {
            let lift = pick(&[0.0, 0.0, 1.0], rng) * awkward(1.0, rng);
            let at = pick(&tops, rng).bottom_centre() + Vec3::new(awkward(0.5, rng), lift, awkward(0.5, rng));
            let fall = pick(&[-0.0784, awkward(speed, rng)], rng);
 let motion = Vec3::new(awkward(speed, rng), fall, awkward(speed, rng));
            let (width, height) = pick(&[(0.6, 1.95), (0.6, 1.95), (0.98, 0.98), (1.0, 1.0), (1.4, 0.9), (0.4, 0.7)], rng);
            let sweep = Sweep { at, width, height, motion, step_height: pick(&[0.0, 0.6, 1.0], rng), on_ground: rng.chance(0.6) };
            scenario.sweeps.push(SweepSpec { sweep, boxes: Vec::new() });
        }
        let [mut game, mut axis, mut observed] = [(); 3].map(|()| scenario.sweep_batch(..));
        game.run(&scenario.world, &mut Collider::new(Gather::Box));
        axis.run(&scenario.world, &mut Collider::new(Gather::Axis));
        observed.run_observed(&scenario.world, &mut Collider::new(Gather::Axis), &mut Listener(&mut |_| {}));
        for (index, spec) in scenario.sweeps.iter().enumerate() {
            let [game, axis, observed] = [&game, &axis, &observed].map(|batch| <[f64; 3]>::from(batch.moved[index]).map(f64::to_bits));
            prop_assert_eq!([axis, observed], [game; 2], "{:?}", spec.sweep);
        }
    }
}

#[test]
fn a_misaligned_move_costs_the_box_gather_far_more() {
    let scenario = example("tnt");
    let [game, axis] = [Gather::Box, Gather::Axis].map(|gather| {
        let mut batch = scenario.sweep_batch(..);
        batch.run(&scenario.world, &mut Collider::new(gather));
        batch.blocks_read
    });
    assert!(game[1] > 5 * game[0] && game[1] > 10 * axis[1], "{game:?} {axis:?}");
}

/// The box gather goes slab by slab through a region this large, and the axis gather does not.
#[test]
fn the_gathers_agree_on_a_region_too_large_to_list() {
    let rng = &mut Rng::new(1);
    let (mut scenario, tops) = rough_ground(rng);
    scenario.world.include(BlockBox::of(tops[0]).grown(40)).unwrap();
    for _ in 0..8 {
        let at = tops[0].bottom_centre() + Vec3::new(8.0 * rng.unit(), 35.0, 8.0 * rng.unit());
        let motion = Vec3::new(50.0 + rng.unit(), -90.0, 50.0 + rng.unit());
        let sweep =
            Sweep { at, width: 60.0, height: 2.0, motion, step_height: 0.6, on_ground: false };
        scenario.sweeps.push(SweepSpec { sweep, boxes: Vec::new() });
    }
    let [game, axis] = [Gather::Box, Gather::Axis].map(|gather| {
        let mut batch = scenario.sweep_batch(..);
        batch.run(&scenario.world, &mut Collider::new(gather));
        batch.moved
    });
    assert!(game == axis && game.iter().all(|moved| moved.y > -40.0), "{game:?} {axis:?}");
}
