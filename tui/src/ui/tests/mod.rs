//! The UI without a terminal: keys go in, and screens come out.

mod workbench;

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use insta::assert_snapshot;
use mobstep_core::command::MapOptions;
use mobstep_core::internals::{EntityId, Scene, Selection};
use mobstep_core::testing::math::Rng;
use mobstep_core::testing::sim::{Scenario, State};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::commands::read_input;
use crate::ui::app::{App, COMMANDS, Effect, KEYS};
use crate::ui::framing::top_viewport;
use crate::ui::view::{Capabilities, Colours};

const PLAIN: (u16, u16) = (80, 24);
const LARGE: (u16, u16) = (140, 45);
const RICH: Capabilities = Capabilities { colours: Colours::Indexed, ascii: false };

struct Session {
    app: App,
    size: (u16, u16),
}

impl Session {
    fn open(map: &str, size: (u16, u16)) -> Self {
        let scene = Some(map).filter(|map| !map.is_empty()).map(|map| {
            Scene::open(&read_input(map).unwrap(), &MapOptions::default(), None).unwrap()
        });
        let mut session = Session { app: App::new(scene), size };
        session.frame(RICH);
        session
    }

    fn send(&mut self, event: Event) {
        self.app.handle(&event);
        let mut ticks = 0..5000;
        self.app.scene.as_mut().map(|scene| scene.work(&mut || ticks.next().is_none()));
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '\x1b' => KeyCode::Esc,
                letter => KeyCode::Char(letter),
            };
            self.send(Event::Key(code.into()));
        }
        self
    }

    fn frame(&mut self, capabilities: Capabilities) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.0, self.size.1));
        crate::ui::render(&mut self.app, capabilities, &mut buffer);
        buffer
    }

    fn screen(&mut self) -> String {
        let buffer = self.frame(RICH);
        let row = |row: Rect| {
            String::from_iter(row.positions().map(|place| buffer[place].symbol()))
                .trim_end()
                .to_owned()
                + "\n"
        };
        buffer.area.rows().map(row).collect()
    }

    fn assert_shows(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(text), "no `{text}` in\n{screen}");
        self
    }

    fn scenario(&self) -> &Scenario {
        self.scene().inspect().0
    }

    fn state(&self) -> &State {
        self.scene().inspect().1
    }

    fn scene(&self) -> &Scene {
        self.app.scene.as_ref().unwrap()
    }
}

#[test]
fn screens() {
    let screens = [
        ("picker", "", PLAIN, "j"),
        ("opening", "first-search", PLAIN, ""),
        ("expansion", "first-search", PLAIN, "nnnnnnnnnnnn"),
        ("expansion-large", "drop", LARGE, "nnnnnnnnn"),
        ("why", "rails", PLAIN, "ew"),
        ("ghost", "rails", PLAIN, "wx"),
        ("costs", "hazards", PLAIN, "o"),
        ("reach", "pen", PLAIN, "oo"),
        ("flyer", "bee", PLAIN, "nnnn"),
        ("step-up", "stairs", LARGE, ":break collides\nt22\nnnnn"),
        ("log", "chase", PLAIN, "t90\nd"),
        ("attempts", "dungeon", PLAIN, "nnn"),
        ("light", "torch", PLAIN, "o"),
        ("spawns", "flushed-farm", LARGE, "t4000\noo"),
        ("jumps", "maze", LARGE, "nnnnnnnnnnnn"),
        ("avoidance", "crossing", PLAIN, "t50\n"),
        ("block-list", "rails", PLAIN, "bfence"),
        ("surface", "iron-farm", PLAIN, "T"),
        ("overview", "flushed-witches", PLAIN, "z"),
        ("box", "rails", PLAIN, "V3lj2>"),
        ("entities", "iron-farm", PLAIN, "Es/vill"),
        ("claims", "breeder", PLAIN, ":claims\n"),
        ("proof", "trading-hall", PLAIN, ":proof\n"),
        ("help", "rails", PLAIN, "?"),
        ("too-small", "rails", (30, 5), ""),
    ];
    for (name, map, size, keys) in screens {
        assert_snapshot!(name, Session::open(map, size).press(keys).screen());
    }
}

#[test]
fn stepping_back_retraces_stepping_forward() {
    for map in ["rails", "stairs", "chase", "dungeon", "head-on"] {
        let mut session = Session::open(map, PLAIN);
        let place = |session: &Session| (session.state().hash(), session.scene().inspect().2);
        let mut places = vec![place(&session)];
        places.extend((0..40).map(|_| place(session.press("n"))));
        places.pop();
        for expected in places.into_iter().rev() {
            assert_eq!(place(session.press("N")), expected, "{map}");
        }
    }
}

#[test]
fn the_level_follows_the_search() {
    let mut session = Session::open("drop", PLAIN);
    session.assert_shows("level y 5").press("e").assert_shows("level y 1");
    Session::open("drop", PLAIN).press("fe").assert_shows("level y 5");
}

#[test]
fn a_new_goal_kind_or_release_searches_again_at_once() {
    let mut session = Session::open("doors", PLAIN);
    session.press("Czombie\n").assert_shows("Now zombie 0 stops");
    session.press("llg").assert_shows("Now zombie 0 reaches 3 1 2");
    session
        .press("r")
        .assert_shows("rules 1.21")
        .press("uuu")
        .assert_shows("Now villager 0 reaches 11 1 2");
    assert!(!session.scene().has_unsaved_edits());
    session.press("Cghast\n").assert_shows("no pathfinding");
    session.press("Crabbit\n").assert_shows("movement is approximate");
}

#[test]
fn an_edit_in_the_past_rewrites_the_future() {
    let mut session = Session::open("rails", PLAIN);
    let x_at_the_end =
        |session: &mut Session| session.press("t200\n").state().entities.bodies[0].at.x;
    session.press(":go 5,1,2\nx");
    assert!(x_at_the_end(&mut session) > 7.0);
    session.press("t5\n:go 5,1,2\nbstone\n>p").assert_shows("tick 5");
    assert_eq!(session.scenario().edits.len(), 2);
    assert!(x_at_the_end(&mut session) < 5.0);
    assert!(x_at_the_end(session.press("uu")) > 7.0);
    assert!(x_at_the_end(session.press("UU")) < 5.0);
}

#[test]
fn mobs_players_and_spawners_are_added_moved_and_removed() {
    let mut session = Session::open("rails", PLAIN);
    let counts = |session: &Session| {
        let scenario = session.scenario();
        (scenario.mobs.len(), scenario.players.len(), scenario.spawners.len())
    };
    assert_eq!(counts(session.press("lacow\nl:player\nl:spawner blaze\n")), (2, 1, 1));
    session.press("km").assert_shows("4 1 1 spawner").press("j").assert_shows("4 1 2 air");
    session.press("MM:chase player\n:go 3,1,2\nx");
    assert_eq!(session.scenario().mobs[1].order, None);
    assert_eq!(counts(session.press("hxS:remove\n")), (1, 0, 0));
}

#[test]
fn each_breakpoint_stops_where_it_should() {
    let stops = [
        ("first-search", "expanded 9,1,7", "at 9 1 7"),
        ("chase", "expanded 12,1,7", "at 12 1 7"),
        ("first-search", "enters 4,1,7", "zombie 0 entered 4 1 7"),
        ("stuck", "collides", "0 collided"),
        ("stuck", "gives-up", "0 gave up"),
        ("dungeon", "spawns", "tick 21 "),
    ];
    for (map, when, text) in stops {
        Session::open(map, PLAIN)
            .press(&format!(":break {when}\nc"))
            .assert_shows("Breakpoint: ")
            .assert_shows(text);
    }
}

#[test]
fn quitting_asks_only_with_unsaved_edits() {
    assert_eq!(Session::open("rails", PLAIN).press("q").app.effects, [Effect::Quit]);
    let mut session = Session::open("rails", PLAIN);
    assert_eq!(session.press("wxq").assert_shows("unsaved edits").press("n").app.effects, []);
    assert_eq!(session.press("qy").app.effects, [Effect::Quit]);
}

#[test]
fn the_command_line_completes_and_names_mistakes() {
    let mut session = Session::open("rails", PLAIN);
    session
        .press(":ov\tli\t")
        .assert_shows(":overlay light")
        .press("\n")
        .assert_shows("light overlay");
    session.press(":tock 4\n").assert_shows("did you mean `tick`?");
    session.press("lboak_stairs[facing=up]\n").assert_shows("`up`");
    session.press("boak_slab[type=top]\nlb").assert_shows("oak_slab[type=top]      recent");
}

#[test]
fn a_click_selects_and_the_keys_find_occupied_levels() {
    let mut session = Session::open("chase", PLAIN);
    let place = top_viewport(&session.scene().camera, session.app.panes().slice)
        .spot([17.5, 1.5, 3.5].into())
        .unwrap();
    let kind = MouseEventKind::Down(MouseButton::Left);
    session.send(Event::Mouse(MouseEvent {
        kind,
        column: place.x,
        row: place.y,
        modifiers: KeyModifiers::NONE,
    }));
    assert_eq!(session.scene().selection(), Some(Selection::Entity(EntityId(2))));
    session
        .press(":level 40\n{")
        .assert_shows("level y 2")
        .press("}")
        .assert_shows("nothing above");
}

#[test]
fn any_keys_at_any_size_are_safe_and_ascii_stays_ascii() {
    const PRESSED: &[u8] =
        b"nnnnNe.,,wWooPdihjklHJKL><}{++--vvf\t\tMS\n\ngCrbpxamuUB:\x1b\x1b\x1bzombie12 ?/;'EGTzzVVyYR|";
    let mut rng = Rng::new(1);
    for example in mobstep_maps::all() {
        let mut session = Session::open(example.name, (0, 0));
        for _ in 0..40 {
            session
                .press(&char::from(PRESSED[rng.below(PRESSED.len() as u32) as usize]).to_string());
            session.size = (rng.below(100) as u16, rng.below(30) as u16);
            let frame = session.frame(Capabilities { colours: Colours::Sixteen, ascii: true });
            assert!(frame.content.iter().all(|cell| cell.symbol().is_ascii()));
        }
    }
}

#[test]
fn the_manual_lists_every_key_and_command() {
    let manual = std::fs::read_to_string("../docs/keys.md").unwrap();
    let keys = KEYS
        .iter()
        .flat_map(|group| group.1)
        .map(|binding| (binding.label().replace(' ', "` `"), binding.does));
    let commands = COMMANDS.iter().map(|command| {
        (format!(":{} {}", command.name, command.argument).trim().to_owned(), command.does)
    });
    let rows = keys
        .chain(commands)
        .map(|(label, does)| format!("| `{}` | {does} |\n", label.replace('|', "\\|")));
    let missing: String = rows.filter(|row| !manual.contains(row)).collect();
    assert!(missing.is_empty(), "docs/keys.md lacks\n{missing}");
}
