//! The same map gives the same state at every tick: observed, rewound or threaded.

use mobstep_core::internals::math::{Rng, without_avx2};
use mobstep_core::internals::sim::{Scenario, Scratch, State, Timeline};
use mobstep_core::internals::trace::Listener;
use mobstep_core::internals::workload;

use crate::scenes::{example, mobs_with_goals};

const TICKS: u64 = 300;

fn hashes(
    scenario: &Scenario,
    ticks: u64,
    mut advance: impl FnMut(&mut State, &mut Scratch),
) -> Vec<u64> {
    let mut scratch = Scratch::default();
    let mut state = State::new(scenario, &mut scratch).unwrap();
    let next = |_| {
        let hash = state.hash();
        advance(&mut state, &mut scratch);
        hash
    };
    (0..=ticks).map(next).collect()
}

fn busy_maps() -> Vec<Scenario> {
    let examples =
        ["chase", "doors", "tnt", "flushed-farm", "jockey", "corner", "bee"].map(example);
    examples.into_iter().chain([mobs_with_goals(1, &["zombie", "spider"], 12)]).collect()
}

#[test]
fn any_seek_equals_a_straight_run_under_a_tiny_budget() {
    for (scenario, budget) in busy_maps().iter().zip([0, 4000, 20_000].into_iter().cycle()) {
        let (straight, mut rng) = (hashes(scenario, TICKS, State::advance), Rng::new(2));
        let mut timeline = Timeline::new(scenario, budget).unwrap();
        for tick in (0..12).map(|_| rng.below(TICKS as u32 + 1)).chain([0]) {
            timeline.seek(tick.into());
            assert_eq!(
                timeline.state().hash(),
                straight[tick as usize],
                "{} at {tick}",
                scenario.title
            );
            assert!(timeline.keyframe_bytes() <= budget);
        }
    }
}

#[test]
fn neither_an_observer_nor_fresh_scratch_changes_a_tick() {
    for scenario in busy_maps() {
        let observed = hashes(&scenario, TICKS, |state, scratch| {
            if state.tick % 50 == 7 {
                *scratch = Scratch::default();
            }
            state.advance_observed(scratch, &mut Listener(&mut |_| {}));
        });
        assert_eq!(observed, hashes(&scenario, TICKS, State::advance), "{}", scenario.title);
    }
}

#[test]
fn threads_change_no_tick_of_a_large_crowd() {
    let scenario = workload::crowd(2500);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| hashes(&scenario, 15, State::advance))
    });
    assert_eq!(one, three);
}

#[test]
fn a_processor_without_avx2_gets_the_same_results() {
    for scenario in busy_maps().into_iter().chain(["crossing", "doorway"].map(example)) {
        let run = || hashes(&scenario, TICKS, State::advance);
        assert_eq!(without_avx2(run), run(), "{}", scenario.title);
    }
}

/// A change here is a change of results. If it is meant, accept it with `INSTA_UPDATE=always`.
#[test]
fn each_example_has_its_pinned_hash() {
    let line = |map: &mobstep_maps::Example| {
        format!("{:016x} {}\n", hashes(&example(map.name), 200, State::advance)[200], map.name)
    };
    insta::assert_snapshot!(String::from_iter(mobstep_maps::all().iter().map(line)));
}
