//! The packed world and the heap behave as a plain map and a plain list do.

use std::collections::BTreeMap;

use bumpalo::Bump;
use mobstep_core::testing::math::{BlockBox, BlockPos, Rng, ceil, floor};
use mobstep_core::testing::path::Heap;
use mobstep_core::testing::rules::{Rules, StateId};
use mobstep_core::testing::world::World;
use proptest::prelude::*;

use crate::scenes::seeded;

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_world_holds_what_was_put_in_it(seed: u64, states in prop::sample::select(vec![2, 3, 5, 17, 300, 5000])) {
        let (mut world, mut model, mut rng) = (World::new(Rules::standard()), BTreeMap::new(), Rng::new(seed));
        let mut copy = (world.clone(), model.clone());
        for round in 0..1500 {
            let cell = BlockPos::new(rng.between(-3, 12), rng.between(-2, 9), rng.between(-1, 9));
            let state = StateId(rng.below(states) as u16);
            prop_assert_eq!(world.place(cell, state).unwrap(), model.insert(cell, state).unwrap_or(StateId::AIR));
            match round {
                500 => copy = (world.clone(), model.clone()),
                1000 => world.compact(),
                _ => {}
            }
        }
        for (world, mut model) in [(world, model), copy] {
            model.retain(|_, state| *state != StateId::AIR);
            prop_assert_eq!(BTreeMap::from_iter(world.cells()), model);
        }
    }

    #[test]
    fn the_heap_always_gives_a_least_key(seed: u64) {
        let (arena, mut rng) = (Bump::new(), Rng::new(seed));
        let (mut heap, mut model) = (Heap::new(&arena, 4), BTreeMap::<u32, f32>::new());
        let mut items = 0;
        for _ in 0..600 {
            let key = rng.between(-20, 40) as f32 / 4.0;
            match (rng.below(4), model.keys().nth(rng.below(model.len() as u32) as usize).copied()) {
                (0, Some(item)) => {
                    heap.put(item, key);
                    model.insert(item, key);
                }
                (1, Some(_)) => {
                    let (least, (item, key)) = (model.values().copied().reduce(f32::min), heap.pop().unwrap());
                    prop_assert_eq!((Some(key), model.remove(&item), heap.holds(item)), (least, least, false));
                }
                _ => {
                    heap.make_room::<1>();
                    heap.put(items, key);
                    model.insert(items, key);
                    items += 1;
                }
            }
            prop_assert_eq!(heap.is_empty(), model.is_empty());
        }
    }

    #[test]
    fn rounding_is_that_of_the_standard_library(whole in -30_000_000..30_000_000) {
        for value in [0.0, 1e-8, -1e-8, 0.5, -0.5, 0.3].map(|part| f64::from(whole) + part) {
            prop_assert_eq!((floor(value), ceil(value)), (value.floor() as i32, value.ceil() as i32));
        }
    }
}

#[test]
fn indices_widen_as_states_are_added_and_a_uniform_section_has_none() {
    let mut world = World::new(Rules::standard());
    let cells = BlockBox::between(BlockPos::ZERO, BlockPos::new(15, 15, 15));
    cells.cells().for_each(|cell| _ = world.place(cell, StateId(1)).unwrap());
    world.compact();
    let mut widths = vec![world.section(BlockPos::ZERO).unwrap().index_bits()];
    for (cell, state) in cells.cells().zip(2..300) {
        world.place(cell, StateId(state)).unwrap();
        widths.push(world.section(BlockPos::ZERO).unwrap().index_bits());
    }
    widths.dedup();
    assert_eq!(widths, [0, 1, 2, 4, 8, 16]);
}
