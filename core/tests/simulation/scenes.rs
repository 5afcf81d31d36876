//! Maps for the tests: from text, from the examples, and at random.

use std::path::Path;

use mobstep_core::testing::map::{LoadOptions, load_bytes};
use mobstep_core::testing::math::{BlockPos, Rng};
use mobstep_core::testing::rules::Rules;
use mobstep_core::testing::sim::{DestinationSpec, MobSpec, Scenario};
use proptest::test_runner::{Config, RngSeed};

pub const SIDE: i32 = 20;

const CLUTTER: [&str; 24] = [
    "stone",
    "stone_slab",
    "stone_slab[type=top]",
    "oak_stairs",
    "oak_fence[east=true]",
    "cobblestone_wall",
    "oak_door",
    "iron_door",
    "oak_trapdoor",
    "oak_trapdoor[open=true]",
    "rail",
    "water",
    "water",
    "lava",
    "cactus",
    "magma_block",
    "honey_block",
    "powder_snow",
    "scaffolding",
    "white_carpet",
    "soul_sand",
    "bamboo",
    "snow[layers=5]",
    "oak_leaves",
];

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn parse(text: &str) -> Scenario {
    load_bytes("test", text.as_bytes(), Path::new(""), LoadOptions::default()).unwrap().scenario
}

pub fn example(name: &str) -> Scenario {
    parse(mobstep_maps::find(name).unwrap().text)
}

pub fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    items[rng.below(items.len() as u32) as usize]
}

/// Terraces with cliffs, overhangs and every awkward sort of block, and the top of each column.
pub fn rough_ground(rng: &mut Rng) -> (Scenario, Vec<BlockPos>) {
    let mut scenario = Scenario::new(pick(&Vec::from_iter(Rules::all()), rng));
    let corner =
        BlockPos::new(rng.between(-150, 130), rng.between(-20, 70), rng.between(-150, 130));
    let (blocks, clutter, terraces) = (scenario.rules().blocks(), 0.3 * rng.unit(), rng.next_u64());
    let mut tops = Vec::new();
    for (x, z) in (0..SIDE * SIDE).map(|index| (index % SIDE, index / SIDE)) {
        let height = pick(
            &[1, 1, 1, 2, 2, 3, 4, 5, 6],
            &mut Rng::stream(terraces, (x / 4 * SIDE + z / 3) as u64),
        );
        let top = corner.offset(x, height, z);
        let mut set =
            |cell, name| _ = scenario.world.place(cell, blocks.parse(name).unwrap()).unwrap();
        (corner.y..top.y).for_each(|y| set(top.with_y(y), "stone"));
        if rng.chance(clutter) {
            set(top.offset(0, pick(&[-1, 0, 0, 2], rng), 0), pick(&CLUTTER, rng));
        }
        tops.push(top);
    }
    (scenario, tops)
}

/// Mobs of a few of these kinds on rough ground, each with a goal. Some goals are far away.
pub fn mobs_with_goals(seed: u64, kinds: &[&str], count: usize) -> Scenario {
    let rng = &mut Rng::new(seed);
    let ((mut scenario, tops), kinds) = (rough_ground(rng), [pick(kinds, rng), pick(kinds, rng)]);
    for _ in 0..count {
        let kind = scenario.rules().mob_kind(pick(&kinds, rng)).unwrap();
        let at = pick(&tops, rng).bottom_centre();
        let mut mob = MobSpec {
            has_target: Some(rng.chance(0.2)),
            on_ground: Some(true),
            ..MobSpec::new(kind, at)
        };
        let far = pick(&[0, 0, 0, 0, 70, 128, -256], rng);
        mob.set_destination(DestinationSpec::GotoAny(vec![pick(&tops, rng).offset(0, 0, far)]));
        scenario.mobs.push(mob);
    }
    scenario
}
