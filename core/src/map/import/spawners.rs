//! A spawner's settings and entries, as each era saved them.

use std::ops::RangeInclusive;

use super::kind_names::{kind_name, kind_of, name_of};
use super::nbt::Tag;
use crate::limits;
use crate::math::BlockPos;
use crate::rules::Rules;
use crate::spawn::{Entry, SpawnerSpec};

/// The era is told by the shape of the tags, since schematics often state no version.
pub fn read(tags: Tag, at: BlockPos, rules: &'static Rules) -> SpawnerSpec {
    let mut spec = SpawnerSpec::new(at);
    // Before each setting had its own default, the first of a group brought the others with it.
    let setting = |key, leader, default: i32| match tags.get(key).int() {
        Some(value) if rules.spawn.settings_default_singly || tags.has(leader) => {
            i32::from(value as i16)
        }
        None if !rules.spawn.settings_default_singly && (tags.has(leader) || key == "Delay") => 0,
        _ => default,
    };
    let natural = |key, leader, default: u32| setting(key, leader, default as i32).max(0) as u32;
    spec.delay = setting("Delay", "Delay", spec.delay).max(-1);
    spec.min_delay = setting("MinSpawnDelay", "MinSpawnDelay", spec.min_delay).max(0);
    spec.max_delay = setting("MaxSpawnDelay", "MinSpawnDelay", spec.max_delay).max(0);
    spec.count = natural("SpawnCount", "MinSpawnDelay", spec.count);
    spec.max_nearby = natural("MaxNearbyEntities", "MaxNearbyEntities", spec.max_nearby);
    spec.player_range = setting("RequiredPlayerRange", "MaxNearbyEntities", spec.player_range);
    spec.range = natural("SpawnRange", "SpawnRange", spec.range).min(limits::SPAWN_RANGE);

    spec.first = match tags.get("EntityId").string() {
        Some(id) => entry(
            Some(kind_name(if id.is_empty() { "Pig" } else { id }, tags.get("SpawnData"))),
            tags.get("SpawnData"),
            rules,
        ),
        None => spawn_data(tags.get("SpawnData"), rules),
    };
    let potential = |item: Tag| {
        let entry = match item.get("Type").string() {
            Some(id) => {
                entry(Some(kind_name(id, item.get("Properties"))), item.get("Properties"), rules)
            }
            None => spawn_data(item.either(["data", "Entity"]), rules),
        };
        Some(Entry {
            weight: item
                .either(["weight", "Weight"])
                .int()
                .map_or(1, |weight| weight.max(0) as u32),
            ..entry?
        })
    };
    spec.potentials = tags.get("SpawnPotentials").items().filter_map(potential).collect();
    spec
}

/// The tags in a spawner's entries that would change what it makes. Only an entry's kind and stack are read.
pub fn unread_entity_tags(spawner: Tag) -> Vec<&'static str> {
    const FLAGS: [&str; 6] =
        ["IsBaby", "Age", "NoAI", "NoGravity", "Invulnerable", "CanBreakDoors"];
    const LISTS: [&str; 8] = [
        "Pos",
        "Motion",
        "attributes",
        "Attributes",
        "active_effects",
        "ActiveEffects",
        "ArmorItems",
        "Equipment",
    ];
    const OTHERS: [&str; 3] = ["Size", "Health", "equipment"];
    let potentials = spawner
        .get("SpawnPotentials")
        .items()
        .flat_map(|item| ["data", "Entity", "Properties"].map(|key| item.get(key)));
    let entries = Vec::from_iter(
        potentials.chain([spawner.get("SpawnData")]).flat_map(|data| [data, data.get("entity")]),
    );
    let counts = |key: &&str| {
        entries.iter().map(|entry| entry.get(key)).any(|tag| match key {
            _ if FLAGS.contains(key) => tag.is_true(),
            _ if LISTS.contains(key) => tag.items().next().is_some(),
            _ => tag.exists(),
        })
    };
    FLAGS.into_iter().chain(LISTS).chain(OTHERS).filter(counts).collect()
}

/// From 1.18 the entity is one level down, beside any custom rules.
fn spawn_data(data: Tag, rules: &'static Rules) -> Option<Entry> {
    let entity = if data.has("entity") { data.get("entity") } else { data };
    let custom = Some(data.get("custom_spawn_rules")).filter(|custom| custom.exists());
    Some(Entry {
        block_light: custom.map(|custom| light_range(custom.get("block_light_limit"))),
        sky_light: custom.map(|custom| light_range(custom.get("sky_light_limit"))),
        ..entry(name_of(entity, entity), entity, rules)?
    })
}

fn entry(name: Option<String>, entity: Tag, rules: &'static Rules) -> Option<Entry> {
    Some(Entry {
        riding: kind_of(entity.get("Riding"), rules),
        carrying: entity.get("Passengers").items().find_map(|passenger| kind_of(passenger, rules)),
        ..Entry::of(rules.mob_kind(&name?).map_err(|unknown| unknown.name))
    })
}

/// One number, a pair, or a compound with both ends.
fn light_range(limit: Tag) -> RangeInclusive<u8> {
    let named = || Some([limit.get("min_inclusive").int()?, limit.get("max_inclusive").int()?]);
    let ends = limit
        .int()
        .map(|level| [level; 2])
        .or_else(|| limit.ints())
        .or_else(named)
        .unwrap_or([0, 15]);
    let [least, most] = ends.map(|level| level.clamp(0, 15) as u8);
    least..=most.max(least)
}
