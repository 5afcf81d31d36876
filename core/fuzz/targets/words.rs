//! The small parsers: scenarios, block states and typed coordinates.

#![no_main]

#[allow(dead_code)]
#[path = "../../../tui/src/input/coordinates.rs"]
mod coordinates;

use mobstep_core::internals::map::moving_ai::read_queries;
use mobstep_core::internals::rules::Rules;

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = read_queries("fuzz", text);
    _ = Rules::standard().blocks().parse(text);
    _ = coordinates::parse_point(text);
    _ = coordinates::parse_box(text);
});
