//! The entities and events of one tick, as a trace lists them.

use std::fmt::{self, Display};

use crate::math::{BlockPos, Vec3};
use crate::rules::GoalKind;
use crate::sim::State;
use crate::trace::{EntityId, TickEvent};
use crate::world::World;
use serde::Serialize;

use crate::text::event_in_words;

#[derive(Clone, Debug, Serialize)]
pub struct Decisions {
    goals: Vec<GoalKind>,
    target: Option<EntityId>,
    draws: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct EntityRow {
    pub id: EntityId,
    pub kind: &'static str,
    pub at: Vec3,
    pub motion: Vec3,
    pub on_ground: bool,
    pub health: f32,
    #[serde(flatten)]
    pub decisions: Option<Decisions>,
}

/// Crowd units too, all in order of id.
pub fn entity_rows(state: &State) -> Vec<EntityRow> {
    /// Units cannot be hurt, and a health of 0 would read as dead.
    const UNIT_HEALTH: f32 = 1.0;
    let entities = &state.entities;
    let own =
        entities.identities.iter().zip(&entities.bodies).zip(&entities.vitals).zip(&entities.ai);
    let own = own.map(|(((identity, body), vitals), ai)| EntityRow {
        id: identity.id,
        kind: identity.kind,
        at: body.at,
        motion: body.motion,
        on_ground: body.on_ground,
        health: vitals.health,
        decisions: ai.goals.as_ref().map(|state| Decisions {
            goals: state.running_goals().map(|goal| goal.kind).collect(),
            target: state.target,
            draws: ai.random.draws,
        }),
    });
    let units = state.crowds.units().map(|unit| EntityRow {
        id: EntityId(unit.id),
        kind: "unit",
        at: unit.at,
        motion: unit.motion,
        on_ground: true,
        health: UNIT_HEALTH,
        decisions: None,
    });
    let mut rows: Vec<_> = own.chain(units).collect();
    rows.sort_by_key(|row| row.id);
    rows
}

#[derive(Serialize)]
pub struct Frame<'a> {
    pub tick: u64,
    pub entities: Vec<EntityRow>,
    pub events: &'a [TickEvent],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changes: Option<Vec<Change>>,
}

/// A cell, and its new state with every property, in order of name.
pub type Change = (i32, i32, i32, String);

pub fn changes(before: &World, after: &World) -> Vec<Change> {
    let change = |(cell, state): (BlockPos, _)| {
        let mut text = after.text(state);
        text.properties.sort();
        (cell.x, cell.y, cell.z, text.to_string())
    };
    after.changes_since(before).into_iter().map(change).collect()
}

impl Display for Frame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "tick {}", self.tick)?;
        for EntityRow { id, kind, at, motion, on_ground, .. } in &self.entities {
            let footing = if *on_ground { "  on the ground" } else { "" };
            writeln!(f, "  {kind} {id}  at {at:.4}  motion {motion:.4}{footing}")?;
        }
        self.changes
            .iter()
            .flatten()
            .try_for_each(|(x, y, z, state)| writeln!(f, "  {x} {y} {z} is now {state}"))?;
        for event in self.events {
            let id = event.entity.map(|id| format!(" {id}")).unwrap_or_default();
            writeln!(f, "  * {}{id} {}", event.kind, event_in_words(event.what))?;
        }
        Ok(())
    }
}
