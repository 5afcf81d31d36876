//! The small parsers: scenarios, block states and typed coordinates.

#![no_main]

#[allow(dead_code)]
#[path = "../../../tui/src/input/coordinates.rs"]
mod coordinates;

use mobstep_core::internals::map::moving_ai::read_queries;
use mobstep_core::internals::rules::{Rules, StateText};

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = read_queries("fuzz", text);
    // Looking for the nearest of a thousand names is slow, and `file` covers that.
    let blocks = Rules::standard().blocks();
    if let Some(state) =
        StateText::parse(text).ok().filter(|state| blocks.named(&state.name).is_some())
    {
        _ = blocks.resolve(&state);
    }
    _ = coordinates::parse_point(text);
    _ = coordinates::parse_box(text);
});
