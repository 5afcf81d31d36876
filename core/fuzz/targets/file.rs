//! Any single file: map files, sketches, grids, SNBT, and NBT builds, which may be uncompressed.

#![no_main]

use std::path::Path;

use mobstep_core::testing::limits;
use mobstep_core::testing::map::{LoadOptions, load_bytes, warnings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A `base` could name any file of the machine.
    let options = LoadOptions { depth: limits::BASES, ..LoadOptions::default() };
    if let Ok(loaded) = load_bytes("fuzz", bytes, Path::new(""), options) {
        warnings(&loaded.scenario);
    }
});
