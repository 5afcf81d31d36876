//! Simulations that a host changes while they run.

use std::sync::atomic::AtomicBool;

use mobstep_core::testing::math::Rng;
use mobstep_core::testing::sim::{RatesRequest, measure_rates};
use mobstep_core::*;
use proptest::prelude::*;

use crate::scenes::{example, pick, seeded};
use crate::{kind_of, plain};

fn on_the_plain() -> (Simulation, u32) {
    let mut simulation = Simulation::new(&plain().into()).unwrap();
    simulation.seek(7);
    let zombie =
        simulation.add_mob(&Agent::new("26.2", "zombie").unwrap(), [4.5, 64.0, 4.5]).unwrap();
    (simulation, zombie.entity_id())
}

fn events_of(simulation: &mut Simulation, ticks: u32) -> Vec<EventKind> {
    let mut step = |_| {
        simulation.step();
        Vec::from_iter(simulation.events().map(|event| event.kind))
    };
    (0..ticks).flat_map(&mut step).collect()
}

#[test]
fn a_mob_takes_orders_and_plans_round_a_new_wall() {
    let (mut simulation, zombie) = on_the_plain();
    simulation.order(zombie, Order::GoTo([20, 64, 4], 1.0)).unwrap();
    assert!(matches!(
        simulation.events().next().unwrap().kind,
        EventKind::Planned { reached: true, .. }
    ));
    events_of(&mut simulation, 10);
    let stone = simulation.block_id("stone").unwrap();
    (0..18).for_each(|index| simulation.set_block([12, 64 + index % 2, index / 2], stone).unwrap());
    assert_eq!(events_of(&mut simulation, 300).last(), Some(&EventKind::Arrived));
    assert!(simulation.entity(zombie).unwrap().at[0] > 18.0);

    let player = simulation.add_player([40.5, 64.0, 20.5]).unwrap();
    let distance = |simulation: &Simulation| {
        let [own, other] = [zombie, player].map(|id| simulation.entity(id).unwrap().at);
        (own[0] - other[0]).hypot(own[2] - other[2])
    };
    for order in [Order::Chase(player, 1.0), Order::Decide] {
        simulation.order(zombie, order).unwrap();
        events_of(&mut simulation, 400);
        assert!(distance(&simulation) < 2.0, "{order:?}");
        simulation.order(zombie, Order::Stop).unwrap();
        simulation
            .teleport(player, [25.5, 64.0, simulation.entity(player).unwrap().at[2] + 12.0])
            .unwrap();
        events_of(&mut simulation, 60);
        assert!(distance(&simulation) > 9.0);
    }
    assert_eq!(kind_of(simulation.order(player, Order::Stop)), ErrorKind::NoSuchEntity);
    simulation.remove(zombie).unwrap();
    assert_eq!(
        (simulation.entity(zombie), kind_of(simulation.remove(zombie))),
        (None, ErrorKind::NoSuchEntity)
    );
}

#[test]
fn a_change_in_the_past_replaces_the_future() {
    let (mut simulation, zombie) = on_the_plain();
    simulation.seek(50);
    simulation.remove(zombie).unwrap();
    simulation.seek(100);
    simulation.seek(20);
    simulation.order(zombie, Order::GoTo([20, 64, 4], 1.0)).unwrap();
    simulation.seek(100);
    assert!(simulation.entity(zombie).unwrap().at[0] > 10.0);
    simulation.seek(6);
    assert_eq!(simulation.entities().count(), 0);
}

#[test]
fn the_memory_of_changes_is_bounded() {
    let (mut simulation, zombie) = on_the_plain();
    let palette =
        Vec::from_iter((0..4096).map(|number| simulation.block_id_from_game(number).unwrap()));
    let indices = Vec::from_iter(0..4096);
    while simulation.first_tick() == 0 {
        assert!(simulation.tick() < 1500);
        simulation.step();
        simulation.set_section([9, 3, 9], &palette, &indices).unwrap();
    }
    let (first, then) = (simulation.tick(), simulation.entity(zombie));
    simulation.seek(first + 40);
    simulation.seek(0);
    assert_eq!((simulation.tick(), simulation.entity(zombie)), (first, then));
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn every_change_is_replayed(seed: u64) {
        let (rng, (mut simulation, _)) = (&mut Rng::new(seed), on_the_plain());
        let agents = ["zombie", "villager", "slime", "skeleton", "bee"].map(|kind| Agent::new("26.2", kind).unwrap());
        let blocks = ["stone", "lava", "oak_fence", "air"].map(|name| simulation.block_id(name).unwrap());
        let look = |simulation: &Simulation| {
            let blocks = Vec::from_iter((0..400).map(|index| simulation.block_id_at([index % 20, 64, index / 20])));
            (Vec::from_iter(simulation.entities()), Vec::from_iter(simulation.events()), blocks)
        };
        let mut seen = Vec::new();
        for _ in 0..150 {
            simulation.step();
            for _ in 0..rng.below(3) {
                let (cell, [one, other]) = ([rng.between(0, 19), 64, rng.between(0, 19)], [(); 2].map(|()| rng.below(12)));
                // Those that name an absent entity fail, and must leave no trace.
                _ = match rng.below(14) {
                    0..3 => simulation.add_mob(&agents[rng.below(5) as usize], cell.map(f64::from)).map(drop),
                    3 => simulation.add_player(cell.map(f64::from)).map(drop),
                    4 => simulation.remove(one),
                    5 => simulation.teleport(one, cell.map(f64::from)),
                    6 => simulation.set_section([1, 4, 1], &[pick(&blocks, rng)], &[]),
                    7..10 => simulation.set_block(cell, pick(&blocks, rng)),
                    _ => simulation.order(one, pick(&[Order::Stop, Order::Decide, Order::GoTo(cell, 1.2), Order::Chase(other, 1.0)], rng)),
                };
            }
            seen.push((simulation.tick(), look(&simulation)));
        }
        for _ in 0..20 {
            let (tick, then) = &seen[rng.below(150) as usize];
            simulation.seek(*tick);
            prop_assert_eq!(&look(&simulation), then);
        }
    }
}

#[test]
fn rates_are_the_engines_and_can_be_cancelled() {
    let map = Map::parse(mobstep_maps::find("dungeon").unwrap().text).unwrap();
    let (mut simulation, go_on) = (Simulation::new(&map).unwrap(), AtomicBool::new(false));
    let rates = simulation.rates(3.0, Some(0), &go_on).unwrap();
    let expected = measure_rates(
        &example("dungeon"),
        RatesRequest { hours: 3.0, remove_after: Some(0) },
        &|_| {},
    )
    .unwrap();
    assert!(rates.spawned.per_hour > 100.0);
    assert_eq!(rates.spawned.interval, expected.interval);

    let cancel = AtomicBool::new(false);
    let endless = std::thread::scope(|scope| {
        scope.spawn(|| cancel.store(true, std::sync::atomic::Ordering::Relaxed));
        simulation.rates(100_000.0, Some(0), &cancel)
    });
    assert_eq!(kind_of(endless), ErrorKind::Cancelled);

    let above = example("dungeon").spawners[0].0.at.above();
    simulation.set_block(above.into(), simulation.block_id("glowstone").unwrap()).unwrap();
    assert!(
        simulation.rates(3.0, Some(0), &go_on).unwrap().spawned.per_hour
            < rates.spawned.per_hour / 2.0
    );
    assert_eq!(kind_of(simulation.add_player([0.0; 3])), ErrorKind::InvalidInput);
}
