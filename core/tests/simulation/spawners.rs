//! Spawners follow the formulas, and each release's logic differs where it should.

use mobstep_core::testing::math::TICKS_PER_HOUR;
use mobstep_core::testing::sim::{
    RatesRequest, Scenario, Scratch, SpawnerProblem, State, dry_run, measure_rates,
};
use mobstep_core::testing::trace::{Attempt, Failure};

use crate::scenes::{example, parse};

/// The rules, and what a spawner adds to choose its logic.
const LOGICS: [(&str, &str); 3] = [("1.20", "logic = '1.8',"), ("1.20", ""), ("26.2", "")];

/// A zombie spawner in the dark, over a floor that is out of its way.
fn spawner_with(settings: &str, rules: &str, rest: &str) -> Scenario {
    let kind = if settings.contains("kind") { "" } else { "kind = 'zombie'," };
    parse(&format!(
        "rules = '{rules}'\noutside = 'dark'\nplayer = [{{ at = [0, 9, 0] }}]
         spawner = [{{ {settings} {kind} at = [0, 0, 0], delay = 0 }}]\n{rest}"
    ))
}

/// After the first tick under 1.8, 1.20 and 26.2: the attempts, and the state.
fn first_tick(settings: &str, rest: &str) -> [(Vec<Attempt>, State); 3] {
    LOGICS.map(|(rules, logic)| {
        let mut scratch = Scratch::default();
        let mut state =
            State::new(&spawner_with(&format!("{logic} {settings}"), rules, rest), &mut scratch)
                .unwrap();
        state.advance(&mut scratch);
        (scratch.attempt_log.attempts, state)
    })
}

fn dry_run_attempts(scenario: &Scenario, count: usize) -> Vec<Attempt> {
    let state = State::placed(scenario).unwrap();
    dry_run(&state, &mut Scratch::default(), 0, state.spawners.entry(0).unwrap(), |attempts| {
        attempts.take(count).collect()
    })
}

fn share<T>(items: &[T], test: impl Fn(&T) -> bool) -> f64 {
    items.iter().filter(|item| test(item)).count() as f64 / items.len() as f64
}

fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found}, where {expected} was expected");
}

const SOLID_ROCK: &str =
    "origin = [-1, -1]\nlayer = [{ y = [-2, 3], rows = \"###\\n###\\n###\" }]\n";

#[test]
fn positions_are_triangular_across_and_even_in_height() {
    let attempts = dry_run_attempts(&spawner_with("", "26.2", ""), 60_000);
    for distance in [0.5, 1.0, 2.0, 3.0, 4.0] {
        let expected = (1.0 - distance / 4.0f64).powi(2) / 2.0;
        assert_near(
            share(&attempts, |attempt| attempt.bounds.min.x + 0.3 - 0.5 > distance),
            expected,
            0.008,
        );
        assert_near(
            share(&attempts, |attempt| attempt.bounds.min.z + 0.3 - 0.5 < -distance),
            expected,
            0.008,
        );
    }
    (-1..=1).for_each(|y| {
        assert_near(share(&attempts, |attempt| attempt.cell.y == y), 1.0 / 3.0, 0.008);
    });
}

#[test]
fn delays_are_even_from_the_least_to_below_the_greatest_and_kinds_follow_their_weights() {
    let settings = "min_delay = 2, max_delay = 6, count = 1, potentials = [{ kind = 'zombie', weight = 3 }, { kind = 'spider' }],";
    let scenario =
        spawner_with(settings, "26.2", "collector = [{ from = [-9, -9, -9], to = [9, 5, 9] }]");
    let mut state = State::placed(&scenario).unwrap();
    let mut scratch = Scratch::default();
    let mut resets = Vec::new();
    while resets.len() < 8000 {
        state.advance(&mut scratch);
        let made = scratch.attempt_log.attempts.iter().filter(|attempt| attempt.failure.is_none());
        resets.extend(made.map(|attempt| (state.spawners.delays[0], attempt.kind)));
    }
    for (delay, expected) in (1..).zip([0.0, 0.25, 0.25, 0.25, 0.25, 0.0]) {
        assert_near(share(&resets, |reset| reset.0 == delay), expected, 0.02);
    }
    assert_near(share(&resets, |reset| reset.1 == "zombie"), 0.75, 0.02);
}

#[test]
fn only_1_8_counts_the_nearby_first_and_so_resets_where_there_is_no_room() {
    let outcomes = first_tick("range = 1, max_nearby = 0,", SOLID_ROCK);
    let outcomes =
        outcomes.map(|(attempts, state)| (attempts[0].failure, state.spawners.delays[0] > 0));
    assert_eq!(
        outcomes,
        [
            (Some(Failure::Cap), true),
            (Some(Failure::Collision), false),
            (Some(Failure::Collision), false)
        ]
    );
}

#[test]
fn only_1_8_tests_for_blocks_after_the_light() {
    let outcomes = first_tick("range = 1, kind = 'zombie', block_light = [9, 15],", SOLID_ROCK);
    assert_eq!(
        outcomes.map(|outcome| outcome.0[0].failure.unwrap()),
        [Failure::Light, Failure::Collision, Failure::Collision]
    );
}

#[test]
fn sub_kinds_count_as_nearby_until_26_2() {
    let outcomes = first_tick("max_nearby = 1,", "mob = [{ kind = 'husk', at = [4, 3, 4] }]");
    assert_eq!(outcomes.map(|outcome| outcome.1.spawned), [0, 0, 1]);
}

#[test]
fn an_unknown_kind_resets_all_but_1_8() {
    let outcomes = first_tick("kind = 'mod:beast',", "allow_unknown = true");
    assert_eq!(outcomes.map(|outcome| outcome.1.spawners.delays[0] > 0), [false, true, true]);
}

#[test]
fn an_entrys_own_position_follows_the_tests_in_1_8_and_may_be_partial_in_1_20() {
    let tested_and_placed = |pos: &str| {
        first_tick(&format!("count = 1, pos = {pos},"), "").map(|(attempts, state)| {
            let placed = state.entities.bodies.last().filter(|_| state.spawned == 1);
            (attempts[0].cell.x == 20, placed.is_some_and(|body| body.at.x == 20.5))
        })
    };
    assert_eq!(tested_and_placed("[20.5, 0, 3.5]"), [(false, true), (true, true), (true, true)]);
    assert_eq!(tested_and_placed("[20.5]"), [(false, false), (true, true), (false, false)]);
}

#[test]
fn with_potentials_1_8_makes_no_random_sizes() {
    let outcomes =
        first_tick("count = 40, max_nearby = 99, potentials = [{ kind = 'magma_cube' }],", "");
    let has_large = |state: &State| state.entities.bodies.iter().any(|body| body.width > 1.0);
    assert_eq!(outcomes.map(|outcome| has_large(&outcome.1)), [false, true, true]);
}

#[test]
fn of_a_stack_only_the_named_mob_is_counted_and_the_rider_stays_on_its_mount() {
    for stack in
        ["kind = 'skeleton', riding = 'spider',", "kind = 'spider', carrying = 'skeleton',"]
    {
        for (_, mut state) in first_tick(&format!("{stack} max_nearby = 1, count = 9,"), "") {
            (0..10).for_each(|_| state.advance(&mut Scratch::default()));
            let at = |kind| {
                state.entities.bodies
                    [state.entities.identities.iter().position(|other| other.kind == kind).unwrap()]
                .at
            };
            assert_eq!((state.spawned, state.entities.len()), (1, 3));
            assert_near((at("skeleton") - at("spider")).length(), 0.065, 1e-6);
        }
    }
}

#[test]
fn dim_torchlight_only_thins_the_spawns_of_1_8() {
    let shares = LOGICS.map(|(rules, logic)| {
        let scenario = spawner_with(
            &format!("{logic} range = 2,"),
            rules,
            "origin = [9, 0]\nlayer = [{ y = 0, rows = 'i' }]",
        );
        share(&dry_run_attempts(&scenario, 2000), |attempt| attempt.failure.is_none())
    });
    assert!(shares[0] > 0.1 && shares[0] < 0.6 && shares[1..] == [0.0; 2], "{shares:?}");
}

#[test]
fn a_spawner_that_gives_nothing_is_reported_with_the_reason() {
    let problem = |scenario: Scenario| {
        measure_rates(&scenario, RatesRequest { hours: 100.0, remove_after: None }, &|_| {})
            .unwrap()
            .problems
            .remove(0)
            .1
    };
    assert_eq!(problem(spawner_with("player_range = 3,", "26.2", "")), SpawnerProblem::Asleep);
    let jammed = SpawnerProblem::AlwaysFails { kind: "zombie".into(), failure: Failure::Collision };
    assert_eq!(problem(spawner_with("range = 1,", "26.2", SOLID_ROCK)), jammed);
}

#[test]
fn the_flushed_farm_has_the_rate_of_one_long_run_on_any_number_of_threads() {
    const HOURS: u64 = 4;
    let scenario = example("flushed-farm");
    let [rates, again] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            measure_rates(
                &scenario,
                RatesRequest { hours: HOURS as f64, remove_after: None },
                &|_| {},
            )
            .unwrap()
        })
    });
    assert_eq!(rates, again);
    let (mut state, mut scratch) = (State::placed(&scenario).unwrap(), Scratch::default());
    (0..HOURS * TICKS_PER_HOUR).for_each(|_| state.advance(&mut scratch));
    assert!(state.collected > 400 * HOURS);
    // A batch comes every 500 ticks, give or take 173, and most give 3 or 4 mobs. That puts the
    // standard deviation of four hours' rate near 2%, and that of the difference of two near 2.7%.
    let measured = rates.counts.per_hour(rates.counts.collected);
    let counted = (state.collected / HOURS) as f64;
    assert_near(measured, counted, 0.06 * counted);
    let [low, high] = rates.collected_interval;
    assert!(low < measured && measured < high);
    assert!((0.03..0.15).contains(&((high - low) / counted)), "{low} to {high}");
}

#[test]
fn an_animal_needs_light_on_its_grass() {
    let succeeds = |torch: char| {
        let field = format!(
            "origin = [-1, -1]\nlayer = [{{ y = -1, rows = '\"\"\"' }}, {{ y = 0, rows = '..{torch}' }}]"
        );
        dry_run_attempts(&spawner_with("kind = 'pig', range = 1,", "26.2", &field), 5000)
            .iter()
            .any(|attempt| attempt.failure.is_none())
    };
    assert_eq!([succeeds('i'), succeeds('.')], [true, false]);
}

#[test]
fn under_1_20_a_silverfish_does_not_spawn_near_a_player() {
    let outcome = |rules: &str, y: i32| {
        let mut scenario = spawner_with("kind = 'silverfish', range = 1,", rules, "");
        scenario.players[0].at.y = y.into();
        dry_run_attempts(&scenario, 200).iter().any(|attempt| attempt.failure.is_none())
    };
    assert_eq!([outcome("1.20", 3), outcome("1.20", 9), outcome("26.2", 3)], [false, true, true]);
}
