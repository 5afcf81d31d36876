//! `why`: what a mob does, what keeps it from its goal, and a fix.

use std::fmt::{self, Display};

use crate::entity::{Destination, MoveOrder};
use crate::explain::{
    Cause, Diagnosis, LoneMob, NodeOutcome, diagnose, node_outcome, why_dry, why_idle,
};
use anyhow::Result;

use crate::sim::{DestinationSpec, Scratch, State};
use crate::trace::EntityId;
use serde::Serialize;

use super::path::NO_AIM;
use super::{MapInput, Outcome, Output};
use crate::api::checks::entity_cell;
use crate::text::{diagnosis_in_words, mob_heading};

/// Of the mobs that decide for themselves, only so many are explained.
const MAX_DECIDING: usize = 100;

/// What keeps each mob from its goal: the walk, the rule, the block, and a fix that was tried.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Why {
    /// Explain this block instead: what the search made of it, and whether the mob can get there.
    pub at: Option<[i32; 3]>,
}

#[derive(Serialize)]
struct Answer {
    entity: EntityId,
    #[serde(flatten)]
    why: Diagnosis,
    /// What the mob's own search made of the block asked about.
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<NodeOutcome>,
    #[serde(skip)]
    heading: String,
}

#[derive(Serialize)]
struct Decisions {
    entity: EntityId,
    reasons: Vec<String>,
    #[serde(skip)]
    heading: String,
}

#[derive(Serialize)]
struct Report {
    why: Vec<Answer>,
    /// On a map with no mob to ask, why the block asked about is dry.
    #[serde(skip_serializing_if = "Option::is_none")]
    water: Option<Cause>,
    /// For each mob that decides for itself, what it will and will not do.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    decisions: Vec<Decisions>,
}

impl Why {
    pub(super) fn answer(&self, map: &MapInput, output: &mut Output) -> Result<Outcome> {
        let asked = self.at.map(entity_cell).transpose()?;
        let mut opened = map.open(output)?;
        if let (Some(cell), Some(id)) = (asked, opened.subject) {
            let mob = &mut opened.scenario.mobs[id.index()];
            if mob.order.is_none() {
                mob.set_destination(DestinationSpec::GotoAny(vec![cell]));
            }
        }
        let (state, mut scratch) = (State::placed(&opened.scenario)?, Scratch::default());
        let progress = output.progress("Searching", Some(state.rows_with_orders().count() as u64));
        let answer = |row: usize| {
            let mut lone = LoneMob::new(&state, row, state.order(row)?.clone())?;
            let own = lone.query()?;
            let at = asked.map(|cell| node_outcome(&own, cell, &mut scratch.tick.pathfinder));
            if let Some(cell) = asked {
                lone.give_order(MoveOrder {
                    destination: Destination::Cells([cell].into()),
                    reach: 0,
                    ..lone.order.clone()
                });
            }
            let goal = match lone.query()?.targets[..] {
                [only] => only.to_string(),
                _ => "a goal".into(),
            };
            let why = diagnose(lone, &mut scratch)?;
            progress.advance(1);
            let verb = if why.walk.arrives { "gets to" } else { "does not get to" };
            let heading = format!("{} {verb} {goal}.", mob_heading(&opened.scenario, &state, row));
            Some(Answer { entity: state.entities.identities[row].id, why, at, heading })
        };
        let why = Vec::from_iter(state.rows_with_orders().filter_map(answer));
        let water =
            asked.filter(|_| why.is_empty()).map(|cell| why_dry(&state, cell, &mut scratch));
        let deciding = (0..state.entities.len())
            .filter(|&row| state.entities.ai[row].decides && asked.is_none());
        let decisions = deciding.take(MAX_DECIDING).map(|row| Decisions {
            entity: state.entities.identities[row].id,
            reasons: why_idle(&state, row, &mut scratch)
                .into_iter()
                .map(|reason| reason.0)
                .collect(),
            heading: mob_heading(&opened.scenario, &state, row),
        });
        let report = Report { why, water, decisions: decisions.collect() };
        drop(progress);
        output.write(&report, &report)
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Answer { why, at, heading, .. } in &self.why {
            writeln!(f, "{heading}")?;
            diagnosis_in_words(why).iter().try_for_each(|line| writeln!(f, "  {line}"))?;
            at.iter()
                .try_for_each(|outcome| writeln!(f, "  In its own search: {}", outcome.text))?;
        }
        for Decisions { reasons, heading, .. } in &self.decisions {
            writeln!(f, "{heading} decides for itself.")?;
            reasons.iter().try_for_each(|reason| writeln!(f, "  {reason}"))?;
        }
        match &self.water {
            Some(cause) => writeln!(f, "{}", cause.text),
            None if self.why.is_empty() && self.decisions.is_empty() => f.write_str(NO_AIM),
            None => Ok(()),
        }
    }
}
