//! One step of every unit. Each phase reads a snapshot and writes only its own unit, so the result
//! depends on neither order nor threads.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::neighbours::Snapshot;
use super::plan::{GridSearch, cell_of};
use super::steer::{Helm, Lookout};
use super::units::{STALL_TICKS, TIME_STEP, Troop};
use super::{CrowdSpec, Crowds, Figures, Planner};
use crate::math::{Vec2, Vec3, with_vectors};
use crate::trace::Observer;

/// Units are handed to threads in runs of this many. A crowd of one run stays on its thread.
const RUN: usize = 1024;
const SEPARATION_ROUNDS: usize = 8;

/// The buffers of one run of units.
#[derive(Debug, Default)]
struct Run {
    lookout: Lookout,
    contacts: Vec<u32>,
    /// Where each unit's contacts end.
    ends: Vec<u32>,
    /// The units that were pushed in the last round, counted from the run's first, and their worst overlap.
    pushed: Vec<u32>,
    overlap: f32,
}

impl Run {
    #[inline(always)]
    fn contacts_of(&self, unit: usize) -> &[u32] {
        &self.contacts[unit.checked_sub(1).map_or(0, |before| self.ends[before] as usize)
            ..self.ends[unit] as usize]
    }
}

/// Scratch space: replacing it changes no result.
#[derive(Debug, Default)]
pub struct CrowdTools {
    snapshot: Snapshot,
    /// By row.
    preferred: Vec<Vec2>,
    /// By place: before a round of separation, and after it.
    positions: [Vec<Vec2>; 2],
    /// By place: whether the unit, or one that it may touch, has moved since it was last found clear.
    unsettled: Vec<bool>,
    runs: Vec<Run>,
    /// Idle searches. Each is as large as the grid, so there are only as many as threads.
    searches: Mutex<Vec<GridSearch>>,
}

/// Does `work` on each run of `items` with its companion, on all threads if that is worth it.
fn for_runs<A: Send, B: Send>(
    items: &mut [A],
    companions: &mut [B],
    run: usize,
    work: impl Fn(usize, &mut [A], &mut [B]) + Sync,
) {
    let each = |(index, (items, companions))| work(index * RUN, items, companions);
    if items.len() > RUN && rayon::current_num_threads() > 1 {
        items.par_chunks_mut(RUN).zip(companions.par_chunks_mut(run)).enumerate().for_each(each);
    } else {
        items.chunks_mut(RUN).zip(companions.chunks_mut(run)).enumerate().for_each(each);
    }
}

fn helm<'a>(
    troop: &'a Troop,
    specs: &'a [CrowdSpec],
    players: &'a [Vec3],
    snapshot: &'a Snapshot,
) -> Helm<'a> {
    let widest_sweep = specs.iter().map(CrowdSpec::sweep).fold(0.0, f32::max);
    let has_speed_groups = specs.iter().any(|spec| spec.speed_group != specs[0].speed_group);
    Helm { troop, specs, players, snapshot, widest_sweep, has_speed_groups }
}

impl CrowdTools {
    /// Plans where that is due, and works out each unit's preferred velocity.
    fn follow_routes(&mut self, troop: &mut Troop, specs: &[CrowdSpec], tick: u64) {
        let Troop { level, ids, crowds, at, routes, arrived, .. } = troop;
        let searches = || self.searches.lock().unwrap_or_else(PoisonError::into_inner);
        self.preferred.resize(ids.len(), Vec2::ZERO);
        for_runs(routes, &mut self.preferred, RUN, |first, routes, preferred| {
            let mut search = searches().pop().unwrap_or_default();
            for (row, (route, preferred)) in (first..).zip(routes.iter_mut().zip(preferred)) {
                let spec = &specs[crowds[row] as usize];
                // Ids stagger the timers, which spreads the plans over the ticks.
                let timer_rings =
                    (tick as u32).wrapping_add(ids[row]).is_multiple_of(spec.replan_ticks);
                if !arrived[row] && route.is_due(spec, at[row], timer_rings) {
                    route.plan(level, spec, at[row], &mut search);
                }
                *preferred =
                    if arrived[row] { Vec2::ZERO } else { route.preferred_velocity(spec, at[row]) };
            }
            searches().push(search);
        });
    }

    /// Leaves each unit's new position in `positions[0]`, and returns the worst overlap left.
    fn advance(&mut self, troop: &Troop, specs: &[CrowdSpec], players: &[Vec3]) -> f32 {
        self.snapshot.take(troop, specs);
        let (helm, count) = (helm(troop, specs, players, &self.snapshot), troop.ids.len());
        let [before, after] = &mut self.positions;
        before.resize(count, Vec2::ZERO);
        after.resize(count, Vec2::ZERO);
        self.runs.resize_with(count.div_ceil(RUN), Run::default);
        for_runs(before, &mut self.runs, 1, |first, positions, runs| {
            with_vectors!(&mut runs[0], |simd, Run { lookout, contacts, ends, .. }| {
                contacts.clear();
                ends.clear();
                for (place, position) in (first..).zip(positions) {
                    let preferred = self.preferred[helm.snapshot.rows[place] as usize];
                    let velocity = helm.steer(simd, place, preferred, lookout, contacts, &mut ());
                    let wanted = helm.snapshot.at[place] + velocity * TIME_STEP;
                    *position = helm.settle(place, wanted, lookout.is_in_the_open);
                    ends.push(contacts.len() as u32);
                }
            });
        });
        self.unsettled.clear();
        self.unsettled.resize(count, true);
        // The pass after the last round only measures.
        for round in 0.. {
            after.copy_from_slice(before);
            for_runs(after, &mut self.runs, 1, |first, positions, runs| {
                let (run, unsettled) =
                    (&mut runs[0], &self.unsettled[first..first + positions.len()]);
                run.overlap = 0.0;
                run.pushed.clear();
                for unit in (0..unsettled.len()).filter(|&unit| unsettled[unit]) {
                    let (push, overlap) = helm.pushes(first + unit, run.contacts_of(unit), before);
                    if overlap > 0.0 {
                        positions[unit] =
                            helm.settle(first + unit, before[first + unit] + push, false);
                        run.overlap = run.overlap.max(overlap);
                        run.pushed.push(unit as u32);
                    }
                }
            });
            if round == SEPARATION_ROUNDS || self.runs.iter().all(|run| run.pushed.is_empty()) {
                break;
            }
            std::mem::swap(before, after);
            self.unsettled.fill(false);
            for (first, run) in (0..).step_by(RUN).zip(&self.runs) {
                for unit in run.pushed.iter().map(|&unit| unit as usize) {
                    self.unsettled[first + unit] = true;
                    run.contacts_of(unit)
                        .iter()
                        .for_each(|&other| self.unsettled[other as usize] = true);
                }
            }
        }
        self.runs.iter().map(|run| run.overlap).fold(0.0, f32::max)
    }

    /// Writes the moves back, and takes stock.
    fn commit(&self, troop: &mut Troop, specs: &[CrowdSpec], tick: u64, figures: &mut Figures) {
        let arrived_before = figures.arrived;
        for (row, &to) in self.snapshot.rows.iter().map(|&row| row as usize).zip(&self.positions[0])
        {
            let spec = &specs[troop.crowds[row] as usize];
            // Avoidance must start from the move really made, not from one that was stopped.
            let velocity = (to - troop.at[row]) * (1.0 / TIME_STEP);
            (troop.at[row], troop.velocities[row]) = (to, velocity);
            let [x, z] = troop.level.grid.in_world(cell_of(to));
            if !troop.arrived[row]
                && (spec.to.min.x..=spec.to.max.x).contains(&x)
                && (spec.to.min.z..=spec.to.max.z).contains(&z)
            {
                troop.arrived[row] = true;
                (figures.arrived, figures.last_arrival) = (figures.arrived + 1, Some(tick));
            }
            let is_slow =
                !troop.arrived[row] && velocity.length_squared() < (0.1 * spec.max_speed).powi(2);
            troop.slow_ticks[row] =
                if is_slow { troop.slow_ticks[row].saturating_add(1) } else { 0 };
            figures.stalled += u32::from(troop.slow_ticks[row] >= STALL_TICKS);
            figures.cut_off += u32::from(troop.routes[row].cut_off);
        }
        if figures.arrived > arrived_before {
            troop.dismiss(specs);
        }
    }
}

impl Crowds {
    pub fn step(&mut self, tick: u64, tools: &mut CrowdTools) {
        let figures = &mut self.figures;
        (figures.overlap, figures.stalled, figures.cut_off) = (0.0, 0, 0);
        for troop in self.troops.iter_mut().filter(|troop| !troop.ids.is_empty()) {
            tools.follow_routes(troop, &self.specs, tick);
            figures.overlap = figures.overlap.max(tools.advance(troop, &self.specs, &self.players));
            tools.commit(troop, &self.specs, tick, figures);
        }
        figures.worst_overlap = figures.worst_overlap.max(figures.overlap);
    }

    /// Shows an observer one unit's part in the step of `tick`, which is yet to be made: the search
    /// for its route if a planner is given, due or not, and its choice of velocity.
    pub fn preview<O: Observer>(
        &self,
        id: u32,
        tick: u64,
        planner: Option<Planner>,
        tools: &mut CrowdTools,
        observer: &mut O,
    ) {
        let Some((troop, row)) =
            self.troops.iter().find_map(|troop| Some((troop, troop.ids.binary_search(&id).ok()?)))
        else {
            return;
        };
        let (from, spec) = (cell_of(troop.at[row]), &self.specs[troop.crowds[row] as usize]);
        if let Some((planner, goal)) = planner.zip(troop.level.nearest_goal(from, spec.to)) {
            GridSearch::default().find_observed(&troop.level.grid, planner, from, goal, observer);
        }
        let mut troop = troop.clone();
        tools.follow_routes(&mut troop, &self.specs, tick);
        tools.snapshot.take(&troop, &self.specs);
        if let Some(place) = tools.snapshot.rows.iter().position(|&other| other as usize == row) {
            let helm = helm(&troop, &self.specs, &self.players, &tools.snapshot);
            with_vectors!(&mut Lookout::default(), |simd, lookout| {
                helm.steer(simd, place, tools.preferred[row], lookout, &mut Vec::new(), observer);
            });
        }
    }
}
