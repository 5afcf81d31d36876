//! `run`: simulating for some ticks.

mod frame;
pub mod repeats;
mod summary;

use std::cell::RefCell;

use anyhow::Result;
use frame::Frame;
pub use frame::{EntityRow, entity_rows};

use crate::sim::{MAX_TICKS, Scratch, State};
use crate::world::World;
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};
use summary::Summary;

use super::checks;
use super::{MapInput, Outcome, Output};
use crate::command::progress::Progress;
use crate::text::flow_warning;

const USUAL_TICKS: u64 = 200;

/// Simulates, and reports who arrived and who gave up.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Run {
    /// How many ticks. With none, 200.
    pub ticks: Option<u64>,
    /// Give every entity and event after each tick.
    pub trace: bool,
    /// List the blocks that have changed.
    pub changes: bool,
    /// Run under so many seeds, and report chances in place of all else.
    pub repeats: Option<u32>,
    /// With `repeats`, count the mobs that leave this box.
    pub inside: Option<[[i32; 3]; 2]>,
}

struct Running<'a> {
    state: State,
    scratch: Scratch,
    summary: Summary<'a>,
    last_tick: u64,
    /// The blocks before the last tick, if its changes are asked for.
    previous: Option<World>,
    progress: Progress<'a>,
}

impl Running<'_> {
    /// False if the run is over.
    fn step(&mut self) -> bool {
        let goes_on = self.state.tick < self.last_tick;
        if goes_on {
            if let Some(previous) = &mut self.previous {
                previous.clone_from(&self.state.world);
            }
            self.state.advance(&mut self.scratch);
            self.summary.note(&self.state, &self.scratch.events);
            self.progress.advance(1);
        }
        goes_on
    }

    fn frame(&self) -> Frame<'_> {
        Frame {
            tick: self.state.tick,
            entities: entity_rows(&self.state),
            events: &self.scratch.events,
            changes: self
                .previous
                .as_ref()
                .map(|previous| frame::changes(previous, &self.state.world)),
        }
    }
}

/// Serialising this is what runs the ticks, so that no trace is ever held.
#[derive(Serialize)]
struct Streamed<'a, 'b> {
    #[serde(serialize_with = "stream_frames")]
    trace: &'a RefCell<Running<'b>>,
    #[serde(flatten, serialize_with = "final_report")]
    end: &'a RefCell<Running<'b>>,
}

fn stream_frames<S: Serializer>(run: &&RefCell<Running>, serializer: S) -> Result<S::Ok, S::Error> {
    let (mut run, mut frames) = (run.borrow_mut(), serializer.serialize_seq(None)?);
    while run.step() {
        frames.serialize_element(&run.frame())?;
    }
    frames.end()
}

fn final_report<S: Serializer>(run: &&RefCell<Running>, serializer: S) -> Result<S::Ok, S::Error> {
    let run = run.borrow();
    run.summary.report(&run.state).serialize(serializer)
}

impl Run {
    pub(super) fn answer(&self, map: &MapInput, output: &mut Output) -> Result<Outcome> {
        checks::at_most("--ticks", self.ticks, MAX_TICKS)?;
        repeats::check(self.repeats)?;
        let (ticks, inside) =
            (self.ticks.unwrap_or(USUAL_TICKS), self.inside.map(checks::cells).transpose()?);
        let scenario = map.open(output)?.scenario;
        if let Some(count) = self.repeats {
            let found = repeats::measure(&scenario, count, ticks, inside, output)?;
            return output.write(&found, repeats::Text(&scenario, &found));
        }
        let mut scratch = Scratch::default();
        let planning = output.progress("Planning", None);
        let state = State::new(&scenario, &mut scratch)?;
        drop(planning);
        output.warn(state.crowds.cut_off_warning());
        let mut summary = Summary::new(&scenario, &state);
        summary.note(&state, &scratch.events);
        summary.first_world = self.changes.then(|| state.world.clone());
        let previous = summary.first_world.clone().filter(|_| self.trace);
        let progress =
            if self.trace { Progress::default() } else { output.progress("Running", Some(ticks)) };
        let mut run = Running { state, scratch, summary, last_tick: ticks, previous, progress };
        if self.trace && output.json {
            let run = RefCell::new(run);
            return output.write_json(Streamed { trace: &run, end: &run });
        }
        while run.step() {
            if self.trace {
                output.write_text(run.frame())?;
            }
        }
        drop(run.progress);
        output.warn(flow_warning(&run.state));
        let report = run.summary.report(&run.state);
        output.write(&report, &report)
    }
}
