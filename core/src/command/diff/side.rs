//! One side of a comparison: a map to simulate, or a trace that some program recorded.

use crate::command::MapInput;
use crate::map::decode;
use crate::math::{BlockPos, Vec3};
use crate::rules::Rules;
use crate::sim::{Scenario, Scratch, State};
use crate::trace::EntityId;
use anyhow::{Context, Result};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::command::Output;
use crate::command::input::{Input, MapFlags};
use crate::command::path::{Pop, find_all};
use crate::command::run::{EntityRow, entity_rows};

/// An entity in a trace. What a trace leaves out is not compared.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Seen {
    pub id: Option<EntityId>,
    pub kind: Option<String>,
    pub at: Option<Vec3>,
    pub motion: Option<Vec3>,
    pub on_ground: Option<bool>,
    pub health: Option<f32>,
}

#[derive(Deserialize)]
pub struct Frame {
    pub tick: Option<u64>,
    pub entities: Vec<Seen>,
}

#[derive(Deserialize)]
pub struct Search {
    pub entity: Option<EntityId>,
    pub pops: Option<Vec<Pop>>,
    pub nodes: Option<Vec<BlockPos>>,
}

#[derive(Deserialize)]
struct TraceFile<Frames, Searches> {
    trace: Option<Frames>,
    paths: Option<Searches>,
}

enum Content {
    Map(Box<Scenario>),
    Recorded(TraceFile<Vec<Frame>, Vec<Search>>),
}

pub struct Side {
    pub label: String,
    content: Content,
}

/// The entities after each tick, with the tick's number.
pub type Frames = Box<dyn Iterator<Item = (u64, Vec<Seen>)>>;

impl From<EntityRow> for Seen {
    fn from(row: EntityRow) -> Self {
        Seen {
            id: Some(row.id),
            kind: Some(row.kind.into()),
            at: Some(row.at),
            motion: Some(row.motion),
            on_ground: Some(row.on_ground),
            health: Some(row.health),
        }
    }
}

impl Side {
    pub fn open(source: &Input, flags: &MapFlags, output: &mut Output) -> Result<Side> {
        let text = decode(&source.name, &source.bytes).unwrap_or_default();
        let outline = serde_json::from_str::<TraceFile<IgnoredAny, IgnoredAny>>(&text);
        if outline.is_ok_and(|outline| outline.trace.is_some() || outline.paths.is_some()) {
            let recording = serde_json::from_str(&text)
                .with_context(|| format!("{}: this trace is malformed", source.name))?;
            return Ok(Side { label: source.name.clone(), content: Content::Recorded(recording) });
        }
        let opened = MapInput { input: source, flags: flags.clone() }.open(output)?;
        let kind = flags.mob.as_ref().map(|kind| format!(", {kind}")).unwrap_or_default();
        let label = format!("{} ({}{kind})", opened.name, opened.scenario.rules().name);
        Ok(Side { label, content: Content::Map(Box::new(opened.scenario)) })
    }

    /// `None` for a trace.
    pub fn rules(&self) -> Option<&'static Rules> {
        match &self.content {
            Content::Map(scenario) => Some(scenario.rules()),
            Content::Recorded(_) => None,
        }
    }

    pub fn recorded_ticks(&self) -> Option<u64> {
        let Content::Recorded(TraceFile { trace: Some(frames), .. }) = &self.content else {
            return None;
        };
        Some(frames.last().and_then(|frame| frame.tick).unwrap_or(frames.len() as u64))
    }

    /// The side's first searches and its ticks, as far as it has them.
    pub fn unfold(self) -> Result<(Option<Vec<Search>>, Option<Frames>)> {
        let scenario = match self.content {
            Content::Map(scenario) => scenario,
            Content::Recorded(TraceFile { trace, paths }) => {
                let numbered =
                    |(number, frame): (u64, Frame)| (frame.tick.unwrap_or(number), frame.entities);
                return Ok((
                    paths,
                    trace.map(|frames| Box::new((1..).zip(frames).map(numbered)) as Frames),
                ));
            }
        };
        let (mut state, mut scratch) = (State::placed(&scenario)?, Scratch::default());
        let found = find_all(&scenario, &state, true).into_iter();
        let searches = found
            .map(|found| Search {
                entity: Some(found.entity),
                pops: found.pops,
                nodes: Some(found.nodes),
            })
            .collect();
        state.plan_orders(&mut scratch);
        let frames = std::iter::repeat_with(move || {
            state.advance(&mut scratch);
            (state.tick, entity_rows(&state).into_iter().map(Seen::from).collect())
        });
        Ok((Some(searches), Some(Box::new(frames))))
    }
}
