//! Saving changes into a TOML file as it stands, so that its comments and layout survive.

use std::collections::BTreeSet;
use std::path::Path;

use toml_edit::{ArrayOfTables, DocumentMut, Item, Value};

use super::layers::{built_in_character, shortest_text, spare_characters};
use super::{header, lists};
use crate::map::LoadOptions;
use crate::map::file::{grid_rows, read_toml, tidy_after_quotes};
use crate::map::schema::{Table, key, toml};
use crate::math::BlockPos;
use crate::sim::Scenario;
use crate::world::World;

/// The text of a map file, changed as little as it takes to describe `new`. `folder` is where it lies.
///
/// `None` if that cannot be done: the result is read back, and must be the scenario asked for.
pub fn update_toml(text: &str, folder: &Path, new: &Scenario) -> Option<String> {
    let read = |document: &DocumentMut| {
        read_toml("", &document.to_string(), folder, LoadOptions::default()).ok()
    };
    let mut document: DocumentMut = tidy_after_quotes(text).parse().ok()?;
    let stated_before = header(&read(&document)?);
    update_keys(document.as_table_mut(), &stated_before, &header(new))?;
    // A saved file always states its rules, so that it never depends on a default.
    for (key, value) in header(new).0.into_iter().filter(|pair| pair.0 == "rules") {
        if !document.contains_key(key) {
            set(document.as_table_mut(), key, &value)?;
        }
    }
    for ((key, before), (_, after)) in lists(&read(&document)?).into_iter().zip(lists(new)) {
        if before != after {
            update_list(list(&mut document, key)?, &before, &after)?;
        }
    }
    // Painting one cell can change how the fences beside it join, and those are then painted too.
    for _ in 0..3 {
        let now = read(&document)?;
        let cells = now.world.cells().chain(new.world.cells()).map(|entry| entry.0);
        let differs = |&cell: &BlockPos| {
            now.world.state(cell) != new.world.state(cell)
                || now.world.name_at(cell) != new.world.name_at(cell)
        };
        let changed: BTreeSet<BlockPos> = cells.filter(differs).collect();
        if changed.is_empty() {
            let sorted = |scenario| {
                Vec::from_iter(lists(scenario).into_iter().map(|list| BTreeSet::from_iter(list.1)))
            };
            return (sorted(&now) == sorted(new)).then(|| document.to_string());
        }
        changed.into_iter().try_for_each(|cell| paint(&mut document, &new.world, cell))?;
    }
    None
}

fn list<'a>(document: &'a mut DocumentMut, key: &str) -> Option<&'a mut ArrayOfTables> {
    document
        .entry(key)
        .or_insert(Item::ArrayOfTables(ArrayOfTables::new()))
        .as_array_of_tables_mut()
}

/// Sets a key, and keeps any comment after its old value.
fn set(table: &mut toml_edit::Table, key: &str, text: &str) -> Option<()> {
    let mut value: Value = text.parse().ok()?;
    *value.decor_mut() =
        table.get(key).and_then(Item::as_value).map(Value::decor).cloned().unwrap_or_default();
    table[key] = Item::Value(value);
    Some(())
}

fn update_keys(table: &mut toml_edit::Table, before: &Table, after: &Table) -> Option<()> {
    for (key, _) in before.0.iter().filter(|old| after.0.iter().all(|new| new.0 != old.0)) {
        table.remove(key);
    }
    after
        .0
        .iter()
        .filter(|pair| !before.0.contains(pair))
        .try_for_each(|(key, value)| set(table, key, value))
}

/// Leaves alone the tables at either end that are the same, and rewrites those between.
fn update_list(tables: &mut ArrayOfTables, before: &[Table], after: &[Table]) -> Option<()> {
    let head = before.iter().zip(after).take_while(|(a, b)| a == b).count();
    let tail = before[head..]
        .iter()
        .rev()
        .zip(after[head..].iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    let (before, after) = (&before[head..before.len() - tail], &after[head..after.len() - tail]);
    let own = tables.len();
    for (index, (old, new)) in
        (head..).zip(before.iter().zip(after)).filter(|(_, (old, new))| old != new)
    {
        if index < own {
            update_keys(tables.get_mut(index)?, old, new)?;
        } else {
            // Of a base's entries only a mob can be changed. For any other, reading back fails.
            let mut table = toml_edit::Table::new();
            update_keys(&mut table, &Table::default(), new)?;
            set(&mut table, "from_base", "true")?;
            tables.push(table);
        }
    }
    for _ in after.len()..before.len() {
        tables.get(head + after.len())?;
        tables.remove(head + after.len());
    }
    for new in after.iter().skip(before.len()) {
        let mut table = toml_edit::Table::new();
        update_keys(&mut table, &Table::default(), new)?;
        tables.push(table);
    }
    Some(())
}

/// The legend's character for the state at a cell, added if need be.
fn character_for(document: &mut DocumentMut, world: &World, cell: BlockPos) -> Option<char> {
    let (state, text) = (world.state(cell), shortest_text(world, world.state(cell)).to_string());
    let legend = document.get(key::LEGEND).and_then(Item::as_table_like);
    let is_free =
        |letter: &char| legend.is_none_or(|legend| !legend.contains_key(&letter.to_string()));
    let listed = legend.and_then(|legend| {
        legend.iter().find(|entry| entry.1.as_str() == Some(&text))?.0.parse().ok()
    });
    if let Some(known) = listed.or(built_in_character(world, state).filter(is_free)) {
        return Some(known);
    }
    let new = spare_characters(world.name(state)).find(is_free)?;
    document.entry(key::LEGEND).or_insert(toml_edit::table())[new.to_string().as_str()] =
        toml_edit::value(text);
    Some(new)
}

/// Writes one cell into the last layer that covers its level, or a new one if that covers others too.
fn paint(document: &mut DocumentMut, world: &World, cell: BlockPos) -> Option<()> {
    let [column, line] = make_room(document, cell)?;
    let character = character_for(document, world, cell)?;
    let layers = list(document, key::LAYER)?;
    let levels = |layer: &toml_edit::Table| match layer.get(key::Y)?.as_integer() {
        Some(y) => Some(y..=y),
        None => Some(whole(layer.get(key::Y), 0)?..=whole(layer.get(key::Y), 1)?),
    };
    let y = i64::from(cell.y);
    let covering = layers
        .iter()
        .map(levels)
        .enumerate()
        .filter(|(_, levels)| levels.as_ref().is_some_and(|levels| levels.contains(&y)));
    let index = covering
        .last()
        .filter(|(_, levels)| *levels == Some(y..=y))
        .map_or(layers.len(), |found| found.0);
    if index == layers.len() {
        let mut layer = toml_edit::Table::new();
        set(&mut layer, key::Y, &toml(cell.y))?;
        layers.push(layer);
    }
    change_rows(layers.get_mut(index)?, |rows| {
        rows.resize(rows.len().max(line + 1), Vec::new());
        let row = &mut rows[line];
        row.resize(row.len().max(column + 1), ' ');
        row[column] = character;
    })
}

fn whole(list: Option<&Item>, index: usize) -> Option<i64> {
    list?.get(index)?.as_integer()
}

/// A cell's column and line in the layers. If it lies before the origin, they are all moved over.
fn make_room(document: &mut DocumentMut, cell: BlockPos) -> Option<[usize; 2]> {
    let old = [0, 1].map(|index| whole(document.get(key::ORIGIN), index).unwrap_or(0));
    let new = [old[0].min(cell.x.into()), old[1].min(cell.z.into())];
    if new != old {
        set(document.as_table_mut(), key::ORIGIN, &format!("{new:?}"))?;
        let [columns, lines] = [0, 1].map(|index| (old[index] - new[index]) as usize);
        for layer in list(document, key::LAYER)?.iter_mut() {
            change_rows(layer, |rows| {
                rows.iter_mut().for_each(|row| _ = row.splice(..0, vec![' '; columns]));
                rows.splice(..0, vec![Vec::new(); lines]);
            })?;
        }
    }
    Some([(i64::from(cell.x) - new[0]) as usize, (i64::from(cell.z) - new[1]) as usize])
}

fn change_rows(
    layer: &mut toml_edit::Table,
    change: impl FnOnce(&mut Vec<Vec<char>>),
) -> Option<()> {
    let old = layer.get(key::ROWS).and_then(Item::as_str).unwrap_or("");
    let indentation =
        old.rsplit('\n').next().filter(|last| last.trim().is_empty()).unwrap_or("").to_owned();
    let mut rows: Vec<Vec<char>> = grid_rows(old).map(|row| row.0.chars().collect()).collect();
    rows.truncate(rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1));
    change(&mut rows);
    let text: String =
        rows.iter().map(|row| format!("{indentation}{}\n", String::from_iter(row))).collect();
    set(layer, key::ROWS, &format!("'''\n{text}{indentation}'''"))
}
