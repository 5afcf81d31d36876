//! The rule that is named for an answer that differs between releases is the one that causes it.

use mobstep_core::testing::explain::changed_answers;
use mobstep_core::testing::rules::{Rules, release_of};

use crate::scenes::parse;
fn causes(map: &str) -> Vec<(&'static str, &'static str)> {
    let floor = ("#".repeat(30) + "\\n").repeat(3);
    let scenario = parse(&map.replace("FLOOR", &format!("{{ y = 0, rows = \"{floor}\" }}")));
    changed_answers(&scenario, 60)
        .unwrap()
        .1
        .iter()
        .map(|answer| (answer.rules, answer.rule))
        .collect()
}

#[test]
fn a_fall_that_kills_only_where_damage_is_rounded_up() {
    let map = "layer = [FLOOR]\nmob = [{ kind = 'chicken', at = [1, 1, 1] }, { kind = 'cow', at = [9.5, 6.9, 1.5], health = 3 }]";
    assert_eq!(
        causes(map),
        [("1.21", "fall_damage_rounds_down"), ("1.20", "fall_damage_rounds_down")]
    );
}

#[test]
fn a_block_or_a_kind_that_a_release_lacks_is_named() {
    let walk = "legend = { l = 'leaf_litter' }\nlayer = [FLOOR, { y = [1, 2], rows = \"   l\\n   l\\n   l\" }]\nmob = [{ kind = 'cow', at = [1, 1, 1], goto = [6, 1, 1] }]";
    assert_eq!(
        causes(walk),
        [("1.21", "blocks"), ("1.21", "blocks"), ("1.20", "blocks"), ("1.20", "blocks")]
    );
    assert_eq!(
        causes("layer = [FLOOR]\nmob = [{ kind = 'bogged', at = [1, 1, 1] }]"),
        [("1.20", "kinds")]
    );
}

#[test]
fn each_release_knows_its_own_data_versions() {
    for rules in Rules::all() {
        assert!(rules.data_versions.clone().all(
            |version| release_of(version) == rules.name && Rules::nearest_to(version) == rules
        ));
    }
    assert_eq!(
        [4189, 4325, 4671, 5023].map(|version| Rules::nearest_to(version).name),
        ["1.21", "1.21", "26.2", "26.2"]
    );
}
