//! A difference takes a scenario to its other version and back, and is small.

use mobstep_core::testing::map::to_toml;
use mobstep_core::testing::math::Rng;
use mobstep_core::testing::sim::Difference;
use proptest::prelude::*;

use crate::scenes::{mobs_with_goals, seeded};

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn differences_undo_and_redo_any_edits(seed: u64) {
        let (rng, mut scenario) = (&mut Rng::new(seed), mobs_with_goals(seed, &["zombie"], 200));
        let glass = scenario.rules().blocks().parse("glass").unwrap();
        let mut history = Vec::new();
        for _ in 0..8 {
            let (old, index) = (scenario.clone(), rng.below(190) as usize);
            let beside = scenario.mobs[index].at.cell().offset(rng.between(-30, 30), 0, 0);
            match rng.below(4) {
                0 => _ = scenario.mobs.remove(index),
                1 => scenario.mobs[index].baby = true,
                _ => _ = scenario.world.place(beside, glass).unwrap(),
            }
            let texts = [to_toml(&old), to_toml(&scenario)];
            history.push((Difference::between(&scenario, old), texts));
        }
        for (difference, [before, _]) in history.iter_mut().rev() {
            prop_assert!(difference.bytes() < 4096);
            difference.swap(&mut scenario);
            prop_assert_eq!(&to_toml(&scenario), before);
        }
        for (difference, [_, after]) in &mut history {
            difference.swap(&mut scenario);
            prop_assert_eq!(&to_toml(&scenario), after);
        }
    }
}
