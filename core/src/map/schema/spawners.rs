//! The keys of spawners and of their entries.

use std::ops::RangeInclusive;

use super::forms::{Block, Choice, Flag, Inline, Kind, Maybe, forms};
use super::record::record;
use super::{Context, Form, Node, Read, Record, Table};
use crate::limits;
use crate::rules::{MobKind, bare_name};
use crate::spawn::{Entry, Logic, SpawnerSpec};

/// The game saves a spawner's settings as shorts.
const SHORT: i32 = i16::MAX as i32;

record! {
    SpawnerSpec = SpawnerSpec::new(at), checked_by check_entries;
    required at: Block;
    flattened first;
    optional potentials: Potentials, written_if first.is_none();
    optional delay: -1..=SHORT;
    optional min_delay: 0..=SHORT;
    optional max_delay: 0..=SHORT;
    optional count: 0..=SHORT as u32;
    optional max_nearby: 0..=SHORT as u32;
    optional player_range: -SHORT - 1..=SHORT;
    optional range: 0..=limits::SPAWN_RANGE;
    optional logic: Choice(Logic::NAMES, Logic::named);
    optional minecart: Flag;
}

/// An empty spawner has to say that it is, by an empty list of potentials.
fn check_entries(spec: &SpawnerSpec, node: &Node, context: Context) -> Read<()> {
    if spec.first.is_none() && node.get("potentials").is_none() {
        Entry::read(node, context)?;
    }
    Ok(())
}

record! {
    Entry = Entry::of(kind);
    required kind: EntryKind;
    optional riding: Maybe(Kind);
    optional carrying: Maybe(Kind);
    optional block_light: Maybe(LightRange);
    optional sky_light: Maybe(LightRange);
    optional pos: OwnPosition;
    skipped weight;
}

/// A spawner's first entry, which is there if any key of an entry is.
impl Record for Option<Entry> {
    fn list_keys(keys: &mut Vec<&'static str>) {
        Entry::list_keys(keys);
    }

    fn read(node: &Node, context: Context) -> Read<Self> {
        let is_stated = Entry::keys().iter().any(|key| node.get(key).is_some());
        is_stated.then(|| Entry::read(node, context)).transpose()
    }

    fn write(&self, table: &mut Table, context: Context) {
        self.iter().for_each(|entry| entry.write(table, context));
    }
}

/// Only an entry among the potentials has a weight.
struct Potential {
    entry: Entry,
    weight: u32,
}

record! {
    Potential = Potential { entry, weight: 1 };
    included entry;
    optional weight: 0..=i32::MAX as u32;
}

struct Potentials;

impl Form<Vec<Entry>> for Potentials {
    fn read(&self, node: &Node, context: Context) -> Read<Vec<Entry>> {
        node.list(|node| {
            let Potential { entry, weight } = Potential::read_table(node, context)?;
            Ok(Entry { weight, ..entry })
        })
    }

    fn write(&self, entries: &Vec<Entry>, context: Context) -> String {
        let line = |entry: &Entry| {
            let potential = Potential { entry: entry.clone(), weight: entry.weight };
            format!("    {},\n", Inline.write(&potential, context))
        };
        format!("[\n{}]", String::from_iter(entries.iter().map(line)))
    }
}

forms! {
    EntryKind: Result<&'static MobKind, String> = |node, context| match Kind.read(node, context) {
        Err(_) if context.allow_unknown => Ok(Err(bare_name(&node.text()?))),
        known => known.map(Ok),
    }, written |kind| kind.as_ref().map_or_else(String::as_str, |kind| kind.name);
    LightRange: RangeInclusive<u8> = |node, _| {
        match node.array("[least, most]", |node| node.number(0..=15))? {
            [least, most] if least <= most => Ok(least..=most),
            _ => Err(node.expected("[least, most], in that order")),
        }
    }, written |range| [range.start(), range.end()];
    OwnPosition: Vec<f64> = |node, _| {
        let axes = node.list(Node::coordinate)?;
        if axes.len() > 3 || axes.get(1).is_some_and(|y| y.abs() > limits::ALTITUDE) {
            return Err(node.expected("[x, y, z] within the world, or only the first of them"));
        }
        Ok(axes)
    };
}
