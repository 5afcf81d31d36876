//! Writing a scenario as a map file, which leaves out whatever has its default value, or as a build.

mod builds;
mod contents;
mod function;
mod layers;
mod new_tags;
mod update;

use std::fmt::Write;

pub use builds::{BuildFormat, Exported, export};
pub use layers::check_writable;
use layers::{layers, shortest_text};
pub use update::update_toml;

use super::schema::{Header, Record, ScheduledEdit, Table, key, write_lists};
use crate::sim::{Edit, Scenario};

fn header(scenario: &Scenario) -> Table {
    let header = Header::of(scenario);
    header.to_table(header.context())
}

/// Every list of tables but the layers, by its key.
fn lists(scenario: &Scenario) -> Vec<(&'static str, Vec<Table>)> {
    let context = Header::of(scenario).context();
    let edit = |&Edit { tick, at, block, every, .. }| {
        ScheduledEdit { tick, at, every, block: shortest_text(&scenario.world, block) }
            .to_table(context)
    };
    let mut lists = write_lists(scenario, context);
    let mut edits = scenario.edits.clone();
    // Only an edit that repeats can meet one of another tick.
    if edits.iter().any(|edit| edit.every.is_some()) {
        edits.sort_by_key(|edit| edit.rank);
    }
    lists.push((key::EDIT, edits.iter().map(edit).collect()));
    lists
}

/// A map file that loads back to the same world and entities.
pub fn to_toml(scenario: &Scenario) -> String {
    // A file has room for one biome.
    let mut header = Header::of(scenario);
    header.setting.biome =
        header.setting.biome.or_else(|| scenario.world.biomes.as_ref()?.commonest());
    let mut text = header.to_table(header.context()).lines() + &layers(&scenario.world);
    for (key, tables) in lists(scenario) {
        for table in tables {
            // Writing to a string cannot fail.
            _ = write!(text, "\n[[{key}]]\n{}", table.lines());
        }
    }
    text
}
