//! The table of goals.

use serde_json::Value;

use super::{items, join, text};

const HEADER: &str = "\
# The goals of each kind that has them in 26.2, in the game's order. Made by `cargo xtask`.
#
# `traits` describes the kind. Each `targeting` and `goals` line is one goal of that list.
# A parameter that is false, null or empty is left out.
";

fn parameters(object: &Value, skipped: &[&str]) -> String {
    let pair = |(key, value): (&String, &Value)| match value {
        _ if skipped.contains(&key.as_str()) => None,
        Value::Null | Value::Bool(false) => None,
        Value::Array(list) if list.is_empty() => None,
        Value::Array(list) => Some(format!("{key}={}", join(list.iter().map(text), ","))),
        Value::String(word) => Some(format!("{key}={word}")),
        other => Some(format!("{key}={other}")),
    };
    join(object.as_object().into_iter().flatten().filter_map(pair), " ")
}

pub fn table(kinds: &[Value]) -> String {
    let mut table = HEADER.to_owned();
    for kind in kinds.iter().filter(|kind| kind["goals"].is_array()) {
        let traits = parameters(kind, &["kind", "idle_speed", "chase_speed", "targeting", "goals"]);
        table += &format!("\n[{}]\ntraits = {traits}\n", text(&kind["kind"]));
        for list in ["targeting", "goals"] {
            table.extend(
                items(&kind[list])
                    .iter()
                    .map(|goal| format!("{list} = {}\n", parameters(goal, &[]))),
            );
        }
    }
    table
}
