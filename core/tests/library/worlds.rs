//! Ids, sections and errors.

use mobstep_core::testing::math::{BlockPos, Digest, Rng, StateHash};
use mobstep_core::testing::rules::{Rules, StateId};
use mobstep_core::testing::world::{self, Section, section_cells};
use mobstep_core::*;
use proptest::prelude::*;

use crate::scenes::{pick, seeded};
use crate::{kind_of, plain};

#[test]
fn the_games_numbers_name_its_states() {
    let known = [
        ("26.2", 32365, "firefly_bush"),
        ("1.21", 26683, "heavy_core[waterlogged=false]"),
        ("1.20", 79, "bedrock"),
    ];
    for (rules, number, name) in known {
        let world = World::new(rules).unwrap();
        assert_eq!(world.block_state(world.block_id_from_game(number).unwrap()).unwrap(), name);
        assert_eq!(world.block_id(name), world.block_id_from_game(number));
        assert_eq!(kind_of(world.block_id_from_game(32366)), ErrorKind::UnknownName);
    }
}

#[test]
fn what_is_refused_says_why_and_changes_nothing() {
    use ErrorKind::*;
    let (mut world, old) = (plain(), World::new("1.20").unwrap());
    let (air, stone) = (world.block_id("air").unwrap(), world.block_id("stone").unwrap());
    assert_eq!(kind_of(world.block_id("stoen")), UnknownName);
    assert_eq!(kind_of(world.block_id("stone[")), InvalidInput);
    assert_eq!(kind_of(world.set_block([0, 63, 0], old.block_id("air").unwrap())), InvalidInput);
    assert_eq!(kind_of(world.set_block([0, 320, 0], air)), OutOfRange);
    assert_eq!(kind_of(world.set_block([5000, 63, 0], stone)), OutOfRange);
    assert_eq!(kind_of(world.set_section([0, 3, 0], &[], &[])), OutOfRange);
    assert_eq!(kind_of(world.set_section([0, 3, 0], &[air, stone], &[])), InvalidInput);
    assert_eq!(kind_of(world.set_section([0, 3, 0], &[air], &[1; 4096])), InvalidInput);
    assert_eq!(kind_of(world.set_section([i32::MAX, 3, 0], &[air], &[])), OutOfRange);
    world.drop_section([i32::MIN, i32::MIN, i32::MAX]);
    assert_eq!((world.block_id_at([0, 63, 0]), world.block_id_at([i32::MIN; 3])), (stone, air));

    let missing = Map::load("no/such/file.toml").unwrap_err();
    assert_eq!(
        (missing.kind(), missing.file(), missing.line()),
        (Io, Some("no/such/file.toml"), None)
    );
}

#[test]
fn a_world_travels_with_its_player() {
    let (mut world, mut pathfinder) = (World::new("26.2").unwrap(), Pathfinder::new());
    let (stone, agent) =
        ([world.block_id("stone").unwrap()], Agent::new("26.2", "zombie").unwrap());
    for step in 0..600 {
        world.set_section([step + 1, 3, -step], &stone, &[]).unwrap();
        world.set_section([step, 3, -step], &stone, &[]).unwrap();
        let (x, z) = (16 * step, -16 * step);
        let targets = [[x + 20, 64, z + 5]];
        let request = Request::new([f64::from(x) + 0.5, 64.0, f64::from(z) + 0.5], &targets);
        assert!(pathfinder.search(&world, &agent, &request).unwrap().reached());
        world.drop_section([step + 1, 3, -step]);
        assert!(!pathfinder.search(&world, &agent, &request).unwrap().reached());
        world.drop_section([step, 3, -step]);
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_whole_section_is_the_same_as_its_blocks(seed: u64) {
        let (rng, rules) = (&mut Rng::new(seed), Rules::standard());
        let length = pick(&[1, 2, 3, 5, 16, 17, 256, 257, 900], rng);
        let mut palette = Vec::from_iter((0..length).map(|_| StateId(rng.below(32_000) as u16)));
        palette[0] = rules.blocks().builtin(pick(&["air", "turtle_egg", "cactus"], rng));
        let indices = std::array::from_fn(|_| rng.below(length) as u16);
        let (at, [mut whole, mut singly]) = (BlockPos::new(-2, 1, 3), [(); 2].map(|()| world::World::new(rules)));
        whole.set_section(at, Section::of_palette(&palette, &indices, rules.blocks()).unwrap()).unwrap();
        for cell in section_cells(at).cells() {
            singly.place(cell, palette[usize::from(indices[world::index_in_section(cell)])]).unwrap();
        }
        let facts = |world: &world::World| {
            let (mut digest, cells) = (Digest::default(), section_cells(at));
            world.hash_into(&mut digest);
            let of_cell = |cell| (world.state(cell), world.shape_rows(at).at(cell.y, cell.z), world.first_hazard_beside(cell));
            let lures = std::collections::BTreeSet::from_iter(world.lures_among(cells));
            (digest.finish(), lures, Vec::from_iter(cells.cells().map(of_cell)))
        };
        prop_assert!(facts(&whole) == facts(&singly));
    }

    #[test]
    fn caches_follow_sections_that_come_and_go(seed: u64) {
        let (rng, mut world) = (&mut Rng::new(seed), plain());
        let palette = ["air", "stone", "water", "glowstone", "cactus", "oak_fence"].map(|name| world.block_id(name).unwrap());
        let agents = ["zombie", "iron_golem", "bee", "drowned"].map(|kind| Agent::new("26.2", kind).unwrap());
        let (mut pathfinder, mut light) = (Pathfinder::new(), LightEngine::new());
        for _ in 0..12 {
            let section = [rng.between(0, 2), pick(&[3, 4, 4], rng), rng.between(0, 2)];
            let indices: [u16; 4096] = std::array::from_fn(|_| if rng.chance(0.05) { rng.between(1, 5) as u16 } else { 0 });
            if rng.chance(0.3) { world.drop_section(section) } else { world.set_section(section, &palette, &indices).unwrap() }
            let mut fresh_light = LightEngine::new();
            for agent in &agents {
                let [from, to] = [(); 2].map(|()| [rng.between(12, 35), 64, rng.between(12, 35)]);
                let targets = [to];
                let request = Request::new(from.map(f64::from), &targets).with_on_ground(true);
                prop_assert_eq!(pathfinder.search(&world, agent, &request).unwrap().clone(), Pathfinder::new().search(&world, agent, &request).unwrap().clone());
                prop_assert_eq!(light.light(&world, to), fresh_light.light(&world, to));
            }
        }
    }
}
