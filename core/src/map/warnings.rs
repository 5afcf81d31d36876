//! What is legal in a map but unlikely to be meant, and what had to be left out of it.

use std::collections::BTreeMap;

use super::printable;
use crate::collide::{CollisionContext, first_collision};
use crate::math::EPSILON;
use crate::rules::{BlockFlags, MobFlags};
use crate::sim::Scenario;
use crate::world::World;

/// A build can have hundreds of mobs in walls.
const MAX_SIMILAR: usize = 3;

/// How many there are of each block that the rules do not know.
pub fn unknown_blocks(world: &World) -> BTreeMap<String, u64> {
    let mut counts = BTreeMap::new();
    if world.has_unknown_states() {
        for (state, count) in world.census().into_iter().filter(|entry| world.is_unknown(entry.0)) {
            *counts.entry(world.name(state).to_owned()).or_default() += count;
        }
    }
    counts
}

fn listed(counts: &BTreeMap<String, u64>) -> String {
    counts.iter().map(|(name, count)| format!("{name} ({count})")).collect::<Vec<_>>().join(", ")
}

pub fn warnings(scenario: &Scenario) -> Vec<String> {
    let (world, mut all) = (&scenario.world, Vec::new());
    let mut add = |mut sort: Vec<String>| {
        sort.dedup();
        let more = sort.len().saturating_sub(MAX_SIMILAR);
        all.extend(sort.iter().take(MAX_SIMILAR).map(|warning| printable(warning)));
        all.extend((more > 0).then(|| format!("and {more} more like that")));
    };
    let unknown = unknown_blocks(world);
    if !unknown.is_empty() {
        add(vec![format!(
            "blocks that {} does not have act as full cubes: {}",
            world.rules().name,
            listed(&unknown)
        )]);
    }
    if !scenario.import.left_out.is_empty() {
        add(vec![format!("entities left out: {}", listed(&scenario.import.left_out))]);
    }
    if !scenario.import.unread.is_empty() {
        add(vec![format!(
            "not read, although it could change an answer: {}",
            listed(&scenario.import.unread)
        )]);
    }
    add(scenario.import.notes.iter().cloned().collect());
    if let Some(first) = world.ungenerated.first() {
        let columns: u64 =
            world.ungenerated.iter().map(|part| part.volume() / part.size().y as u64).sum();
        add(vec![format!(
            "{columns} columns of this box, such as {first}, lie in chunks that are \
             not generated, or not finished. They are drawn as unknown, and no \
             answer holds there"
        )]);
    }
    super::assumptions::assumptions(scenario)
        .into_iter()
        .for_each(|assumption| add(vec![assumption]));
    let frozen = scenario
        .mobs
        .iter()
        .filter(|mob| mob.order.is_some() && (mob.no_ai || mob.vehicle().is_some()));
    add(frozen
        .map(|mob| {
            let why =
                mob.vehicle().map_or("has no AI".into(), |vehicle| format!("sits in a {vehicle}"));
            format!(
                "the {} at {:.2} {why}, so it stays there whatever path it finds",
                mob.kind.name, mob.at
            )
        })
        .collect());
    let sizeless = scenario
        .mobs
        .iter()
        .filter(|mob| mob.size.is_some() && !mob.kind.flags.contains(MobFlags::CUBE));
    add(sizeless
        .map(|mob| format!("{} has no sizes, so `size` changes nothing", mob.kind.with_article()))
        .collect());
    let buried = scenario.mobs.iter().filter(|mob| mob.vehicle().is_none()).filter_map(|mob| {
        let mover = CollisionContext { feet: mob.at.y, ..CollisionContext::default() };
        let wall = first_collision(world, &mover, mob.bounds(world.rules()).grown(-EPSILON))
            .filter(|&wall| world.block(wall).is(BlockFlags::CUBE))?;
        Some(format!(
            "the {} at {:.2} is inside the {} at {wall}",
            mob.kind.name,
            mob.at,
            world.name_at(wall)
        ))
    });
    add(buried.collect());
    let ageless = scenario.mobs.iter().filter(|mob| mob.baby && mob.kind.baby.is_none());
    add(ageless
        .map(|mob| {
            format!("{} has no baby form, so `baby` changes nothing", mob.kind.with_article())
        })
        .collect());
    let entries = scenario.spawners.iter().flat_map(|(spec, _)| spec.entries());
    let odd = entries.filter_map(|entry| match &entry.kind {
        Err(name) => Some(format!(
            "a spawner's `{name}` is not a mob of {}, and is never made",
            world.rules().name
        )),
        Ok(kind) if entry.has_custom_rules() || kind.spawn.is_known_under(world.rules()) => None,
        Ok(kind) => Some(format!(
            "the spawn conditions of {} are not covered, so its rate is approximate",
            kind.with_article()
        )),
    });
    add(odd.collect());
    all
}
