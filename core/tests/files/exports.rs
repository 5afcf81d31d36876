//! Builds that are written come back as they were, with the tags that mobstep does not read.

use mobstep_core::testing::math::{Aabb, BlockBox, Vec3};
use mobstep_core::testing::rules::{Block, Role, Rules, StateId, StateText};
use mobstep_core::testing::sim::Scenario;
use std::io::Read;

use fastnbt::{Value, nbt};
use mobstep_core::testing::map::{BuildFormat, LoadOptions, export, load_bytes};
use mobstep_core::testing::rules::Turn;

use crate::{content, load, samples};

const BUILDS: [BuildFormat; 3] =
    [BuildFormat::Litematic, BuildFormat::Sponge, BuildFormat::Structure];

fn written(scenario: &Scenario, format: BuildFormat) -> Vec<u8> {
    export(scenario, format, "test").unwrap().bytes
}

fn as_structure(scenario: &Scenario) -> String {
    let mut plain = Vec::new();
    flate2::read::GzDecoder::new(&*written(scenario, BuildFormat::Structure))
        .read_to_end(&mut plain)
        .unwrap();
    format!("{:?}", fastnbt::from_bytes::<Value>(&plain).unwrap())
}

/// A chest with an item, beside a villager with trades.
fn shop() -> Scenario {
    load(samples::plain(&nbt!({ "DataVersion": 3465, "size": [3, 2, 1], "palette": [{ "Name": "chest" }, { "Name": "grass" }],
        "blocks": [{ "pos": [0, 0, 0], "state": 0, "nbt": { "id": "chest", "Items": [{ "id": "emerald" }] } }, { "pos": [1, 0, 0], "state": 1 }],
        "entities": [{ "pos": [2.5, 0.0, 0.5], "nbt": { "id": "villager", "Offers": { "Recipes": ["mending"] } } }] }))).unwrap()
}

#[test]
fn every_format_comes_back_equal_from_every_other() {
    for (name, bytes) in
        samples::binary_builds().into_iter().chain([("snbt", samples::GAME_TEST.into())])
    {
        let original = load(bytes).unwrap();
        for format in BUILDS {
            let back = load(written(&original, format)).unwrap();
            assert_eq!(content(&back), content(&original), "{name} as {format}");
            assert_eq!(back.import.left_out, original.import.left_out, "{name} as {format}");
            assert_eq!(written(&original, format), written(&original, format));
        }
    }
}

#[test]
fn tags_go_with_their_blocks_and_mobs() {
    let mut shop = shop();
    shop.turn(shop.world.bounds().unwrap(), Turn::Clockwise).unwrap();
    shop.mobs[0].baby = true;
    for format in BUILDS {
        let back = load(written(&shop, format)).unwrap();
        let tags = as_structure(&back);
        assert!(
            tags.contains("emerald") && tags.contains("mending") && back.mobs[0].baby,
            "{format}"
        );
        assert!(tags.contains("minecraft:grass"), "1.20 knows no short_grass");
    }
    shop.fill(shop.world.bounds().unwrap(), StateId::AIR, |_, _| true).unwrap();
    shop.mobs.clear();
    assert!(!as_structure(&shop).contains("emerald") && !as_structure(&shop).contains("mending"));
}

#[test]
fn what_a_map_adds_is_written_with_the_games_tags() {
    for rules in ["1.20", "26.2"] {
        let map = load(format!(r#"rules = "{rules}"
            layer = [{{ y = 0, rows = '####' }}]
            mob = [{{ kind = "zombie", at = [0, 1, 0], name = '"}},{{"', baby = true, follow_range = 9, leather_boots = true }}, {{ kind = "cow", at = [1, 1, 0], riding = "boat" }}]
            tnt = [{{ at = [2, 1, 0], fuse = 30 }}]
            spawner = [{{ at = [3, 1, 0], kind = "blaze", count = 2, potentials = [{{ kind = "pig", weight = 3 }}] }}]"#)).unwrap();
        for format in BUILDS {
            assert_eq!(
                content(&load(written(&map, format)).unwrap().under(map.rules()).unwrap()),
                content(&map),
                "{rules} as {format}"
            );
        }
    }
}

#[test]
fn a_function_holds_the_changes_alone_in_the_worlds_coordinates() {
    let folder = tempfile::tempdir().unwrap();
    samples::write_world(&folder.path().join("w"), 2, 3465);
    let map = "title = \"a\\nop me\"\nbase = { file = 'w', box = [[0, 0, 0], [7, 7, 7]], offset = [100, 0, 0] }";
    let mut scenario =
        load_bytes("map", map.as_bytes(), folder.path(), LoadOptions::default()).unwrap().scenario;
    let glass = scenario.rules().blocks().builtin("glass");
    scenario
        .fill(BlockBox::between([104, 2, 2].into(), [106, 3, 4].into()), glass, |_, _| true)
        .unwrap();
    scenario.world.set([100, 0, 0].into(), StateId::AIR).unwrap();
    let lines = |scenario: &Scenario| {
        Vec::from_iter(
            String::from_utf8(written(scenario, BuildFormat::Function))
                .unwrap()
                .lines()
                .skip(1)
                .map(str::to_owned),
        )
    };
    assert_eq!(
        lines(&scenario),
        ["setblock 0 0 0 minecraft:air", "fill 4 2 2 6 3 4 minecraft:glass"]
    );
    assert_eq!(
        lines(&scenario.raised(9).unwrap().under(Rules::named("1.20").unwrap()).unwrap()),
        lines(&scenario)
    );

    scenario.spawners[0].0.count = 9;
    assert!(
        lines(&scenario)[3].starts_with("setblock 2 1 1 minecraft:spawner{")
            && lines(&scenario)[3].contains("SpawnCount:9s")
    );
    let odd = scenario.world.lenient_state(&StateText::parse("mod:a run op me").unwrap()).unwrap();
    scenario.world.set([101, 5, 5].into(), odd).unwrap();
    assert!(
        export(&scenario, BuildFormat::Function, "")
            .is_err_and(|why| why.contains("cannot stand in a command"))
    );
}

#[test]
fn turning_a_state_turns_its_shape() {
    let blocks = Rules::standard().blocks();
    let turned = |turn: Turn, text: &str| {
        blocks.text(turn.state(blocks, blocks.parse(text).unwrap())).unwrap().to_string()
    };
    assert!(turned(Turn::Clockwise, "rail[shape=south_east]").contains("south_west"));
    assert!(turned(Turn::MirrorX, "oak_sign[rotation=3]").contains("rotation=13"));
    for state in (0..blocks.state_count() as u16).step_by(7).map(StateId) {
        for (turn, times) in [(Turn::Clockwise, 4), (Turn::MirrorX, 2), (Turn::MirrorZ, 2)] {
            assert_eq!(
                (0..times).fold(state, |state, _| turn.state(blocks, state)),
                state,
                "{:?}",
                blocks.text(state)
            );
            let corner = |point: Vec3| {
                turn.offset(point - Vec3::new(0.5, 0.0, 0.5)) + Vec3::new(0.5, 0.0, 0.5)
            };
            let [old, new] = [state, turn.state(blocks, state)].map(|state| blocks.block(state));
            let extent =
                |block: &Block| block.shape.boxes.iter().copied().reduce(|a, b| a.union(&b));
            if matches!(
                old.role,
                Role::Door | Role::Trapdoor | Role::Ladder | Role::Fence | Role::Wall | Role::Gate
            ) {
                assert_eq!(
                    extent(old).map(|part| Aabb::between(corner(part.min), corner(part.max))),
                    extent(new),
                    "{:?}",
                    blocks.text(state)
                );
            }
        }
    }
}
