//! What the benchmarks share.

use std::path::Path;
use std::time::Duration;

use criterion::Criterion;
use mobstep_core::testing::map::{LoadOptions, load_bytes};
use mobstep_core::testing::sim::Scenario;

/// Short runs, so that all of them together take a few minutes.
pub fn settings() -> Criterion {
    Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
}

pub fn example(name: &str) -> Scenario {
    let text = mobstep_maps::find(name).expect("an example of that name").text;
    load_bytes(name, text.as_bytes(), Path::new(""), LoadOptions::default())
        .expect("a valid map")
        .scenario
}
