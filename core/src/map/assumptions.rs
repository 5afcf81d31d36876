//! Where a map's settings may not be those of the game that it stands for.

use std::collections::BTreeSet;

use crate::math::Face;
use crate::rules::{Biome, Dimension, Fluids, Rules, release_of};
use crate::sim::Scenario;

const NETHER_BLOCKS: [&str; 7] = [
    "netherrack",
    "nether_bricks",
    "crimson_nylium",
    "warped_nylium",
    "nether_quartz_ore",
    "nether_wart_block",
    "basalt",
];
const NETHER_KINDS: [&str; 8] = [
    "piglin",
    "piglin_brute",
    "zombified_piglin",
    "hoglin",
    "blaze",
    "ghast",
    "strider",
    "wither_skeleton",
];
const END_BLOCKS: [&str; 4] = ["end_stone", "purpur_block", "chorus_plant", "end_gateway"];

/// The dimension that a build's blocks and mobs point to, and the sign of it.
fn likely_dimension(scenario: &Scenario) -> Option<(Dimension, String)> {
    let (world, census) = (&scenario.world, scenario.world.census());
    let count = |name: &str| {
        census.iter().filter(|pair| world.name(*pair.0) == name).map(|pair| pair.1).sum::<u64>()
    };
    let total: u64 = census.values().sum();
    let plentiful = |names: &[&str]| {
        names.iter().find(|name| 10 * count(name) > total).map(|name| name.to_string())
    };
    let spawned = scenario.spawners.iter().map(|(spec, _)| spec.label());
    let kinds = Vec::from_iter(scenario.mobs.iter().map(|mob| mob.kind.name).chain(spawned));
    let has = |names: &[&str]| {
        kinds.iter().find(|kind| names.contains(kind)).map(|kind| kind.to_string())
    };
    // A gold farm is floored with magma, on which nothing else spawns.
    let nether = has(&NETHER_KINDS)
        .or_else(|| plentiful(&NETHER_BLOCKS))
        .or_else(|| plentiful(&["magma_block"]));
    let end = || {
        has(&["endermite"]).or_else(|| plentiful(&END_BLOCKS)).map(|sign| (Dimension::End, sign))
    };
    nether.map(|sign| (Dimension::Nether, sign)).or_else(end)
}

fn about_goals(scenario: &Scenario) -> Vec<String> {
    let (rules, mut all) = (scenario.rules(), Vec::new());
    let spawners = scenario.spawners.iter().filter(|spawner| scenario.ai && spawner.1.is_none());
    let spawned = spawners
        .flat_map(|spawner| spawner.0.entries())
        .filter_map(|entry| entry.kind.clone().ok());
    let kinds = Vec::from_iter(
        scenario
            .mobs
            .iter()
            .filter(|mob| mob.decides(scenario.ai))
            .map(|mob| mob.kind)
            .chain(spawned),
    );
    let unknown = BTreeSet::from_iter(
        kinds.iter().filter(|kind| rules.goals_of(kind).is_none()).map(|kind| kind.name),
    );
    if !unknown.is_empty() {
        all.push(format!(
            "these kinds have no goals here, and stay as they are without `ai`: {}",
            Vec::from_iter(unknown).join(", ")
        ));
    }
    if !kinds.is_empty() && !rules.spawn.is_fully_recorded {
        all.push(format!(
            "mobs decide by the goals of 26.2, since those of {} are not recorded",
            rules.name
        ));
    }
    all
}

fn about_natural_spawning(scenario: &Scenario) -> Vec<String> {
    let (world, mut all) = (&scenario.world, Vec::new());
    let Some((natural, bounds)) = scenario.natural.as_ref().zip(world.bounds()) else { return all };
    if scenario.import.settled.world().is_some() {
        if world.setting.biome.is_none() && world.biomes.is_none() {
            all.push(format!(
                "the biome is taken to be {}: --biome states it",
                world.biome(bounds.min).name
            ));
        }
        if world.setting.biome.is_none() && !scenario.import.unknown_biomes.is_empty() {
            let names = Vec::from_iter(scenario.import.unknown_biomes.iter().cloned()).join(", ");
            all.push(format!(
                "these biomes have no lists here, and count as {}: {names}",
                Biome::usual_in(world.setting.dimension).name
            ));
        }
        if scenario.is_cut_out {
            all.push(
                "beyond the box is void, so no cave there fills the cap: `counted` in \
                 [natural] states such mobs"
                    .into(),
            );
        }
        if !scenario.is_cut_out
            && bounds.min.y == 0
            && world.setting.dimension == Dimension::Overworld
        {
            all.push(
                "the build is taken to stand at y = 0: --offset moves it. A farm spawns \
                 in inverse proportion to the height of its roof over y = -66"
                    .into(),
            );
        }
        if natural.world_seed == 0
            && scenario.import.world_seed.is_none()
            && world.setting.dimension == Dimension::Overworld
        {
            all.push(
                "slime chunks are those of the seed 0: `world_seed` in [natural] states yours"
                    .into(),
            );
        }
    }
    if !world.rules().spawn.is_fully_recorded {
        all.push(format!(
            "mobs spawn naturally by the rules of 26.2, since those of {} are not recorded",
            world.rules().name
        ));
    }
    all
}

fn about_the_release(scenario: &Scenario) -> Option<String> {
    let (version, in_force) = (scenario.import.data_version?, scenario.rules().name);
    let (saved_by, nearest) = (release_of(version), Rules::nearest_to(version).name);
    Some(match (saved_by == nearest, nearest == in_force) {
        (true, true) => return None,
        (true, false) => format!(
            "this was saved by {saved_by}, and the rules in force are {in_force}: --rules {nearest} selects its own"
        ),
        (false, true) => format!(
            "this was saved by {saved_by}, which has no rules here, so the answer \
             is that of its nearest neighbour, {in_force}"
        ),
        (false, false) => format!(
            "this was saved by {saved_by}, which has no rules here, so the answer \
             is a neighbour's: {in_force} is in force, and --rules {nearest} is \
             nearest"
        ),
    })
}

pub fn assumptions(scenario: &Scenario) -> Vec<String> {
    let (world, import, mut all) = (&scenario.world, &scenario.import, Vec::new());
    if import.settled.world().is_some()
        && !import.knows_dimension
        && let Some((dimension, sign)) = likely_dimension(scenario)
    {
        all.push(format!(
            "by its {sign}, this build may belong in the {dimension}, and it is run \
             in the overworld: --dimension says which"
        ));
    }
    let is_wet = |edit: &&crate::sim::Edit| {
        world.rules().blocks().block(edit.block).fluid.is_some()
            || Face::ALL.iter().any(|face| world.block(edit.at + face.step()).fluid.is_some())
    };
    all.extend(about_the_release(scenario));
    all.extend(about_goals(scenario));
    all.extend(about_natural_spawning(scenario));
    match world.setting.fluids {
        Fluids::Frozen => all.extend(scenario.edits.iter().find(is_wet).map(|edit| {
            format!(
                "the edit at {} would move a fluid in the game, and here they are \
                 frozen: --fluids flow lets them",
                edit.at
            )
        })),
        Fluids::Flow if !world.rules().spawn.is_fully_recorded => {
            all.push(format!(
                "fluids flow by the rules of 26.2, since those of {} are not recorded",
                world.rules().name
            ));
        }
        Fluids::Flow => {}
    }
    all
}
