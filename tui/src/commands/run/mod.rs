//! `run`: simulating for some ticks.

mod frame;
pub mod repeats;
mod summary;

use std::cell::RefCell;

use anyhow::Result;
use frame::Frame;
pub use frame::{EntityRow, entity_rows};
use mobstep_core::internals::math::BlockBox;
use mobstep_core::internals::sim::{MAX_TICKS, Scratch, State};
use mobstep_core::internals::world::World;
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};
use summary::Summary;

use super::{MapArgs, Outcome, Output};
use crate::input::parse_box;
use crate::progress::Progress;
use crate::text::flow_warning;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// How many ticks to simulate; 20 are a second
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(..=MAX_TICKS))]
    ticks: u64,
    /// Print every entity and event after each tick
    #[arg(long)]
    trace: bool,
    /// List the blocks that have changed
    #[arg(long)]
    changes: bool,
    /// Run under so many seeds, and report chances
    #[arg(long, value_name = "N", conflicts_with_all = ["trace", "changes"], value_parser = clap::value_parser!(u32).range(1..=repeats::MAX_REPEATS))]
    repeats: Option<u32>,
    /// With --repeats, count the mobs that leave this box
    #[arg(long, value_name = "X,Y,Z:X,Y,Z", requires = "repeats", allow_hyphen_values = true, value_parser = parse_box)]
    inside: Option<BlockBox>,
}

struct Run<'a> {
    state: State,
    scratch: Scratch,
    summary: Summary<'a>,
    last_tick: u64,
    /// The blocks before the last tick, if its changes are asked for.
    previous: Option<World>,
    progress: Progress,
}

impl Run<'_> {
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
    trace: &'a RefCell<Run<'b>>,
    #[serde(flatten, serialize_with = "final_report")]
    end: &'a RefCell<Run<'b>>,
}

fn stream_frames<S: Serializer>(run: &&RefCell<Run>, serializer: S) -> Result<S::Ok, S::Error> {
    let (mut run, mut frames) = (run.borrow_mut(), serializer.serialize_seq(None)?);
    while run.step() {
        frames.serialize_element(&run.frame())?;
    }
    frames.end()
}

fn final_report<S: Serializer>(run: &&RefCell<Run>, serializer: S) -> Result<S::Ok, S::Error> {
    let run = run.borrow();
    run.summary.report(&run.state).serialize(serializer)
}

impl Args {
    pub fn run(&self, output: &mut Output) -> Result<Outcome> {
        let scenario = self.map.open(output)?.scenario;
        if let Some(count) = self.repeats {
            let found = repeats::measure(&scenario, count, self.ticks, self.inside, output)?;
            return output.report(&found, repeats::Text(&scenario, &found));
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
        let progress = if self.trace {
            Progress::default()
        } else {
            output.progress("Running", Some(self.ticks))
        };
        let mut run = Run { state, scratch, summary, last_tick: self.ticks, previous, progress };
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
        output.report(&report, &report)
    }
}
