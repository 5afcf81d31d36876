//! `why`: the rule and the block that keep a mob from its goal.

use std::fmt::{self, Display};

use anyhow::Result;
use mobstep_core::internals::explain::{NodeOutcome, Why, node_outcome, why};
use mobstep_core::internals::math::BlockPos;
use mobstep_core::internals::path::{Pathfinder, Query};
use mobstep_core::internals::sim::{DestinationSpec, State};
use mobstep_core::internals::trace::EntityId;
use serde::Serialize;

use super::path::NO_AIM;
use super::{MapArgs, Outcome, Output};
use crate::input::parse_cell;
use crate::text::mob_heading;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// Explain this block instead: what the search made of it, and whether the mob can get there
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = parse_cell)]
    at: Option<BlockPos>,
}

#[derive(Serialize)]
struct Answer {
    entity: EntityId,
    #[serde(flatten)]
    why: Why,
    /// What the mob's own search made of the block asked about.
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<NodeOutcome>,
    #[serde(skip)]
    heading: String,
}

#[derive(Serialize)]
struct Report {
    why: Vec<Answer>,
}

impl Args {
    pub fn run(&self, output: &mut Output) -> Result<Outcome> {
        let mut opened = self.map.open(output)?;
        if let (Some(cell), Some(id)) = (self.at, opened.subject) {
            let mob = &mut opened.scenario.mobs[id.index()];
            if mob.order.is_none() {
                mob.set_destination(DestinationSpec::GotoAny(vec![cell]));
            }
        }
        let (state, mut pathfinder) = (State::placed(&opened.scenario)?, Pathfinder::default());
        let progress = output.progress("Searching", Some(state.rows_with_orders().count() as u64));
        let mut answer = |row: usize, own: Query| {
            let at = self.at.map(|cell| node_outcome(&own, cell, &mut pathfinder));
            let asked = self.at.map_or(own.clone(), |cell| own.to_exactly(cell));
            let why = why(&asked, &mut pathfinder);
            progress.advance(1);
            let verb = if why.reached { "can get to" } else { "does not get to" };
            let goal = match asked.targets[..] {
                [only] => only.to_string(),
                _ => "a goal".into(),
            };
            let heading = format!("{} {verb} {goal}.", mob_heading(&opened.scenario, &state, row));
            Answer { entity: state.entities.identities[row].id, why, at, heading }
        };
        let answers =
            state.rows_with_orders().filter_map(|row| Some(answer(row, state.query(row)?)));
        let report = Report { why: answers.collect() };
        drop(progress);
        output.report(&report, &report)
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Answer { why, at, heading, .. } in &self.why {
            writeln!(f, "{heading}")?;
            why.cause.iter().try_for_each(|cause| writeln!(f, "  {}", cause.text))?;
            let prefix = if why.reached { "" } else { "Also: " };
            why.others.iter().try_for_each(|cause| writeln!(f, "  {prefix}{}", cause.text))?;
            at.iter()
                .try_for_each(|outcome| writeln!(f, "  In its own search: {}", outcome.text))?;
        }
        if self.why.is_empty() { f.write_str(NO_AIM) } else { Ok(()) }
    }
}
