//! `info`: what a map holds.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use crate::math::{BlockBox, BlockPos};
use crate::sim::{Mount, Scenario};
use crate::world::LightCache;
use anyhow::Result;
use serde::Serialize;

use super::checks;
use super::input::NeedsBox;
use super::{MapInput, Outcome, Output};
use crate::text::grouped;

const MAX_LISTED: usize = 20;

/// What a map holds; for a world with no box, its spawners.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Info {
    /// Blocks whose state and light are given too.
    pub at: Vec<[i32; 3]>,
}

type Counts<'a> = BTreeMap<&'a str, u64>;

#[derive(Serialize)]
struct Probe {
    at: BlockPos,
    block: String,
    properties: BTreeMap<String, String>,
    block_light: u8,
    sky_light: u8,
}

#[derive(Serialize)]
struct Report<'a> {
    title: &'a str,
    rules: &'static str,
    data_version: Option<i32>,
    min: BlockPos,
    size: BlockPos,
    #[serde(rename = "box")]
    bounds: Option<BlockBox>,
    non_air: u64,
    blocks: Counts<'a>,
    unknown: Counts<'a>,
    spawners: usize,
    spawner_kinds: Counts<'a>,
    entities: Counts<'a>,
    left_out: &'a BTreeMap<String, u64>,
    unread: &'a BTreeMap<String, u64>,
    ungenerated: &'a [BlockBox],
    at: Vec<Probe>,
    #[serde(skip)]
    scenario: &'a Scenario,
}

fn tally<'a>(items: impl Iterator<Item = (&'a str, u64)>) -> Counts<'a> {
    let mut counts = Counts::new();
    items.for_each(|(name, count)| *counts.entry(name).or_default() += count);
    counts
}

fn entities(scenario: &Scenario) -> Counts<'_> {
    let singles = scenario
        .mobs
        .iter()
        .flat_map(|mob| [Some(mob.kind.name), mob.riding.map(Mount::name)])
        .flatten()
        .chain(scenario.solids.iter().map(|solid| solid.kind.name()))
        .chain(scenario.tnt.iter().map(|_| "tnt"))
        .chain(scenario.players.iter().map(|_| "player"));
    let units = scenario.crowds.iter().map(|crowd| ("unit", crowd.count.into()));
    tally(singles.map(|name| (name, 1)).chain(units))
}

impl Info {
    pub(super) fn answer(&self, map: &MapInput, output: &mut Output) -> Result<Outcome> {
        let cells = checks::each_cell(&self.at)?;
        let scenario = &match map.open(output).map_err(anyhow::Error::downcast::<NeedsBox>) {
            Ok(opened) => opened.scenario,
            // Looking at a world is a fair question. Anything else needs a part of it.
            Err(Ok(listing)) => return output.write(&listing, format_args!("{listing}\n")),
            Err(Err(error)) => return Err(error),
        };
        let (world, mut light) = (&scenario.world, LightCache::default());
        let mut census = world.census();
        census.retain(|&state, _| !world.rules().blocks().block(state).is_air());
        let blocks = |unknown: bool| {
            let states = census.iter().filter(|(state, _)| world.is_unknown(**state) == unknown);
            tally(states.map(|(&state, &count)| (world.name(state), count)))
        };
        let probe = |&at: &BlockPos| {
            let (text, light) = (world.text(world.state(at)), light.at(world, at));
            let properties = text.properties.into_iter().collect();
            Probe {
                at,
                block: text.name,
                properties,
                block_light: light.block,
                sky_light: light.sky,
            }
        };
        let kinds = scenario.spawners.iter().filter_map(|(spawner, _)| spawner.entries().next());
        let report = Report {
            title: &scenario.title,
            rules: world.rules().name,
            data_version: scenario.import.data_version,
            min: world.bounds().map_or(BlockPos::ZERO, |bounds| bounds.min),
            size: world.bounds().map_or(BlockPos::ZERO, BlockBox::size),
            bounds: world.bounds(),
            non_air: census.values().sum(),
            blocks: blocks(false),
            unknown: blocks(true),
            spawners: scenario.spawners.len(),
            spawner_kinds: tally(kinds.map(|entry| (entry.name(), 1))),
            entities: entities(scenario),
            left_out: &scenario.import.left_out,
            unread: &scenario.import.unread,
            ungenerated: &world.ungenerated,
            at: cells.iter().map(probe).collect(),
            scenario,
        };
        output.write(&report, &report)
    }
}

/// The commonest first.
fn write_counts(f: &mut fmt::Formatter<'_>, heading: &str, counts: &Counts) -> fmt::Result {
    if counts.is_empty() {
        return Ok(());
    }
    writeln!(f, "\n{heading}")?;
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
    for &(name, &count) in counts.iter().take(MAX_LISTED) {
        writeln!(f, "{:>10}  {name}", grouped(count as f64))?;
    }
    match counts.len().saturating_sub(MAX_LISTED) {
        0 => Ok(()),
        more => writeln!(f, "{:>10}  and {more} rarer kinds; --json lists all", ""),
    }
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Scenario { title, about, world, spawners, .. } = self.scenario;
        for text in [title, about].into_iter().filter(|text| !text.is_empty()) {
            writeln!(f, "{}", text.trim())?;
        }
        let (BlockPos { x, y, z }, setting) = (self.size, world.setting);
        writeln!(
            f,
            "Rules {}; {}, {}, {}.",
            self.rules, setting.dimension, setting.time, setting.difficulty
        )?;
        writeln!(
            f,
            "{x} x {y} x {z} blocks from {}, {} of them not air.",
            self.min,
            grouped(self.non_air as f64)
        )?;
        write_counts(f, "Blocks", &self.blocks)?;
        write_counts(f, "Unknown blocks, which act as full cubes", &self.unknown)?;
        write_counts(f, "Entities", &self.entities)?;
        write_counts(
            f,
            "Entities left out",
            &tally(self.left_out.iter().map(|(name, &count)| (name.as_str(), count))),
        )?;
        write_counts(
            f,
            "Spawners",
            &tally(spawners.iter().map(|(spawner, _)| (spawner.label(), 1))),
        )?;
        for (spawner, _) in spawners.iter().take(MAX_LISTED) {
            writeln!(f, "{:>10}  {} at {}", "", spawner.label(), spawner.at)?;
        }
        for Probe { at, block_light, sky_light, .. } in &self.at {
            let state = world.text(world.state(*at));
            writeln!(f, "\n{at}: {state}, block light {block_light}, sky light {sky_light}")?;
        }
        Ok(())
    }
}
