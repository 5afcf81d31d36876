//! Finding, changing, measuring and asking about a whole build.

use mobstep_core::internals::BlockPos;
use mobstep_core::testing::rules::StateId;
use mobstep_core::testing::sim::Scenario;

use super::{PLAIN, Session};

impl Session {
    fn blocks(&self) -> Vec<(BlockPos, StateId)> {
        self.scenario().world.cells().collect()
    }

    fn name_at(&self, cell: [i32; 3]) -> &str {
        self.state().world.name_at(cell.into())
    }

    fn finish_measuring(&mut self) -> &mut Self {
        while !self.scene().has_finished_measuring() {
            std::thread::sleep(std::time::Duration::from_millis(10));
            self.app.scene.as_mut().unwrap().work(&mut || true);
        }
        self
    }
}

#[test]
fn a_search_finds_whole_words_first_and_goes_round() {
    let mut session = Session::open("breeder", PLAIN);
    session.press(":go 0,3,0\nbbedrock\n/bed\n").assert_shows("1 of 3 for `bed`: red_bed at 2 1 1");
    session
        .press("2;")
        .assert_shows("3 of 3")
        .press(";")
        .assert_shows("1 of 3")
        .press("'")
        .assert_shows("red_bed at 8 1 1");
    session.press("/Villager\n").assert_shows("1 of 2 for `Villager`: villager 1");
    session.press("/compostor\n").assert_shows("The nearest name in it is `composter`");
    session.press("E/farmer\n").assert_shows("2 1 4 air on stone · villager 0");
}

#[test]
fn each_change_to_a_box_is_one_undo() {
    let changes = [
        "x",
        "bglass\n",
        ":replace oak_planks gold_block\n",
        ":hollow\n",
        "R",
        "|",
        ":mirror z\n",
        "y9>Y",
    ];
    for keys in changes {
        let mut session = Session::open("bed", PLAIN);
        let before = session.blocks();
        session.press(":go 2,0,1\nV11l4j3>").press(keys);
        assert_ne!(session.blocks(), before, "{keys}");
        assert_eq!(session.press("u").blocks(), before, "{keys}");
        assert!(!session.scene().has_unsaved_edits());
    }
}

#[test]
fn four_turns_or_two_mirrors_change_nothing_and_one_takes_the_mob_along() {
    let mut session = Session::open("bed", PLAIN);
    let before = session.blocks();
    session.press(":go 0,0,0\nV14l6j4>|").press("w").assert_shows("fence gate at 11 1 3");
    assert_eq!(session.press("|").blocks(), before);
    assert_eq!(session.press("RRRR").blocks(), before);
}

#[test]
fn a_block_is_picked_and_any_key_is_set() {
    let mut session = Session::open("bed", PLAIN);
    session.press(":go 3,1,3\ny2hjp");
    assert_eq!(session.name_at([1, 1, 4]), "oak_fence_gate");
    session.press(":set baby true\n:set name 7\n:set motion 0 1 0\n:set time day\n");
    let Scenario { mobs, world, .. } = session.scenario();
    assert_eq!(
        (mobs[0].baby, mobs[0].name.as_deref(), mobs[0].motion.y, world.setting.is_day()),
        (true, Some("7"), 1.0, true)
    );
    session
        .press(":set helth 3\n")
        .assert_shows("did you mean `health`?")
        .press(":set health -1\n")
        .assert_shows("from 0 to 1024");
    assert!(!session.press(":set baby\n").scenario().mobs[0].baby);
    session.press(":go 0,1,0\n:tnt\n:set fuse 5\njV2l:collector\n");
    assert_eq!((session.scenario().tnt[0].fuse, session.scenario().collectors[0].volume()), (5, 3));
    assert!(session.press("hx").scenario().collectors.is_empty());
}

#[test]
fn an_edit_is_measured_against_the_map_as_it_was() {
    let mut session = Session::open("dungeon", PLAIN);
    session.press(":rates 0\n").finish_measuring().assert_shows("spawned an hour.");
    session.press("30>bstone\n").finish_measuring().assert_shows("within noise");
    session.press("S:set count 2\n").finish_measuring().assert_shows("a loss beyond noise");
    session.press(":overlay spawned\n;").assert_shows("spawn an hour").press(":rates off\n");
    assert!(!session.screen().contains("Mobs spawned an hour"));
}

#[test]
fn each_question_marks_its_answer_and_is_asked_again_after_an_edit() {
    let mut hall = Session::open("trading-hall", PLAIN);
    hall.press(":proof\nw").assert_shows("A baby zombie gets from");
    hall.press(":go 10,1,5\nbstone\nl").assert_shows("Zombie-proof: no zombie");
    hall.press(":torches\nF").press("l").assert_shows("with 0 torches");

    let mut farm = Session::open("iron-farm", PLAIN);
    farm.press(":golems\n;").assert_shows("stands outside the farm");
    farm.press("/zombie\n:sight\n:go 5,25,5\nw")
        .assert_shows("No block is between")
        .press("9>w")
        .assert_shows("hides a villager");

    Session::open("breeder", PLAIN)
        .press(":claims\n:go 8,1,1\nw")
        .assert_shows("Nobody takes the red_bed");
    Session::open("pen", PLAIN)
        .press(":go 1,1,1\nV6l4j2>:reach\n")
        .assert_shows("The pen 1,1,1:7,3,5 leaks")
        .assert_shows("the way out");
    Session::open("trapdoor-pit", PLAIN).press(":releases\n").assert_shows("1.20 changes 1 answer");
}

#[test]
fn what_could_mislead_is_spelled_out() {
    Session::open("bed", PLAIN)
        .press(":go 4,2,3\nbstone\n<")
        .assert_shows("impassable: stone at 4 2 3");
    Session::open("rails", PLAIN).press("lbnether_portal\nl").assert_shows("§§ nether_portal");
    Session::open("flushed-farm", PLAIN).assert_shows("~→ current").assert_shows("y\\x");
    Session::open("chase", PLAIN).press("t200\nd").assert_shows("(×");
    Session::open("rails", PLAIN)
        .press(":go 400,1,400\nbstone\n:overlay light\n------")
        .assert_shows("zoom in to see the overlay");
    Session::open("bed", (44, 14)).assert_shows("…");
}
