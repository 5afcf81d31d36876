//! What the spawners have done so far, for the sparkline and for stepping back to an attempt.

use std::collections::VecDeque;

use crate::sim::Timeline;

/// Half a minute.
const SAMPLE_TICKS: u64 = 600;
const MAX_BATCHES: usize = 10_000;

#[derive(Default)]
pub struct History {
    /// The number spawned by the end of each period.
    totals: Vec<u64>,
    /// The tick and the spawner of the latest batches of attempts.
    batches: VecDeque<(u64, usize)>,
    recorded_until: u64,
}

impl History {
    /// Takes in the tick that has just been made.
    pub(super) fn record(&mut self, timeline: &Timeline) {
        let state = timeline.state();
        if state.tick <= self.recorded_until {
            return;
        }
        self.recorded_until = state.tick;
        if state.tick.is_multiple_of(SAMPLE_TICKS) {
            self.totals.push(state.spawned);
        }
        let batches = timeline.scratch.attempt_log.attempts.chunk_by(|a, b| a.spawner == b.spawner);
        self.batches.extend(batches.map(|batch| (state.tick, batch[0].spawner)));
        self.batches.drain(..self.batches.len().saturating_sub(MAX_BATCHES));
    }

    /// The last tick up to `tick` in which a spawner made attempts.
    pub(super) fn last_batch(&self, spawner: usize, tick: u64) -> Option<u64> {
        let found = self.batches.iter().rfind(|batch| batch.0 <= tick && batch.1 == spawner);
        found.map(|batch| batch.0)
    }

    /// The spawns in at most `bars` equal periods up to `tick`, and the ticks in a period.
    pub fn spawns(&self, tick: u64, bars: usize) -> (Vec<u64>, u64) {
        let totals = &self.totals[..self.totals.len().min((tick / SAMPLE_TICKS) as usize)];
        let stride = totals.len().div_ceil(bars.max(1)).next_power_of_two();
        let mut before = 0;
        let periods = totals
            .chunks_exact(stride)
            .map(|period| period[stride - 1] - std::mem::replace(&mut before, period[stride - 1]));
        (periods.collect(), stride as u64 * SAMPLE_TICKS)
    }
}
