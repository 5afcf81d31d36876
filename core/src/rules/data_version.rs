//! The game's releases by the data versions that files state.

/// The first data version of each run of releases, and their name.
const RUNS: [(i32, &str); 20] = [
    (0, "1.12 or older"),
    (1344, "1.13"),
    (1632, "1.14"),
    (1977, "1.15"),
    (2231, "1.16"),
    (2587, "1.17"),
    (2731, "1.18"),
    (2976, "1.19"),
    (3338, "1.20"),
    (3466, "1.20.2 to 1.20.4"),
    (3701, "1.20.5 or 1.20.6"),
    (3840, "1.21"),
    (3956, "1.21.2 or 1.21.3"),
    (4083, "1.21.4"),
    (4190, "1.21.5"),
    (4326, "1.21.6 to 1.21.8"),
    (4441, "1.21.9 to 1.21.11"),
    (4672, "26.1"),
    (4791, "26.2"),
    (4904, "26.3 or later"),
];

/// A snapshot counts as the release that it led to.
pub fn release_of(data_version: i32) -> &'static str {
    RUNS.iter().rfind(|run| run.0 <= data_version).unwrap_or(&RUNS[0]).1
}
