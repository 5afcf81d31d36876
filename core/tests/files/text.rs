//! Map files and sketches as people save them, and as mobstep writes them.

use std::fs;
use std::path::Path;

use mobstep_core::testing::map::moving_ai::{read_grid, read_queries};
use mobstep_core::testing::map::{LoadOptions, load_path, to_toml, update_toml, warnings};
use mobstep_core::testing::math::BlockPos;
use mobstep_core::testing::sim::{DestinationSpec, PlayerSpec};

use crate::{content, load};

pub const CLEAN: &str = "[legend]
'c' = 'oak_stairs[facing=east,half=top]'

[[layer]]
y = 0
rows = '''
####
#c..
'''

[[mob]]
kind = 'zombie'
at = [0, 1, 0]
goto = [3, 1, 0]
";

pub const JSON: &str = r#####"{"legend": {"c": "oak_stairs[facing=east,half=top]"}, "layer": [{"y": 0, "rows": "####\n#c.."}],
    "mob": [{"kind": "zombie", "at": [0.5, 1, 0.5], "goto": [3, 1, 0]}]}"#####;
pub const GRID: &str = "type octile\nheight 2\nwidth 3\nmap\n.@G\nS.T";
pub const QUERIES: &str = "version 1\n0\tmaps/a.map\t3\t2\t0\t0\t1\t1\t2.0\n\n";

#[test]
fn files_as_people_save_them_give_what_the_clean_one_does() {
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(to_bytes).collect()
    };
    let variants: [Vec<u8>; 10] = [
        CLEAN.replace('\n', "\r\n").into(),
        format!("\u{feff}{CLEAN}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        CLEAN.replace('\n', "  \n").into(),
        CLEAN.replace("#c..", "#c").into(),
        CLEAN.replace("####\n#c..\n'''", "    ####\n    #c..\n    '''").into(),
        CLEAN
            .replace("zombie", "Minecraft:ZOMBIE")
            .replace("oak_stairs", "minecraft:OAK_STAIRS")
            .into(),
        CLEAN.replace("[facing=east,half=top]", "[ facing = east, half = top ]").into(),
        JSON.into(),
    ];
    for (index, bytes) in variants.iter().enumerate() {
        assert_eq!(
            content(&load(bytes).unwrap()),
            content(&load(CLEAN).unwrap()),
            "variant {index}"
        );
    }
    assert_eq!(
        content(&load("\n\nZ.#  \r\n..X\r\n\r\n").unwrap()),
        content(&load("Z.#\n..X").unwrap())
    );
}

#[test]
fn every_example_loads_without_a_warning_and_is_written_back_whole() {
    for example in mobstep_maps::all() {
        let scenario = load(example.text).unwrap();
        assert!(warnings(&scenario).is_empty() && !scenario.about.is_empty(), "{}", example.name);
        assert_eq!(
            content(&load(to_toml(&scenario)).unwrap()),
            content(&scenario),
            "{}",
            example.name
        );
    }
}

/// This file stands for all that were saved in format 1, and so must never be changed.
#[test]
fn a_file_of_format_1_with_every_key_opens_whole() {
    let scenario = load(include_str!("format-1.toml")).unwrap();
    assert_eq!(content(&load(to_toml(&scenario)).unwrap()), content(&scenario));
    insta::assert_snapshot!(to_toml(&scenario));
}

#[test]
fn saving_keeps_comments_and_layout() {
    let text = format!(
        "# My farm.\nrules = '1.20'   # the server's\n\n{}",
        CLEAN.replace("[[mob]]", "# The victim.\n[[mob]]")
    );
    let mut scenario = load(&text).unwrap();
    scenario
        .world
        .place(BlockPos::new(3, 0, 1), scenario.rules().blocks().builtin("stone"))
        .unwrap();
    scenario.mobs[0].set_destination(DestinationSpec::Goto(BlockPos::new(2, 1, 0)));
    let saved = update_toml(&text, Path::new(""), &scenario).unwrap();
    assert_eq!(saved, text.replace("#c..", "#c.#").replace("[3, 1, 0]", "[2, 1, 0]"));

    scenario
        .world
        .place(BlockPos::new(-2, 5, 9), scenario.rules().blocks().builtin("anvil"))
        .unwrap();
    scenario.players.push(PlayerSpec { at: [1.5, 1.0, 0.5].into(), name: None });
    let saved = update_toml(&text, Path::new(""), &scenario).unwrap();
    assert!(
        saved.contains("# The victim.") && content(&load(saved).unwrap()) == content(&scenario)
    );
}

#[test]
fn what_a_map_leaves_unstated_is_worked_out_as_on_placing() {
    let world = load("#++.D").unwrap().world;
    let property = |x, y, key| world.property(BlockPos::new(x, y, 0), key).unwrap();
    assert_eq!(
        [property(1, 1, "west"), property(2, 1, "west"), property(2, 1, "east")],
        ["true", "true", "false"]
    );
    assert_eq!(property(4, 2, "half"), "upper");
}

#[test]
fn a_mob_inside_a_wall_gets_a_warning() {
    let scenario = load(CLEAN.replace("[0, 1, 0]", "[0, 0, 0]")).unwrap();
    assert!(warnings(&scenario)[0].contains("inside the stone at 0 0 0"));
}

#[test]
fn moving_ai_files_are_read_as_published() {
    for text in [GRID.to_owned(), GRID.replace('\n', "\r\n") + "\r\n\r\n"] {
        let grid = read_grid("a.map", &text).unwrap().land;
        assert_eq!(
            Vec::from_iter(grid.cells().map(|cell| grid.is_free(cell))),
            [true, false, true, true, true, false]
        );
    }
    for text in [QUERIES.to_owned(), QUERIES.replace('\t', " ").replace("version 1", "version 1.0")]
    {
        let queries = read_queries("a.scen", &text).unwrap();
        assert_eq!(
            (queries.len(), queries[0].map.as_str(), queries[0].goal, queries[0].optimal),
            (1, "a.map", [1, 1], Some(2.0))
        );
    }
}

/// Each map in the folder has its message beside it. `INSTA_UPDATE=always` writes a new one's.
#[test]
fn bad_maps_get_their_messages() {
    let folder = Path::new("tests/files/bad-maps");
    let mut names: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|file| file.unwrap().file_name().into_string().unwrap())
        .collect();
    names.retain(|name| !name.contains(".snap"));
    assert!(names.len() > 15);
    for name in names {
        let error = load_path(&folder.join(&name), LoadOptions::default()).unwrap_err();
        let message = error.to_string().replace("tests/files/bad-maps/", "");
        insta::with_settings!({ snapshot_path => "bad-maps", prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, message);
        });
    }
}

#[test]
fn text_that_is_not_utf_8_and_has_no_byte_order_mark_is_refused_with_the_cure() {
    let unmarked = Vec::from_iter(CLEAN.encode_utf16().flat_map(u16::to_le_bytes));
    assert!(load(unmarked).unwrap_err().message.contains("save it as UTF-8"));
    let error = load(b"seed = 1\ntitle = 'caf\xe9'").unwrap_err();
    assert_eq!(
        (error.line, error.message.as_str()),
        (Some(2), "this is not UTF-8; save the file as UTF-8")
    );
}

#[test]
fn a_moving_ai_map_is_a_floor_with_walls() {
    let world = load(GRID).unwrap().world;
    let column = |x| [0, 3].map(|y| world.name_at(BlockPos::new(x, y, 0)));
    assert_eq!([column(0), column(1)], [["stone", "air"], ["stone", "stone"]]);
}
