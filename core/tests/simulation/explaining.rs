//! `why` names the right rule, and `reach` is exactly what a mob's moves lead to.

use mobstep_core::testing::explain::{Reach, Why, node_outcome, reach, why};
use mobstep_core::testing::math::{BlockBox, BlockPos};
use mobstep_core::testing::path::{Path, Pathfinder};
use mobstep_core::testing::sim::{Scenario, State};
use mobstep_core::testing::trace::{Listener, SearchEvent, TraceEvent};
use proptest::prelude::*;

use crate::scenes::{example, mobs_with_goals, parse, seeded};

fn reach_of(scenario: &Scenario) -> Reach {
    let state = State::placed(scenario).unwrap();
    reach(
        &state.world,
        &state.entities.search_mob(0, &state.world).unwrap(),
        None,
        &mut Pathfinder::default(),
    )
    .unwrap()
}

fn why_of(scenario: &Scenario) -> Why {
    why(&State::placed(scenario).unwrap().query(0).unwrap(), &mut Pathfinder::default())
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn reach_holds_every_node_of_a_search_and_only_what_moves_lead_to(seed: u64) {
        let scenario = mobs_with_goals(seed, &["zombie", "villager", "chicken", "spider", "axolotl"], 1);
        let (state, reach, mut pathfinder) = (State::placed(&scenario).unwrap(), reach_of(&scenario), Pathfinder::default());
        let (query, mut nodes) = (state.query(0).unwrap(), Vec::new());
        let mut listen = |event| {
            if let TraceEvent::Search(SearchEvent::Popped(node) | SearchEvent::Relaxed { node, .. }) = event {
                nodes.push(node.at);
            }
        };
        query.run_observed(&mut pathfinder, &mut Path::default(), &mut Listener(&mut listen)).unwrap();
        // A far target can share its node with a near cell, and the node then lies at the target.
        nodes.retain(|node| !query.targets.contains(node) || state.world.bounds().unwrap().grown(1).contains(*node));
        prop_assert_eq!(nodes.iter().find(|&&node| !reach.contains(node)), None);

        for (place, &block) in reach.blocks.iter().enumerate().skip(1) {
            let (from, mut is_legal) = (reach.entered_from[&block], false);
            for malus in [0.0, -1.0] {
                pathfinder.neighbours(&state.world, &query.search_mob, (from, malus), &mut (), |to, _| is_legal |= to.at == block);
            }
            prop_assert!(is_legal && reach.blocks[..place].contains(&from), "{} to {}", from, block);
        }
    }
}

#[test]
fn a_sealed_pen_holds_and_leaky_ones_give_the_way_out() {
    let pen = BlockBox::between(BlockPos::new(2, 1, 2), BlockPos::new(4, 3, 3));
    let way_out = |side: &str| {
        reach_of(&parse(&format!(".......\n.+++++.\n.+Z..+.\n.+{side}.\n.+++++.\n.......")))
            .way_out(pen)
    };
    assert_eq!(way_out("...+"), None);
    assert_eq!(way_out("...D"), None);
    for (side, leak) in [("....", [5, 1, 3]), ("..o+", [4, 2, 3])] {
        let way = way_out(side).unwrap();
        assert!(
            way.contains(&leak.into()) && !pen.contains(*way.last().unwrap()),
            "{side}: {way:?}"
        );
    }
}

#[test]
fn reach_finds_one_way_drops() {
    let reach = reach_of(&example("drop"));
    assert!(
        !reach.drops.is_empty()
            && reach.drops.iter().all(|[ledge, landing]| ledge.y - landing.y > 1)
    );
}

#[test]
fn why_names_the_rule_and_the_block() {
    let ledge = |floors: &str, from: i32, to: i32| {
        parse(&format!(
            "layer = [{{ y = 0, rows = '########' }}, {floors}]\nmob = [{{ kind = 'zombie', at = [0, {from}, 0], goto = [7, {to}, 0] }}]"
        ))
    };
    let mut miser = example("first-search");
    miser.mobs[0].budget_multiplier = 0.02;
    let scenes = [
        (parse("Z..#..X"), "impassable", Some("stone")),
        (parse("Z..=..X"), "impassable", Some("rail")),
        (parse("Z..I..X"), "impassable", Some("iron_door")),
        (ledge("{ y = [1, 5], rows = '###' }", 6, 1), "drop", Some("air")),
        (ledge("{ y = [1, 2], rows = '....####' }", 1, 3), "jump", Some("stone")),
        (
            ledge("{ y = 2, rows = '....o' }, { y = [3, 5], rows = '....#' }", 1, 1),
            "headroom",
            Some("oak_planks"),
        ),
        (ledge("{ y = 1, rows = '.' }", 4, 1), "cannot-start", None),
        (example("detour"), "range", None),
        (miser, "budget", None),
    ];
    for (scenario, rule, block) in scenes {
        let cause = why_of(&scenario).cause.unwrap();
        assert_eq!((cause.rule, cause.block.as_deref()), (rule, block), "{}", cause.text);
    }
}

#[test]
fn the_range_that_why_suggests_is_the_least_that_does() {
    let mut scenario = example("detour");
    let text = why_of(&scenario).cause.unwrap().text;
    let range: f32 =
        text.split("follow_range of ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    for (range, reached) in [(range - 1.0, false), (range, true)] {
        scenario.mobs[0].follow_range = Some(range);
        assert_eq!(why_of(&scenario).reached, reached);
    }
}

#[test]
fn why_says_which_costs_bent_a_path() {
    let why = why_of(&example("hazards"));
    assert!(why.reached && why.others.iter().any(|cause| cause.rule == "cost"), "{why:?}");
}

#[test]
fn a_block_is_unseen_refused_or_expanded() {
    let state = State::placed(&parse("Z..=..X")).unwrap();
    let fate = |x| {
        node_outcome(&state.query(0).unwrap(), BlockPos::new(x, 1, 0), &mut Pathfinder::default())
    };
    assert_eq!(
        [2, 3, 5].map(fate).map(|fate| (fate.state, fate.cost)),
        [("expanded", Some(2.0)), ("refused", None), ("unseen", None)]
    );
}
