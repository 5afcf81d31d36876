//! The table of kinds. What the game's data says is written anew, and all else is kept as it stands.

use mobstep_core::internals::rules::{Control, Evaluator, MobFlags, Navigation, PathType};
use serde_json::Value;

use super::{float, items, join, text};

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
pub fn table(kinds: &[Value], seats: &[Value], old: &str) -> String {
    let (header, sections) = parse(old);
    let section = |name: &str| {
        sections.iter().find(|section| section.0 == name).map_or(&[][..], |section| &section.1)
    };
    let line = |(key, value): &(String, String)| format!("{key} = {value}\n");
    let default = section("default");
    let mut table = format!("{header}\n[default]\n{}", join(default.iter().map(line), ""));
    for kind in kinds {
        let name = text(&kind["name"]);
        let mut from_data = keys_from_data(kind);
        if let Some(seat) = seats.iter().find(|seat| seat["name"] == name) {
            let adult = float(&seat["sit"], 0.0);
            from_data.push(("sit".into(), format!("{adult},{}", float(&seat["baby_sit"], adult))));
        }
        table += &format!("\n[{name}]\n");
        for usual in default {
            let own = from_data.iter().chain(section(name)).find(|pair| pair.0 == usual.0);
            table.extend(own.filter(|&own| own != usual).map(line));
        }
    }
    table
}

fn keys_from_data(kind: &Value) -> Keys {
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
        ("flags", or_none(flags(kind))),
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

fn flags(kind: &Value) -> String {
    let peaceful = kind["allowed_in_peaceful"].as_bool();
    let is_hostile = peaceful.map_or(kind["category"] == "monster", |allowed| !allowed);
    let holds = |name: &String| {
        kind[name] == true
            || items(&kind["tags"]).iter().any(|tag| tag == name)
            || name == "hostile" && is_hostile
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
