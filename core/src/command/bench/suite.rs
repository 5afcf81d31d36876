//! The built-in suite, for `bench` with no map.

use std::time::Duration;

use crate::collide::Gather;
use crate::sim::State;
use crate::workload;
use anyhow::Result;

use super::{Report, measure};
use crate::command::Output;

const SIDE: i32 = 128;
const SEARCHES: usize = 300;
const SWEEPS: usize = 2000;
const SPAWNERS: usize = 10_000;
const UNITS: u32 = 10_000;
const STAGES: u64 = 6;

pub fn run(time: Duration, output: &mut Output) -> Result<Report> {
    let (mut report, progress) = (Report::default(), output.progress("Timing", Some(STAGES)));
    let terrain = workload::searches("zombie", SIDE, SEARCHES);
    report.add_warm_and_cold_searches(&State::placed(&terrain)?, time);
    let mut add = |key, words, figure| {
        report.add(key, words, figure);
        progress.advance(1);
    };
    let sweeps =
        |speed| measure::sweeps(&workload::sweeps(SIDE, SWEEPS, speed), Gather::Axis, time);
    add("sweeps_per_s", "sweeps a second, at walking speed", sweeps(workload::WALKING_SPEED));
    add(
        "fast_sweeps_per_s",
        "sweeps a second, at up to 40 blocks a tick",
        sweeps(workload::CANNON_SPEED),
    );
    let ticks = measure::ticks(&State::placed(&workload::spawners(SPAWNERS))?, time);
    add(
        "spawner_ticks_per_s",
        "spawner ticks a second, for 10,000 spawners",
        ticks.times(SPAWNERS as f64),
    );
    let (grid, queries) = workload::routes(4 * SIDE, SEARCHES);
    add(
        "jps_queries_per_s",
        "JPS queries a second, in 512 x 512 blocks of rooms",
        measure::routes(&grid, &queries, time),
    );
    let crowd = State::placed(&workload::crowd(UNITS))?;
    add(
        "unit_steps_per_s",
        "crowd unit steps a second, for 10,000 units",
        measure::unit_steps(&crowd, time),
    );
    let volume = terrain.world.bounds().map_or(1, |bounds| bounds.volume());
    add(
        "bytes_per_block",
        "bytes a block of terrain",
        measure::Figure::exact(terrain.world.bytes_beyond(None) as f64 / volume as f64),
    );
    Ok(report)
}
