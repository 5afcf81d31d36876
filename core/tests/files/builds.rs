//! Builds and worlds.

use std::fs;
use std::path::Path;

use fastnbt::nbt;
use mobstep_core::testing::map::{
    LoadOptions, MapError, PlaceKind, Places, load_path, places_in_world, to_toml, warnings,
};
use mobstep_core::testing::math::{BlockBox, BlockPos};
use mobstep_core::testing::rules::{BlockFlags, Dimension, Outside, Rules};
use mobstep_core::testing::sim::Scenario;

use crate::samples::{self, gzip, plain};
use crate::{content, load};

fn assert_is_the_scene(scenario: &Scenario, format: &str) {
    let world = &scenario.world;
    let mut cells: Vec<_> =
        world.cells().map(|(cell, state)| format!("{cell} {}", world.text(state))).collect();
    cells.sort();
    assert_eq!(
        cells,
        [
            "0 0 0 stone",
            "1 0 0 oak_slab[type=top,waterlogged=false]",
            "2 0 1 stone",
            "2 1 1 spawner"
        ],
        "{format}"
    );
    let mobs: Vec<_> = scenario.mobs.iter().map(|mob| (mob.kind.name, mob.at.into())).collect();
    assert_eq!(mobs, [("zombie", [0.5, 1.0, 0.5])], "{format}");
    let spawner = &scenario.spawners[0].0;
    assert_eq!(
        (spawner.at.into(), spawner.label(), spawner.max_delay, spawner.count),
        ([2, 1, 1], "skeleton", 300, 2),
        "{format}"
    );
    assert!(warnings(scenario).contains(&"entities left out: item (1)".into()), "{format}");
    assert_eq!(content(&load(to_toml(scenario)).unwrap()), content(scenario), "{format}");
}

pub fn load_world(folder: &Path, far_corner: [i32; 3]) -> Result<Scenario, MapError> {
    let region = Some(BlockBox::between(BlockPos::new(-2, 0, 0), far_corner.into()));
    Ok(load_path(folder, LoadOptions { region, ..LoadOptions::default() })?.scenario)
}

#[test]
fn each_format_gives_the_same_scene_and_converts_to_a_map_file() {
    for (format, bytes) in samples::binary_builds() {
        assert_is_the_scene(&load(gzip(&bytes)).unwrap(), format);
    }
    assert_is_the_scene(&load(samples::GAME_TEST).unwrap(), "snbt");
}

#[test]
fn a_world_is_read_whatever_its_compression() {
    for scheme in 1..=4 {
        let folder = tempfile::tempdir().unwrap();
        samples::write_world(folder.path(), scheme, 3465);
        let scenario = load_world(folder.path(), [5, 5, 5]).unwrap();
        assert_is_the_scene(&scenario, &format!("scheme {scheme}"));
        assert_eq!(scenario.world.setting.outside, Outside::Dark);
        assert_eq!(
            load_world(folder.path(), [0, 16, 0]).unwrap().world.name_at(BlockPos::new(0, 16, 0)),
            "glass"
        );
        let Places { places: found, unread: problems, .. } =
            places_in_world(folder.path(), Rules::standard(), &[PlaceKind::Spawner], &|_| {})
                .unwrap();
        assert_eq!((found.len(), found[0].name.as_str(), problems.len()), (1, "skeleton", 0));
    }
}

#[test]
fn a_folder_tells_the_dimension() {
    let folder = tempfile::tempdir().unwrap();
    for (name, dimension) in [("DIM-1", Dimension::Nether), ("DIM1", Dimension::End)] {
        samples::write_world(&folder.path().join(name), 2, 3465);
        assert_eq!(
            load_world(&folder.path().join(name), [5, 5, 5]).unwrap().world.setting.dimension,
            dimension
        );
    }
}

#[test]
fn old_names_are_upgraded_and_unknown_blocks_are_kept_as_cubes() {
    let scenario =
        load(gzip(&plain(&samples::sponge(2, &["air", "mod:machine", "grass", "spawner"]))))
            .unwrap();
    assert_eq!(scenario.world.name_at(BlockPos::new(1, 0, 0)), "short_grass");
    assert!(scenario.world.block(BlockPos::ZERO).is(BlockFlags::CUBE));
    assert!(warnings(&scenario)[0].ends_with("mod:machine (2)"));
    assert_eq!(content(&load(to_toml(&scenario)).unwrap()), content(&scenario));
    assert_eq!(
        scenario
            .under(Rules::named("1.20").unwrap())
            .unwrap()
            .world
            .name_at(BlockPos::new(1, 0, 0)),
        "grass"
    );
}

#[test]
fn passengers_keep_their_seats() {
    let entity = |tags| nbt!({ "pos": [0.5, 0.0, 0.5], "nbt": tags });
    let jockey = entity(nbt!({ "id": "spider", "Passengers": [{ "id": "skeleton" }] }));
    let bait = entity(nbt!({ "id": "oak_boat", "Passengers": [{ "id": "villager" }] }));
    let root = nbt!({ "size": [1, 1, 1], "palette": [{ "Name": "air" }], "blocks": [{ "pos": [0, 0, 0], "state": 0 }], "entities": [jockey, bait] });
    let scenario = load(gzip(&plain(&root))).unwrap();
    let mobs: Vec<_> = scenario
        .mobs
        .iter()
        .map(|mob| (mob.kind.name, mob.riding.map(|mount| mount.name())))
        .collect();
    assert_eq!(
        (mobs, scenario.solids.len()),
        (vec![("skeleton", Some("spider")), ("villager", Some("boat"))], 0)
    );
}

#[test]
fn a_map_file_lays_a_scenario_over_a_build() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("farm.litematic"), gzip(&plain(&samples::litematic()))).unwrap();
    let text = "base = { file = 'farm.litematic', offset = [0, 10, 0] }\nlayer = [{ y = 10, rows = 'G' }]\nplayer = [{ at = [0, 12, 0] }]";
    fs::write(folder.path().join("map.toml"), text).unwrap();
    let scenario =
        load_path(&folder.path().join("map.toml"), LoadOptions::default()).unwrap().scenario;
    assert_eq!(
        [0, 1].map(|x| scenario.world.name_at(BlockPos::new(x, 10, 0))),
        ["glass", "oak_slab"]
    );
    assert_eq!(
        (scenario.mobs[0].at.y, scenario.spawners[0].0.at.y, scenario.players.len()),
        (11.0, 11, 1)
    );
}

#[test]
fn a_bad_build_is_refused_with_the_cause() {
    let whole = plain(&samples::litematic());
    let deep = (0..100).fold(nbt!({}), |inner, _| nbt!({ "a": inner }));
    let cases = [
        (gzip(&whole)[..60].to_vec(), "cut off"),
        (gzip(&whole[..whole.len() / 2]), "cut off"),
        (gzip(&plain(&samples::sponge(9, &["air"]))), "version 9"),
        (b"\x0a\x00\x00\x03\x0e\x00format_version\x01\x00\x00\x00".to_vec(), "Bedrock"),
        (gzip(&plain(&deep)), "nest more than"),
        (gzip(&plain(&nbt!({ "size": [4000, 300, 4000] }))), "limit"),
        (gzip(b"\x0a\x00\x00\x0c\x00\x01a\x7f\xff\xff\xff"), "cut off"),
    ];
    for (bytes, cause) in cases {
        let message = load(bytes).unwrap_err().message;
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_mobs_own_tags_are_read_or_reported_and_survive_a_map_file() {
    let boost = nbt!({ "id": "a", "amount": 0.5, "operation": "add_multiplied_base" });
    let tags = nbt!({
        "id": "zombie", "NoAI": 1i8, "NoGravity": 1i8, "Invulnerable": 1i8,
        "equipment": { "feet": { "id": "minecraft:leather_boots" } },
        "attributes": [
            { "id": "minecraft:follow_range", "base": 20.0, "modifiers": [boost] },
            { "id": "minecraft:scale", "base": 2.0 },
        ],
    });
    let cart = nbt!({ "pos": [0.5, 0.0, 0.5], "nbt": { "id": "minecart", "Passengers": [tags] } });
    let root = nbt!({ "size": [1, 1, 1], "palette": [{ "Name": "air" }], "blocks": [{ "pos": [0, 0, 0], "state": 0 }], "entities": [cart] });
    let scenario = load(gzip(&plain(&root))).unwrap();
    let mob = &scenario.mobs[0];
    assert!(mob.no_ai && mob.no_gravity && mob.leather_boots);
    assert_eq!((mob.follow_range, mob.riding.unwrap().name()), (Some(30.0), "minecart"));
    assert_eq!(mob.attributes(scenario.rules()).dimensions.width, 1.2);
    assert!(warnings(&scenario).concat().contains("invulnerable"));
    assert_eq!(content(&load(to_toml(&scenario)).unwrap()), content(&scenario));
}
