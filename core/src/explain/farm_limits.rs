//! What limits the natural spawning of a farm. Each change is measured, with every mob taken away at once.

use super::remedies::Remedy;
use crate::math::{BOTTOM, BlockBox, BlockPos};
use crate::rules::{BlockFlags, Dimension, Outside, StateId};
use crate::sim::{PlayerSpec, Rates, RatesRequest, Scenario, SetupError, measure_rates};
use crate::spawn::NEAREST;
use crate::world::World;

const REQUEST: RatesRequest = RatesRequest { hours: 0.4, remove_after: Some(0) };
/// A gain below this is not worth a change to the build.
const MIN_GAIN: f64 = 1.05;
/// The room that is left over the highest floor, its roof included.
const HEADROOM: i32 = 3;

/// Only what spawning depends on.
fn bare(scenario: &Scenario) -> Scenario {
    let Scenario { seed, world, natural, structures, players, solids, edits, import, .. } =
        scenario.clone();
    Scenario {
        seed,
        world,
        natural,
        structures,
        players,
        solids,
        edits,
        import,
        ..Scenario::new(scenario.rules())
    }
}

fn replaced(scenario: &Scenario, change: impl Fn(BlockPos) -> Option<StateId>) -> Option<Scenario> {
    let mut changed = scenario.clone();
    let cells = scenario.world.cells().filter_map(|(cell, _)| Some((cell, change(cell)?)));
    (cells.filter(|&(cell, state)| changed.world.set(cell, state).is_ok()).count() > 0)
        .then_some(changed)
}

fn lowered(scenario: &Scenario, by: i32) -> Option<Scenario> {
    let (mut changed, down) = (
        Scenario { world: World::new(scenario.rules()), ..scenario.clone() },
        BlockPos::new(0, -by, 0),
    );
    changed.world.setting = scenario.world.setting;
    changed.import.settled = Default::default();
    scenario
        .world
        .cells()
        .try_for_each(|(cell, state)| changed.world.place(cell + down, state).map(drop))
        .ok()?;
    changed.players.iter_mut().for_each(|player| player.at += down.corner());
    changed.solids.iter_mut().for_each(|solid| solid.at += down.corner());
    changed.edits.iter_mut().for_each(|edit| edit.at = edit.at + down);
    if scenario.import.settled.world().is_some() {
        changed.import.settled = crate::flow::Settled::of(&changed.world);
    }
    Some(changed)
}

fn candidates(scenario: &Scenario, rates: &Rates) -> Vec<(String, Option<Scenario>)> {
    let (world, mut all) = (&scenario.world, Vec::new());
    let Some(bounds) = world.bounds() else { return all };
    let drop =
        bounds.min.y - if world.setting.dimension == Dimension::Overworld { BOTTOM } else { 0 };
    if drop > 0 && scenario.structures.is_empty() {
        all.push((
            format!("build it {drop} lower, at the bottom of the world"),
            lowered(scenario, drop),
        ));
    }
    let floors = rates
        .counts
        .heat
        .keys()
        .copied()
        .map(BlockBox::of)
        .reduce(BlockBox::union)
        .unwrap_or(bounds);
    let roof = floors.max.y + HEADROOM;
    all.push((
        format!("take away all above y = {roof}"),
        replaced(scenario, |cell| (cell.y > roof).then_some(StateId::AIR)),
    ));
    let stone = world.rules().blocks().builtin("stone");
    let unlit = |cell| {
        Some(world.block(cell))
            .filter(|block| block.emission > 3)
            .map(|block| if block.is(BlockFlags::CUBE) { stone } else { StateId::AIR })
    };
    all.push(("take out every light".into(), replaced(scenario, unlit)));
    let mut dark = scenario.clone();
    dark.world.setting.outside = Outside::Dark;
    all.push(("shut out the sky".into(), Some(dark).filter(|_| world.setting.has_sky())));
    all
}

/// Places over, under and in the middle of the floors, from which all or most of them are in range.
fn stands(scenario: &Scenario) -> Vec<(String, Option<Scenario>)> {
    let Some(bounds) = scenario.world.bounds().filter(|_| scenario.players.len() == 1) else {
        return Vec::new();
    };
    let (middle, gap) = (bounds.min.zip(bounds.max, i32::midpoint), NEAREST as i32 + 1);
    let stand = |y: i32| {
        let players = vec![PlayerSpec { at: middle.with_y(y).bottom_centre(), name: None }];
        (format!("stand at {}", middle.with_y(y)), Some(Scenario { players, ..scenario.clone() }))
    };
    [bounds.max.y + gap, middle.y, bounds.min.y - gap]
        .into_iter()
        .filter(|&y| y > BOTTOM)
        .map(stand)
        .collect()
}

/// The spawns an hour with every mob taken away at once, and the changes that raise that, the best first.
pub fn farm_limits(scenario: &Scenario) -> Result<(f64, Vec<Remedy>), SetupError> {
    let scenario = &bare(scenario);
    let rates = measure_rates(scenario, REQUEST, &|_| {})?;
    let now = rates.counts.per_hour(rates.counts.spawned);
    let helpful = |candidates: Vec<(String, Option<Scenario>)>| {
        let mut found = Vec::new();
        for (text, changed) in candidates {
            let Some(tried) =
                changed.and_then(|changed| measure_rates(&changed, REQUEST, &|_| {}).ok())
            else {
                continue;
            };
            let per_hour = tried.counts.per_hour(tried.counts.spawned);
            if tried.interval[0] > rates.interval[1] && per_hour > now * MIN_GAIN {
                found.push(Remedy { text, per_hour, interval: tried.interval });
            }
        }
        found.sort_by(|a, b| b.per_hour.total_cmp(&a.per_hour));
        found
    };
    let mut all = helpful(candidates(scenario, &rates));
    all.extend(helpful(stands(scenario)).into_iter().next());
    all.sort_by(|a, b| b.per_hour.total_cmp(&a.per_hour));
    Ok((now, all))
}
