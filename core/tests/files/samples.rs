//! One small scene, written in each format of build: stone at 0 0 0 and 2 0 1, a slab at 1 0 0, a
//! skeleton spawner at 2 1 1, and a zombie and an item at 0.5 1 0.5.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use fastanvil::{CompressionScheme, Region};
use fastnbt::{ByteArray, IntArray, LongArray, Value, nbt};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};

const VERSION: i32 = 3465;
const NAMES: [&str; 5] = ["air", "stone", "oak_slab[type=top]", "spawner", "mod:machine"];
/// 3 by 2 by 2: x runs fastest, then z, then y.
const CELLS: [u8; 12] = [1, 2, 0, 0, 0, 1, 0, 0, 0, 0, 0, 3];

pub fn plain(root: &Value) -> Vec<u8> {
    fastnbt::to_bytes(root).unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn palette() -> Value {
    let state = |name: &str| match name.split_once('[') {
        Some((name, _)) => {
            nbt!({ "Name": format!("minecraft:{name}"), "Properties": { "type": "top" } })
        }
        None => nbt!({ "Name": name }),
    };
    Value::List(NAMES.map(state).into())
}

fn spawner([x, y, z]: [i32; 3]) -> Value {
    nbt!({
        "id": "minecraft:mob_spawner", "x": x, "y": y, "z": z, "Pos": IntArray::new(vec![x, y, z]),
        "MinSpawnDelay": 100i16, "MaxSpawnDelay": 300i16, "SpawnCount": 2i16,
        "SpawnData": { "entity": { "id": "minecraft:skeleton" } },
    })
}

fn entities(at: [f64; 3]) -> Value {
    nbt!([{ "id": "minecraft:zombie", "Pos": at }, { "id": "minecraft:item", "Pos": at }])
}

fn bytes(values: impl IntoIterator<Item = u8>) -> ByteArray {
    ByteArray::new(values.into_iter().map(u8::cast_signed).collect())
}

/// The region's size is negative, so its position is the far corner.
pub fn litematic() -> Value {
    let packed = CELLS.iter().rev().fold(0, |word, &index| word << 3 | i64::from(index));
    nbt!({ "Version": 6, "MinecraftDataVersion": VERSION, "Regions": { "farm": {
        "Position": { "x": 12, "y": 6, "z": 1 }, "Size": { "x": -3, "y": -2, "z": -2 },
        "BlockStatePalette": palette(), "BlockStates": LongArray::new(vec![packed]),
        "TileEntities": [spawner([2, 1, 1])], "Entities": entities([-1.5, 0.0, -0.5]),
    }}})
}

/// The palette's indices start at 200, so each takes two bytes.
pub fn sponge(version: i32, names: &[&str]) -> Value {
    let palette = Value::Compound(
        names.iter().zip(200..).map(|(&name, index)| (name.into(), Value::Int(index))).collect(),
    );
    let data = bytes(CELLS.into_iter().flat_map(|index| [200 + index, 1]));
    let tiles = [spawner([2, 1, 1])];
    let entities = entities([0.5, 1.0, 0.5]);
    match version {
        2 => nbt!({
            "Version": 2, "DataVersion": VERSION, "Width": 3i16, "Height": 2i16, "Length": 2i16,
            "Palette": palette, "BlockData": data, "BlockEntities": tiles, "Entities": entities,
        }),
        _ => nbt!({ "Schematic": {
            "Version": version, "DataVersion": VERSION, "Width": 3i16, "Height": 2i16, "Length": 2i16,
            "Blocks": { "Palette": palette, "Data": data, "BlockEntities": tiles }, "Entities": entities,
        }}),
    }
}

pub fn mcedit() -> Value {
    nbt!({
        "Materials": "Alpha", "Width": 3i16, "Height": 2i16, "Length": 2i16,
        "Blocks": bytes(CELLS.map(|index| [0, 1, 126, 52][usize::from(index)])),
        "Data": bytes(CELLS.map(|index| if index == 2 { 8 } else { 0 })),
        "TileEntities": [{
            "id": "MobSpawner", "x": 2, "y": 1, "z": 1, "EntityId": "Skeleton",
            "MinSpawnDelay": 100i16, "MaxSpawnDelay": 300i16, "SpawnCount": 2i16,
        }],
        "Entities": [{ "id": "Zombie", "Pos": [0.5, 1.0, 0.5] }, { "id": "Item", "Pos": [0.5, 1.0, 0.5] }],
    })
}

pub fn structure() -> Value {
    nbt!({
        "DataVersion": VERSION, "size": [3, 2, 2], "palette": palette(),
        "blocks": [
            { "pos": [0, 0, 0], "state": 1 }, { "pos": [1, 0, 0], "state": 2 }, { "pos": [2, 0, 1], "state": 1 },
            { "pos": [2, 1, 1], "state": 3, "nbt": spawner([0, 0, 0]) },
        ],
        "entities": [
            { "pos": [0.5, 1.0, 0.5], "nbt": { "id": "minecraft:zombie" } },
            { "pos": [0.5, 1.0, 0.5], "nbt": { "id": "minecraft:item" } },
        ],
    })
}

pub const GAME_TEST: &str = r#"{
    DataVersion: 3465,
    size: [3, 2, 2],
    data: [
        {pos: [0, 0, 0], state: "minecraft:stone"},
        {pos: [1, 0, 0], state: "minecraft:oak_slab{type:top}"},
        {pos: [2, 0, 1], state: "minecraft:stone"},
        {pos: [2, 1, 1], state: "minecraft:spawner", nbt: {id: "minecraft:mob_spawner", MinSpawnDelay: 100s,
            MaxSpawnDelay: 300s, SpawnCount: 2s, SpawnData: {entity: {id: "minecraft:skeleton"}}}}
    ],
    entities: [
        {pos: [0.5d, 1.0d, 0.5d], nbt: {id: "minecraft:zombie"}},
        {pos: [0.5d, 1.0d, 0.5d], nbt: {id: "minecraft:item"}}
    ],
    palette: ["minecraft:stone", "minecraft:oak_slab{type:top}", "minecraft:spawner"]
}"#;

/// As NBT that is not yet compressed.
pub fn binary_builds() -> Vec<(&'static str, Vec<u8>)> {
    let roots = [
        ("litematic", litematic()),
        ("schem 2", sponge(2, &NAMES)),
        ("schem 3", sponge(3, &NAMES)),
        ("schematic", mcedit()),
        ("structure", structure()),
    ];
    roots.iter().map(|(name, root)| (*name, plain(root))).collect()
}

fn lz4(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    lz4_java_wrc::Lz4BlockOutput::new(&mut packed).write_all(bytes).unwrap();
    packed
}

/// Writes the scene, at the origin, into a world's folder. `scheme` is the game's number for it.
pub fn write_world(folder: &Path, scheme: u8, version: i32) {
    let mut words = vec![0; 256];
    for (place, index) in CELLS.into_iter().enumerate() {
        words[place / 6 * 16 + place / 3 % 2] |= i64::from(index) << (4 * (place % 3));
    }
    let chunk = nbt!({
        "DataVersion": version, "block_entities": [spawner([2, 1, 1])],
        "sections": [
            { "Y": 0i8, "block_states": { "palette": palette(), "data": LongArray::new(words) } },
            { "Y": 1i8, "block_states": { "palette": [{ "Name": "minecraft:glass" }] } },
        ],
    });
    for (part, root) in
        [("region", chunk), ("entities", nbt!({ "Entities": entities([0.5, 1.0, 0.5]) }))]
    {
        fs::create_dir_all(folder.join(part)).unwrap();
        fs::write(folder.join(part).join("r.-1.0.mca"), "").unwrap();
        let mut zlib = ZlibEncoder::new(Vec::new(), Compression::fast());
        zlib.write_all(&plain(&root)).unwrap();
        let (scheme, packed) = match scheme {
            1 => (CompressionScheme::Gzip, gzip(&plain(&root))),
            2 => (CompressionScheme::Zlib, zlib.finish().unwrap()),
            3 => (CompressionScheme::Uncompressed, plain(&root)),
            _ => (CompressionScheme::Lz4, lz4(&plain(&root))),
        };
        let file = File::options()
            .read(true)
            .write(true)
            .create_new(true)
            .open(folder.join(part).join("r.0.0.mca"));
        Region::create(file.unwrap())
            .unwrap()
            .write_compressed_chunk(0, 0, scheme, &packed)
            .unwrap();
    }
}
