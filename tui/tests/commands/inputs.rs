//! What the commands say of the files in `cases/inputs`, where a recorded case cannot state it.

use crate::{mobstep, printed};

fn assert_says(line: &str, status: i32, parts: &[&str]) {
    let text = printed(mobstep(line).current_dir("../cases/inputs"), status);
    assert!(parts.iter().all(|part| text.contains(part)), "{line}:\n{text}");
}

#[test]
fn what_a_world_lacks_is_said() {
    assert_says("info proto --box 0,0,0:15,15,15", 0, &["not generated"]);
    assert_says("show proto --box 0,0,0:15,15,15", 0, &["????"]);
    assert_says("info tall --around 1,400,1", 2, &["out of range", "--offset"]);
    assert_says("info world-1.16", 0, &["1 spawner"]);
}

#[test]
fn odd_files_are_read_as_they_are_meant() {
    assert_says("convert big-slime.nbt -", 0, &["size = 4"]);
    assert_says("info wither-skeleton.schematic --at 1,0,0", 0, &["shape=inner_"]);
    assert_says("info bool.snbt", 0, &[]);
    assert_says("scen no-lengths.scen", 0, &["No length is published"]);
    assert_says("path maze.txt --letters S=start,G=goal", 0, &["zombie 0", "reaches"]);
}

#[test]
fn work_out_of_proportion_is_refused_or_cut_down() {
    assert_says("info spawners.schem", 2, &["limit"]);
    assert_says("run crowd-levels.toml --ticks 2", 0, &["After 2 ticks"]);
    assert_says("convert sparse.toml -", 0, &["[[layer]]"]);
    let text = printed(mobstep("info -").write_stdin("seed=1\n".repeat(2_000_001)), 2);
    assert!(text.contains("limit"), "{text}");
}

#[test]
fn advice_has_been_tried_and_questions_mean_what_users_mean() {
    assert_says("rates lit-room.json --remove-after 0", 0, &["Tried", "glowstone"]);
    assert!(
        !printed(&mut mobstep("rates torch --hours 10 --remove-after 0 --no-advice"), 0)
            .contains("Tried")
    );
    assert!(printed(&mut mobstep("rates torch --hours 10 --remove-after 0"), 0).contains("Tried"));
    assert_says("rates open-spawner.toml --hours 0.01", 0, &["mobs pile up"]);
    assert_says("why trading-hall.toml", 0, &["able to break"]);
    assert_says("why trading-hall.toml --from 4,1,4 --baby --chase 1", 0, &["gets to 3 1 1"]);
    assert_says("why path-floor.json --from 1,1,1 --to 9,1,1", 0, &["It arrives"]);
    assert_says(
        "reach trapdoor-doorway.json --inside 1,1,1:4,3,5",
        0,
        &["holds", "cannot pass", "trapdoor"],
    );
    assert_says("info boots.nbt --dimension nether", 0, &["nether"]);
}
