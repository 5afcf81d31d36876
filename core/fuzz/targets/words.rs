//! The small parsers: scenarios, block states and typed coordinates.

#![no_main]

use mobstep_core::command::{parse_box, parse_point};
use mobstep_core::testing::map::moving_ai::read_queries;
use mobstep_core::testing::rules::{Rules, StateText};

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = read_queries("fuzz", text);
    // Looking for the nearest of a thousand names is slow, and `file` covers that.
    let blocks = Rules::standard().blocks();
    if let Some(state) =
        StateText::parse(text).ok().filter(|state| blocks.named(&state.name).is_some())
    {
        _ = blocks.resolve(&state);
    }
    _ = parse_point(text);
    _ = parse_box(text);
});
