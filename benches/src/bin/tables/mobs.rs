//! The mob table: one line for each kind.

use mobstep_core::internals::rules::{Control, Evaluator, Navigation, PathType};
use serde_json::Value;

use crate::{flag_list, float, items, join, text};

const HEADER: &str = "\
# Every mob kind of one release. Made by the `tables` tool.
#
# name navigation evaluator control
# adult (width, height, eye height, speed)  baby (the same, or -)
# step-height health follow-range required-path-length budget flying-speed water-slowdown
# jump-strength safe-fall fall-multiplier flags  costs-that-differ-from-the-default...
";

/// Kinds that steer in a way of their own although the data names the ordinary control.
const OWN_MOVEMENT: [&str; 6] =
    ["bat", "ender_dragon", "squid", "glow_squid", "sniffer", "shulker"];
const NO_PATHFINDING: [&str; 6] =
    ["bat", "ghast", "phantom", "slime", "magma_cube", "ender_dragon"];
const PADDLES_BY_BRAIN: [&str; 10] = [
    "villager",
    "camel",
    "camel_husk",
    "sniffer",
    "goat",
    "allay",
    "warden",
    "armadillo",
    "breeze",
    "creaking",
];
const OTHER_BRAINS: [&str; 8] =
    ["piglin", "piglin_brute", "hoglin", "zoglin", "axolotl", "frog", "tadpole", "copper_golem"];
const PERSISTENT: [&str; 6] = ["spider", "cave_spider", "iron_golem", "wolf", "ravager", "dolphin"];
/// Before falls became attributes, these kinds halved their fall distance.
const HORSES: [&str; 6] = ["horse", "donkey", "mule", "skeleton_horse", "zombie_horse", "camel"];

pub fn table(kinds: &[Value]) -> String {
    HEADER.to_owned() + &kinds.iter().map(line).collect::<String>()
}

fn line(kind: &Value) -> String {
    let name = text(&kind["name"]);
    let attribute = |key: &str, missing| float(&kind["attributes"][key], missing);
    let (safe_fall, fall_multiplier) = match name {
        "fox" => (5.0, 1.0),
        _ if HORSES.contains(&name) || name.ends_with("llama") => (6.0, 0.5),
        _ => (3.0, 1.0),
    };
    let field = |key: &str| float(&kind[key], 0.0).to_string();
    let words = [
        name.to_owned(),
        navigation(kind).name().to_owned(),
        evaluator(kind).name().to_owned(),
        control(kind).name().to_owned(),
        dimensions(kind, ""),
        if kind["baby_width"].is_null() { "-".into() } else { dimensions(kind, "baby_") },
        field("step_height"),
        field("max_health"),
        field("follow_range"),
        field("required_path_length"),
        field("max_visited_nodes"),
        kind["flying_speed"].as_f64().unwrap_or(0.0).to_string(),
        field("water_slowdown"),
        attribute("jump_strength", 0.42).to_string(),
        attribute("safe_fall_distance", safe_fall).to_string(),
        attribute("fall_damage_multiplier", fall_multiplier).to_string(),
        flags(kind),
    ];
    format!("{}{}\n", words.join(" "), costs(kind))
}

fn dimensions(kind: &Value, prefix: &str) -> String {
    let field = |key: &str| match &kind[format!("{prefix}{key}")] {
        Value::Null => &kind[key],
        value => value,
    };
    let sizes = ["width", "height", "eye_height"].map(|key| float(field(key), 0.0));
    format!("{},{}", join(sizes, ","), field("movement_speed"))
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

fn flags(kind: &Value) -> String {
    let name = text(&kind["name"]);
    let set = |field: &str| kind[field] == true;
    let tagged = |tag: &str| items(&kind["tags"]).iter().any(|known| known == tag);
    let peaceful = kind["allowed_in_peaceful"].as_bool();
    flag_list([
        ("FLOATS", set("can_float")),
        ("OPENS_DOORS", set("can_open_doors")),
        ("PASSES_DOORS", set("can_pass_doors")),
        ("CROSSES_FENCES", set("can_walk_over_fences")),
        ("BREACHES", set("allow_breaching")),
        ("FIREPROOF", set("fire_immune")),
        ("DRIFTS", set("pushed_by_fluid")),
        ("BREATHES_WATER", set("breathes_underwater")),
        ("STANDS_ON_LAVA", set("stands_on_lava")),
        ("HOSTILE", peaceful.map_or(kind["category"] == "monster", |allowed| !allowed)),
        ("FALLS_UNHURT", tagged("fall_damage_immune")),
        ("WALKS_ON_SNOW", tagged("powder_snow_walkable_mobs")),
        ("NEVER_FREEZES", tagged("freeze_immune_entity_types")),
        ("PADDLES_BY_BRAIN", PADDLES_BY_BRAIN.contains(&name)),
        ("BRAIN", PADDLES_BY_BRAIN.contains(&name) || OTHER_BRAINS.contains(&name)),
        ("PERSISTENT", PERSISTENT.contains(&name)),
    ])
}

/// The first entry whose word occurs in a class name; the releases spell those differently.
fn by_class<T: Copy>(class: &Value, entries: &[(&str, T)]) -> Option<T> {
    entries.iter().find(|(word, _)| text(class).contains(word)).map(|entry| entry.1)
}

fn navigation(kind: &Value) -> Navigation {
    if NO_PATHFINDING.contains(&text(&kind["name"])) {
        return Navigation::None;
    }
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
    if kind["move_control"] == "MoveControl" && !OWN_MOVEMENT.contains(&text(&kind["name"])) {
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
