//! Timing each kind of work. Every round is really computed.

use std::hint::black_box;
use std::time::{Duration, Instant};

use mobstep_core::internals::collide::{Collider, Gather};
use mobstep_core::internals::crowd::Planner;
use mobstep_core::internals::crowd::plan::{Cell, GridSearch, WalkGrid};
use mobstep_core::internals::path::{Path, Pathfinder};
use mobstep_core::internals::sim::{Scenario, Scratch, State};

const CROWD_TICKS: u64 = 100;
const TICKS_A_ROUND: u64 = 20;
/// A round shorter than this many items is repeated before the clock is read.
const MIN_ITEMS: u64 = 64;

/// Items a second. `round` says how many it did; its first call is the warm-up.
fn rate(time: Duration, mut round: impl FnMut() -> u64) -> f64 {
    let repeats = MIN_ITEMS.div_ceil(round().max(1));
    let (started, mut items) = (Instant::now(), 0);
    loop {
        items += (0..repeats).map(|_| round()).sum::<u64>();
        if started.elapsed() >= time {
            return items as f64 / started.elapsed().as_secs_f64();
        }
    }
}

/// The sum of the rates, with every thread doing the same work at once.
fn on_every_thread(rate: impl Fn() -> f64 + Sync) -> f64 {
    rayon::broadcast(|_| rate()).into_iter().sum()
}

/// Searches a second, and nodes a search. `None` if no mob searches.
pub fn searches(state: &State, time: Duration) -> Option<(f64, f64)> {
    let mut queries: Vec<_> = state.rows_with_orders().filter_map(|row| state.query(row)).collect();
    queries.retain(|query| query.search_mob.may_search().is_ok() && !query.targets.is_empty());
    let expand_all = |pathfinder: &mut Pathfinder, path: &mut Path| -> u64 {
        let expanded = queries
            .iter()
            .map(|query| query.run(pathfinder, path).map_or(0, |()| black_box(&path).expanded));
        expanded.map(u64::from).sum()
    };
    let time_searches = || {
        let (mut pathfinder, mut path) = Default::default();
        rate(time, || {
            expand_all(&mut pathfinder, &mut path);
            queries.len() as u64
        })
    };
    let nodes = expand_all(&mut Pathfinder::default(), &mut Path::default());
    (!queries.is_empty())
        .then(|| (on_every_thread(time_searches), nodes as f64 / queries.len() as f64))
}

pub fn sweeps(scenario: &Scenario, gather: Gather, time: Duration) -> f64 {
    on_every_thread(|| {
        let (mut batch, mut collider) = (scenario.sweep_batch(..), Collider::new(gather));
        rate(time, || {
            batch.run(&scenario.world, &mut collider);
            black_box(&batch).len() as u64
        })
    })
}

/// Over the first hundred ticks, whole.
pub fn unit_steps(first: &State, time: Duration) -> f64 {
    let mut scratch = Scratch::default();
    rate(time, || {
        let (mut state, mut steps) = (first.clone(), 0);
        while state.tick < CROWD_TICKS {
            steps += state.crowds.len() as u64;
            state.advance(&mut scratch);
        }
        steps
    })
}

pub fn ticks(placed: &State, time: Duration) -> f64 {
    on_every_thread(|| {
        let (mut state, mut scratch) = (placed.clone(), Scratch::default());
        state.plan_orders(&mut scratch);
        rate(time, || {
            (0..TICKS_A_ROUND).for_each(|_| state.advance(&mut scratch));
            TICKS_A_ROUND
        })
    })
}

pub fn first_ticks(placed: &State, ticks: u64, time: Duration) -> f64 {
    on_every_thread(|| {
        let mut scratch = Scratch::default();
        rate(time, || {
            let mut state = placed.clone();
            state.plan_orders(&mut scratch);
            (0..ticks).for_each(|_| state.advance(&mut scratch));
            ticks
        })
    })
}

pub fn routes(grid: &WalkGrid, queries: &[[Cell; 2]], time: Duration) -> f64 {
    on_every_thread(|| {
        let mut search = GridSearch::default();
        rate(time, || {
            for &[start, goal] in queries {
                black_box(search.find(grid, Planner::Jps, start, goal));
            }
            queries.len() as u64
        })
    })
}
