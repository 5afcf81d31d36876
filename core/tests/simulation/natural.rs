//! Natural spawning: skipping starts changes nothing, a live farm's counts add up, and spawn-proofing holds.

use mobstep_core::internals::explain::{Survey, farm_limits};
use mobstep_core::internals::math::BlockPos;
use mobstep_core::internals::rules::Category;
use mobstep_core::internals::sim::{Scenario, Scratch, State};
use mobstep_core::internals::trace::{EventKind, Failure};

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
    let (now, tried) = farm_limits(&open_floor()).unwrap();
    assert!(
        tried[0].text.contains("64 lower") && tried[0].per_hour > 10.0 * now,
        "{now} {tried:?}"
    );
}
