//! Revisiting any tick. Stepping back is replay from a keyframe.

use std::collections::VecDeque;

use super::{Amendment, Scenario, Scratch, SetupError, State};
use crate::trace::{Listener, TickEvent};
use crate::world::WorldError;

/// The bytes that keyframes may take, besides the first state.
pub const DEFAULT_BUDGET: usize = 64 << 20;
/// Thinning looks at every keyframe, so their number is bounded too.
const MAX_KEYFRAMES: usize = 256;
/// A keyframe is kept on every tick that is a multiple of this, until thinning takes it.
const KEYFRAME_PERIOD: u64 = 16;
const MAX_LOGGED: usize = 10_000;

#[derive(Debug)]
pub struct Timeline {
    /// By tick, each with its size. Thinning never drops the first.
    keyframes: Vec<(State, usize)>,
    budget: usize,
    state: State,
    /// An interruption has left the state part of the way through a tick.
    is_mid_tick: bool,
    pub scratch: Scratch,
    /// The furthest tick reached so far.
    frontier: u64,
    /// The latest events up to the frontier, each with its tick.
    log: VecDeque<(u64, TickEvent)>,
    /// Those of the first keyframe's tick, which is never replayed.
    first_events: Vec<TickEvent>,
    /// By tick. They are made after that tick, and after its keyframe is taken.
    amendments: Vec<(u64, Amendment)>,
    amendment_bytes: usize,
}

impl Timeline {
    pub fn new(scenario: &Scenario, budget: usize) -> Result<Self, SetupError> {
        let mut scratch = Scratch::default();
        let state = State::new(scenario, &mut scratch)?;
        let log = scratch.events.iter().map(|&event| (0, event)).collect();
        Ok(Timeline {
            keyframes: vec![(state.clone(), 0)],
            first_events: scratch.events.clone(),
            amendments: Vec::new(),
            amendment_bytes: 0,
            budget,
            state,
            is_mid_tick: false,
            scratch,
            frontier: 0,
            log,
        })
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn state_and_scratch(&mut self) -> (&State, &mut Scratch) {
        (&self.state, &mut self.scratch)
    }

    pub fn frontier(&self) -> u64 {
        self.frontier
    }

    /// The events up to the present tick, oldest first.
    pub fn log(&self) -> impl DoubleEndedIterator<Item = &(u64, TickEvent)> {
        self.log.range(..self.log.partition_point(|entry| entry.0 <= self.state.tick))
    }

    pub fn keyframe_bytes(&self) -> usize {
        self.keyframes.iter().map(|keyframe| keyframe.1).sum()
    }

    /// One tick forward. The tick's events are left in `scratch`.
    pub fn step(&mut self) {
        self.is_mid_tick = true;
        self.state.advance(&mut self.scratch);
        self.keep_records();
    }

    #[cfg(feature = "commands")]
    pub fn step_observed(&mut self, listener: &mut Listener) {
        self.is_mid_tick = true;
        self.state.advance_observed(&mut self.scratch, listener);
        self.keep_records();
    }

    /// After an [interruption](crate::interrupt). Out of a half-made tick, it goes back to the last keyframe.
    pub fn recover(&mut self) {
        self.scratch = Scratch::default();
        if std::mem::take(&mut self.is_mid_tick) {
            let before =
                self.keyframes.partition_point(|keyframe| keyframe.0.tick < self.state.tick);
            self.restore(before.saturating_sub(1));
        }
    }

    fn keep_records(&mut self) {
        self.is_mid_tick = false;
        let tick = self.state.tick;
        if tick > self.frontier {
            self.frontier = tick;
            self.log.extend(self.scratch.events.iter().map(|&event| (tick, event)));
            self.log.drain(..self.log.len().saturating_sub(MAX_LOGGED));
        }
        if tick.is_multiple_of(KEYFRAME_PERIOD)
            && let Err(place) =
                self.keyframes.binary_search_by_key(&tick, |keyframe| keyframe.0.tick)
        {
            let bytes = self.state.bytes_beyond(&self.keyframes[0].0);
            if bytes <= self.budget {
                self.keyframes.insert(place, (self.state.clone(), bytes));
                self.thin();
            }
        }
        self.replay_amendments();
    }

    fn restore(&mut self, keyframe: usize) {
        self.state = self.keyframes[keyframe].0.clone();
        self.scratch.events.clear();
        if keyframe == 0 {
            self.scratch.events.extend(&self.first_events);
        }
        self.replay_amendments();
    }

    fn replay_amendments(&mut self) {
        let tick = self.state.tick;
        let first = self.amendments.partition_point(|made| made.0 < tick);
        for (_, amendment) in self.amendments[first..].iter().take_while(|made| made.0 == tick) {
            let outcome = self.state.amend(amendment, &mut self.scratch);
            debug_assert!(outcome.is_ok(), "it has been made on this state before");
        }
    }

    /// The earliest tick that can be gone back to.
    pub fn first_tick(&self) -> u64 {
        self.keyframes[0].0.tick
    }

    /// Changes the present state, now and whenever this tick is replayed. What was known of later ticks is
    /// forgotten; and so is the past, once the amendments take more than the budget.
    pub fn amend(&mut self, amendment: Amendment) -> Result<(), WorldError> {
        self.state.amend(&amendment, &mut self.scratch)?;
        let tick = self.state.tick;
        if self.frontier > tick {
            self.frontier = tick;
            self.keyframes.retain(|keyframe| keyframe.0.tick <= tick);
            self.log.retain(|entry| entry.0 <= tick);
            self.amendments.retain(|made| made.0 <= tick);
            self.amendment_bytes = self.amendments.iter().map(|made| made.1.bytes()).sum();
        }
        self.amendment_bytes += amendment.bytes();
        self.amendments.push((tick, amendment));
        if self.amendment_bytes > self.budget {
            self.keyframes = vec![(self.state.clone(), 0)];
            self.first_events.clone_from(&self.scratch.events);
            self.amendments.clear();
            self.amendment_bytes = 0;
        }
        Ok(())
    }

    /// Goes to the best tick from which to step to `tick`, without simulating anything.
    pub fn rewind_for(&mut self, tick: u64) {
        let before = self.keyframes.partition_point(|keyframe| keyframe.0.tick < tick);
        let (keyframe, _) = &self.keyframes[before.saturating_sub(1)];
        if self.state.tick > tick || self.state.tick < keyframe.tick {
            self.restore(before.saturating_sub(1));
        }
    }

    pub fn seek(&mut self, tick: u64) {
        self.rewind_for(tick);
        while self.state.tick < tick {
            self.step();
        }
    }

    /// Drops the keyframes whose loss leaves the smallest gap for their distance from the present.
    /// What remains is dense nearby and sparse far off.
    fn thin(&mut self) {
        while self.keyframes.len() > MAX_KEYFRAMES || self.keyframe_bytes() > self.budget {
            let tick = |index: usize| {
                self.keyframes.get(index).map_or(self.frontier, |keyframe| keyframe.0.tick)
            };
            let worth = |&index: &usize| {
                (tick(index + 1) - tick(index - 1)) as f64
                    / (tick(index).abs_diff(self.state.tick) + 1) as f64
            };
            let Some(least) =
                (1..self.keyframes.len()).min_by(|a, b| worth(a).total_cmp(&worth(b)))
            else {
                return;
            };
            self.keyframes.remove(least);
        }
    }
}
