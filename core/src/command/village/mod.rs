//! `claims`, `melee` and `golems`, which take a map as it is before tick 1.

use std::path::Path;

use crate::map;
use crate::math::{BOTTOM, BlockBox, BlockPos, TOP};
use crate::rules::Rules;
use crate::sim::{Scenario, State};
use crate::trace::EntityId;
use anyhow::{Context, Result};

use super::input::MapFlags;
use super::{MapInput, Output};
use crate::text::{counted, mob_heading};
pub mod claims;
pub mod golems;
pub mod melee;

/// Villagers this near to one another are taken for one village, and a box reaches so far beyond them.
const VILLAGE_SPAN: u32 = 160;
const MARGIN: BlockPos = BlockPos::new(48, 16, 48);

/// The box round the largest village of a world, and how many villagers that leaves out.
fn box_of_village(world: &Path, flags: &MapFlags) -> Result<(BlockBox, usize)> {
    let found = map::places_in_world(
        world,
        flags.rules.unwrap_or(Rules::standard()),
        &[map::PlaceKind::Villager],
        &|_| {},
    )?
    .places;
    let near = |middle: BlockPos| {
        found.iter().map(|place| place.at).filter(move |at| at.manhattan(middle) <= VILLAGE_SPAN)
    };
    let middle = found
        .iter()
        .map(|place| place.at)
        .max_by_key(|&at| near(at).count())
        .context("this world has no villager")?;
    let BlockBox { min, max } =
        near(middle).map(BlockBox::of).fold(BlockBox::of(middle), BlockBox::union);
    let [min, max] =
        [min - MARGIN, max + MARGIN].map(|corner| corner.with_y(corner.y.clamp(BOTTOM, TOP)));
    Ok((BlockBox { min, max }, found.len() - near(middle).count()))
}

/// Of a world with no box, this takes the largest village.
fn open_village(args: &MapInput, output: &mut Output) -> Result<(Scenario, State)> {
    let (source, mut flags) = (args.input, args.flags.clone());
    if let Some(path) = &source.path
        && map::is_world(path)
        && flags.load_options().region.is_none()
    {
        let (region, others) = box_of_village(path, &flags).with_context(|| source.name.clone())?;
        let rest = if others > 0 {
            format!(", which leaves out {}", counted(others, "villager"))
        } else {
            String::new()
        };
        output.warn([format!("the largest village is taken, as by --box {region}{rest}")]);
        flags.region = Some(region);
    }
    let scenario = MapInput { flags, ..*args }.open(output)?.scenario;
    if !scenario.rules().spawn.is_fully_recorded {
        output.warn([format!(
            "villagers follow the rules of 26.2, since those of {} are not recorded",
            scenario.rules().name
        )]);
    }
    let state = State::placed(&scenario)?;
    Ok((scenario, state))
}

/// "villager 0 at 1 1 2".
fn heading(scenario: &Scenario, state: &State, id: EntityId) -> String {
    state
        .entities
        .row_of(id)
        .map_or_else(|| format!("entity {id}"), |row| mob_heading(scenario, state, row))
}

/// The first few, and how many more there are.
fn some_of(items: impl IntoIterator<Item = impl ToString>) -> String {
    const MAX_LISTED: usize = 5;
    let all = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    let more = if all.len() > MAX_LISTED {
        format!(", and {} more", all.len() - MAX_LISTED)
    } else {
        String::new()
    };
    all[..all.len().min(MAX_LISTED)].join(", ") + &more
}
