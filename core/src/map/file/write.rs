//! Writing a scenario as a map file. Whatever has its default value is left out.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::RangeInclusive;

use serde::Serialize;
use serde_json::Value;

use super::FORMAT;
use super::write_blocks::{layers, state_text};
use crate::crowd::CrowdSpec;
use crate::rules::{MobKind, Rules, Setting};
use crate::sim::{DestinationSpec, MobSpec, MoveOrderSpec, Scenario, SweepSpec};
use crate::spawn::{Entry, SpawnerSpec};

/// The keys of one table, each with its value as TOML.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Table(pub Vec<(&'static str, String)>);

/// Floats always keep their decimal point, so that a position is never taken for a block's middle.
pub fn toml(value: impl Serialize) -> String {
    fn render(value: &Value) -> String {
        let joined = |parts: Vec<String>| parts.join(", ");
        match value {
            Value::Array(items) => format!("[{}]", joined(items.iter().map(render).collect())),
            Value::Object(table) => format!(
                "{{ {} }}",
                joined(
                    table.iter().map(|(key, value)| format!("{key} = {}", render(value))).collect()
                )
            ),
            Value::String(text) => toml_edit::Value::from(text).to_string(),
            other => other.to_string(),
        }
    }
    // By way of text, an f32 keeps its short form.
    let text = serde_json::to_string(&value).unwrap_or_default();
    render(&serde_json::from_str(&text).unwrap_or_default())
}

impl Table {
    fn with(mut self, key: &'static str, value: impl Serialize) -> Self {
        self.0.push((key, toml(value)));
        self
    }

    fn unless<T: Serialize + PartialEq>(self, key: &'static str, value: T, default: T) -> Self {
        if value == default { self } else { self.with(key, value) }
    }

    fn maybe(self, key: &'static str, value: Option<impl Serialize>) -> Self {
        value.into_iter().fold(self, |table, value| table.with(key, value))
    }

    fn with_order(self, order: Option<&MoveOrderSpec>) -> Self {
        let Some(MoveOrderSpec { destination, reach, speed }) = order else { return self };
        let table = match destination {
            DestinationSpec::Goto(cell) => self.with("goto", cell),
            DestinationSpec::GotoAny(cells) => self.with("goto_any", cells),
            DestinationSpec::Chase(name) => self.with("chase", name),
        };
        table.unless("reach", *reach, 1).unless("speed", *speed, 1.0)
    }

    fn with_entry(self, entry: &Entry) -> Self {
        let ends = |range: &RangeInclusive<u8>| [*range.start(), *range.end()];
        self.with("kind", entry.name())
            .maybe("riding", name_of(entry.riding))
            .maybe("carrying", name_of(entry.carrying))
            .maybe("block_light", entry.block_light.as_ref().map(ends))
            .maybe("sky_light", entry.sky_light.as_ref().map(ends))
            .maybe("pos", Some(&entry.pos).filter(|pos| !pos.is_empty()))
    }

    fn pairs(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(key, value)| format!("{key} = {value}"))
    }

    pub fn lines(&self) -> String {
        self.pairs().map(|pair| pair + "\n").collect()
    }
}

/// Adds the fields of `$spec` that differ from those of `$plain`, each under its own name.
macro_rules! changed {
    ($table:expr, $spec:expr, $plain:expr; $($field:ident),*) => {
        $table$(.unless(stringify!($field), &$spec.$field, &$plain.$field))*
    };
}

fn name_of(kind: Option<&'static MobKind>) -> Option<&'static str> {
    kind.map(|kind| kind.name)
}

pub fn header(scenario: &Scenario) -> Table {
    let (world, plain) = (&scenario.world, Scenario::new(scenario.rules()));
    let table = changed!(Table::default().with("format", FORMAT), scenario, plain; title, about)
        .with("rules", world.rules().name);
    let has_unknown = world.has_unknown_states()
        || scenario
            .spawners
            .iter()
            .any(|(spec, _)| spec.entries().any(|entry| entry.kind.is_err()));
    changed!(table, world.setting, Setting::default(); difficulty, time, dimension, outside, border)
        .unless("seed", scenario.seed as i64, 0)
        .unless("cut_out", scenario.is_cut_out, false)
        .unless("allow_unknown", has_unknown, false)
}

fn mob(mob: &MobSpec, rules: &Rules) -> Table {
    let malus = mob.malus.iter().map(|&(kind, cost)| (rules.type_name(kind), cost));
    let table = changed!(
        Table::default().with("kind", mob.kind.name).with("at", mob.at), mob, MobSpec::new(mob.kind, mob.at);
        name, baby, health, yaw, motion, on_ground, follow_range, budget_multiplier, avoid_sun,
        can_open_doors, can_float, has_target, instincts
    );
    table
        .maybe("riding", name_of(mob.riding))
        .unless("malus", malus.collect(), BTreeMap::new())
        .with_order(mob.order.as_ref())
}

fn sweep(SweepSpec { sweep, boxes }: &SweepSpec) -> Table {
    let corners = boxes.iter().map(|part| [<[f64; 3]>::from(part.min), part.max.into()].concat());
    Table::default()
        .with("at", sweep.at)
        .with("width", sweep.width)
        .with("height", sweep.height)
        .with("motion", sweep.motion)
        .unless("step_height", sweep.step_height, 0.0)
        .unless("on_ground", sweep.on_ground, false)
        .unless("boxes", corners.collect(), Vec::new())
}

fn spawner((spec, order): &(SpawnerSpec, Option<MoveOrderSpec>)) -> Table {
    let mut table = spec.first.iter().fold(Table::default().with("at", spec.at), Table::with_entry);
    if spec.first.is_none() || !spec.potentials.is_empty() {
        let inline = |entry: &Entry| {
            let pairs: Vec<_> = Table::default()
                .with_entry(entry)
                .unless("weight", entry.weight, 1)
                .pairs()
                .collect();
            format!("    {{ {} }},\n", pairs.join(", "))
        };
        table.0.push((
            "potentials",
            format!("[\n{}]", spec.potentials.iter().map(inline).collect::<String>()),
        ));
    }
    changed!(table, spec, SpawnerSpec::new(spec.at); delay, min_delay, max_delay, count, max_nearby, player_range, range, logic, minecart)
        .with_order(order.as_ref())
}

fn crowd(spec: &CrowdSpec) -> Table {
    changed!(
        Table::default().with("count", spec.count).with("from", spec.from).with("to", spec.to),
        spec, CrowdSpec::new(spec.count, spec.from, spec.to);
        radius, max_speed, time_horizon, neighbor_dist, max_neighbors, avoid, planner, stay, max_acceleration,
        max_turn_rate, replan_ticks, replan_dist, waypoint_radius, speed_group, player_range
    )
}

/// Every list of tables but the layers, by its key.
pub fn lists(scenario: &Scenario) -> [(&'static str, Vec<Table>); 9] {
    fn each<T>(items: &[T], table: impl Fn(&T) -> Table) -> Vec<Table> {
        items.iter().map(table).collect()
    }
    let new = Table::default;
    [
        ("mob", each(&scenario.mobs, |spec| mob(spec, scenario.rules()))),
        ("sweep", each(&scenario.sweeps, sweep)),
        (
            "tnt",
            each(&scenario.tnt, |tnt| {
                new()
                    .with("at", tnt.at)
                    .unless("motion", tnt.motion, Default::default())
                    .with("fuse", tnt.fuse)
            }),
        ),
        (
            "solid",
            each(&scenario.solids, |solid| new().with("kind", solid.kind).with("at", solid.at)),
        ),
        (
            "player",
            each(&scenario.players, |player| {
                new().with("at", player.at).maybe("name", player.name.as_ref())
            }),
        ),
        ("spawner", each(&scenario.spawners, spawner)),
        (
            "collector",
            each(&scenario.collectors, |cells| new().with("from", cells.min).with("to", cells.max)),
        ),
        ("crowd", each(&scenario.crowds, crowd)),
        (
            "edit",
            each(&scenario.edits, |edit| {
                new()
                    .with("tick", edit.tick)
                    .with("at", edit.at)
                    .with("block", state_text(&scenario.world, edit.block))
            }),
        ),
    ]
}

/// A map file that loads back to the same world and entities.
pub fn to_toml(scenario: &Scenario) -> String {
    let mut text = header(scenario).lines() + &layers(&scenario.world);
    for (key, tables) in lists(scenario) {
        for table in tables {
            // Writing to a string cannot fail.
            _ = write!(text, "\n[[{key}]]\n{}", table.lines());
        }
    }
    text
}
