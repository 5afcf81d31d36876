//! `show`: one slice as plain text.

use crate::api::checks::within;
use crate::math::{BOTTOM, TOP};
use crate::sim::State;
use anyhow::Result;
use serde_json::json;

use super::run::entity_rows;
use super::{MapInput, Outcome, Output};
use crate::text::appearance::initial;
use crate::text::{Picture, first_level};

/// One slice as plain text.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Show {
    /// The level. With none, one where something stands.
    pub y: Option<i32>,
}

impl Show {
    pub(super) fn answer(&self, map: &MapInput, output: &mut Output) -> Result<Outcome> {
        self.y.map(|y| within("--y", y, BOTTOM..=TOP)).transpose()?;
        let scenario = map.open(output)?.scenario;
        let state = State::placed(&scenario)?;
        let y = self.y.unwrap_or_else(|| first_level(&scenario));
        let mut picture = Picture::new(&state.world, y).whole();
        let goals = state
            .rows_with_orders()
            .filter_map(|row| state.query(row))
            .flat_map(|query| query.targets);
        let entities =
            entity_rows(&state).into_iter().map(|row| (row.at.cell(), initial(row.kind), row.kind));
        for (cell, letter, meaning) in goals.map(|goal| (goal, 'X', "target")).chain(entities) {
            if cell.y == y {
                picture.mark(cell, letter, meaning);
            }
        }
        let text = if state.world.bounds().is_some() {
            picture.to_string()
        } else {
            "The map has no blocks.\n".into()
        };
        output.write(json!({ "y": y, "lines": Vec::from_iter(text.lines()) }), &text)
    }
}
