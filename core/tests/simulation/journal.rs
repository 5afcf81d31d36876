//! Caches that are repaired from the journal answer as a fresh world does, and far edits cost them nothing.

use mobstep_core::testing::crowd::Level;
use mobstep_core::testing::math::{BlockBox, BlockPos, Rng};
use mobstep_core::testing::path::{Path, Pathfinder, Query};
use mobstep_core::testing::rules::{Outside, StateId};
use mobstep_core::testing::sim::{
    DestinationSpec, Edit, MobSpec, Scenario, Scratch, State, Timeline,
};
use mobstep_core::testing::trace::EventKind;
use mobstep_core::testing::workload;
use mobstep_core::testing::world::{LightCache, World, WorldError};
use proptest::prelude::*;

use crate::scenes::{example, mobs_with_goals, pick, seeded};

const BLOCKS: [&str; 14] = [
    "air",
    "air",
    "stone",
    "stone",
    "glass",
    "torch",
    "glowstone",
    "water",
    "lava",
    "cactus",
    "oak_fence",
    "stone_slab",
    "oak_door",
    "rail",
];
const TICKS: u32 = 120;

/// The same blocks in a world that shares no version with this one.
fn rebuilt(world: &World) -> World {
    let mut fresh = World::new(world.rules());
    fresh.setting = world.setting;
    fresh.include(world.bounds().unwrap()).unwrap();
    world.cells().for_each(|(cell, state)| _ = fresh.set(cell, state).unwrap());
    fresh
}

fn somewhere(cells: BlockBox, rng: &mut Rng) -> BlockPos {
    let (min, max) = (cells.min, cells.max);
    BlockPos::new(rng.between(min.x, max.x), rng.between(min.y, max.y), rng.between(min.z, max.z))
}

fn some_block(world: &World, rng: &mut Rng) -> StateId {
    world.rules().blocks().builtin(pick(&BLOCKS, rng))
}

/// Rough ground with edits to come, and beside it a villager whose way leads through a door.
fn busy_map(seed: u64, rng: &mut Rng) -> Scenario {
    let mut scenario =
        mobs_with_goals(seed, &["zombie", "spider", "iron_golem", "chicken", "bee"], 6);
    scenario.world.setting.outside = pick(&[Outside::Sky, Outside::Dark], rng);
    let (ground, blocks) = (scenario.world.bounds().unwrap(), scenario.rules().blocks());
    let start = ground.min.offset(0, 1, -1);
    let mut place =
        |cell, name| _ = scenario.world.place(cell, blocks.parse(name).unwrap()).unwrap();
    (0..9).for_each(|x| place(start.offset(x, -1, -2), "stone"));
    place(start.offset(3, 0, -2), "oak_door[facing=east]");
    place(start.offset(3, 1, -2), "oak_door[facing=east,half=upper]");
    for kind in ["villager", "zombie"] {
        let mut mob = MobSpec::new(
            scenario.rules().mob_kind(kind).unwrap(),
            start.offset(0, 0, -2).bottom_centre(),
        );
        mob.set_destination(DestinationSpec::Goto(start.offset(8, 0, -2)));
        scenario.mobs.push(mob);
    }
    for _ in 0..60 {
        let (at, block) = (somewhere(ground, rng), some_block(&scenario.world, rng));
        scenario.schedule(Edit {
            tick: 1 + u64::from(rng.below(TICKS)),
            at,
            block,
            every: None,
            rank: 0,
        });
    }
    scenario
}

fn assert_answers_are_fresh(
    state: &State,
    pathfinder: &mut Pathfinder,
    light: &mut LightCache,
    rng: &mut Rng,
) {
    let fresh = rebuilt(&state.world);
    let (mut found, mut expected) = (Path::default(), Path::default());
    for query in state.rows_with_orders().filter_map(|row| state.query(row)) {
        let outcome =
            Query { world: &fresh, ..query.clone() }.run(&mut Pathfinder::default(), &mut expected);
        assert_eq!((query.run(pathfinder, &mut found), &found), (outcome, &expected));
    }
    let mut fresh_light = LightCache::default();
    for _ in 0..pick(&[0, 3, 300], rng) {
        let cell = somewhere(state.world.bounds().unwrap().grown(1), rng);
        assert_eq!(light.at(&state.world, cell), fresh_light.at(&fresh, cell), "{cell}");
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn edits_doors_and_seeks_leave_every_answer_that_of_a_fresh_world(seed: u64) {
        let rng = &mut Rng::new(seed);
        let mut timeline = Timeline::new(&busy_map(seed, rng), pick(&[0, 1 << 20], rng)).unwrap();
        let (mut pathfinder, mut light) = (Pathfinder::default(), LightCache::default());
        timeline.seek(TICKS.into());
        let end = timeline.state().hash();
        let opens_door = timeline.log().any(|entry| matches!(entry.1.what, EventKind::Door { .. }));
        prop_assert!(opens_door);
        for _ in 0..14 {
            let next = timeline.state().tick + 2;
            timeline.seek(pick(&[next, next, rng.below(TICKS).into()], rng));
            // A copy with edits of its own is a line of versions that the timeline never has. The
            // last count is more than a journal holds.
            let mut state = timeline.state().clone();
            for _ in 0..pick(&[0, 0, 0, 1, 1, 5, 5, 1500], rng) {
                let block = some_block(&state.world, rng);
                state.world.set(somewhere(state.world.bounds().unwrap(), rng), block).unwrap();
            }
            assert_answers_are_fresh(&state, &mut pathfinder, &mut light, rng);
        }
        timeline.seek(TICKS.into());
        prop_assert_eq!(timeline.state().hash(), end);
        prop_assert!(pathfinder.fast_expansions > 0);
    }

    #[test]
    fn a_crowds_level_follows_every_change(seed: u64) {
        let (rng, mut scratch) = (&mut Rng::new(seed), Scratch::default());
        let mut state = State::placed(&example("doorway")).unwrap();
        let bounds = state.world.bounds().unwrap();
        let floor = BlockBox { min: bounds.min.with_y(1), max: bounds.max.with_y(1) };
        for _ in 0..40 {
            for _ in 0..pick(&[1, 1, 1, 2, 8, 8, 8, 3000], rng) {
                let block = state.world.rules().blocks().builtin(pick(&["air", "air", "stone"], rng));
                state.world.set(somewhere(floor, rng), block).unwrap();
            }
            state.advance(&mut scratch);
            let (kept, fresh) = (state.crowds.units().next().unwrap().level, Level::new(&state.world, 1));
            prop_assert_eq!(&kept.grid, &fresh.grid);
            for _ in 0..200 {
                let (from, to) = (kept.cell(somewhere(floor, rng)), BlockBox::of(somewhere(floor, rng)));
                prop_assert_eq!(kept.nearest_goal(from, to), fresh.nearest_goal(from, to));
            }
        }
    }
}

#[test]
fn an_edit_costs_the_caches_work_only_near_it() {
    let mut state = State::placed(&workload::searches("zombie", 128, 3)).unwrap();
    let (mut pathfinder, mut light) = (Pathfinder::default(), LightCache::default());
    let start = state.entities.bodies[0].at.cell();
    let mut work = |state: &State| {
        let before = (pathfinder.cells_listed(), light.cells_computed);
        state.query(0).unwrap().run(&mut pathfinder, &mut Path::default()).unwrap();
        light.at(&state.world, start);
        (pathfinder.cells_listed() - before.0, light.cells_computed - before.1)
    };
    let [_, cold, warm] = [(); 3].map(|()| work(&state));
    assert!(cold.0 > 5 && warm == (0, 0), "{cold:?}, {warm:?}");

    let glowstone = state.world.rules().blocks().builtin("glowstone");
    let before_edits = state.clone();
    state
        .world
        .set(BlockPos::new((start.x + 64) % 128, 0, (start.z + 64) % 128), glowstone)
        .unwrap();
    assert_eq!(work(&state), warm);
    assert_eq!(work(&before_edits), warm, "a seek to before the edit");

    state.world.set(start.below(), glowstone).unwrap();
    let near = work(&state);
    assert!((1..cold.0).contains(&near.0) && near.1 > 0, "{near:?}");
}

#[test]
fn setting_a_block_never_grows_the_map() {
    let mut world = example("rails").world;
    let (bounds, beyond) = (world.bounds(), BlockPos::new(-1, 0, 0));
    assert_eq!(world.set(beyond, StateId(1)), Err(WorldError::OutsideMap(beyond)));
    assert_eq!(world.bounds(), bounds);
}

#[test]
fn a_new_light_reaches_its_furthest_cell() {
    let (mut world, mut light) = (example("rails").world, LightCache::default());
    world.setting.outside = Outside::Dark;
    let (lamp, furthest) = (BlockPos::new(0, 20, 0), BlockPos::new(14, 20, 0));
    world.include(BlockBox::between(lamp, furthest)).unwrap();
    assert_eq!(light.at(&world, furthest).block, 0);
    world.set(lamp, world.rules().blocks().builtin("glowstone")).unwrap();
    assert_eq!(light.at(&world, furthest).block, 1);
}
