//! Timing each kind of work. Every round is really computed.

use crate::world::World;
use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::collide::{Collider, Gather};
use crate::crowd::Planner;
use crate::crowd::plan::{Cell, GridSearch, WalkGrid};
use crate::path::{Path, Pathfinder, Query};
use crate::sim::{Scenario, Scratch, State};

const CROWD_TICKS: u64 = 100;
const TICKS_A_ROUND: u64 = 20;
/// A round shorter than this many items is repeated before the clock is read.
const MIN_ITEMS: u64 = 64;

/// The time is cut into this many samples. Long rounds make fewer, but never fewer than the least.
const SAMPLES: u32 = 5;
const MIN_SAMPLES: usize = 3;

/// The median of some samples, and the lowest and the highest of them.
#[derive(Clone, Copy, Default)]
pub struct Figure {
    pub median: f64,
    pub spread: [f64; 2],
}

impl Figure {
    /// A count, which does not vary.
    pub fn exact(value: f64) -> Self {
        Figure { median: value, spread: [value; 2] }
    }

    pub fn times(self, factor: f64) -> Self {
        Figure { median: self.median * factor, spread: self.spread.map(|end| end * factor) }
    }
}

/// Items a second. `round` says how many it did; its first call is the warm-up.
fn rate(time: Duration, mut round: impl FnMut() -> u64) -> Figure {
    let repeats = MIN_ITEMS.div_ceil(round().max(1));
    let (first_started, mut samples) = (Instant::now(), Vec::new());
    while first_started.elapsed() < time || samples.len() < MIN_SAMPLES {
        let (started, mut items) = (Instant::now(), 0);
        loop {
            items += (0..repeats).map(|_| round()).sum::<u64>();
            if started.elapsed() >= time / SAMPLES {
                break samples.push(items as f64 / started.elapsed().as_secs_f64());
            }
        }
    }
    samples.sort_by(f64::total_cmp);
    Figure { median: samples[samples.len() / 2], spread: [samples[0], samples[samples.len() - 1]] }
}

/// The sum of the rates, with every thread doing the same work at once.
fn on_every_thread(rate: impl Fn() -> Figure + Sync) -> Figure {
    rayon::broadcast(|_| rate()).into_iter().fold(Figure::default(), |sum, own| Figure {
        median: sum.median + own.median,
        spread: [0, 1].map(|end| sum.spread[end] + own.spread[end]),
    })
}

/// What a pathfinder knows of the world when a search begins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Caches {
    Warm,
    /// All is forgotten, and the forgetting is timed too.
    Cold,
    /// The block under the searching mob has just become another full block.
    Churning,
}

/// Searches a second, and nodes a search. `None` if no mob searches.
pub fn searches(state: &State, caches: Caches, time: Duration) -> Option<(Figure, f64)> {
    let mut queries: Vec<_> = state.rows_with_orders().filter_map(|row| state.query(row)).collect();
    queries.retain(|query| query.search_mob.may_search().is_ok() && !query.targets.is_empty());
    let full_blocks = ["stone", "dirt"].map(|name| state.world.rules().blocks().builtin(name));
    let expand_all = |world: &mut World, pathfinder: &mut Pathfinder, path: &mut Path| -> u64 {
        let search = |query: &Query| {
            match caches {
                Caches::Warm => {}
                Caches::Cold => pathfinder.clear_caches(),
                Caches::Churning => {
                    let under = query.search_mob.at.cell().below();
                    // A mob beyond the map has no block under it to change.
                    _ = world
                        .set(under, full_blocks[usize::from(world.state(under) == full_blocks[0])]);
                }
            }
            _ = pathfinder.find(world, &query.search_mob, query.request(), path);
            u64::from(black_box(&path).expanded)
        };
        queries.iter().map(search).sum()
    };
    let time_searches = || {
        let (mut world, (mut pathfinder, mut path)) = (state.world.clone(), Default::default());
        rate(time, || {
            expand_all(&mut world, &mut pathfinder, &mut path);
            queries.len() as u64
        })
    };
    let nodes =
        expand_all(&mut state.world.clone(), &mut Pathfinder::default(), &mut Path::default());
    (!queries.is_empty())
        .then(|| (on_every_thread(time_searches), nodes as f64 / queries.len() as f64))
}

pub fn sweeps(scenario: &Scenario, gather: Gather, time: Duration) -> Figure {
    on_every_thread(|| {
        let (mut batch, mut collider) = (scenario.sweep_batch(..), Collider::new(gather));
        rate(time, || {
            batch.run(&scenario.world, &mut collider);
            black_box(&batch).len() as u64
        })
    })
}

/// Over the first hundred ticks, whole.
pub fn unit_steps(first: &State, time: Duration) -> Figure {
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

pub fn ticks(placed: &State, time: Duration) -> Figure {
    on_every_thread(|| {
        let (mut state, mut scratch) = (placed.clone(), Scratch::default());
        state.plan_orders(&mut scratch);
        rate(time, || {
            (0..TICKS_A_ROUND).for_each(|_| state.advance(&mut scratch));
            TICKS_A_ROUND
        })
    })
}

pub fn first_ticks(placed: &State, ticks: u64, time: Duration) -> Figure {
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

pub fn routes(grid: &WalkGrid, queries: &[[Cell; 2]], time: Duration) -> Figure {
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
