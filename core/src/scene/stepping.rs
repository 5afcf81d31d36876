//! Moving through time: by ticks, by the steps inside a tick, and by jobs that take a while.

use anyhow::{Context, Result, bail, ensure};

use super::names::chosen;
use super::{Scene, Selection};
use crate::collide::Gather;
use crate::crowd::Planner;
use crate::math::{BlockPos, TICKS_PER_HOUR};
use crate::sim::MAX_TICKS;
use crate::trace::TraceEvent;

/// Ticks, or steps of a search, a second.
pub const SPEEDS: [u32; 10] = [1, 2, 5, 10, 20, 50, 200, 1000, 5000, 20_000];
pub const GAME_SPEED: usize = 4;
/// How many seconds of play may be overdue. A slow machine plays slower, and does not rush afterwards.
const MAX_BACKLOG: f64 = 0.25;

/// Work that is done a slice at a time, so that keys are still heard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Job {
    /// With the ticks that are due.
    Play { due: f64 },
    /// Go to a tick, and then take this many of its steps, or all if it has fewer.
    Seek { tick: u64, steps: usize },
    /// Run to a breakpoint, but no further than this tick.
    Continue { until: u64 },
}

impl Scene {
    /// The tick that the user is at, or on the way to.
    pub fn present(&self) -> u64 {
        if let Some(Job::Seek { tick, .. }) = self.job { tick } else { self.state().tick }
    }

    pub fn tick(&self) -> u64 {
        self.state().tick
    }

    /// The furthest tick that has been made.
    pub fn frontier(&self) -> u64 {
        self.timeline.frontier()
    }

    /// Whether [`Scene::work`] has a job.
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.job, Some(Job::Play { .. }))
    }

    /// As [`Scene::seek`], but a tick beyond the last is refused.
    pub fn go_to_tick(&mut self, tick: u64) -> Result<()> {
        ensure!(tick <= MAX_TICKS, "The last tick is {MAX_TICKS}.");
        self.seek(tick);
        Ok(())
    }

    pub fn seek(&mut self, tick: u64) {
        self.seek_step(tick, 0);
    }

    pub(super) fn seek_step(&mut self, tick: u64, steps: usize) {
        let tick = tick.min(MAX_TICKS);
        self.drop_recording();
        self.timeline.rewind_for(tick);
        self.job = Some(Job::Seek { tick, steps });
    }

    /// From inside a tick, one back is the start of that tick.
    pub fn tick_back(&mut self) {
        self.seek(self.present().saturating_sub(u64::from(self.step == 0)));
    }

    pub(super) fn set_step(&mut self, step: usize) {
        self.step = step.min(self.recording().steps());
        self.answer = None;
        if let Some(recording) = &self.recording {
            self.replay.cover(recording.through(self.step));
        }
        self.follow();
    }

    pub fn step_forward(&mut self) -> Result<()> {
        self.job = None;
        let (tick, step) = (self.state().tick, self.step);
        if step < self.recording().steps() {
            self.set_step(step + 1);
            return Ok(());
        }
        match self.selection {
            Some(Selection::Sweep(_)) => {
                self.say("That was the end of this sweep. Tab selects the next.");
            }
            Some(Selection::Spawner(index)) if !self.state().spawners.awake[index] => {
                bail!(
                    "This spawner is asleep, and makes no attempts. `:player` puts a player at the cursor."
                )
            }
            // A spawner's countdown is the only thing that happens until the next attempt.
            Some(Selection::Spawner(index)) => {
                self.seek(tick + 1);
                self.work(&mut || false);
                self.seek_step(tick + 1 + self.state().spawners.delays[index].max(0) as u64, 1);
            }
            Some(Selection::Natural) => {
                if !self.go_to_next(|event| matches!(event, TraceEvent::Spawn(_))) {
                    self.say(
                        "Nothing has been tried for a minute. w says why the cursor's cell fails.",
                    );
                }
            }
            Some(Selection::Fluids) => {
                self.seek(tick + 1);
                self.work(&mut || false);
                self.go_to_next_fluid_update();
            }
            _ => self.seek_step(tick + 1, 1),
        }
        Ok(())
    }

    /// To the next step at which one of the selected mob's goals starts or stops, or it tries a spot.
    pub fn go_to_next_decision(&mut self) -> Result<()> {
        let decides = self.walker_row().is_some_and(|row| self.state().entities.ai[row].decides);
        ensure!(
            decides,
            "The selection does not decide for itself. `:ai` lets mobs without a goal do so."
        );
        if !self.go_to_next(|event| matches!(event, TraceEvent::Goal(_))) {
            self.say("It has decided nothing for a minute. w says why.");
        }
        Ok(())
    }

    /// Goes to the selection's next step with such an event, and says whether one came within a minute.
    fn go_to_next(&mut self, is_wanted: fn(&TraceEvent) -> bool) -> bool {
        const MAX_TICKS_AHEAD: u64 = 1200;
        for _ in 0..MAX_TICKS_AHEAD {
            let step = self.step;
            if let Some(step) = self.recording().find(step, is_wanted) {
                self.set_step(step);
                return true;
            }
            self.seek(self.state().tick + 1);
            self.work(&mut || false);
        }
        false
    }

    fn go_to_next_fluid_update(&mut self) {
        /// Edits that stir no fluid are passed over, up to so many.
        const MAX_TRIES: usize = 64;
        for _ in 0..MAX_TRIES {
            let (state, next) = (self.state(), self.state().tick + 1);
            let Some(due) = [state.bookings.next_due(next), state.constants.next_edit(next)]
                .into_iter()
                .flatten()
                .min()
            else {
                break;
            };
            self.seek_step(due - 1, 1);
            self.work(&mut || false);
            if self.step > 0 {
                return;
            }
            self.seek(due);
            self.work(&mut || false);
        }
        self.say("The fluids are at rest. Placing or removing a block beside one stirs it.");
    }

    fn go_to_previous_fluid_update(&mut self) {
        /// No fluid waits longer.
        const LONGEST_DELAY: u64 = 30;
        let now = self.state().tick;
        for tick in (now.saturating_sub(LONGEST_DELAY)..now).rev() {
            self.seek_step(tick, usize::MAX);
            self.work(&mut || false);
            if self.step > 0 {
                break;
            }
        }
    }

    pub fn step_back(&mut self) {
        self.job = None;
        let (tick, step) = (self.state().tick, self.step);
        match self.selection {
            Some(Selection::Sweep(_)) => self.set_step(step.saturating_sub(1)),
            _ if step > 1 || tick == 0 => self.set_step(step.saturating_sub(1)),
            Some(Selection::Spawner(index)) => match self.history.last_batch(index, tick) {
                Some(batch) => self.seek_step(batch - 1, usize::MAX),
                None => self.seek(0),
            },
            Some(Selection::Fluids) => self.go_to_previous_fluid_update(),
            _ => self.seek_step(tick - 1, usize::MAX),
        }
    }

    /// To the end of the search, or else of the tick's steps.
    pub fn step_to_end(&mut self) {
        self.job = None;
        let step = self.step;
        let end = self.recording().next_search_end(step);
        self.set_step(end.unwrap_or(usize::MAX));
    }

    /// Shows the selected unit's query under the other planner. The map itself is not changed.
    pub fn switch_planner(&mut self) -> Result<()> {
        let own =
            self.unit().context("Only a crowd unit has a planner. Tab selects one.")?.spec.planner;
        let planner = match self.planner {
            Some(Planner::Jps) => Planner::AStar,
            Some(Planner::AStar) => Planner::Jps,
            None => own,
        };
        self.drop_recording();
        self.planner = Some(planner);
        self.step_to_end();
        Ok(())
    }

    pub fn set_gather(&mut self, name: &str) -> Result<()> {
        self.gather = chosen("gather", name, Gather::ALL, Gather::name)?;
        self.drop_recording();
        self.say(format!(
            "Moves now show the shapes of the {} gather. The result is the same.",
            self.gather
        ));
        Ok(())
    }

    /// To the nearest speed that there is.
    pub fn set_speed(&mut self, wanted: u32) {
        self.speed =
            (0..SPEEDS.len()).min_by_key(|&index| SPEEDS[index].abs_diff(wanted)).unwrap_or(0);
    }

    pub fn change_speed(&mut self, notches: isize) {
        self.speed = self.speed.saturating_add_signed(notches).min(SPEEDS.len() - 1);
    }

    pub fn toggle_play(&mut self) {
        self.job = if self.job.is_some() { None } else { Some(Job::Play { due: 1.0 }) };
    }

    pub fn run_to_breakpoint(&mut self) -> Result<()> {
        ensure!(!self.breakpoints.is_empty(), "There is no breakpoint to run to. B sets one.");
        if !self.stops_in_recording(usize::MAX) {
            self.job = Some(Job::Continue { until: self.state().tick + TICKS_PER_HOUR });
        }
        Ok(())
    }

    pub fn pass_time(&mut self, seconds: f64) {
        if let Some(Job::Play { due }) = &mut self.job {
            let speed = f64::from(SPEEDS[self.speed]);
            *due = (*due + seconds * speed).min(1.0 + MAX_BACKLOG * speed);
        }
    }

    /// Works on the job until that is done or time is up, and says whether anything changed.
    pub fn work(&mut self, time_is_up: &mut dyn FnMut() -> bool) -> bool {
        let mut changed = false;
        while let Some(job) = self.job
            && !(changed && time_is_up())
        {
            match job {
                Job::Play { due } if due < 1.0 => break,
                Job::Play { due } => {
                    self.job = Some(Job::Play { due: due - 1.0 });
                    self.play_one();
                }
                Job::Seek { tick, .. } if self.state().tick < tick => {
                    self.timeline.step();
                    self.after_tick();
                }
                Job::Seek { steps, .. } => {
                    self.job = None;
                    if steps > 0 {
                        self.set_step(steps);
                    }
                }
                Job::Continue { until } if self.state().tick < until => self.tick_watching(),
                Job::Continue { .. } => {
                    self.job = None;
                    self.say("A game hour has passed, and no breakpoint was hit. c goes on.");
                }
            }
            changed = true;
        }
        if changed {
            self.follow();
        }
        changed | self.poll_measuring()
    }

    /// A search that has been stepped into is played to its end. Otherwise ticks are.
    fn play_one(&mut self) {
        if !self.replay.is_searching() {
            self.tick_watching();
        } else if !self.stops_in_recording(self.step + 1) {
            self.set_step(self.step + 1);
            if !self.replay.is_searching() {
                self.job = None;
            }
        }
    }

    pub(super) fn after_tick(&mut self) {
        self.history.record(&self.timeline);
        self.drop_recording();
    }

    /// Where the action is.
    fn focus(&self) -> Option<BlockPos> {
        let moved = self.replay.last_clip().map(|clip| clip.body_after());
        let moved = moved.map(|body| ((body.min + body.max) * 0.5).with_y(body.min.y).cell());
        let own = moved.or(self.cell_of(self.selection?))?;
        let node =
            self.replay.current_search().and_then(|search| search.current).map(|node| node.at);
        let jump = self.replay.route.as_ref().and_then(|route| route.current);
        let jump = jump.map(|([x, z], ..)| BlockPos::new(x, own.y, z));
        Some(
            node.or(jump)
                .or(self.replay.flowing_cell())
                .or(self.replay.attempts.last().map(|attempt| attempt.cell))
                .unwrap_or(own),
        )
    }

    fn follow(&mut self) {
        // A spawner that only counts down gives no reason to leave the level that the user chose.
        let is_idle = matches!(self.selection, Some(Selection::Spawner(_))) && self.step == 0;
        let Some(cell) = self.focus().filter(|_| !is_idle) else { return };
        self.camera.open_side_for(cell);
        if self.camera.follows {
            self.camera.look_at(cell);
        }
    }
}
