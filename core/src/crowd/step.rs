//! One step of every unit. Each phase reads a snapshot and writes only its own unit, so the result
//! depends on neither order nor threads.

use std::sync::{Mutex, PoisonError};

use super::neighbours::Snapshot;
use super::plan::{GridSearch, cell_of};
use super::steer::{SteeringContext, SteeringScratch};
use super::units::{LevelUnits, STALL_TICKS, TIME_STEP};
use super::walls::OpenArea;
use super::{CrowdSpec, CrowdStats, Crowds, Planner};
use crate::interrupt::checkpoint;
use crate::math::{Vec2, Vec3, with_vectors};
use crate::threads;
use crate::trace::Observer;

/// Units are handed to threads in runs of this many. A crowd of one run stays on its thread.
const BATCH: usize = 1024;
const BATCHES_BETWEEN_CHECKPOINTS: usize = 64;
const SEPARATION_ROUNDS: usize = 8;

/// The buffers of one run of units.
#[derive(Debug, Default)]
struct UnitBatch {
    scratch: SteeringScratch,
    contacts: Vec<u32>,
    /// Where each unit's contacts end.
    ends: Vec<u32>,
    /// Whether each unit has no wall within its move.
    open: Vec<bool>,
    /// The units that were pushed in the last round, counted from the run's first, and their worst overlap.
    pushed: Vec<u32>,
    overlap: f32,
}

impl UnitBatch {
    #[inline(always)]
    fn contacts_of(&self, unit: usize) -> &[u32] {
        &self.contacts[unit.checked_sub(1).map_or(0, |before| self.ends[before] as usize)
            ..self.ends[unit] as usize]
    }
}

/// Scratch space: replacing it changes no result.
#[derive(Debug, Default)]
pub struct CrowdScratch {
    snapshot: Snapshot,
    /// By row.
    preferred: Vec<Vec2>,
    /// By place: before a round of separation, and after it.
    positions: [Vec<Vec2>; 2],
    /// By place: whether the unit, or one that it may touch, has moved since it was last found clear.
    unsettled: Vec<bool>,
    batches: Vec<UnitBatch>,
    /// Idle searches. Each is as large as the grid, so there are only as many as threads.
    searches: Mutex<Vec<GridSearch>>,
}

/// Does `work` on each run of `items` with its companion, on all threads if that is worth it.
fn for_batches<A: Send, B: Send>(
    items: &mut [A],
    companions: &mut [B],
    batch: usize,
    work: impl Fn(usize, &mut [A], &mut [B]) + Sync,
) {
    let each = |(index, (items, companions))| work(index * BATCH, items, companions);
    let is_parallel = items.len() > BATCH && threads::count() > 1;
    let mut batches = items.chunks_mut(BATCH).zip(companions.chunks_mut(batch)).enumerate();
    if !is_parallel {
        return batches.for_each(|batch| {
            checkpoint();
            each(batch);
        });
    }
    // Only this thread has checkpoints, so the others get a bounded share at a time.
    while let share = Vec::from_iter(batches.by_ref().take(BATCHES_BETWEEN_CHECKPOINTS))
        && !share.is_empty()
    {
        checkpoint();
        threads::map(share, each);
    }
}

fn context<'a>(
    units: &'a LevelUnits,
    specs: &'a [CrowdSpec],
    players: &'a [Vec3],
    snapshot: &'a Snapshot,
) -> SteeringContext<'a> {
    let widest_sweep = specs.iter().map(CrowdSpec::sweep).fold(0.0, f32::max);
    let has_speed_groups = specs.iter().any(|spec| spec.speed_group != specs[0].speed_group);
    SteeringContext { units, specs, players, snapshot, widest_sweep, has_speed_groups }
}

impl CrowdScratch {
    /// Plans where that is due, and works out each unit's preferred velocity.
    fn follow_routes(&mut self, units: &mut LevelUnits, specs: &[CrowdSpec], tick: u64) {
        let LevelUnits { level, ids, crowds, at, routes, arrived, .. } = units;
        let searches = || self.searches.lock().unwrap_or_else(PoisonError::into_inner);
        self.preferred.resize(ids.len(), Vec2::ZERO);
        for_batches(routes, &mut self.preferred, BATCH, |first, routes, preferred| {
            let mut search = searches().pop().unwrap_or_default();
            for (row, (route, preferred)) in (first..).zip(routes.iter_mut().zip(preferred)) {
                let spec = &specs[crowds[row] as usize];
                // Ids stagger the timers, which spreads the plans over the ticks.
                let is_timer_due =
                    (tick as u32).wrapping_add(ids[row]).is_multiple_of(spec.replan_ticks);
                if !arrived[row] && route.is_due(spec, at[row], is_timer_due) {
                    checkpoint();
                    route.plan(level, spec, at[row], &mut search);
                }
                *preferred =
                    if arrived[row] { Vec2::ZERO } else { route.preferred_velocity(spec, at[row]) };
            }
            searches().push(search);
        });
    }

    /// Leaves each unit's new position in `positions[0]`, and returns the worst overlap left.
    fn advance(&mut self, units: &LevelUnits, specs: &[CrowdSpec], players: &[Vec3]) -> f32 {
        self.snapshot.take(units, specs);
        let (context, count) = (context(units, specs, players, &self.snapshot), units.ids.len());
        let [before, after] = &mut self.positions;
        before.resize(count, Vec2::ZERO);
        after.resize(count, Vec2::ZERO);
        self.batches.resize_with(count.div_ceil(BATCH), UnitBatch::default);
        for_batches(before, &mut self.batches, 1, |first, positions, batches| {
            with_vectors!(&mut batches[0], |simd,
                                            UnitBatch {
                                                scratch, contacts, ends, open, ..
                                            }| {
                contacts.clear();
                open.clear();
                scratch.open = OpenArea::default();
                ends.clear();
                for (place, position) in (first..).zip(positions) {
                    let preferred = self.preferred[context.snapshot.rows[place] as usize];
                    let velocity =
                        context.steer(simd, place, preferred, scratch, contacts, &mut ());
                    let wanted = context.snapshot.at[place] + velocity * TIME_STEP;
                    *position = context.settle(place, wanted, scratch.is_in_the_open);
                    ends.push(contacts.len() as u32);
                    open.push(scratch.is_in_the_open);
                }
            });
        });
        self.unsettled.clear();
        self.unsettled.resize(count, true);
        // The pass after the last round only measures.
        for round in 0.. {
            after.copy_from_slice(before);
            for_batches(after, &mut self.batches, 1, |first, positions, batches| {
                let batch = &mut batches[0];
                let unsettled = &self.unsettled[first..first + positions.len()];
                batch.overlap = 0.0;
                batch.pushed.clear();
                for unit in (0..unsettled.len()).filter(|&unit| unsettled[unit]) {
                    let (push, overlap) =
                        context.pushes(first + unit, batch.contacts_of(unit), before);
                    if overlap > 0.0 {
                        positions[unit] = context.settle(
                            first + unit,
                            before[first + unit] + push,
                            batch.open[unit],
                        );
                        batch.overlap = batch.overlap.max(overlap);
                        batch.pushed.push(unit as u32);
                    }
                }
            });
            if round == SEPARATION_ROUNDS
                || self.batches.iter().all(|batch| batch.pushed.is_empty())
            {
                break;
            }
            std::mem::swap(before, after);
            self.unsettled.fill(false);
            for (first, batch) in (0..).step_by(BATCH).zip(&self.batches) {
                for unit in batch.pushed.iter().map(|&unit| unit as usize) {
                    self.unsettled[first + unit] = true;
                    batch
                        .contacts_of(unit)
                        .iter()
                        .for_each(|&other| self.unsettled[other as usize] = true);
                }
            }
        }
        self.batches.iter().map(|batch| batch.overlap).fold(0.0, f32::max)
    }

    /// Writes the moves back, and takes stock.
    fn commit(
        &self,
        units: &mut LevelUnits,
        specs: &[CrowdSpec],
        tick: u64,
        stats: &mut CrowdStats,
    ) {
        let arrived_before = stats.arrived;
        for (row, &place) in self.snapshot.places.iter().enumerate() {
            let (spec, to) =
                (&specs[units.crowds[row] as usize], self.positions[0][place as usize]);
            // Avoidance must start from the move really made, not from one that was stopped.
            let velocity = (to - units.at[row]) * (1.0 / TIME_STEP);
            (units.at[row], units.velocities[row]) = (to, velocity);
            let [x, z] = units.level.grid.in_world(cell_of(to));
            if !units.arrived[row]
                && (spec.to.min.x..=spec.to.max.x).contains(&x)
                && (spec.to.min.z..=spec.to.max.z).contains(&z)
            {
                units.arrived[row] = true;
                (stats.arrived, stats.last_arrival) = (stats.arrived + 1, Some(tick));
            }
            let is_slow =
                !units.arrived[row] && velocity.length_squared() < (0.1 * spec.max_speed).powi(2);
            units.slow_ticks[row] =
                if is_slow { units.slow_ticks[row].saturating_add(1) } else { 0 };
            stats.stalled += u32::from(units.slow_ticks[row] >= STALL_TICKS);
            stats.cut_off += u32::from(units.routes[row].cut_off);
        }
        if stats.arrived > arrived_before {
            units.remove_arrived(specs);
        }
    }
}

impl Crowds {
    pub fn step(&mut self, tick: u64, scratch: &mut CrowdScratch) {
        let stats = &mut self.stats;
        (stats.overlap, stats.stalled, stats.cut_off) = (0.0, 0, 0);
        for units in self.levels.iter_mut().filter(|units| !units.ids.is_empty()) {
            scratch.follow_routes(units, &self.specs, tick);
            stats.overlap = stats.overlap.max(scratch.advance(units, &self.specs, &self.players));
            scratch.commit(units, &self.specs, tick, stats);
        }
        stats.worst_overlap = stats.worst_overlap.max(stats.overlap);
    }

    /// Shows an observer one unit's part in the step of `tick`, which is yet to be made: the search
    /// for its route if a planner is given, due or not, and its choice of velocity.
    pub fn preview<O: Observer>(
        &self,
        id: u32,
        tick: u64,
        planner: Option<Planner>,
        scratch: &mut CrowdScratch,
        observer: &mut O,
    ) {
        let Some((units, row)) =
            self.levels.iter().find_map(|units| Some((units, units.ids.binary_search(&id).ok()?)))
        else {
            return;
        };
        let (from, spec) = (cell_of(units.at[row]), &self.specs[units.crowds[row] as usize]);
        if let Some((planner, goal)) = planner.zip(units.level.nearest_goal(from, spec.to)) {
            GridSearch::new(spec.moves).find_observed(
                &units.level.grid,
                planner,
                from,
                goal,
                observer,
            );
        }
        let mut units = units.clone();
        scratch.follow_routes(&mut units, &self.specs, tick);
        scratch.snapshot.take(&units, &self.specs);
        let place = scratch.snapshot.places[row] as usize;
        let context = context(&units, &self.specs, &self.players, &scratch.snapshot);
        with_vectors!(&mut SteeringScratch::default(), |simd, steering| {
            context.steer(simd, place, scratch.preferred[row], steering, &mut Vec::new(), observer);
        });
    }
}
