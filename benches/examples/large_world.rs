//! Prints a map of 512 x 512 blocks with 10,000 mobs that decide, on which to measure the binary's memory.

use mobstep_core::testing::map::to_toml;
use mobstep_core::testing::workload;

fn main() {
    print!("{}", to_toml(&workload::wander(512, 10_000)));
}
