//! The blocks of a map file: its legend, layers and edits.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use crate::limits;
use crate::map::BUILT_IN_LEGEND;
use crate::map::legend::unknown_character;
use crate::map::schema::{BlockState, Context, Form, Node, Part, Read, Record, ScheduledEdit, key};
use crate::math::{BOTTOM, BlockBox, BlockPos, TOP};
use crate::rules::StateText;
use crate::sim::{Edit, Scenario};
use crate::world::{MAX_COORDINATE, MAX_SPAN, World};
use crate::world::{Placement, Placer};

type Legend = FxHashMap<char, Placement>;

/// `text` has been read from `node`, so it is known to the release or allowed to be unknown.
fn placement(node: &Node, text: &StateText, world: &mut World) -> Read<Placement> {
    let state = world.lenient_state(text).map_err(|error| node.fault(error))?;
    Ok(Placement::new(world.rules().blocks(), state, text))
}

fn legend(root: &Node, world: &mut World, context: Context) -> Read<Legend> {
    let built_in =
        BUILT_IN_LEGEND.map(|(key, name)| (key, Placement::built_in(world.rules().blocks(), name)));
    let mut legend: Legend = built_in.into_iter().collect();
    for (key, node) in root.optional(key::LEGEND, Node::entries)?.unwrap_or_default() {
        let character =
            key.parse::<char>().ok().filter(|character| !matches!(character, ' ' | '\t' | '\n'));
        let not_one = || {
            node.fault_in(
                Part::ItsKey,
                format!(
                    "a key of the legend must be one character other than a space, not `{key:.40}`"
                ),
            )
        };
        legend.insert(
            character.ok_or_else(not_one)?,
            placement(&node, &BlockState.read(&node, context)?, world)?,
        );
    }
    Ok(legend)
}

/// The rows of a grid, without the indentation of its closing quotes, and how many bytes that was.
pub fn grid_rows(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let last = text.rsplit_once('\n').map_or("", |parts| parts.1);
    let indentation = if last.trim().is_empty() { last } else { "" };
    text.lines().map(move |line| {
        let shared = line
            .bytes()
            .zip(indentation.bytes())
            .take_while(|(a, b)| a == b && a.is_ascii())
            .count();
        (line[shared..].trim_end_matches([' ', '\r']), shared)
    })
}

fn levels(node: &Node) -> Read<RangeInclusive<i32>> {
    let level = |node: &Node| node.number(BOTTOM..=TOP);
    match if node.value.is_array() {
        node.array("one level, or [lowest, highest]", level)?
    } else {
        [level(node)?; 2]
    } {
        [low, high] if low <= high => Ok(low..=high),
        _ => Err(node.expected("[lowest, highest], in that order")),
    }
}

pub fn layers(root: &Node, world: &mut World, context: Context) -> Read<()> {
    let legend = legend(root, world, context)?;
    let origin = root.optional(key::ORIGIN, |node| {
        node.array("[x, z]", |node| node.number(-MAX_COORDINATE..=MAX_COORDINATE))
    })?;
    let [x, z] = origin.unwrap_or([0, 0]);
    root.optional(key::BOUNDS, |node| {
        world.include(node.cells()?).map_err(|error| node.fault(error))
    })?;
    // Everything is checked before anything is placed, so that a refusal is quick.
    let mut volume = 0;
    let layers = root.each(key::LAYER, |node| {
        node.allow(&[key::Y, key::ROWS])?;
        let (levels, rows) = (levels(&node.need(key::Y)?)?, node.need(key::ROWS)?);
        let (cells, extent) = check_grid(&rows, &legend, BlockPos::new(x, *levels.start(), z))?;
        volume += cells * levels.clone().count() as u64;
        if volume > limits::VOLUME {
            return Err(rows.fault(format!(
                "the layers state more than {} blocks, which is the limit",
                limits::VOLUME
            )));
        }
        let extent = extent.map(|flat| BlockBox { max: flat.max.with_y(*levels.end()), ..flat });
        extent
            .map(|extent| world.include(extent))
            .transpose()
            .map_err(|error| rows.fault(error))?;
        Ok((levels, rows))
    })?;
    let mut placer = Placer::default();
    for (levels, rows) in layers {
        for (z, (row, _)) in (z..).zip(grid_rows(rows.string()?)) {
            for (x, placement) in (x..)
                .zip(row.chars())
                .filter_map(|(x, character)| Some((x, *legend.get(&character)?)))
            {
                let column = levels
                    .clone()
                    .try_for_each(|y| placer.paint(world, BlockPos::new(x, y, z), placement));
                column.map_err(|error| rows.fault(error))?;
            }
        }
    }
    placer
        .finish(world)
        .map_err(|error| root.fault(format!("a door has no room for its upper half: {error}")))
}

/// Checks a grid's characters, and returns how many state a block, and the box round those.
fn check_grid(rows: &Node, legend: &Legend, corner: BlockPos) -> Read<(u64, Option<BlockBox>)> {
    let (mut count, mut extent) = (0, None::<BlockBox>);
    for (line, (row, indentation)) in grid_rows(rows.string()?).enumerate() {
        for (column, (byte, character)) in
            row.char_indices().enumerate().filter(|entry| entry.1.1 != ' ')
        {
            let fault = |message: String| {
                rows.fault_in(
                    Part::Character(line, indentation + byte),
                    format!("row {}, column {}: {message}", line + 1, column + 1),
                )
            };
            if !legend.contains_key(&character) {
                return Err(fault(unknown_character(character, legend.keys().copied())));
            } else if line.max(column) >= MAX_SPAN as usize {
                return Err(fault(format!("a map may be {MAX_SPAN} blocks across, and no more")));
            }
            let cell = BlockBox::of(corner.offset(column as i32, 0, line as i32));
            (count, extent) = (count + 1, Some(extent.map_or(cell, |extent| extent.union(cell))));
        }
    }
    Ok((count, extent))
}

pub fn edits(root: &Node, scenario: &mut Scenario, context: Context) -> Read<()> {
    let edits = root.each(key::EDIT, |node| {
        let edit = ScheduledEdit::read_table(node, context)?;
        Ok((placement(node, &edit.block, &mut scenario.world)?, edit, node.clone()))
    })?;
    let mut edits = Vec::from_iter((scenario.edits.len()..).zip(edits));
    edits.sort_by_key(|(_, (_, edit, _))| edit.tick);
    // A fence joins what stands beside it when its edit is made.
    let mut later = scenario.world.clone();
    for (rank, (placement, ScheduledEdit { tick, at, every, .. }, node)) in edits {
        scenario.insert_edit(Edit {
            tick,
            every,
            rank,
            at,
            block: placement.place_alone(&mut later, at).map_err(|error| node.fault(error))?,
        });
    }
    Ok(())
}
