//! `show`: one slice as plain text.

use anyhow::Result;
use mobstep_core::internals::math::{BOTTOM, TOP};
use mobstep_core::internals::sim::State;
use serde_json::json;

use super::run::entity_rows;
use super::{MapArgs, Outcome, Output};
use crate::appearance::initial;
use crate::text::{Picture, first_level};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// The level [default: one where something stands]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = clap::value_parser!(i32).range(i64::from(BOTTOM)..=i64::from(TOP)))]
    y: Option<i32>,
}

impl Args {
    pub fn run(&self, output: &mut Output) -> Result<Outcome> {
        let scenario = self.map.open(output)?.scenario;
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
        output.report(json!({ "y": y, "lines": Vec::from_iter(text.lines()) }), &text)
    }
}
