//! The selector: which of a mob's goals run.

use std::ops::Range;

use super::decider::Decider;
use super::goals::{act, begins, goes_on, start, stop};
use super::is_decision_tick;
use crate::entity::{Entities, GoalState, TickContext};
use crate::rules::GoalKind;
use crate::trace::{GoalEvent, Observer, TraceEvent};

pub fn run_goals<O: Observer>(context: &mut TickContext<O>, entities: &mut Entities, row: usize) {
    let Some(mut state) = entities.ai[row].goals.take() else { return };
    let (table, decides) = (state.table, is_decision_tick(context, &entities.identities[row]));
    let decider =
        &mut Decider { context, entities, row, state: &mut state, goal: &table.rows[0], index: 0 };
    if decider.state.target.is_some() && decider.target().is_none() {
        decider.set_target(None);
    }
    for (list, rows) in
        [0..table.targeting, table.targeting..table.rows.len()].into_iter().enumerate()
    {
        if decides {
            decider.stop_those_that_end(list, rows.clone());
            decider.start_those_that_begin(list, rows.clone());
        }
        for index in running_among(decider.state.running, &rows) {
            if decides || table.rows[index].every_tick {
                act(decider.turn_to(index));
            }
        }
    }
    entities.ai[row].goals = Some(state);
}

#[inline(always)]
fn running_among(running: u16, rows: &Range<usize>) -> impl Iterator<Item = usize> + use<> {
    let rests =
        std::iter::successors(Some(running & ((1 << rows.end) - (1 << rows.start))), |&bits| {
            Some(bits & bits.wrapping_sub(1))
        });
    rests.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as usize)
}

impl<O: Observer> Decider<'_, '_, O> {
    #[inline(always)]
    fn turn_to(&mut self, index: usize) -> &mut Self {
        (self.goal, self.index) = (&self.state.table.rows[index], index);
        self
    }

    #[cold]
    fn stop_goal(&mut self, index: usize, displaced_by: Option<GoalKind>) {
        self.state.running &= !(1 << index);
        stop(self.turn_to(index));
        self.context
            .observer
            .see(TraceEvent::Goal(GoalEvent::Stopped(self.goal.kind, displaced_by)));
    }

    fn stop_those_that_end(&mut self, list: usize, rows: Range<usize>) {
        if running_among(self.state.running, &rows).next().is_none() {
            self.state.holders[list] = [None; 4];
            return;
        }
        for index in running_among(self.state.running, &rows) {
            if !goes_on(self.turn_to(index)) {
                self.stop_goal(index, None);
            }
        }
        let running = self.state.running;
        for holder in &mut self.state.holders[list] {
            holder.take_if(|index| running >> *index & 1 == 0);
        }
    }

    /// A goal that is displaced keeps its other flags until the next decision tick.
    fn start_those_that_begin(&mut self, list: usize, rows: Range<usize>) {
        let table = self.state.table;
        let may_start = |state: &GoalState, first: usize| {
            let held = (0..4).fold(0, |barred, flag| {
                barred
                    | state.holders[list][flag]
                        .map_or(0, |holder| table.barred[usize::from(holder)][flag])
            });
            !(u32::from(state.running | held)) & ((1 << rows.end) - (1 << first))
        };
        let mut left = may_start(self.state, rows.start);
        while left != 0 {
            let index = left.trailing_zeros() as usize;
            left &= left - 1;
            if !begins(self.turn_to(index)) {
                continue;
            }
            let goal = &table.rows[index];
            for flag in (0..4).filter(|flag| goal.flags.bits() >> flag & 1 == 1) {
                let holder = self.state.holders[list][flag].replace(index as u8).map(usize::from);
                if let Some(holder) = holder.filter(|&holder| self.state.is_running(holder)) {
                    self.stop_goal(holder, Some(goal.kind));
                }
            }
            self.state.running |= 1 << index;
            self.context.observer.see(TraceEvent::Goal(GoalEvent::Started(goal.kind)));
            start(self.turn_to(index));
            left = may_start(self.state, index + 1);
        }
    }
}
