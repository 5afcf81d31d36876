//! Light, by sections and by slices, against a plain flood of the whole map.

use std::collections::HashMap;

use mobstep_core::testing::math::{BlockBox, BlockPos, Face, Rng};
use mobstep_core::testing::rules::Outside;
use mobstep_core::testing::world::{Light, LightCache, World};
use proptest::prelude::*;

use crate::scenes::{pick, rough_ground, seeded};

/// Every cell that light reaches from these sources, within the map and a margin of one.
fn flooded(world: &World, mut waiting: Vec<(BlockPos, u8)>) -> HashMap<BlockPos, u8> {
    let (cells, mut levels) = (world.bounds().unwrap().grown(1), HashMap::new());
    while !waiting.is_empty() {
        for (cell, level) in std::mem::take(&mut waiting) {
            if !cells.contains(cell) || level <= levels.get(&cell).copied().unwrap_or(0) {
                continue;
            }
            levels.insert(cell, level);
            for face in Face::ALL {
                let next = world.block(cell + face.step());
                if !world.block(cell).seals(face, next) {
                    waiting.push((cell + face.step(), level.saturating_sub(next.opacity.max(1))));
                }
            }
        }
    }
    levels
}

fn sky_sources(world: &World) -> Vec<(BlockPos, u8)> {
    let cells = world.bounds().unwrap().grown(1);
    let is_clear = |&cell: &BlockPos| {
        let block = world.block(cell);
        block.opacity == 0 && !world.block(cell.above()).seals(Face::Down, block)
    };
    let tops = BlockBox { min: cells.min.with_y(cells.max.y), ..cells }.cells();
    tops.filter(|_| world.setting.has_sky())
        .flat_map(|top| {
            (cells.min.y..=top.y).rev().map(move |y| top.with_y(y)).take_while(is_clear)
        })
        .map(|cell| (cell, 15))
        .collect()
}

/// Rough ground with a few lamps, under a low roof and a high one that has empty sections below it.
fn roofed_ground(rng: &mut Rng) -> World {
    let (scenario, tops) = rough_ground(rng);
    let mut world = scenario.world;
    world.setting.outside = pick(&[Outside::Sky, Outside::Sky, Outside::Dark], rng);
    let blocks = world.rules().blocks();
    for height in [4, 36] {
        let (corner, roof) = (pick(&tops, rng), pick(&["stone", "stone_slab", "water"], rng));
        let far = pick(&tops, rng).with_y(corner.y);
        for cell in BlockBox::between(corner, far).cells() {
            world.place(cell.offset(0, height, 0), blocks.parse(roof).unwrap()).unwrap();
        }
    }
    for _ in 0..3 {
        world.place(pick(&tops, rng), blocks.parse("glowstone").unwrap()).unwrap();
    }
    world
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn sections_and_slices_hold_the_light_of_a_plain_flood(seed: u64) {
        let rng = &mut Rng::new(seed);
        let (mut world, mut cache) = (roofed_ground(rng), LightCache::default());
        let map = world.bounds().unwrap().grown(1);
        let middle = map.min.offset(rng.between(2, 12), rng.between(3, 8), rng.between(2, 12));
        let level = BlockBox { min: middle, max: map.max.with_y(middle.y) };
        let side = BlockBox { min: middle, max: BlockPos { z: middle.z, ..map.max } };
        // The second round finds both slices remembered, and out of date.
        for _ in 0..2 {
            let block = flooded(&world, map.cells().map(|at| (at, world.block(at).emission)).collect());
            let sky = flooded(&world, sky_sources(&world));
            let plain = |cell| Light {
                block: block.get(&cell).copied().unwrap_or(0),
                sky: sky.get(&cell).copied().unwrap_or(0),
            };
            for cell in map.cells() {
                prop_assert_eq!(cache.at(&world, cell), plain(cell), "{}", cell);
            }
            for slice in [level, side, level] {
                prop_assert_eq!(cache.of_slice(&world, slice), Vec::from_iter(slice.cells().map(plain)));
            }
            world.set(middle, world.rules().blocks().parse("lava").unwrap()).unwrap();
        }
    }
}
