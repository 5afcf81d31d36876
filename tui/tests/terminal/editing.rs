//! Whole errands: picking, stepping, editing, saving, reloading and the tutorial.

use std::fs;
use std::path::Path;

use crate::pty::Pty;
use crate::{exit_code, mobstep, start};

pub fn open_in(folder: &Path, map: &str) -> Pty {
    let mut command = mobstep(&[map]);
    command.cwd(folder);
    start(command)
}

fn rails_with_a_comment() -> String {
    format!("# My notes.\n{}", mobstep_maps::find("rails").unwrap().text)
}

#[test]
fn pick_a_map_step_play_and_run_to_a_breakpoint() {
    let mut pty = start(mobstep(&[]));
    pty.press("\r")
        .see("tick 0 · rules 26.2")
        .press("nnn")
        .see("Node 3 at")
        .press("N")
        .see("Node 2 at");
    pty.press("...").see("tick 3 ").press(",").see("tick 2 ");
    pty.press(":break enters 4,1,7\rc").see("zombie 0 entered 4 1 7");
    pty.press("]]] ").see("zombie 0 arrived").press("q");
    assert_eq!(exit_code(&mut pty), 0);
}

#[test]
fn edit_undo_save_and_reload() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("mine.toml"), rails_with_a_comment());
    fs::write(&path, &text).unwrap();
    let mut pty = open_in(folder.path(), "mine.toml");
    pty.press("wx")
        .see("Now zombie 0 reaches")
        .press("u")
        .see("Now zombie 0 stops")
        .press("U")
        .see("unsaved");
    pty.press("s").see("Saved mine.toml");
    let saved = fs::read_to_string(&path).unwrap();
    assert!(
        saved.starts_with("# My notes.") && saved.contains("#....=....#\n#.........#\n#....=....#"),
        "{saved}"
    );

    fs::write(&path, text.replace("kind = \"zombie\"", "kind = \"zombi\"")).unwrap();
    pty.see("Keeping the last good map").see("reaches 9 1 2");
    fs::write(&path, text.replace("kind = \"zombie\"", "kind = \"husk\"")).unwrap();
    pty.see("Reloaded mine.toml").see("husk 0").press("q");
    assert_eq!(exit_code(&mut pty), 0);
}

#[test]
fn neither_edits_nor_a_changed_file_are_lost_to_each_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    fs::write(&path, rails_with_a_comment()).unwrap();
    let mut pty = open_in(folder.path(), "mine.toml");
    pty.press("wx").see("unsaved");
    fs::write(&path, rails_with_a_comment() + "# More notes.\n").unwrap();
    pty.see("you have edits").press("s").see("`:save!` replaces it");
    pty.press("q").see("Lose them?").press("n:save!\r").see("Saved");
    assert!(fs::read_to_string(&path).unwrap().contains("# More notes."));
}

#[test]
fn a_build_is_never_saved_over() {
    let folder = tempfile::tempdir().unwrap();
    let build =
        "{size: [2, 1, 1], data: [{pos: [0, 0, 0], state: \"stone\"}], palette: [\"stone\"]}";
    fs::write(folder.path().join("farm.snbt"), build).unwrap();
    let mut pty = open_in(folder.path(), "farm.snbt");
    pty.press(">acow\r:save! farm.snbt\r").see("must not replace");
    pty.press("qs").see(":save farm.toml").press("\r");
    assert_eq!(exit_code(&mut pty), 0);
    assert_eq!(fs::read_to_string(folder.path().join("farm.snbt")).unwrap(), build);
    assert!(fs::read_to_string(folder.path().join("farm.toml")).unwrap().contains("cow"));
}

/// Each screen of the tutorial follows a comment that gives the keys which lead to it, apart by bars.
#[test]
fn the_tutorial_shows_real_screens() {
    let tutorial = fs::read_to_string("../docs/tutorial.md").unwrap();
    let (folder, (house, farm)) =
        (tempfile::tempdir().unwrap(), tutorial.split_once("mobstep saves/home`").unwrap());
    crate::worlds::write_dungeon(&folder.path().join("saves/home"));
    play(&mut start(mobstep(&["bed"])), house);
    play(&mut open_in(folder.path(), "saves/home"), farm);
    let function = fs::read_to_string(folder.path().join("room.mcfunction")).unwrap();
    assert!(
        function.contains("\nfill 36 18 -28 44 19 -20 minecraft:air\n")
            && !function.contains(" 40 20 -24 "),
        "{function}"
    );
}

fn play(pty: &mut Pty, tutorial: &str) {
    let steps: Vec<_> = tutorial.split("<!-- keys: ").skip(1).collect();
    assert!(steps.len() > 2);
    for step in steps {
        let keys = step.split(" -->").next().unwrap();
        let screen = step.split("```").nth(1).unwrap();
        let shows_it = |pty: &mut Pty| {
            pty.parser
                .screen()
                .rows(0, 80)
                .map(|row| row.trim_end().to_owned())
                .eq(screen.lines().skip(1))
        };
        pty.press(&keys.replace("Enter", "\r").replace('|', "")).wait_until(screen, shows_it);
    }
}

#[test]
fn step_through_fluid_updates_and_ask_why_a_cell_is_dry() {
    let mut pty = start(mobstep(&["flushed-floor"]));
    pty.press("n")
        .see("is a source")
        .press("n")
        .see("is fed from the")
        .press("N")
        .see("is a source");
    pty.press(":go 0,1,0\rw")
        .see("No fluid enters")
        .press(":go 3,1,1\r:block lava\r")
        .see("flow overlay")
        .see("to come");
}

#[test]
fn step_through_a_decision() {
    let mut pty = start(mobstep(&["cat-and-creeper"]));
    pty.see("sees cat 2")
        .press("D")
        .see("for a spot")
        .press("\t")
        .see("glass at")
        .press("w")
        .see("line of sight");
}

#[test]
fn step_through_natural_spawning_and_ask_why_a_cell_fails() {
    let mut pty = start(mobstep(&["gold-farm"]));
    pty.see("Natural spawning")
        .press("n")
        .see("an attempt")
        .press(":go 0,60,0\rw")
        .see("wrong floor");
}

#[test]
fn typed_coordinates_open_a_box_and_a_source_is_never_exported_over() {
    let folder = tempfile::tempdir().unwrap();
    crate::worlds::write_dungeon(&folder.path().join("w"));
    let mut pty = open_in(folder.path(), "w");
    pty.press("900 20 900\r").see("has been generated");
    pty.press("\x1541 20 -23\r").see("41 20 -23 cave_air");
    pty.press(":export a.schem\r")
        .see("Wrote a.schem")
        .press("bstone\r:export a.schem\r")
        .see("exists already");
    pty.press("u:open a.schem\r")
        .see("a.schem  ")
        .press(":export! a.schem\r")
        .see("never written over");
}

#[test]
fn any_query_of_a_scenario_is_stepped_under_both_planners() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("a.map"),
        "type octile\nheight 3\nwidth 5\nmap\n.....\n.@@@.\n.....\n",
    )
    .unwrap();
    fs::write(
        folder.path().join("a.scen"),
        "version 1\n0 a.map 5 3 0 0 4 0 4\n0 a.map 5 3 0 0 4 2 6\n",
    )
    .unwrap();
    let mut pty = open_in(folder.path(), "a.scen");
    pty.press("e").see("A shortest route, 4.00 long");
    pty.press("Gj\r").see("Query 2 of 2").press("n").see("It expands 0 0");
    pty.press("P").see("A shortest route, 6.00 long").see("A*       ");
    pty.press(":query 3\r").see("there is no query 3");
}

#[test]
fn the_places_listed_are_those_of_the_open_map_s_world() {
    let folder = tempfile::tempdir().unwrap();
    for world in ["home", "other"] {
        crate::worlds::write_dungeon(&folder.path().join(world));
    }
    let mut pty = open_in(folder.path(), "home");
    pty.press("\r").see("tick 0").press(":open other\r").see("Places of other");
    pty.press("q").see("tick 0").press("G").see("Places of home");
    pty.press("q:open rails\rG").see("no box of a world");
}
