//! Running a map under many seeds, to see how often things happen.

use std::collections::BTreeMap;

use super::{Scenario, Scratch, SetupError, State};
use crate::entity::EntityType;
use crate::math::{BlockBox, BlockPos, Rng};
use crate::threads;
use crate::trace::EventKind;

/// The normal distribution's 95% point.
const Z: f64 = 1.96;

/// A share of the mobs, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct Share {
    pub share: f64,
    pub interval: [f64; 2],
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct Repeats {
    pub repeats: usize,
    pub ticks: u64,
    /// Of the map and spawned, over all runs.
    pub mobs: u64,
    pub collected: Share,
    pub dead: Share,
    /// Of the mobs that began in the box, those that left it at any time; and the runs in which any did.
    pub out: Option<Share>,
    pub runs_with_a_leak: Option<Share>,
    /// Where the mobs that are left end up, as x, y, z and a count. The commonest come first.
    pub ends: Vec<(i32, i32, i32, u64)>,
}

#[derive(Default)]
struct Run {
    mobs: u64,
    collected: u64,
    dead: u64,
    penned: u64,
    out: u64,
    ends: Vec<BlockPos>,
}

/// Wilson's interval. Mobs of one run are not independent, so they count for only as many as the spread
/// between runs bears out.
fn share(runs: &[Run], counts: impl Fn(&Run) -> (u64, u64)) -> Share {
    let (hits, all) = runs
        .iter()
        .map(&counts)
        .fold((0.0, 0.0), |sum, (hits, all)| (sum.0 + hits as f64, sum.1 + all as f64));
    if all == 0.0 {
        return Share { share: 0.0, interval: [0.0, 1.0] };
    }
    let (share, count) = (hits / all, runs.len() as f64);
    let squares: f64 = runs
        .iter()
        .map(&counts)
        .map(|(hits, all)| (hits as f64 - share * all as f64).powi(2))
        .sum();
    let variance = squares / (all * all) * count / (count - 1.0).max(1.0);
    let size = if variance > 0.0 { (share * (1.0 - share) / variance).min(all) } else { count };
    let (middle, half) = (
        share + Z * Z / (2.0 * size),
        Z * (share * (1.0 - share) / size + (Z / size).powi(2) / 4.0).sqrt(),
    );
    Share {
        share,
        interval: [middle - half, middle + half]
            .map(|end| (end / (1.0 + Z * Z / size)).clamp(0.0, 1.0)),
    }
}

fn run(
    scenario: &Scenario,
    ticks: u64,
    pen: Option<BlockBox>,
    scratch: &mut Scratch,
) -> Result<Run, SetupError> {
    let (mut state, mut run) = (State::new(scenario, scratch)?, Run::default());
    let is_in = |cell| pen.is_some_and(|pen| pen.contains(cell));
    let mut penned = Vec::from_iter(
        (0..scenario.mobs.len())
            .filter(|&row| is_in(state.entities.bodies[row].at.cell()))
            .map(|row| state.entities.identities[row].id),
    );
    run.penned = penned.len() as u64;
    for _ in 0..ticks {
        state.advance(scratch);
        run.dead += scratch
            .events
            .iter()
            .filter(|event| matches!(event.what, EventKind::Died { .. }))
            .count() as u64;
        // A jump on the spot is no escape.
        let is_out = |row: usize| {
            let (body, top) = (&state.entities.bodies[row], pen.map_or(0, |pen| pen.max.y));
            !is_in(if body.on_ground {
                body.at.cell()
            } else {
                body.at.cell().with_y(body.at.cell().y.min(top))
            })
        };
        penned.retain(|&id| !state.entities.row_of(id).is_some_and(is_out));
    }
    let entities = &state.entities;
    let is_counted = |&row: &usize| {
        entities.identities[row].entity_type == EntityType::Mob
            && !entities.identities[row].companion
            && entities.is_living(row)
    };
    let ends =
        (0..entities.len()).filter(is_counted).map(|row| entities.bodies[row].at.cell()).collect();
    Ok(Run {
        mobs: scenario.mobs.len() as u64 + state.spawned,
        collected: state.collected,
        out: run.penned - penned.len() as u64,
        ends,
        ..run
    })
}

/// The first run is the map's own. `progress` is called from every thread, after each run.
pub fn repeat(
    scenario: &Scenario,
    repeats: usize,
    ticks: u64,
    pen: Option<BlockBox>,
    progress: &(dyn Fn() + Sync),
) -> Result<Repeats, SetupError> {
    let one = |scratch: &mut Scratch, number: usize| {
        let mut scenario = scenario.clone();
        let seeds =
            scenario.mobs.iter_mut().filter_map(|mob| mob.rng.as_mut()).chain([&mut scenario.seed]);
        seeds
            .filter(|_| number > 0)
            .for_each(|seed| *seed = Rng::stream(*seed, number as u64).next_u64());
        run(&scenario, ticks, pen, scratch).inspect(|_| progress())
    };
    let runs = threads::map_with_scratch((0..repeats).collect(), one)
        .into_iter()
        .collect::<Result<Vec<_>, _>>()?;
    let mut counts = BTreeMap::<BlockPos, u64>::new();
    runs.iter().flat_map(|run| &run.ends).for_each(|&cell| *counts.entry(cell).or_default() += 1);
    let mut ends =
        Vec::from_iter(counts.into_iter().map(|(cell, count)| (cell.x, cell.y, cell.z, count)));
    ends.sort_by_key(|end| std::cmp::Reverse(end.3));
    Ok(Repeats {
        repeats,
        ticks,
        mobs: runs.iter().map(|run| run.mobs).sum(),
        collected: share(&runs, |run| (run.collected, run.mobs)),
        dead: share(&runs, |run| (run.dead, run.mobs)),
        out: pen.map(|_| share(&runs, |run| (run.out, run.penned))),
        runs_with_a_leak: pen.map(|_| share(&runs, |run| (run.out.min(1), 1))),
        ends,
    })
}
