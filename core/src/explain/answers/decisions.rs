//! Why a mob that decides for itself does not do what one expects, and where it may stroll.

use rustc_hash::FxHashMap;

use crate::ai::{PLAYER_RANGE, SpotChoice, TIRED, is_huntable, line_of_sight, open_egg};
use crate::collide::first_block_on_line;
use crate::entity::{EntityType, GoalState};
use crate::explain::words::block_words;
use crate::math::{BlockBox, BlockPos, JavaRandom};
use crate::physics::collision_context;
use crate::rules::{GoalFlags, GoalKind, GoalRow, When};
use crate::sim::{Scratch, State};

const SAMPLES: u32 = 4000;

/// The chance, for each cell, that the mob's next stroll is aimed there.
pub fn stroll_chances(
    state: &State,
    row: usize,
    scratch: &mut Scratch,
) -> FxHashMap<BlockPos, f64> {
    let (mut chances, world) = (FxHashMap::default(), &state.world);
    let Some((goals, mob)) =
        state.entities.ai[row].goals.as_ref().zip(state.entities.search_mob(row, world))
    else {
        return chances;
    };
    let Some(stroll) = goals.table.rows.iter().find(|goal| goal.kind == GoalKind::Stroll) else {
        return chances;
    };
    let mut choice = SpotChoice {
        world,
        light: &mut scratch.tick.light,
        mob,
        likes: goals.table.likes,
        random: &mut JavaRandom::new(0),
        observer: &mut (),
    };
    let spots = Vec::from_iter((0..SAMPLES).filter_map(|_| choice.for_stroll(stroll)));
    spots.iter().for_each(|&spot| *chances.entry(spot).or_default() += 1.0 / spots.len() as f64);
    chances
}

/// The nearest living entity that a goal is about.
fn nearest_for(state: &State, row: usize, goal: &GoalRow) -> Option<(usize, f64)> {
    let entities = &state.entities;
    let is_meant = |&other: &usize| {
        other != row
            && entities.is_living(other)
            && entities.kind_index(other).is_some_and(|kind| goal.others.contains(kind))
    };
    let distances = (0..entities.len())
        .filter(is_meant)
        .map(|other| (other, (entities.bodies[other].at - entities.bodies[row].at).length()));
    distances.min_by(|a, b| a.1.total_cmp(&b.1))
}

/// The mob's target; or else the nearest that it would hunt or flee.
pub fn entity_of_interest(state: &State, row: usize) -> Option<usize> {
    let goals = state.entities.ai[row].goals.as_ref()?;
    let minded = goals
        .table
        .rows
        .iter()
        .filter(|goal| matches!(goal.kind, GoalKind::Hunt | GoalKind::Avoid));
    let nearest = || {
        minded
            .filter_map(|goal| nearest_for(state, row, goal))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|pair| pair.0)
    };
    goals.target.and_then(|id| state.entities.row_of(id)).or_else(nearest)
}

/// Sentences, the most telling first, each with any block to blame. Empty for a mob without goals.
pub fn why_idle(
    state: &State,
    row: usize,
    scratch: &mut Scratch,
) -> Vec<(String, Option<BlockPos>)> {
    let Some(goals) = &state.entities.ai[row].goals else { return Vec::new() };
    let mut reasons = Vec::new();
    for (index, goal) in
        goals.table.rows.iter().enumerate().filter(|pair| !goals.is_running(pair.0))
    {
        let held = || held_by(goals, index).map(|text| (text, None));
        reasons.extend(match goal.kind {
            GoalKind::Hunt | GoalKind::Avoid => about_another(state, row, goal, scratch),
            GoalKind::Trample => open_egg(&state.world, state.entities.bodies[row].at.cell()).map(|egg| {
                held().unwrap_or((format!("It will make for the egg at {egg}: it looks for one every 10 to 20 seconds."), Some(egg)))
            }),
            GoalKind::Stroll => held().or_else(|| Some((about_strolling(state, row, goal, scratch), None))),
            _ => None,
        });
    }
    reasons
}

fn held_by(goals: &GoalState, index: usize) -> Option<String> {
    let goal = &goals.table.rows[index];
    let holder = goals
        .running_goals()
        .find(|other| other.flags.contains(GoalFlags::MOVE) && other.priority <= goal.priority)?;
    Some(format!(
        "It does not {}: its goal `{}` is as strong or stronger, and holds its legs.",
        goal.kind, holder.kind
    ))
}

fn about_strolling(state: &State, row: usize, stroll: &GoalRow, scratch: &mut Scratch) -> String {
    let (entities, at) = (&state.entities, state.entities.bodies[row].at);
    let is_near_player = |other: usize| {
        entities.identities[other].entity_type == EntityType::Player
            && (entities.bodies[other].at - at).length() < PLAYER_RANGE
    };
    let tires = stroll.tires
        && !(0..entities.len()).any(is_near_player)
        && entities.attributes[row].is_some_and(|mob| !mob.persistent);
    match entities.ai[row].idle_count {
        _ if stroll_chances(state, row, scratch).is_empty() => {
            "It never strolls here: no full, opaque block in range has a free place on it.".into()
        }
        TIRED.. if tires => {
            format!("It starts no stroll: no player is within {PLAYER_RANGE} blocks.")
        }
        _ if tires => format!(
            "No player is within {PLAYER_RANGE} blocks, so it will start no stroll after its first five seconds."
        ),
        _ => format!("It may stroll: the chance is 1 in {} on every second tick.", stroll.odds),
    }
}

fn about_another(
    state: &State,
    row: usize,
    goal: &GoalRow,
    scratch: &mut Scratch,
) -> Option<(String, Option<BlockPos>)> {
    let (entities, world, (other, distance)) =
        (&state.entities, &state.world, nearest_for(state, row, goal)?);
    let (verb, range) = if goal.kind == GoalKind::Hunt {
        ("hunt", entities.attributes[row]?.follow_range.into())
    } else {
        ("flee", goal.range)
    };
    let name = format!("{} {}", entities.identities[other].kind, entities.identities[other].id);
    let is_too_bright = goal.when == Some(When::Dim)
        && scratch.tick.light.brightness(world, entities.eyes(row).cell()) >= 0.5;
    let not = |why: String, block| Some((format!("It does not {verb} {name}: {why}."), block));
    match line_of_sight(world, entities, [row, other]) {
        _ if goal.kind == GoalKind::Hunt && entities.ai[row].target().is_some() => None,
        _ if distance > range => {
            not(format!("that is {distance:.1} blocks off, and its range is {range}"), None)
        }
        _ if is_too_bright => not("it is too bright here".into(), None),
        _ if !is_huntable(world, entities, goal, [row, other]) => not(
            match goal.when {
                Some(When::Level) => "that is more than 4 blocks above or below",
                Some(When::NightOrWet) => "by day it hunts only what is in water",
                Some(When::BabyAshore) => "it hunts only babies on land",
                _ => "the difficulty is peaceful",
            }
            .into(),
            None,
        ),
        Err(Some(block)) => not(
            format!("the {} at {block} cuts its line of sight", block_words(world, block)),
            Some(block),
        ),
        _ => Some((format!("It sees {name} within range, and will {verb} it."), None)),
    }
}

/// The places to stand, within `range` blocks and a few levels, at which a mob would see a villager.
pub fn cells_in_sight(state: &State, row: usize, range: i32) -> Vec<BlockPos> {
    const LEVELS: i32 = 4;
    let (world, middle) = (&state.world, state.entities.bodies[row].at.cell());
    let area = BlockBox {
        min: middle.offset(-range, -LEVELS, -range),
        max: middle.offset(range, LEVELS, range),
    };
    let has_floor = |&cell: &BlockPos| {
        world.block(cell.below()).top > 0
            && world.block(cell).top_height() < 0.6
            && world.block(cell.above()).top == 0
    };
    let is_in_range = |cell: &BlockPos| (*cell - middle).corner().length() <= range.into();
    area.cells()
        .filter(is_in_range)
        .filter(has_floor)
        .filter(|&cell| block_hiding(state, row, cell).is_none())
        .collect()
}

/// What keeps a mob from seeing a villager that stands in a cell.
pub fn block_hiding(state: &State, row: usize, cell: BlockPos) -> Option<BlockPos> {
    let (world, entities) = (&state.world, &state.entities);
    let eye_height = world.rules().mob_kind("villager").ok()?.adult.eye_height;
    let mover = collision_context(entities.attributes[row].as_ref(), &entities.bodies[row]);
    first_block_on_line(
        world,
        &mover,
        entities.eyes(row),
        world.standing_place(cell.bottom_centre()).raised(eye_height.into()),
        false,
    )
}
