//! Each shortcut of a tick gives what the plain way gives.

use mobstep_core::testing::collide::{CollisionContext, is_line_clear};
use mobstep_core::testing::entity::{NearbyGrid, Occluders};
use mobstep_core::testing::math::{Aabb, BlockBox, Rng, Vec3};
use mobstep_core::testing::rules::BlockFlags;
use mobstep_core::testing::sim::{Scratch, State};
use mobstep_core::testing::trace::{EntityId, Listener};
use proptest::prelude::*;

use crate::scenes::{mobs_with_goals, pick, rough_ground, seeded};

const KINDS: [&str; 8] =
    ["zombie", "villager", "spider", "chicken", "iron_golem", "slime", "enderman", "bee"];

proptest! {
    #![proptest_config(seeded(16))]

    /// An observed tick reads every block, and a new scratch space knows nothing.
    #[test]
    fn ticks_are_the_same_observed_or_not(seed: u64, decide: bool) {
        let mut scenario = mobs_with_goals(seed, &KINDS, 30);
        scenario.ai = decide;
        scenario.mobs.iter_mut().filter(|_| decide).for_each(|mob| mob.order = None);
        let mut scratch = Scratch::default();
        let mut plain = State::new(&scenario, &mut scratch).unwrap();
        let mut observed = plain.clone();
        for _ in 0..100 {
            plain.advance(&mut scratch);
            observed.advance_observed(&mut Scratch::default(), &mut Listener(&mut |_| {}));
        }
        prop_assert_eq!(plain.hash(), observed.hash());
    }

    #[test]
    fn rows_of_bits_agree_with_the_blocks(seed: u64) {
        let rng = &mut Rng::new(seed);
        let (scenario, tops) = rough_ground(rng);
        for _ in 0..300 {
            let (world, at) = (&scenario.world, pick(&tops, rng).offset(0, rng.between(-2, 2), 0));
            let cells = BlockBox::between(at, at.offset(rng.between(0, 3), rng.between(0, 3), rng.between(0, 3)));
            let any = |cells: BlockBox, flags| cells.cells().any(|cell| world.block(cell).is(flags));
            prop_assert_eq!(world.has_special_among(cells), any(cells, BlockFlags::SPECIAL));
            prop_assert_eq!(world.has_shape_among(cells), any(cells, BlockFlags::SHAPED));
            prop_assert_eq!(world.has_shape(at), any(BlockBox::of(at), BlockFlags::SHAPED));
            prop_assert_eq!(world.is_cube(at), world.block(at).is(BlockFlags::CUBE));
            let is_near = BlockBox::of(at).grown(1).cells().any(|cell| world.block(cell).hazard.is_some());
            prop_assert_eq!(world.near_hazards_on_layer(at)[at.z as usize & 15] >> (at.x & 15) & 1 == 1, is_near);
        }
    }

    #[test]
    fn a_remembered_cube_cuts_only_the_lines_that_a_ray_finds_cut(seed: u64) {
        let rng = &mut Rng::new(seed);
        let ((scenario, tops), occluders) = (rough_ground(rng), Occluders::default());
        let (world, mover) = (&scenario.world, &CollisionContext::default());
        for _ in 0..30 {
            let mut ends = [(); 2].map(|()| pick(&tops, rng).corner());
            for _ in 0..40 {
                ends[rng.below(2) as usize] += [(); 3].map(|()| pick(&[0.0, 0.0, 0.25, -0.25, 0.001, -0.07], rng)).into();
                let [from, to] = ends;
                prop_assert_eq!(occluders.is_line_clear(world, mover, [EntityId(0); 2], from, to), is_line_clear(world, mover, from, to, false));
            }
        }
    }

    #[test]
    fn the_grid_finds_the_entities_that_trying_all_does(seed: u64) {
        let (mut entities, rng) = (State::placed(&mobs_with_goals(seed, &KINDS, 200)).unwrap().entities, &mut Rng::new(seed));
        let mut grid = NearbyGrid::default();
        grid.rebuild(&entities);
        for row in (0..entities.len()).cycle().take(500) {
            let step = Vec3::new(rng.unit() - 0.5, 0.0, rng.unit() - 0.5) * pick(&[0.3, 0.3, 6.0], rng);
            entities.bodies[row].at += step;
            grid.moved(row, entities.bodies[row].at);
            let region: Aabb = entities.bodies[row].bounds().grown(pick(&[0.0, 0.0, 2.0], rng));
            let all = (0..entities.len() as u32).filter(|&other| entities.bodies[other as usize].bounds().overlaps(&region));
            prop_assert_eq!(&*grid.overlapping(&entities, &region), &Vec::from_iter(all));
        }
    }
}
