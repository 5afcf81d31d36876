//! A fix that is offered works, and a pen is judged by what a body can do.

use mobstep_core::testing::explain::{Diagnosis, LoneMob, PenVerdict, check_pen, diagnose};
use mobstep_core::testing::math::{BlockBox, BlockPos, Rng};
use mobstep_core::testing::path::{Path, Pathfinder};
use mobstep_core::testing::sim::{Scenario, Scratch, State};

use crate::scenes::{example, mobs_with_goals, parse, pick};

fn diagnosis(scenario: &Scenario) -> Diagnosis {
    let state = State::placed(scenario).unwrap();
    let lone = LoneMob::new(&state, 0, state.order(0).unwrap().clone()).unwrap();
    diagnose(lone, &mut Scratch::default()).unwrap()
}

fn path(scenario: &Scenario) -> Path {
    let mut path = Path::default();
    _ = State::placed(scenario)
        .unwrap()
        .query(0)
        .unwrap()
        .run(&mut Pathfinder::default(), &mut path);
    path
}

#[test]
fn one_planted_block_is_mended_by_one_change() {
    let mut mended = 0;
    for seed in 0..400 {
        let (rng, mut scenario) =
            (&mut Rng::new(seed), mobs_with_goals(seed, &["zombie", "villager"], 1));
        let nodes = Vec::from_iter(path(&scenario).cells());
        if !path(&scenario).reached() || nodes.len() < 7 {
            continue;
        }
        let (cell, fence) =
            (pick(&nodes[2..nodes.len() - 2], rng), scenario.rules().blocks().builtin("oak_fence"));
        if scenario.world.block(cell).is_air()
            && scenario.world.place(cell, fence).is_ok()
            && !path(&scenario).reached()
        {
            let fix = diagnosis(&scenario).fix;
            assert_eq!(fix.len(), 1, "seed {seed}");
            scenario.world.place(fix[0].at, fix[0].state).unwrap();
            assert!(path(&scenario).reached(), "seed {seed}");
            mended += 1;
        }
    }
    assert!(mended >= 5, "{mended}");
}

#[test]
fn a_full_fix_mends_the_walk_as_well_as_the_search() {
    let Diagnosis { fix, fixed_walk, full_fix, .. } = diagnosis(&example("bed"));
    let walk = fixed_walk.unwrap();
    assert_eq!((fix.len(), walk.rule, walk.block.as_deref()), (1, "step-up", Some("white_carpet")));
    let mut scenario = example("bed");
    full_fix.iter().for_each(|change| _ = scenario.world.place(change.at, change.state));
    assert!(full_fix.len() == 2 && diagnosis(&scenario).walk.arrives);
}

#[test]
fn a_chaser_is_asked_once_it_has_landed() {
    let text = "layer = [{ y = 0, rows = '#######' }]\nplayer = [{ at = [6, 1, 0] }]\nmob = [{ kind = 'zombie', at = [0, 3, 0], chase = 'player' }]";
    let answer = diagnosis(&parse(text));
    assert!(answer.why.reached && answer.walk.arrives);
}

/// A shaft of 3 by 3 inside and three high, with a block up its west wall, on a wider floor.
fn in_a_shaft(kind: &str, block: &str) -> PenVerdict {
    let text = format!(
        "legend = {{ x = '{block}' }}\nmob = [{{ kind = '{kind}', at = [3, 1, 3] }}]\nlayer = [{{ y = 0, rows = \"{}\" }}, {{ y = [1, 3], rows = \"\\n #####\\n #...#\\n #x..#\\n #...#\\n #####\" }}]",
        "#######\\n".repeat(7)
    );
    let pen = BlockBox::between(BlockPos::new(2, 1, 2), BlockPos::new(4, 3, 4));
    check_pen(&State::placed(&parse(&text)).unwrap(), 0, pen, &mut Scratch::default()).unwrap()
}

#[test]
fn a_pen_leaks_by_climbing_and_floating_only_for_those_who_can() {
    for (kind, block, holds) in [
        ("cow", "air", true),
        ("cave_spider", "air", false),
        ("zombie", "ladder[facing=east]", false),
        ("villager", "water", false),
        ("zombie", "water", true),
    ] {
        let verdict = in_a_shaft(kind, block);
        assert_eq!(
            (verdict.holds, verdict.way_out.is_none()),
            (holds, holds),
            "{kind}, {block}: {}",
            verdict.text
        );
    }
}
