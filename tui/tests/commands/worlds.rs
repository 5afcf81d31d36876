//! The world folder that the README's walk-through opens.

use std::fs::{self, File};
use std::path::Path;

use fastanvil::Region;
use fastnbt::{LongArray, nbt};

/// Solid stone, with a room of 7 by 4 by 7 and a zombie spawner at 40 20 -24 on its floor.
pub fn write_dungeon(folder: &Path) {
    let mut rows = vec![0i64; 256];
    for (y, z) in (4..8).flat_map(|y| (5..12).map(move |z| (y, z))) {
        rows[y * 16 + z] = 0x0000_1111_1110_0000;
    }
    rows[4 * 16 + 8] += 1 << 32;
    let palette = ["stone", "cave_air", "spawner"].map(|name| nbt!({ "Name": name }));
    let chunk = nbt!({
        "DataVersion": 3465,
        "sections": [{ "Y": 1i8, "block_states": { "palette": palette, "data": LongArray::new(rows) } }],
        "block_entities": [{ "id": "mob_spawner", "x": 40, "y": 20, "z": (-24), "SpawnData": { "entity": { "id": "zombie" } } }],
    });
    fs::create_dir_all(folder.join("region")).unwrap();
    let file = File::options()
        .read(true)
        .write(true)
        .create_new(true)
        .open(folder.join("region/r.0.-1.mca"));
    Region::create(file.unwrap())
        .unwrap()
        .write_chunk(2, 30, &fastnbt::to_bytes(&chunk).unwrap())
        .unwrap();
}
