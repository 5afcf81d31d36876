//! Flowing fluids: they come to rest, sleep in builds, are stepped back, and are explained.

use mobstep_core::testing::explain::{Fate, drifts, settle, why_dry};
use mobstep_core::testing::flow::{MARGIN, Settled};
use mobstep_core::testing::math::{BlockPos, Rng};
use mobstep_core::testing::rules::{Attributes, Fluids};
use mobstep_core::testing::sim::{
    DEFAULT_BUDGET, Edit, IdleSkipper, Scenario, Scratch, State, Timeline,
};
use proptest::prelude::*;

use crate::scenes::{example, mobs_with_goals, parse, seeded};

fn at_rest(scenario: &Scenario) -> State {
    settle(&State::placed(scenario).unwrap(), &mut Scratch::default())
}

fn channel(top: &str) -> Scenario {
    let wall = "#".repeat(top.len());
    parse(&format!(
        "fluids = 'flow'\nlegend = {{ s = 'oak_sign' }}\nlayer = [{{ y = [0, 1], rows = \"{wall}\\n{wall}\\n{wall}\" }}, {{ y = 1, rows = \"\\n{top}\" }}]"
    ))
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn flow_is_the_same_after_stepping_back_and_with_idle_ticks_skipped(seed: u64) {
        let mut scenario = mobs_with_goals(seed, &["zombie", "cow"], 3);
        scenario.world.setting.fluids = Fluids::Flow;
        let (source, rng) = (scenario.mobs[0].at.cell().above(), &mut Rng::new(seed));
        for (tick, name) in [(3, "water"), (40, "air")] {
            scenario.schedule(Edit { every: Some(90), ..Edit::once(tick, source, scenario.rules().blocks().builtin(name)) });
        }
        let mut timeline = Timeline::new(&scenario, DEFAULT_BUDGET).unwrap();
        let hashes = Vec::from_iter((0..300).map(|_| (timeline.step(), timeline.state().hash()).1));
        prop_assert!(!timeline.state().world.changes_since(&scenario.world).is_empty());
        let tick = 1 + rng.below(300) as usize;
        timeline.seek(tick as u64);
        prop_assert_eq!(timeline.state().hash(), hashes[tick - 1]);
        let (mut scratch, mut skipper) = (Scratch::default(), IdleSkipper::default());
        let mut state = State::new(&scenario, &mut scratch).unwrap();
        while state.tick < 300 {
            skipper.advance(&mut state, &mut scratch, 299);
        }
        prop_assert_eq!(state.hash(), hashes[299]);
    }
}

#[test]
fn a_builds_water_sleeps_until_a_block_beside_it_changes() {
    let mut scenario = channel("#~...#");
    scenario.import.settled = Settled::of(&scenario.world);
    assert!(at_rest(&scenario).world.changes_since(&scenario.world).is_empty());
    scenario
        .world
        .place(BlockPos::new(0, 1, 1), scenario.rules().blocks().builtin("glass"))
        .unwrap();
    assert_eq!(at_rest(&scenario).world.changes_since(&scenario.world).len(), 3);
}

#[test]
fn a_dry_cell_says_why() {
    for (top, x, rule) in [
        ("#~..........#", 10, "too-far"),
        ("#~.s..#", 4, "held-back"),
        ("#~.s..#", 3, "vessel"),
        ("#~..#", 3, "wet"),
        ("#...#", 2, "no-water"),
    ] {
        let state = State::placed(&channel(top)).unwrap();
        assert_eq!(
            why_dry(&state, BlockPos::new(x, 1, 1), &mut Scratch::default()).rule,
            rule,
            "{top}"
        );
    }
}

#[test]
fn a_stream_carries_a_mob_to_a_collector_only_if_it_reaches_it() {
    for (end, fate) in [(8, Fate::Carried), (11, Fate::Rests)] {
        let mut scenario = channel("#~...........#");
        let cell = BlockPos::new(end, 1, 1);
        scenario.collectors.push(mobstep_core::testing::math::BlockBox::of(cell));
        let all = drifts(&at_rest(&scenario), Attributes::of(scenario.usual_kind()), None);
        assert!(all.len() == 8 && all.iter().all(|drift| drift.fate == fate), "{all:?}");
    }
}

#[test]
fn the_lava_blade_kills_and_nothing_spreads_past_the_margin() {
    let (scenario, mut scratch) = (example("lava-blade"), Scratch::default());
    let mut state = State::new(&scenario, &mut scratch).unwrap();
    (0..600).for_each(|_| state.advance(&mut scratch));
    assert!(state.entities.is_empty());
    let mut state = State::placed(&channel("#~.#")).unwrap();
    let stone = state.world.rules().blocks().builtin("stone");
    // A slope that leads out past the margin.
    for x in 3..MARGIN + 20 {
        for (y, z) in [(0, 1), (1, 0), (1, 2), (2, 0), (2, 2)] {
            state.world.place(BlockPos::new(x, y - x / 4, z), stone).unwrap();
        }
    }
    state.world.place(BlockPos::new(3, 1, 1), Default::default()).unwrap();
    assert_eq!(
        settle(&state, &mut scratch).bookings.cut_short_at.map(|cell| cell.x),
        Some(MARGIN + 4)
    );
}
