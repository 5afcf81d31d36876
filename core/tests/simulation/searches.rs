//! No cache, observer or instruction set changes what a search finds.

use mobstep_core::testing::math::{BlockBox, Rng, without_avx2};
use mobstep_core::testing::path::{Path, Pathfinder};
use mobstep_core::testing::rules::{Navigation, Rules};
use mobstep_core::testing::sim::{DestinationSpec, MobSpec, Scenario, State};
use mobstep_core::testing::trace::{Listener, NoPath, SearchEvent, TraceEvent};
use proptest::prelude::*;

use crate::scenes::{mobs_with_goals, parse, pick, seeded};

const WALKERS: [&str; 8] =
    ["zombie", "villager", "spider", "chicken", "iron_golem", "strider", "fox", "creeper"];

/// An observed search is always the exact one, and a used pathfinder's is the fast one. A new
/// pathfinder finds its nodes by hash, and a used one by position.
fn assert_searches_agree(state: &State, used: &mut Pathfinder) {
    let mut watched = Pathfinder::default();
    let mut plain = Path::default();
    let mut observed = Path::default();
    for query in state.rows_with_orders().filter_map(|row| state.query(row)) {
        let mut pops = 0;
        let mut count =
            |event| pops += u32::from(matches!(event, TraceEvent::Search(SearchEvent::Popped(_))));
        let outcome = query.run_observed(&mut watched, &mut observed, &mut Listener(&mut count));
        assert_eq!(
            (query.run(used, &mut plain), &plain, pops),
            (outcome, &observed, observed.expanded)
        );
        assert_eq!((without_avx2(|| query.run(used, &mut plain)), &plain), (outcome, &observed));
        assert_eq!(
            (query.run(&mut Pathfinder::default(), &mut plain), &plain),
            (outcome, &observed)
        );
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn walkers_find_the_same_observed_or_not_and_after_edits(seed: u64) {
        let (mut state, mut used) = (State::placed(&mobs_with_goals(seed, &WALKERS, 24)).unwrap(), Pathfinder::default());
        assert_searches_agree(&state, &mut used);
        let before_edits = used.fast_expansions;
        let (cells, rng) = (Vec::from_iter(state.world.cells()), &mut Rng::new(seed));
        for _ in 0..20 {
            state.world.place(pick(&cells, rng).0.above(), pick(&cells, rng).1).unwrap();
        }
        assert_searches_agree(&state, &mut used);
        prop_assert!(0 < before_edits && before_edits < used.fast_expansions, "the fast search never ran");
    }
}

#[test]
fn every_evaluator_and_long_ranges_find_the_same_by_the_fast_search() {
    for kind in [
        "bee", "parrot", "axolotl", "frog", "turtle", "dolphin", "cod", "warden", "ravager",
        "enderman",
    ] {
        let mut used = Pathfinder::default();
        for seed in 0..8 {
            let mut state = State::placed(&mobs_with_goals(seed, &[kind], 6)).unwrap();
            let rng = &mut Rng::new(seed);
            if matches!(kind, "axolotl" | "frog" | "dolphin" | "cod") {
                let (bounds, water) =
                    (state.world.bounds().unwrap(), state.world.rules().blocks().builtin("water"));
                let pool = Vec::from_iter(
                    bounds
                        .cells()
                        .filter(|&cell| state.world.block(cell).is_air() && rng.chance(0.97)),
                );
                pool.into_iter().for_each(|cell| _ = state.world.set(cell, water).unwrap());
            }
            for (body, attributes) in
                state.entities.bodies.iter_mut().zip(state.entities.attributes.iter_mut().flatten())
            {
                body.water.inside = state.world.block(body.at.cell()).fluid.is_some();
                attributes.range = pick(&[attributes.range, 64.0, 100.0], rng);
            }
            assert_searches_agree(&state, &mut used);
        }
        assert!(used.fast_expansions > 100, "the fast search hardly ran for {kind}");
    }
}

/// At negative x, cells 128 apart along z have one key.
#[test]
fn long_searches_agree_whether_or_not_two_of_their_cells_share_a_key() {
    for (kind, behind, seed) in ["zombie", "bee"].into_iter().flat_map(|kind| {
        [5, 30, 45, 100]
            .into_iter()
            .flat_map(move |behind| (0..4).map(move |seed| (kind, behind, seed)))
    }) {
        let (mut scenario, rng) =
            (Scenario::new(Rules::all().next().unwrap()), &mut Rng::new(seed));
        let stone = scenario.rules().blocks().builtin("stone");
        for cell in BlockBox::between([-9, 0, -behind].into(), [-5, 4, 100].into()).cells() {
            let is_shell = cell.x == -9
                || cell.x == -5
                || cell.y == 0
                || cell.y == 4
                || cell.z == -behind
                || cell.z == 100;
            if is_shell || cell.y == 1 && cell.z != 0 && rng.chance(0.1) {
                scenario.world.place(cell, stone).unwrap();
            }
        }
        let mut mob = MobSpec {
            on_ground: Some(true),
            ..MobSpec::new(scenario.rules().mob_kind(kind).unwrap(), [-6.5, 1.0, 0.5].into())
        };
        mob.set_destination(DestinationSpec::GotoAny(vec![[-7, 1, 110].into()]));
        scenario.mobs.push(mob);
        let (mut state, mut used) = (State::placed(&scenario).unwrap(), Pathfinder::default());
        let attributes = state.entities.attributes[0].as_mut().unwrap();
        (attributes.range, attributes.budget) = (200.0, 5000);
        assert_searches_agree(&state, &mut used);
        assert!(behind > 5 || used.fast_expansions > 100, "a {kind} gave up with no key shared");
    }
}

#[test]
fn every_kind_can_be_asked_for_a_path_and_those_without_pathfinding_say_so() {
    for rules in Rules::all() {
        let mut scenario = parse(&"........\n".repeat(8)).under(rules).unwrap();
        let mut pathfinder = Pathfinder::default();
        for kind in rules.mob_kinds() {
            scenario.mobs = vec![MobSpec::new(kind, [2.5, 1.0, 2.5].into())];
            scenario.mobs[0].set_destination(DestinationSpec::Goto([6, 1, 6].into()));
            let (state, mut path) = (State::placed(&scenario).unwrap(), Path::default());
            let outcome = state.query(0).unwrap().run(&mut pathfinder, &mut path);
            assert_eq!(
                outcome == Err(NoPath::NoPathfinding),
                kind.navigation == Navigation::None,
                "{}",
                kind.name
            );
            assert_eq!(outcome.is_err(), path.nodes.is_empty(), "{}", kind.name);
        }
    }
}

#[test]
fn a_mob_that_avoids_the_sun_stops_where_the_roof_does() {
    let end_of_path = |avoid_sun: bool| {
        let scenario = parse(&format!(
            "layer = [{{ y = 0, rows = '#########' }}, {{ y = 3, rows = '####' }}]
             mob = [{{ kind = 'skeleton', at = [0, 1, 0], goto = [8, 1, 0], avoid_sun = {avoid_sun} }}]"
        ));
        let state = State::new(&scenario, &mut Default::default()).unwrap();
        state.entities.navigators[0].path.nodes.last().unwrap().at.x
    };
    assert_eq!([end_of_path(false), end_of_path(true)], [7, 3]);
}
