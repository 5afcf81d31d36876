//! What limits the natural spawning of a farm.
//!
//! Each change is first measured with every mob taken away at once, which is quick. The best are then run live,
//! since a farm that is at its cap gains nothing from more spawns.

use std::collections::BTreeSet;

use super::remedies::Remedy;
use crate::explain::Survey;
use crate::math::{BOTTOM, BlockBox, BlockPos};
use crate::rules::{Biome, BlockFlags, Category, Dimension, Outside, SpawnEntry, StateId};
use crate::sim::{
    Measurement, PlayerSpec, Rates, RatesRequest, Scenario, SetupError, measure_rates,
};
use crate::spawn::NEAREST;
const AT_ONCE: RatesRequest = RatesRequest { hours: 0.4, remove_after: Some(0) };
/// Of a live trial.
const LIVE_HOURS: f64 = 0.15;
const LIVE_WARM_UP: u64 = 1000;
const MAX_RUN_LIVE: usize = 3;
/// A gain below this is not worth a change to the build.
const MIN_GAIN: f64 = 1.05;
/// The room that is left over the highest floor, its roof included.
const HEADROOM: i32 = 3;

/// One change, and the spawns an hour that it gives with every mob taken away at once.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct TriedChange {
    pub text: String,
    pub spawnable_per_hour: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct FarmLimits {
    /// With every mob taken away at once.
    pub spawnable_per_hour: f64,
    /// The share of monster packs that draw a kind which never spawns here, and those kinds.
    pub wasted_packs: f64,
    pub wasting_kinds: Vec<&'static str>,
    /// The changes that were not found to help.
    pub no_help: Vec<TriedChange>,
    /// Those that were, the best first, in the farm's own output.
    #[cfg_attr(feature = "parsers", serde(skip))]
    pub remedies: Vec<Remedy>,
}

type Candidate = (String, Scenario);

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

fn with(scenario: &Scenario, change: impl FnOnce(&mut Scenario)) -> Scenario {
    let mut changed = scenario.clone();
    change(&mut changed);
    changed
}

fn changes_to_the_build(scenario: &Scenario, floors: BlockBox) -> Vec<Candidate> {
    let (world, mut all) = (&scenario.world, Vec::new());
    let mut add = |text: String, changed: Option<Scenario>| {
        all.extend(changed.map(|changed| (text, changed)));
    };
    let used =
        scenario.collectors.iter().copied().chain(world.bounds()).fold(floors, BlockBox::union);
    let drop =
        used.min.y - if world.setting.dimension == Dimension::Overworld { BOTTOM } else { 0 };
    if drop > 0 && scenario.structures.is_empty() {
        add(
            format!("build it {drop} lower, at the bottom of the world"),
            scenario.raised(-drop).ok(),
        );
    }
    let roof = floors.max.y + HEADROOM;
    add(
        format!("take away all above y = {roof}"),
        replaced(scenario, |cell| (cell.y > roof).then_some(StateId::AIR)),
    );
    let stone = world.rules().blocks().builtin("stone");
    let unlit = |cell| {
        Some(world.block(cell))
            .filter(|block| block.emission > 3)
            .map(|block| if block.is(BlockFlags::CUBE) { stone } else { StateId::AIR })
    };
    add("take out every light".into(), replaced(scenario, unlit));
    add(
        "shut out the sky".into(),
        world
            .setting
            .has_sky()
            .then(|| with(scenario, |dark| dark.world.setting.outside = Outside::Dark)),
    );
    let has_others = scenario.natural_spec().counted(Category::Monster) > 0;
    let clear = |cleared: &mut Scenario| {
        cleared.natural.iter_mut().for_each(|natural| natural.counted.clear());
    };
    add(
        "light up the caves, whose mobs fill the cap".into(),
        has_others.then(|| with(scenario, clear)),
    );
    all
}

/// Places over, under and in the middle of the floors, and the one that has most cells in range.
fn stands(scenario: &Scenario, floors: BlockBox) -> Vec<Candidate> {
    let [PlayerSpec { at: own, .. }] = scenario.players[..] else { return Vec::new() };
    let nobody = with(scenario, |empty| empty.players.clear());
    let (best, gap) = (Survey::new(&nobody, &nobody.world).best_stand().cell(), NEAREST as i32 + 1);
    let heights = BTreeSet::from([
        best.y,
        floors.max.y + gap,
        floors.min.y.midpoint(floors.max.y),
        floors.min.y - gap,
    ]);
    let places = heights
        .into_iter()
        .map(|y| best.with_y(y))
        .filter(|&cell| cell.y > BOTTOM && cell != own.cell());
    places
        .map(|cell| {
            (
                format!("stand at {cell}"),
                with(scenario, |moved| moved.players[0].at = cell.bottom_centre()),
            )
        })
        .collect()
}

/// The share of a list's weight that its entries of some kinds have.
fn share_of(list: &[SpawnEntry], is_counted: impl Fn(&str) -> bool) -> f64 {
    let weight: u32 =
        list.iter().filter(|entry| is_counted(entry.kind)).map(|entry| entry.weight).sum();
    f64::from(weight) / f64::from(list.iter().map(|entry| entry.weight).sum::<u32>().max(1))
}

/// The biome in which the farm's own kinds get most of the packs, if that is another.
fn better_biome(
    scenario: &Scenario,
    own: &[SpawnEntry],
    spawns: impl Fn(&str) -> bool,
) -> Option<Candidate> {
    let share =
        |biome: &Biome| share_of(biome.list(Category::Monster).unwrap_or_default(), &spawns);
    let best = Biome::all_in(scenario.world.setting.dimension)
        .max_by(|a, b| share(a).total_cmp(&share(b)))?;
    let text = format!("build it in the biome {}, where other kinds take fewer tries", best.name);
    (share(best) > share_of(own, &spawns))
        .then(|| (text, with(scenario, |moved| moved.world.setting.biome = Some(best))))
}

fn live_output(
    scenario: &Scenario,
    remove_after: Option<u64>,
) -> Result<(f64, [f64; 2]), SetupError> {
    let mut measurement = Measurement::new(scenario, remove_after)?;
    measurement.limit_warm_up(LIVE_WARM_UP);
    measurement.run_to(LIVE_HOURS, &|_| {});
    Ok(measurement.rates().output(scenario))
}

fn is_gain((now, [_, high]): (f64, [f64; 2]), (new, [low, _]): (f64, [f64; 2])) -> bool {
    low > high && new > now * MIN_GAIN
}

/// `measured` is the farm as it stands, with this `remove_after`.
pub fn farm_limits(
    scenario: &Scenario,
    remove_after: Option<u64>,
    measured: &Rates,
) -> Result<FarmLimits, SetupError> {
    let at_once = |scenario: &Scenario| measure_rates(&bare(scenario), AT_ONCE, &|_| {});
    let spawns = |rates: &Rates| (rates.counts.per_hour(rates.counts.spawned), rates.interval);
    let now = at_once(scenario)?;
    let mut limits = FarmLimits { spawnable_per_hour: spawns(&now).0, ..FarmLimits::default() };
    let Some(floors) = now
        .counts
        .heat
        .keys()
        .copied()
        .map(BlockBox::of)
        .reduce(BlockBox::union)
        .or(scenario.world.bounds())
    else {
        return Ok(limits);
    };

    let mut candidates =
        [changes_to_the_build(scenario, floors), stands(scenario, floors)].concat();
    if let Some((&busiest, _)) = now.counts.heat.iter().max_by_key(|entry| entry.1) {
        let list = Survey::new(scenario, &scenario.world).list(busiest, Category::Monster);
        let does_spawn = |kind: &str| now.counts.by_kind.contains_key(kind);
        limits.wasted_packs = share_of(list, |kind| !does_spawn(kind));
        limits.wasting_kinds =
            list.iter().map(|entry| entry.kind).filter(|kind| !does_spawn(kind)).collect();
        candidates.extend(better_biome(scenario, list, does_spawn));
    }
    let mut tried = Vec::from_iter(
        candidates
            .into_iter()
            .filter_map(|(text, changed)| Some((spawns(&at_once(&changed).ok()?), text, changed))),
    );
    tried.sort_by(|a, b| b.0.0.total_cmp(&a.0.0));

    let (mut run_live, mut has_stand) = (0, false);
    for (spawnable, text, changed) in tried {
        // A player's place and the cap also change what becomes of the mobs.
        let is_stand = changed.players != scenario.players
            && changed.world.bounds() == scenario.world.bounds();
        let may_help = is_gain(spawns(&now), spawnable)
            || changed.natural != scenario.natural
            || is_stand && spawnable.0 * MIN_GAIN > spawns(&now).0;
        let output = match remove_after {
            _ if !may_help || is_stand && has_stand => None,
            Some(0) => Some(spawnable).filter(|&new| is_gain(spawns(&now), new)),
            _ if run_live == MAX_RUN_LIVE => continue,
            _ => {
                run_live += 1;
                Some(live_output(&changed, remove_after)?)
                    .filter(|&new| is_gain(measured.output(scenario), new))
            }
        };
        has_stand |= is_stand && output.is_some();
        match output {
            Some((per_hour, interval)) => limits.remedies.push(Remedy { text, per_hour, interval }),
            None => limits.no_help.push(TriedChange { text, spawnable_per_hour: spawnable.0 }),
        }
    }
    limits.remedies.sort_by(|a, b| b.per_hour.total_cmp(&a.per_hour));
    Ok(limits)
}
