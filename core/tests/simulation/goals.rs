//! Mobs that decide: their runs are exact under stepping back and threads, and their idleness is explained.

use mobstep_core::testing::explain::{stroll_chances, why_idle};
use mobstep_core::testing::math::JavaRandom;
use mobstep_core::testing::sim::{DEFAULT_BUDGET, Scratch, State, Timeline, repeat};
use proptest::prelude::*;

use crate::scenes::{example, mobs_with_goals, seeded};

#[test]
fn the_generator_gives_the_games_sequence() {
    let mut random = JavaRandom::new(42);
    assert_eq!([(); 5].map(|()| random.int(10)), [0, 3, 8, 4, 0]);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn stepping_back_repeats_every_decision(seed: u64, tick in 1..300usize) {
        let mut scenario = mobs_with_goals(seed, &["zombie", "iron_golem", "slime", "enderman", "witch", "skeleton", "sheep"], 12);
        scenario.ai = true;
        scenario.mobs.iter_mut().for_each(|mob| mob.order = None);
        let mut timeline = Timeline::new(&scenario, DEFAULT_BUDGET).unwrap();
        let hashes = Vec::from_iter((0..300).map(|_| (timeline.step(), timeline.state().hash()).1));
        prop_assert!(timeline.state().entities.ai.iter().all(|ai| ai.random.draws > 0));
        timeline.seek(tick as u64);
        prop_assert_eq!(timeline.state().hash(), hashes[tick - 1]);
    }
}

#[test]
fn repeats_differ_from_each_other_and_not_by_threads() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| repeat(&example("walk-off"), 24, 300, None, &|| {}).unwrap())
    };
    let found = on(1);
    let ([low, high], share) = (found.collected.interval, found.collected.share);
    assert!(0.0 < low && low < share && share < high && high < 1.0, "{found:?}");
    assert_eq!(found, on(3));
}

#[test]
fn an_idle_mob_says_why() {
    let (scenario, mut scratch) = (example("cat-and-creeper"), Scratch::default());
    let mut state = State::new(&scenario, &mut scratch).unwrap();
    let (text, block) = why_idle(&state, 1, &mut scratch).remove(0);
    assert!(
        text.contains("line of sight") && state.world.name_at(block.unwrap()) == "glass",
        "{text}"
    );
    assert!((stroll_chances(&state, 1, &mut scratch).values().sum::<f64>() - 1.0).abs() < 1e-9);
    (0..400).for_each(|_| state.advance(&mut scratch));
    assert!(state.entities.bodies[0].at.x > 13.0);
    assert!(
        why_idle(&state, 0, &mut scratch)
            .iter()
            .any(|reason| reason.0.contains("no player") || reason.0.contains("legs"))
    );
}
