//! One uncompressed chunk of a world, as both its blocks and its entities.

#![no_main]

use std::fs;

use mobstep_core::testing::map::{LoadOptions, PlaceKind, load_path, places_in_world};
use mobstep_core::testing::math::{BlockBox, BlockPos};
use mobstep_core::testing::rules::Rules;

const HEADER_BYTES: usize = 8192;
const UNCOMPRESSED: u8 = 3;

libfuzzer_sys::fuzz_target!(|chunk: &[u8]| {
    let (folder, mut file) = (tempfile::tempdir().unwrap(), vec![0, 0, 2, 1]);
    file.resize(HEADER_BYTES, 0);
    file.extend((chunk.len() as u32 + 1).to_be_bytes());
    file.push(UNCOMPRESSED);
    file.extend(chunk);
    for part in ["region", "entities"].map(|part| folder.path().join(part)) {
        fs::create_dir(&part).unwrap();
        fs::write(part.join("r.0.0.mca"), &file).unwrap();
    }
    let region = Some(BlockBox::between(BlockPos::ZERO, BlockPos::new(15, 20, 15)));
    _ = load_path(folder.path(), LoadOptions { region, ..LoadOptions::default() });
    _ = places_in_world(
        folder.path(),
        Rules::standard(),
        &[PlaceKind::Spawner, PlaceKind::Villager],
        &|_| {},
    );
});
