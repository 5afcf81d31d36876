//! Sketches: a bare grid, one floor seen from above.

use super::legend::unknown_character;
use super::placer::{Placement, Placer};
use super::{BUILT_IN_LEGEND, MapError, limits};
use crate::math::{BlockBox, BlockPos};
use crate::rules::Rules;
use crate::sim::{DestinationSpec, MobSpec, MoveOrderSpec, PlayerSpec, Scenario};
use crate::world::WorldError;

pub const WALL_HEIGHT: i32 = 3;
const GOAL: char = 'X';
const PLAYER: char = 'P';
const MOBS: [(char, &str); 6] = [
    ('Z', "zombie"),
    ('V', "villager"),
    ('S', "skeleton"),
    ('C', "creeper"),
    ('A', "spider"),
    ('B', "bee"),
];
/// These are drawn in the floor, with stone under them. Other blocks stand on it.
const SUNKEN: [char; 5] = ['~', '!', '"', 'M', 'h'];

fn letters() -> impl Iterator<Item = char> {
    BUILT_IN_LEGEND.iter().chain(&MOBS).map(|entry| entry.0).chain([GOAL, PLAYER])
}

pub fn knows(letter: char) -> bool {
    letter == ' ' || letters().any(|known| known == letter)
}

pub fn read(file: &str, text: &str, rules: &'static Rules) -> Result<Scenario, MapError> {
    let mut rows: Vec<&str> = text
        .lines()
        .map(|row| row.trim_end_matches(' '))
        .skip_while(|row| row.trim().is_empty())
        .collect();
    rows.truncate(rows.iter().rposition(|row| !row.trim().is_empty()).map_or(0, |last| last + 1));
    let Some(width) = rows.iter().map(|row| row.chars().count()).max() else {
        return Err(MapError::new(file, "it is empty"));
    };
    for row in &rows {
        if let Some((at, bad)) = row.char_indices().find(|&(_, letter)| !knows(letter)) {
            let message = format!("read as a sketch: {}", unknown_character(bad, letters()));
            return Err(MapError::about(file, text, &row[at..at + bad.len_utf8()], message));
        }
    }
    if let Some(goals) = Some(text.matches(GOAL).count()).filter(|&goals| goals > limits::TARGETS) {
        return Err(MapError::new(
            file,
            format!("it has {goals} goals, and the limit is {}", limits::TARGETS),
        ));
    }
    let corner = |length: usize| length.min(limits::VOLUME as usize) as i32 - 1;
    let floor =
        BlockBox { min: BlockPos::ZERO, max: BlockPos::new(corner(width), 0, corner(rows.len())) };
    draw(&rows, floor, rules).map_err(|error| MapError::new(file, error))
}

fn draw(rows: &[&str], floor: BlockBox, rules: &'static Rules) -> Result<Scenario, WorldError> {
    let mut scenario = Scenario::new(rules);
    let mut placer = Placer::default();
    let mut goals = Vec::new();
    let (world, stone) = (&mut scenario.world, Placement::built_in(rules.blocks(), "stone"));
    world.include(floor)?;
    floor.cells().try_for_each(|cell| placer.paint(world, cell, stone))?;
    for (z, row) in (0..).zip(rows) {
        for (x, letter) in (0..).zip(row.chars()) {
            let cell = BlockPos::new(x, 1, z);
            let named = |table: &[(char, &'static str)]| {
                table.iter().find(|entry| entry.0 == letter).map(|entry| entry.1)
            };
            match (
                letter,
                named(&BUILT_IN_LEGEND).map(|name| Placement::built_in(rules.blocks(), name)),
            ) {
                (GOAL, _) => goals.push(cell),
                (PLAYER, _) => {
                    scenario.players.push(PlayerSpec { at: cell.bottom_centre(), name: None });
                }
                ('#', _) => (1..=WALL_HEIGHT)
                    .try_for_each(|y| placer.paint(world, cell.with_y(y), stone))?,
                (_, Some(placement)) if SUNKEN.contains(&letter) => {
                    placer.paint(world, cell.with_y(0), placement)?;
                    placer.paint(world, cell.with_y(-1), stone)?;
                }
                (_, Some(placement)) if letter != '.' => placer.paint(world, cell, placement)?,
                _ => {
                    let kind = named(&MOBS).and_then(|name| rules.mob_kind(name).ok());
                    scenario.mobs.extend(kind.map(|kind| MobSpec::new(kind, cell.bottom_centre())));
                }
            }
        }
    }
    placer.finish(world)?;
    let destination = match goals.as_slice() {
        [] => scenario.players.first().map(|_| DestinationSpec::Chase("player".into())),
        [goal] => Some(DestinationSpec::Goto(*goal)),
        _ => Some(DestinationSpec::GotoAny(goals)),
    };
    scenario
        .mobs
        .iter_mut()
        .for_each(|mob| mob.order = destination.clone().map(MoveOrderSpec::new));
    Ok(scenario)
}
