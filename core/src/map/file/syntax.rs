//! Parsing TOML and JSON, and finding a faulty value in the text again.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use serde_json::Value;
use serde_json::value::RawValue;
use toml_edit::{Document, Item};

use super::read::{Failure, scenario};
use crate::map::error::span_of;
use crate::map::schema::{Fault, Node, Part, Step};
use crate::map::text::{check_item_count, check_toml_size};
use crate::map::{LoadOptions, MapError};
use crate::sim::Scenario;

pub fn read_toml(
    file: &str,
    text: &str,
    folder: &Path,
    options: LoadOptions,
) -> Result<Scenario, MapError> {
    check_toml_size(file, text)?;
    let text = &*tidy_after_quotes(text);
    let document = Document::parse(text).map_err(|error| {
        let span = error.span().unwrap_or(0..0);
        let cause = pasted_text(text, span.start).unwrap_or(error.message());
        MapError::at(file, text, span, format!("this is not valid TOML: {cause}"))
    })?;
    let tree = tree_of(document.as_item())
        .map_err(|(span, message)| MapError::at(file, text, span, message))?;
    scenario(&Node::root(&tree, true), folder, options).map_err(|failure| match failure {
        Failure::Here(fault) => {
            MapError::at(file, text, find_in_toml(text, document.as_item(), &fault), fault.message)
        }
        Failure::InBase(error) => error,
    })
}

/// What a chat or a web page may have put into the line round a byte, and the parser's message would not name.
fn pasted_text(text: &str, at: usize) -> Option<&'static str> {
    let line = text[text.get(..at)?.rfind('\n').map_or(0, |end| end + 1)..].lines().next()?;
    if line.trim_start().starts_with("```") {
        Some("take out this Markdown code fence, and its partner")
    } else if line.chars().any(|letter| letter.is_whitespace() && !letter.is_ascii()) {
        Some("this line has a no-break or other special space; type a plain one")
    } else {
        line.contains(['“', '”', '‘', '’'])
            .then_some("this line has curly quotes; type straight ones")
    }
}

pub fn read_json(
    file: &str,
    text: &str,
    folder: &Path,
    options: LoadOptions,
) -> Result<Scenario, MapError> {
    check_item_count(file, text)?;
    let tree: Value = serde_json::from_str(text).map_err(|error| {
        let line = text
            .split_inclusive('\n')
            .take(error.line().saturating_sub(1))
            .map(str::len)
            .sum::<usize>();
        let at = line + error.column().saturating_sub(1);
        MapError::at(file, text, at..at + 1, format!("this is not valid JSON: {error}"))
    })?;
    scenario(&Node::root(&tree, false), folder, options).map_err(|failure| match failure {
        Failure::Here(fault) => {
            MapError::about(file, text, find_in_json(text, &fault), fault.message)
        }
        Failure::InBase(error) => error,
    })
}

pub fn tree_of_text(text: &str) -> Option<Value> {
    tree_of(Document::parse(text).ok()?.as_item()).ok()
}

type Unreadable = (Range<usize>, &'static str);

fn tree_of(item: &Item) -> Result<Value, Unreadable> {
    match item {
        Item::None => Ok(Value::Null),
        Item::Value(value) => tree_of_value(value),
        Item::Table(table) => tree_of_table(table),
        Item::ArrayOfTables(tables) => tables.iter().map(|table| tree_of_table(table)).collect(),
    }
}

fn tree_of_table(table: &dyn toml_edit::TableLike) -> Result<Value, Unreadable> {
    table.iter().map(|(key, item)| Ok((key, tree_of(item)?))).collect()
}

fn tree_of_value(value: &toml_edit::Value) -> Result<Value, Unreadable> {
    use toml_edit::Value as Toml;
    let unreadable = |why| Err((value.span().unwrap_or(0..0), why));
    match value {
        Toml::String(text) => Ok(text.value().as_str().into()),
        Toml::Integer(number) => Ok((*number.value()).into()),
        Toml::Float(number) if number.value().is_finite() => Ok((*number.value()).into()),
        Toml::Float(_) => unreadable("a number must be finite: NaN and infinity are refused"),
        Toml::Boolean(flag) => Ok((*flag.value()).into()),
        Toml::Datetime(_) => unreadable("no key of a map takes a date or a time"),
        Toml::Array(items) => items.iter().map(tree_of_value).collect(),
        Toml::InlineTable(table) => tree_of_table(table),
    }
}

fn find_in_toml(text: &str, root: &Item, fault: &Fault) -> Range<usize> {
    let (mut item, mut span, mut key_span) = (root, 0..0, None);
    for step in &fault.path {
        let next = match step {
            Step::Index(index) => item.get(*index),
            Step::Key(key) => {
                key_span = item.as_table_like().and_then(|table| table.key(key)?.span());
                item.get(key)
            }
        };
        let Some(next) = next else { break };
        (item, span) = (next, next.span().or(key_span.clone()).unwrap_or(span));
    }
    match fault.part {
        Part::ItsKey => key_span.unwrap_or(span),
        Part::Character(line, byte) => {
            // In a string of many lines, the rows lie in the file as they do in the value.
            let written = text
                .get(span.start + 3..span.end)
                .filter(|_| text[span.clone()].contains('\n'))
                .unwrap_or("");
            let row = written.strip_prefix('\n').unwrap_or(written).lines().nth(line);
            let character = row.and_then(|row| row.get(byte..)?.split_inclusive(|_| true).next());
            character.map_or(span, |character| span_of(text, character))
        }
        Part::Whole => span,
    }
}

fn find_in_json<'a>(text: &'a str, fault: &Fault) -> &'a str {
    let mut part = text.trim();
    for step in &fault.path {
        let next = match step {
            Step::Index(index) => serde_json::from_str::<Vec<&RawValue>>(part)
                .ok()
                .and_then(|items| items.get(*index).copied()),
            Step::Key(key) => serde_json::from_str::<HashMap<String, &RawValue>>(part)
                .ok()
                .and_then(|mut table| table.remove(key)),
        };
        let Some(next) = next else { break };
        part = next.get();
    }
    match (fault.part, fault.path.last()) {
        (Part::ItsKey, Some(Step::Key(key))) => {
            text[..span_of(text, part).start].rmatches(key.as_str()).next().unwrap_or(part)
        }
        _ => part,
    }
}

/// Spaces that an editor has left after a grid's opening quotes would count as its first row.
pub fn tidy_after_quotes(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        if line.trim_end().ends_with("'''") || line.trim_end().ends_with(r#"""""#) {
            tidy.extend([line.trim_end(), &line[line.trim_end_matches(['\r', '\n']).len()..]]);
        } else {
            tidy.push_str(line);
        }
    }
    tidy
}
