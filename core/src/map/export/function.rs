//! A map's changes as `setblock` and `fill` commands.
//!
//! The game runs every line, so none holds a title, a name or any other free text of a map.

use std::collections::BTreeSet;

use fastnbt::Value;

use super::builds::Exported;
use super::contents::Contents;
use super::new_tags;
use crate::math::{Axis, BlockBox, BlockPos};
use crate::rules::Dimension;
use crate::sim::Scenario;
use crate::spawn::SpawnerSpec;

/// The game's default limits on the blocks of one `fill`, and on the commands of one function.
const MAX_FILL: u64 = 32_768;
const MAX_COMMANDS: usize = 65_536;

fn checked(word: &str) -> Result<&str, String> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-.:/".contains(c);
    if word.chars().all(is_plain) {
        Ok(word)
    } else {
        Err(format!("`{word:.80}` cannot stand in a command"))
    }
}

/// Of the tags that [`new_tags::spawner`] makes.
fn snbt(value: &Value) -> Result<String, String> {
    let joined = |parts: Result<Vec<String>, String>| parts.map(|parts| parts.join(","));
    Ok(match value {
        Value::Compound(tags) => {
            let mut tags = Vec::from_iter(tags);
            tags.sort_by_key(|tag| tag.0);
            format!(
                "{{{}}}",
                joined(
                    tags.into_iter()
                        .map(|(key, value)| Ok(format!("{key}:{}", snbt(value)?)))
                        .collect()
                )?
            )
        }
        Value::List(items) => format!("[{}]", joined(items.iter().map(snbt).collect())?),
        Value::String(id) => format!("\"{}\"", checked(id)?),
        Value::Short(number) => format!("{number}s"),
        other => other.as_i64().unwrap_or_default().to_string(),
    })
}

/// Covers the cells with few boxes of one state each, from the bottom up, so that nothing falls or pops off.
fn boxes(scenario: &Scenario, cells: &[BlockPos]) -> Vec<BlockBox> {
    let mut left = rustc_hash::FxHashSet::from_iter(cells.iter().copied());
    let grow = |&first: &BlockPos| {
        let mut part = BlockBox::of(left.take(&first)?);
        for axis in [Axis::X, Axis::Z, Axis::Y] {
            loop {
                let mut next = part;
                next.max[axis] += 1;
                next.min[axis] = next.max[axis];
                let fits = |cell| {
                    left.contains(&cell)
                        && scenario.world.state(cell) == scenario.world.state(first)
                };
                if part.union(next).volume() > MAX_FILL || !next.cells().all(fits) {
                    break;
                }
                next.cells().for_each(|cell| _ = left.remove(&cell));
                part = part.union(next);
            }
        }
        Some(part)
    };
    cells.iter().filter_map(grow).collect()
}

/// The spawners that are new, or whose settings have changed.
fn changed_spawners<'a>(
    &Contents { scenario, version }: &Contents<'a>,
    changed: &[BlockPos],
) -> Vec<&'a SpawnerSpec> {
    let (saved, changed) =
        (&scenario.import.tags.get().block_entities, BTreeSet::from_iter(changed));
    let is_changed = |spec: &&SpawnerSpec| {
        let before = saved
            .get(&spec.at)
            .and_then(|saved| saved.spawner.as_deref())
            .cloned()
            .unwrap_or(SpawnerSpec::new(spec.at));
        changed.contains(&spec.at)
            || new_tags::spawner(&before, version) != new_tags::spawner(spec, version)
    };
    scenario
        .spawners
        .iter()
        .map(|spawner| &spawner.0)
        .filter(|spec| !spec.minecart)
        .filter(is_changed)
        .collect()
}

pub fn write(contents: &Contents) -> Result<Exported, String> {
    let scenario @ Scenario { import, world, .. } = contents.scenario;
    let changed = scenario.changed_cells();
    // A schematic lies nowhere until it is given an offset.
    let corner = import
        .original
        .world()
        .filter(|_| import.settled.world().is_some() && !scenario.is_cut_out && !import.is_placed)
        .and_then(|build| build.bounds());
    let place = |cell: BlockPos| match corner.map(|bounds| cell - bounds.min) {
        Some(BlockPos { x, y, z }) => format!("~{x} ~{y} ~{z}"),
        None if scenario.is_cut_out => (cell - import.shift).to_string(),
        None => cell.to_string(),
    };
    let mut lines = Vec::new();
    for BlockBox { min, max } in boxes(scenario, &changed) {
        let text = contents.text(world.state(min));
        text.properties
            .iter()
            .flat_map(|(key, value)| [key, value])
            .chain([&text.name])
            .try_for_each(|word| checked(word).map(drop))?;
        lines.push(if min == max {
            format!("setblock {} {text}\n", place(min))
        } else {
            format!("fill {} {} {text}\n", place(min), place(max))
        });
    }
    for spec in changed_spawners(contents, &changed) {
        let mut tags = new_tags::spawner(spec, contents.version);
        tags.remove("id");
        // The game does not set a block that is there already, whatever its tags.
        lines.push(format!("setblock {} minecraft:air\n", place(spec.at)));
        lines.push(format!(
            "setblock {} minecraft:spawner{}\n",
            place(spec.at),
            snbt(&Value::Compound(tags))?
        ));
    }
    let mut warnings = Vec::from_iter(
        (!scenario.edits.is_empty())
            .then(|| "the map's edits after tick 0 are left out".to_owned()),
    );
    warnings.extend(
        import.original.world().is_none().then(|| {
            "the map has no base, so every block counts as a change, and no air does".into()
        }),
    );
    warnings.extend(
        (lines.len() > MAX_COMMANDS).then(|| {
            format!("by default the game runs only {MAX_COMMANDS} commands of a function")
        }),
    );
    let whence = match (corner, world.setting.dimension) {
        (Some(_), _) => ", to be run from the build's lowest corner",
        (_, Dimension::Nether) => ", to be run in the Nether",
        (_, Dimension::End) => ", to be run in the End",
        _ => "",
    };
    let summary = format!("the changes to {} of its blocks{whence}", changed.len());
    Ok(Exported {
        bytes: format!("# Made by mobstep: {summary}.\n{}", lines.concat()).into(),
        summary,
        warnings,
    })
}
