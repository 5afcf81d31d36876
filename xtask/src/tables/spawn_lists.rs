//! The table of what spawns naturally in each biome and structure.

use serde_json::Value;

use super::{items, join, text};

const HEADER: &str = "\
# What spawns naturally in each biome and structure of 26.2. Made by `cargo xtask`.
#
# A category's list holds kind,weight,least,most. `costs` holds kind,charge,budget. A structure has `within`.
";

pub fn table(natural: &Value) -> String {
    let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let entry = |entry: &Value| {
        if entry.is_array() { join(items(entry).iter().map(word), ",") } else { word(entry) }
    };
    let mut table = HEADER.to_owned();
    for (name, keys) in
        ["biomes", "structures"].iter().filter_map(|sort| natural[sort].as_object()).flatten()
    {
        table += &format!("\n[{name}]\n");
        for (key, value) in keys.as_object().into_iter().flatten() {
            let value = match value {
                Value::Object(costs) => {
                    join(costs.iter().map(|(kind, cost)| format!("{kind},{}", entry(cost))), " ")
                }
                Value::Array(list) if list.is_empty() => "-".into(),
                Value::Array(list) => join(list.iter().map(entry), " "),
                _ => text(value).into(),
            };
            table += &format!("{key} = {value}\n");
        }
    }
    table
}
