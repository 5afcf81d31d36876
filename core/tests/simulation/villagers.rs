//! Each example for villagers has one fault, and is sound once that is mended.

use std::collections::BTreeSet;

use mobstep_core::testing::explain::{
    GolemFate, Intruder, IronFarm, LoneMob, USUAL_NIGHT, breaches, diagnose, iron_farms,
};
use mobstep_core::testing::math::{BlockBox, BlockPos};
use mobstep_core::testing::path::Pathfinder;
use mobstep_core::testing::sim::{MobSpec, Scenario, Scratch, State};
use mobstep_core::testing::village::{claims, summoners, villagers};

use crate::scenes::example;
fn set(scenario: &mut Scenario, cell: [i32; 3], block: &str) {
    scenario.world.place(cell.into(), scenario.rules().blocks().parse(block).unwrap()).unwrap();
}

fn intruders(scenario: &Scenario) -> BTreeSet<Intruder> {
    let found =
        breaches(scenario, &State::placed(scenario).unwrap(), &[], &mut Pathfinder::default());
    found.unwrap().iter().map(|breach| breach.zombie).collect()
}

fn farms(scenario: &Scenario) -> Vec<IronFarm> {
    let state = State::placed(scenario).unwrap();
    iron_farms(
        &state,
        &summoners(&state, &villagers(scenario, &state)),
        USUAL_NIGHT,
        &mut Scratch::default(),
    )
}

#[test]
fn a_hall_lets_in_a_baby_by_a_gap_and_on_hard_an_adult_by_a_wooden_door() {
    let mut hall = example("trading-hall");
    assert_eq!(intruders(&hall), [Intruder::Baby, Intruder::BabyAfterDoor].into());
    set(&mut hall, [10, 1, 5], "stone");
    assert_eq!(intruders(&hall), [].into());
    set(&mut hall, [6, 1, 6], "oak_door[half=lower]");
    set(&mut hall, [6, 2, 6], "oak_door[half=upper]");
    assert_eq!(intruders(&hall), [Intruder::BabyAfterDoor].into());
    set(&mut hall, [6, 2, 3], "air");
    set(&mut hall, [6, 1, 3], "air");
    assert!(intruders(&hall).contains(&Intruder::DoorBreaker));
}

#[test]
fn a_breeder_needs_two_free_cells_over_its_spare_bed() {
    let spare_beds = |scenario: &Scenario| {
        let state = State::placed(scenario).unwrap();
        claims(&state, &villagers(scenario, &state), &mut Pathfinder::default())[0].spare_beds.len()
    };
    let mut breeder = example("breeder");
    assert_eq!(spare_beds(&breeder), 0);
    BlockBox::between([7, 3, 1].into(), [9, 3, 2].into())
        .cells()
        .for_each(|cell| set(&mut breeder, cell.into(), "air"));
    assert_eq!(spare_beds(&breeder), 1);
}

#[test]
fn an_iron_farm_is_stopped_by_a_ledge_and_disturbs_a_twin_beside_it() {
    let mut farm = example("iron-farm");
    let outside =
        |farm: &IronFarm| farm.stays.iter().filter(|stay| stay.fate == GolemFate::Outside).count();
    assert_eq!(outside(&farms(&farm)[0]), 1);
    set(&mut farm, [5, 24, 12], "glass");
    let mended = &farms(&farm)[0];
    assert!(
        mended.staying == 0.0
            && mended.real_per_hour > 80.0
            && mended.real_per_hour < 0.9 * mended.ceiling,
        "{mended:?}"
    );

    let (first, step) = (farm.clone(), BlockPos::new(0, 0, 16));
    first.world.cells().for_each(|(cell, state)| _ = farm.world.place(cell + step, state));
    farm.mobs
        .extend(first.mobs.iter().map(|mob| MobSpec { at: mob.at + step.corner(), ..mob.clone() }));
    assert_eq!(Vec::from_iter(farms(&farm).iter().map(|farm| farm.disturbs.len())), [3, 3]);
}

#[test]
fn why_mends_a_villagers_way_to_its_bed_without_touching_the_bed() {
    let mut scenario = example("bed");
    let bed = scenario.world.find(|state| scenario.rules().blocks().site(state).is_some())[0];
    scenario.mobs[0].send_to(&scenario.world, bed);
    let ask = |scenario: &Scenario| {
        let state = State::placed(scenario).unwrap();
        diagnose(
            LoneMob::new(&state, 0, state.order(0).unwrap().clone()).unwrap(),
            &mut Scratch::default(),
        )
        .unwrap()
    };
    let before = ask(&scenario);
    assert!(!before.why.reached && !before.full_fix.is_empty(), "{before:?}");
    before.full_fix.iter().for_each(|change| _ = scenario.world.place(change.at, change.state));
    assert!(ask(&scenario).walk.text.contains("falls asleep"));
}
