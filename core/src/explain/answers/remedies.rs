//! Changes that might raise a spawner's rate. Each is measured, and only those that help are kept.

use std::collections::BTreeSet;

use crate::math::{BlockBox, BlockPos};
use crate::rules::{BlockFlags, Difficulty, Fluid, Outside, Role, SpawnPlacement, StateId};
use crate::sim::{Rates, RatesRequest, Scenario, SetupError, measure_rates};
use crate::spawn::SpawnerSpec;
use crate::world::World;

/// How far light carries.
const LIGHT_REACH: i32 = 14;
/// A remedy is measured for this share of the hours, within these bounds.
const HOURS_SHARE: f64 = 0.1;
const HOURS: [f64; 2] = [1.0, 10.0];
/// A gain below this is not worth a change to the build.
const MIN_GAIN: f64 = 1.03;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct Remedy {
    pub text: String,
    pub per_hour: f64,
    pub interval: [f64; 2],
}

struct Candidate {
    text: String,
    scenario: Scenario,
    request: RatesRequest,
}

/// The cells that a spawner's mobs can take up.
fn room(spec: &SpawnerSpec) -> BlockBox {
    let kinds = spec.entries().filter_map(|entry| entry.kind.as_ref().ok());
    let height = kinds.map(|kind| kind.adult.height.ceil() as i32).max().unwrap_or(1);
    BlockBox { max: spec.volume().max.offset(0, height - 1, 0), ..spec.volume() }
}

fn candidates(scenario: &Scenario, request: RatesRequest) -> Vec<Candidate> {
    let (world, mut all) = (&scenario.world, Vec::new());
    let specs = || scenario.spawners.iter().map(|spawner| &spawner.0);
    let mut fill = |verb: &str,
                    area: &dyn Fn(&SpawnerSpec) -> BlockBox,
                    test: &dyn Fn(BlockPos) -> bool,
                    block| {
        let areas = specs().filter_map(|spec| area(spec).intersection(world.bounds()?));
        let cells = BTreeSet::from_iter(
            areas
                .flat_map(BlockBox::cells)
                .filter(|&cell| test(cell) && world.block(cell).role != Role::Spawner),
        );
        let (mut changed, state): (_, StateId) =
            (scenario.clone(), world.rules().blocks().builtin(block));
        if cells.iter().all(|&cell| changed.world.set(cell, state).is_ok())
            && let Some(place) = in_words(world, &cells)
        {
            all.push(Candidate { text: format!("{verb} ({place})"), scenario: changed, request });
        }
    };
    let kinds =
        || specs().flat_map(SpawnerSpec::entries).filter_map(|entry| entry.kind.as_ref().ok());
    let block = |cell| world.block(cell);
    let lights = |cell| block(cell).emission > 0;
    fill(
        "remove the light",
        &|spec| spec.volume().grown(LIGHT_REACH),
        &|cell| lights(cell) && !block(cell).is(BlockFlags::CUBE),
        "air",
    );
    fill(
        "put stone in place of the light",
        &|spec| spec.volume().grown(LIGHT_REACH),
        &|cell| lights(cell) && block(cell).is(BlockFlags::CUBE),
        "stone",
    );
    let is_solid = |cell| block(cell).is(BlockFlags::SHAPED) && block(cell).fluid.is_none();
    fill("clear the spawn volume", &room, &is_solid, "air");
    let above =
        |spec: &SpawnerSpec| BlockBox { min: room(spec).min.with_y(spec.at.y + 2), ..room(spec) };
    fill("raise the ceiling", &above, &is_solid, "air");
    if kinds().any(|kind| kind.spawn.placement == SpawnPlacement::Water) {
        fill(
            "flood the spawn volume",
            &|spec| spec.volume().grown(1),
            &|cell| block(cell).is_air(),
            "water",
        );
    } else {
        fill("drain the spawn volume", &room, &|cell| block(cell).holds(Fluid::Water), "air");
    }
    if kinds().any(|kind| !kind.spawn.floors.is_empty()) {
        let is_floor = |cell: BlockPos| {
            block(cell).is(BlockFlags::CUBE)
                && block(cell.above()).is_air()
                && block(cell).role != Role::GrassBlock
        };
        fill("lay a grass floor", &|spec| spec.volume().grown(1), &is_floor, "grass_block");
    }
    let mut set = |text: &str, request, change: &dyn Fn(&mut World)| {
        let mut changed = scenario.clone();
        change(&mut changed.world);
        all.push(Candidate { text: text.into(), scenario: changed, request });
    };
    if world.setting.has_sky() {
        set("shut out the sky", request, &|world| world.setting.outside = Outside::Dark);
    }
    if world.setting.difficulty == Difficulty::Peaceful {
        set("raise the difficulty", request, &|world| {
            world.setting.difficulty = Difficulty::Normal;
        });
    }
    if request.remove_after != Some(0) && scenario.collectors.is_empty() {
        set(
            "take each mob away at once",
            RatesRequest { remove_after: Some(0), ..request },
            &|_| {},
        );
    }
    all
}

fn in_words(world: &World, cells: &BTreeSet<BlockPos>) -> Option<String> {
    let area = cells.iter().copied().map(BlockBox::of).reduce(BlockBox::union)?;
    Some(match cells.len() {
        1 => format!("the {} at {}", world.name_at(area.min).replace('_', " "), area.min),
        count => format!("{count} blocks in {area}"),
    })
}

/// The best first. Where no change helps by itself, pairs are tried.
pub fn remedies(
    scenario: &Scenario,
    request: RatesRequest,
    rates: &Rates,
) -> Result<Vec<Remedy>, SetupError> {
    let (now, [_, high]) = rates.output(scenario);
    let request = RatesRequest {
        hours: (request.hours * HOURS_SHARE).clamp(HOURS[0].min(request.hours), HOURS[1]),
        ..request
    };
    let measure = |candidates: &[Candidate]| {
        let mut helpful = Vec::new();
        for Candidate { text, scenario, request } in candidates {
            if crate::sim::pile_up(scenario, request.remove_after)?.is_none() {
                let (per_hour, interval) =
                    measure_rates(scenario, *request, &|_| {})?.output(scenario);
                if interval[0] > high && per_hour > now * MIN_GAIN {
                    helpful.push(Remedy { text: text.clone(), per_hour, interval });
                }
            }
        }
        helpful.sort_by(|a, b| b.per_hour.total_cmp(&a.per_hour));
        Ok(helpful)
    };
    let singles = candidates(scenario, request);
    let helpful = measure(&singles)?;
    if !helpful.is_empty() || now > 0.0 {
        return Ok(helpful);
    }
    let pairs = singles.iter().flat_map(|first| {
        let seconds = candidates(&first.scenario, first.request)
            .into_iter()
            .filter(|second| second.text > first.text);
        seconds.map(|second| Candidate {
            text: format!("{}, and {}", first.text, second.text),
            ..second
        })
    });
    measure(&Vec::from_iter(pairs))
}
