//! Chunks and names from before 1.18.

use std::fs::{self, File};
use std::path::Path;

use fastanvil::Region;
use fastnbt::{ByteArray, LongArray, Value, nbt};
use mobstep_core::testing::map::{unknown_blocks, warnings};
use mobstep_core::testing::math::BlockPos;
use mobstep_core::testing::rules::StateText;

use crate::builds::load_world;
use crate::load;
use crate::samples::{gzip, plain};

fn write_chunk(folder: &Path, chunk: &Value) {
    fs::create_dir(folder.join("region")).unwrap();
    let path = folder.join("region/r.0.0.mca");
    let file = File::options().read(true).write(true).create_new(true).open(path).unwrap();
    Region::create(file).unwrap().write_chunk(0, 0, &plain(chunk)).unwrap();
}

#[test]
fn a_chunk_of_numeric_ids_keeps_its_data_values_and_its_mobs() {
    let (mut ids, mut data) = (vec![0; 4096], vec![0; 2048]);
    (ids[0], ids[1], data[0]) = (1, 35, (14 << 4 | 1u8).cast_signed());
    let folder = tempfile::tempdir().unwrap();
    let level = nbt!({
        "Sections": [{ "Y": 0i8, "Blocks": ByteArray::new(ids), "Data": ByteArray::new(data) }],
        "Entities": [{ "id": "minecraft:zombie_pigman", "Pos": [0.5, 1.0, 0.5] }],
    });
    write_chunk(folder.path(), &nbt!({ "DataVersion": 1343, "Level": level }));
    let scenario = load_world(folder.path(), [5, 5, 5]).unwrap();
    let names = [0, 1].map(|x| scenario.world.name_at(BlockPos::new(x, 0, 0)));
    assert_eq!((names, scenario.mobs[0].kind.name), (["granite", "red_wool"], "zombified_piglin"));
    // The box begins at x = -2, in a chunk that was never saved.
    assert!(warnings(&scenario).iter().any(|text| text.starts_with("12 columns")));
}

/// The thirteenth index of five bits lies across two words until 1.16, and starts the second from then on.
#[test]
fn indices_run_across_words_only_before_1_16() {
    for (version, words, first_two) in [(1976, 320, [1 << 60, 1]), (2586, 342, [0, 17])] {
        let mut names = vec!["air"; 18];
        names[17] = "glass";
        let palette = Vec::from_iter(names.iter().map(|name| nbt!({ "Name": name })));
        let mut data = vec![0i64; words];
        data[..2].copy_from_slice(&first_two);
        let section = nbt!({ "Y": 0i8, "Palette": palette, "BlockStates": LongArray::new(data) });
        let folder = tempfile::tempdir().unwrap();
        let level = nbt!({ "Status": "full", "Sections": [section] });
        write_chunk(folder.path(), &nbt!({ "DataVersion": version, "Level": level }));
        let world = load_world(folder.path(), [15, 5, 5]).unwrap().world;
        let cells = Vec::from_iter(world.cells().map(|(cell, _)| (cell.x, world.name_at(cell))));
        assert_eq!(cells, [(12, "glass")], "{version}");
    }
}

#[test]
fn each_plain_row_of_the_flattening_gives_a_known_block() {
    let rows = include_str!("../../data/flattening.txt").lines();
    let entry = |row: &str| {
        let old = StateText::parse(row.split(' ').next().unwrap()).unwrap();
        let properties = old.properties.into_iter().map(|(key, value)| (key, Value::String(value)));
        nbt!({ "Name": old.name, "Properties": Value::Compound(properties.collect()) })
    };
    let palette = Vec::from_iter(rows.filter(|row| !row.contains(['#', '{'])).map(entry));
    let count = palette.len() as i32;
    let blocks = Vec::from_iter((0..count).map(|x| nbt!({ "pos": [x, 0, 0], "state": x })));
    let root =
        nbt!({ "DataVersion": 1343, "size": [count, 1, 1], "palette": palette, "blocks": blocks });
    let world = load(gzip(&plain(&root))).unwrap().world;
    assert!(count > 50);
    assert_eq!(Vec::from_iter(unknown_blocks(&world).into_keys()), [""; 0]);
}
