//! The spawners and crowds of a map file.

use std::ops::RangeInclusive;

use super::actors::{order, species};
use super::node::{Node, Read};
use crate::crowd::{Avoid, CrowdSpec, MAX_NEIGHBORS, Planner};
use crate::map::limits;
use crate::rules::{Rules, bare_name};
use crate::sim::MoveOrderSpec;
use crate::spawn::{Entry, Logic, SpawnerSpec};

const ENTRY_KEYS: [&str; 6] = ["kind", "riding", "carrying", "block_light", "sky_light", "pos"];
const SPAWNER_KEYS: [&str; 16] = [
    "at",
    "potentials",
    "delay",
    "min_delay",
    "max_delay",
    "count",
    "max_nearby",
    "player_range",
    "range",
    "logic",
    "minecart",
    "goto",
    "goto_any",
    "chase",
    "reach",
    "speed",
];
const CROWD_KEYS: [&str; 18] = [
    "count",
    "from",
    "to",
    "radius",
    "max_speed",
    "time_horizon",
    "neighbor_dist",
    "max_neighbors",
    "avoid",
    "planner",
    "stay",
    "max_acceleration",
    "max_turn_rate",
    "replan_ticks",
    "replan_dist",
    "waypoint_radius",
    "speed_group",
    "player_range",
];
/// The game saves a spawner's settings as shorts.
const SHORT: i32 = i16::MAX as i32;

pub fn spawner(
    node: &Node,
    rules: &'static Rules,
    allow_unknown: bool,
) -> Read<(SpawnerSpec, Option<MoveOrderSpec>)> {
    node.allow(&[&SPAWNER_KEYS[..], &ENTRY_KEYS].concat())?;
    let mut spec = SpawnerSpec::new(node.need("at")?.block()?);
    if node.get("potentials").is_none() || ENTRY_KEYS.iter().any(|key| node.get(key).is_some()) {
        spec.first = Some(entry(node, rules, allow_unknown)?);
    }
    spec.potentials = node.each("potentials", |node| {
        node.allow(&[&ENTRY_KEYS[..], &["weight"]].concat())?;
        let weight = node.optional("weight", |node| node.number(0..=i32::MAX as u32))?;
        Ok(Entry { weight: weight.unwrap_or(1), ..entry(node, rules, allow_unknown)? })
    })?;
    node.update_number("delay", &mut spec.delay, -1..=SHORT)?;
    node.update_number("min_delay", &mut spec.min_delay, 0..=SHORT)?;
    node.update_number("max_delay", &mut spec.max_delay, 0..=SHORT)?;
    node.update_number("count", &mut spec.count, 0..=SHORT as u32)?;
    node.update_number("max_nearby", &mut spec.max_nearby, 0..=SHORT as u32)?;
    node.update_number("player_range", &mut spec.player_range, -SHORT - 1..=SHORT)?;
    node.update_number("range", &mut spec.range, 0..=limits::SPAWN_RANGE)?;
    node.update("logic", &mut spec.logic, |node| node.choice(Logic::NAMES, Logic::named))?;
    node.update("minecart", &mut spec.minecart, Node::flag)?;
    Ok((spec, order(node)?))
}

fn entry(node: &Node, rules: &'static Rules, allow_unknown: bool) -> Read<Entry> {
    let name = node.need("kind")?;
    let kind = match species(&name, rules) {
        Err(_) if allow_unknown => Err(bare_name(&name.text()?)),
        known => Ok(known?),
    };
    Ok(Entry {
        riding: node.optional("riding", |node| species(node, rules))?,
        carrying: node.optional("carrying", |node| species(node, rules))?,
        block_light: node.optional("block_light", light_range)?,
        sky_light: node.optional("sky_light", light_range)?,
        pos: node.optional("pos", own_place)?.unwrap_or_default(),
        ..Entry::of(kind)
    })
}

fn own_place(node: &Node) -> Read<Vec<f64>> {
    match node.list(Node::coordinate)? {
        axes if axes.len() <= 3 && axes.get(1).is_none_or(|y| y.abs() <= limits::ALTITUDE) => {
            Ok(axes)
        }
        _ => Err(node.expected("[x, y, z] within the world, or only the first of them")),
    }
}

fn light_range(node: &Node) -> Read<RangeInclusive<u8>> {
    match node.array("[least, most]", |node| node.number(0..=15))? {
        [least, most] if least <= most => Ok(least..=most),
        _ => Err(node.expected("[least, most], in that order")),
    }
}

pub fn crowd(node: &Node) -> Read<CrowdSpec> {
    node.allow(&CROWD_KEYS)?;
    let count = node.need("count")?.number(0..=limits::UNITS as u32)?;
    let mut spec = CrowdSpec {
        max_acceleration: node.optional("max_acceleration", |node| node.number(0.01..=1e6))?,
        max_turn_rate: node.optional("max_turn_rate", |node| node.number(1.0..=1e6))?,
        player_range: node.optional("player_range", |node| node.number(0.0..=1e6))?,
        ..CrowdSpec::new(count, node.need("from")?.cells()?, node.need("to")?.cells()?)
    };
    // Routes lead through gaps one block wide, so a unit has to fit them.
    node.update_number("radius", &mut spec.radius, 0.05..=0.5)?;
    node.update_number("max_speed", &mut spec.max_speed, 0.01..=40.0)?;
    node.update_number("time_horizon", &mut spec.time_horizon, 0.01..=100.0)?;
    node.update_number("neighbor_dist", &mut spec.neighbor_dist, 0.0..=64.0)?;
    node.update_number("max_neighbors", &mut spec.max_neighbors, 0..=MAX_NEIGHBORS as u32)?;
    node.update_number("replan_ticks", &mut spec.replan_ticks, 1..=1_000_000)?;
    node.update_number("replan_dist", &mut spec.replan_dist, 0.1..=1e6)?;
    node.update_number("waypoint_radius", &mut spec.waypoint_radius, 0.05..=4.0)?;
    node.update_number("speed_group", &mut spec.speed_group, 0..=u32::MAX)?;
    node.update("avoid", &mut spec.avoid, |node| node.choice(Avoid::NAMES, Avoid::named))?;
    node.update("planner", &mut spec.planner, |node| node.choice(Planner::NAMES, Planner::named))?;
    node.update("stay", &mut spec.stay, Node::flag)?;
    Ok(spec)
}
