//! The same map gives the same state at every tick: observed, rewound or threaded.

use mobstep_core::testing::math::{Rng, without_avx2};
use mobstep_core::testing::rules::{StateId, Time};
use mobstep_core::testing::sim::{Edit, IdleSkipper, Scenario, Scratch, State, Timeline};
use mobstep_core::testing::trace::Listener;
use mobstep_core::testing::workload;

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

#[test]
fn the_hash_covers_timers_and_memories() {
    let state = State::new(&example("chase"), &mut Scratch::default()).unwrap();
    let changes: [fn(&mut State); 7] = [
        |state| state.entities.vitals[0].invulnerable_ticks = 1,
        |state| state.entities.controls[0].jump_cooldown = 1,
        |state| state.entities.ai[0].chase.countdown = 1,
        |state| state.entities.navigators[0].timeout.ticks = 1,
        |state| state.entities.bodies[0].stuck = Some(Default::default()),
        |state| state.entities.next_id += 1,
        |state| state.world.setting.time = Time::Day,
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let mut changed = state.clone();
        change(&mut changed);
        assert_ne!(changed.hash(), state.hash(), "change {index}");
    }
}

#[test]
fn skipping_idle_ticks_gives_the_state_of_a_straight_run() {
    const END: u64 = 4000;
    for name in ["dungeon", "flushed-farm", "jockey", "doors", "stuck"] {
        let mut scenario = example(name);
        let floor = scenario.world.bounds().unwrap().min;
        scenario.schedule(Edit {
            tick: 3000,
            at: floor,
            block: StateId::AIR,
            every: None,
            rank: 0,
        });
        let mut scratch = Scratch::default();
        let mut skipper = IdleSkipper::default();
        let mut ticks_run = 0;
        let mut state = State::new(&scenario, &mut scratch).unwrap();
        while state.tick < END {
            skipper.advance(&mut state, &mut scratch, END - 1);
            ticks_run += 1;
        }
        assert_eq!(Some(&state.hash()), hashes(&scenario, END, State::advance).last(), "{name}");
        assert!(ticks_run < END, "{name} was never idle");
    }
}
