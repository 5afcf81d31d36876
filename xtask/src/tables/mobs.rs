//! The table of kinds. What the game's data says is written anew, and all else is kept as it stands.

use mobstep_core::testing::rules::{Control, Evaluator, MobFlags, Navigation, PathType};
use serde_json::Value;

use super::{Newest, float, items, join, text};

type Keys = Vec<(String, String)>;

/// The text before the first section, and each section's name and keys.
fn parse(table: &str) -> (&str, Vec<(&str, Keys)>) {
    let mut parts = table.split("\n[");
    let header = parts.next().unwrap_or_default();
    let sections = parts.filter_map(|part| {
        let (name, lines) = part.split_once(']')?;
        let pairs = lines.lines().filter_map(|line| line.split_once(" = "));
        Some((name, pairs.map(|(key, value)| (key.into(), value.into())).collect()))
    });
    (header, sections.collect())
}

/// `old` gives the header, the defaults, the order of the keys, and the values that the data lacks.
pub fn table(kinds: &[Value], newest: &Newest, old: &str) -> String {
    let (header, sections) = parse(old);
    let section = |name: &str| {
        sections.iter().find(|section| section.0 == name).map_or(&[][..], |section| &section.1)
    };
    let line = |(key, value): &(String, String)| format!("{key} = {value}\n");
    let default = section("default");
    let mut table = format!("{header}\n[default]\n{}", join(default.iter().map(line), ""));
    for kind in kinds {
        let name = text(&kind["name"]);
        let mut from_data = keys_from_data(kind, newest);
        from_data.extend(keys_from_newest(kind, newest));
        table += &format!("\n[{name}]\n");
        for usual in default {
            let own = from_data.iter().chain(section(name)).find(|pair| pair.0 == usual.0);
            table.extend(own.filter(|&own| own != usual).map(line));
        }
    }
    table
}

/// The line of a kind in a file that has one for each, or null.
fn line_of<'a>(lines: &'a [Value], key: &str, name: &Value) -> &'a Value {
    lines.iter().find(|line| line[key] == *name).unwrap_or(&Value::Null)
}

/// What is known of the newest release alone, and stands in for the others.
fn keys_from_newest(kind: &Value, newest: &Newest) -> Keys {
    let name = &kind["name"];
    let (seat, goals) =
        (line_of(&newest.seats, "name", name), line_of(&newest.goals, "kind", name));
    let (spawn, latest) =
        (&newest.natural["kinds"][text(name)], line_of(&newest.kinds, "name", name));
    let sit = float(&seat["sit"], 0.0);
    let mut keys = vec![("sit", format!("{sit},{}", float(&seat["baby_sit"], sit)))];
    for key in ["saddle", "baby_saddle"] {
        let stated = seat[key].as_array().or(seat["saddle"].as_array());
        keys.extend(
            stated.map(|offset| (key, join(offset.iter().map(|value| float(value, 0.0)), ","))),
        );
    }
    for key in ["armor", "knockback_resistance"] {
        keys.push((key, float(&latest["attributes"][key], 0.0).to_string()));
    }
    if !goals.is_null() {
        keys.push(("pace", format!("{},{}", goals["idle_speed"], goals["chase_speed"])));
    }
    if !spawn.is_null() {
        let words = ["placement", "test", "comfort"].map(|key| text(&spawn[key])).join(" ");
        keys.push(("spawn", format!("{words} {}", spawn["start_limit"])));
        keys.extend(spawn["on"].as_str().map(|tag| ("spawns_on", tag.into())));
    }
    if latest["spawn_box"].as_array().is_some_and(|size| size[0] != latest["width"]) {
        keys.push((
            "spawn_size",
            join(items(&latest["spawn_box"]).iter().map(|side| float(side, 0.0)), ","),
        ));
    }
    keys.push(("category", text(&kind["category"]).into()));
    keys.into_iter().map(|(key, value)| (key.into(), value)).collect()
}

fn keys_from_data(kind: &Value, newest: &Newest) -> Keys {
    let or_none = |text: String| if text.is_empty() { "-".into() } else { text };
    let size = |prefix: &str| {
        let length = |key: &str| float(&kind[format!("{prefix}{key}")], float(&kind[key], 0.0));
        join(["width", "height", "eye_height"].map(length), ",")
    };
    let baby_speed = &kind["baby_movement_speed"];
    let has_own_speed = !baby_speed.is_null() && *baby_speed != kind["movement_speed"];
    let mut keys = vec![
        ("navigation", navigation(kind).to_string()),
        ("evaluator", evaluator(kind).to_string()),
        ("control", control(kind).to_string()),
        ("size", size("")),
        ("speed", kind["movement_speed"].to_string()),
        ("baby_size", if kind["baby_width"].is_null() { "-".into() } else { size("baby_") }),
        ("baby_speed", if has_own_speed { baby_speed.to_string() } else { "-".into() }),
        ("budget", kind["max_visited_nodes"].to_string()),
        ("flying_speed", kind["flying_speed"].as_f64().unwrap_or(0.0).to_string()),
        ("flags", or_none(flags(kind, newest))),
        ("malus", or_none(costs(kind).trim_start().into())),
    ];
    for key in
        ["step_height", "max_health", "follow_range", "required_path_length", "water_slowdown"]
    {
        keys.push((key, float(&kind[key], 0.0).to_string()));
    }
    // Older releases have no such attributes, and the table keeps its own values.
    for key in ["jump_strength", "safe_fall_distance", "fall_damage_multiplier"] {
        keys.extend(
            kind["attributes"][key].as_f64().map(|value| (key, (value as f32).to_string())),
        );
    }
    keys.into_iter().map(|(key, value)| (key.into(), value)).collect()
}

fn flags(kind: &Value, newest: &Newest) -> String {
    let has = |list: &Value, name: &str| items(list).iter().any(|item| item == name);
    let (own_name, latest) = (text(&kind["name"]), line_of(&newest.kinds, "name", &kind["name"]));
    let immunities = &newest.natural["kinds"][own_name]["immune_to"];
    let peaceful = kind["allowed_in_peaceful"].as_bool();
    let is_hostile = peaceful.map_or(kind["category"] == "monster", |allowed| !allowed);
    let holds = |name: &String| {
        kind[name] == true
            || items(&kind["tags"]).iter().any(|tag| tag == name)
            || name == "hostile" && is_hostile
            || name == "burn_in_daylight" && has(&latest["tags"], name)
            || has(&newest.natural[name], own_name)
            || name.strip_prefix("spawns_in_").is_some_and(|block| has(immunities, block))
    };
    join(MobFlags::all().iter_names().map(|flag| flag.0.to_lowercase()).filter(holds), " ")
}

fn costs(kind: &Value) -> String {
    let listed = kind["malus"].as_object().into_iter().flatten();
    listed
        .filter_map(|(name, cost)| {
            let path_type = PathType::named(name).expect("a known path type");
            let cost = float(cost, 0.0);
            (cost != path_type.default_malus()).then(|| format!(" {}={cost}", path_type.old_name()))
        })
        .collect()
}

/// The first entry whose word occurs in a class name; the releases spell those differently.
fn by_class<T: Copy>(class: &Value, entries: &[(&str, T)]) -> Option<T> {
    entries.iter().find(|(word, _)| text(class).contains(word)).map(|entry| entry.1)
}

fn navigation(kind: &Value) -> Navigation {
    let entries = [
        ("WallClimber", Navigation::Climbing),
        ("WaterBound", Navigation::WaterBound),
        ("Flying", Navigation::Flying),
        ("Bee", Navigation::Flying),
        ("Amphibious", Navigation::Amphibious),
        ("Turtle", Navigation::Amphibious),
        ("Frog", Navigation::Amphibious),
    ];
    by_class(&kind["navigation"], &entries).unwrap_or(Navigation::Ground)
}

fn evaluator(kind: &Value) -> Evaluator {
    let entries = [
        ("Fly", Evaluator::Fly),
        ("Swim", Evaluator::Swim),
        ("Amphibious", Evaluator::Amphibious),
        ("Frog", Evaluator::Frog),
    ];
    by_class(&kind["evaluator"], &entries).unwrap_or(Evaluator::Walk)
}

fn control(kind: &Value) -> Control {
    if kind["move_control"] == "MoveControl" {
        return Control::Ordinary;
    }
    let entries = [
        ("Flying", Control::Flying),
        ("Fish", Control::Fish),
        ("SmoothSwimming", Control::Smooth),
        ("Axolotl", Control::Smooth),
        ("Turtle", Control::Turtle),
        ("Drowned", Control::Drowned),
    ];
    by_class(&kind["move_control"], &entries).unwrap_or(Control::Own)
}
