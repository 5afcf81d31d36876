//! Natural spawning: skipping starts changes nothing, a live farm's counts add up, and spawn-proofing holds.

use mobstep_core::testing::explain::{Survey, farm_limits};
use mobstep_core::testing::map::zoom_seed;
use mobstep_core::testing::math::BlockPos;
use mobstep_core::testing::rules::Category;
use mobstep_core::testing::sim::{
    Measurement, RatesRequest, Scenario, Scratch, State, measure_rates,
};
use mobstep_core::testing::trace::{EventKind, Failure};
use mobstep_core::testing::world::blurred_quart;

use crate::scenes::{example, parse};

fn open_floor() -> Scenario {
    let rows = ("#".repeat(40) + "\\n").repeat(24);
    parse(&format!(
        "natural = {{}}\nplayer = [{{ at = [20, 40, 12] }}]\nlayer = [{{ y = 0, rows = \"{rows}\" }}]"
    ))
}

#[test]
fn skipping_hopeless_starts_changes_no_tick_and_every_mob_is_accounted_for() {
    for name in ["flushed-floors", "gold-farm"] {
        let mut scenario = example(name);
        scenario.natural.as_mut().unwrap().categories = Category::ALL.to_vec();
        let (mut quick, mut plain, mut ended) = (Scratch::default(), Scratch::default(), 0);
        plain.natural.skips_nothing = true;
        let mut state = State::new(&scenario, &mut quick).unwrap();
        let mut other = state.clone();
        for _ in 0..700 {
            state.advance(&mut quick);
            other.advance(&mut plain);
            ended += quick
                .events
                .iter()
                .filter(|event| matches!(event.what, EventKind::Collected | EventKind::Despawned))
                .count();
        }
        assert_eq!(state.hash(), other.hash(), "{name}");
        let left = state
            .entities
            .identities
            .iter()
            .filter(|identity| identity.spawned_in.is_some() && !identity.companion)
            .count();
        assert!(
            state.collected > 20
                && (ended + left) as u64 <= state.spawned
                && state.spawned < (ended + left) as u64 + 10,
            "{name}"
        );
    }
}

#[test]
fn proposed_torches_leave_no_cell() {
    let mut scenario = open_floor();
    let proofing = Survey::new(&scenario, &scenario.world).proof();
    assert!(
        proofing.left.is_empty() && (2..=12).contains(&proofing.torches.len()),
        "{:?}",
        proofing.torches
    );
    let (torch, zombie) = (scenario.rules().blocks().builtin("torch"), scenario.usual_kind());
    proofing.torches.iter().for_each(|&cell| _ = scenario.world.place(cell, torch));
    let mut survey = Survey::new(&scenario, &scenario.world);
    assert!(survey.cells(&[zombie])["zombie"].is_empty());
    assert_eq!(survey.chance(zombie, BlockPos::new(0, 1, 0)), Err(Failure::Light));
}

#[test]
fn a_farm_high_up_is_told_to_go_down() {
    let scenario = open_floor();
    let rates =
        measure_rates(&scenario, RatesRequest { hours: 0.1, remove_after: Some(0) }, &|_| {})
            .unwrap();
    let limits = farm_limits(&scenario, Some(0), &rates).unwrap();
    assert!(
        limits.remedies[0].text.contains("64 lower")
            && limits.remedies[0].per_hour > 10.0 * limits.spawnable_per_hour,
        "{limits:?}"
    );
    assert!(
        limits.wasting_kinds.contains(&"slime")
            && limits.no_help.iter().any(|tried| tried.text.starts_with("stand at")),
        "{limits:?}"
    );
}

#[test]
fn a_measurement_in_stretches_gives_the_figures_of_one_in_one_go() {
    let scenario = example("slime-pit");
    let mut measurement = Measurement::new(&scenario, Some(5)).unwrap();
    (0..4).for_each(|_| measurement.advance(90));
    measurement.run_to(0.2, &|_| {});
    let whole =
        measure_rates(&scenario, RatesRequest { hours: 0.2, remove_after: Some(5) }, &|_| {})
            .unwrap();
    assert!(whole.counts.spawned > 50 && measurement.rates() == whole);
}

#[test]
fn the_blurred_choice_of_a_biome_is_the_games() {
    for (seed, cell, quart) in [
        (0, [487, 42, 474], [121, 10, 118]),
        (0, [424, 56, 605], [106, 13, 151]),
        (0, [854, 41, 722], [213, 10, 180]),
        (0, [321, -19, 303], [80, -5, 75]),
        (5123902406589080641, [428, 40, 978], [107, 10, 244]),
        (8530236393079718019, [-983, 58, 165], [-246, 14, 41]),
        (4095206723485548344, [-239, -48, 180], [-60, -13, 44]),
        (5843342925321440454, [-680, 39, 292], [-170, 9, 72]),
        (-2185924381829462318, [707, -20, -54], [176, -6, -14]),
        (1109652417478382595, [633, 34, 451], [158, 8, 112]),
        (1424227216613790459, [541, 148, -548], [135, 36, -138]),
        (-3007684901607354646, [595, 75, 805], [148, 18, 201]),
        (5568036080341322779, [503, 62, 59], [125, 15, 14]),
        (-7560506072923126921, [431, 49, 251], [107, 12, 62]),
        (629163807750154397, [-702, 115, 733], [-176, 29, 183]),
        (-98938445558749904, [-482, -1, 236], [-121, -1, 58]),
    ] {
        assert_eq!(blurred_quart(zoom_seed(seed), cell.into()), quart.into());
    }
}
