//! Sketches: a bare grid, one floor seen from above.

use rustc_hash::FxHashMap;

use super::legend::unknown_character;
use super::{BUILT_IN_LEGEND, LoadOptions, MapError};
use crate::entity::MAX_ENTITIES;
use crate::limits;
use crate::math::{BlockBox, BlockPos};
use crate::rules::{MobKind, Registry, Rules, StateError, StateText, UnknownName, bare_name};
use crate::sim::{DestinationSpec, MobSpec, MoveOrderSpec, PlayerSpec, Scenario};
use crate::world::WorldError;
use crate::world::{Placement, Placer};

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

#[derive(Clone, Copy)]
enum Meaning {
    Floor,
    Wall,
    Goal,
    Player,
    Mob(&'static MobKind),
    Standing(Placement),
    Sunken(Placement),
}

fn block_meaning(blocks: &Registry, placement: Placement) -> Meaning {
    let is_sunken = |entry: &(char, &'static str)| {
        SUNKEN.contains(&entry.0) && blocks.builtin(entry.1) == placement.state
    };
    if BUILT_IN_LEGEND.iter().any(is_sunken) {
        Meaning::Sunken(placement)
    } else {
        Meaning::Standing(placement)
    }
}

/// What the user has said that a letter stands for.
fn stated_meaning(word: &str, rules: &'static Rules) -> Result<Meaning, StateError> {
    let word = if word.eq_ignore_ascii_case("start") { MOBS[0].1 } else { word };
    Ok(match bare_name(word).as_str() {
        "floor" | "air" => Meaning::Floor,
        "wall" => Meaning::Wall,
        "goal" => Meaning::Goal,
        "player" => Meaning::Player,
        name => match rules.mob_kinds().iter().find(|kind| kind.name == name) {
            Some(kind) => Meaning::Mob(kind),
            None => {
                let text = StateText::parse(word)?;
                if rules.blocks().named(&text.name).is_none() {
                    let words = ["start", "goal", "player", "wall", "floor"].into_iter();
                    let known = words
                        .chain(rules.mob_kinds().iter().map(|kind| kind.name))
                        .chain(rules.blocks().types().iter().map(|block| block.name));
                    return Err(UnknownName::new("kind or block", &text.name, known).into());
                }
                block_meaning(
                    rules.blocks(),
                    Placement::new(rules.blocks(), rules.blocks().resolve(&text)?, &text),
                )
            }
        },
    })
}

fn meanings(options: &LoadOptions) -> Result<FxHashMap<char, Meaning>, StateError> {
    let (rules, mut meanings) = (options.rules(), FxHashMap::default());
    for (letter, name) in BUILT_IN_LEGEND {
        meanings.insert(
            letter,
            block_meaning(rules.blocks(), Placement::built_in(rules.blocks(), name)),
        );
    }
    meanings.extend([
        (' ', Meaning::Floor),
        ('.', Meaning::Floor),
        ('#', Meaning::Wall),
        (GOAL, Meaning::Goal),
        (PLAYER, Meaning::Player),
    ]);
    let stated = options.letters.iter().map(|(letter, word)| (*letter, word.as_str()));
    for (letter, word) in MOBS.into_iter().chain(stated) {
        meanings.insert(letter, stated_meaning(word, rules)?);
    }
    Ok(meanings)
}

pub fn read(file: &str, text: &str, options: &LoadOptions) -> Result<Scenario, MapError> {
    let meanings = meanings(options).map_err(|error| MapError::new("--letters", error))?;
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
        if let Some((at, bad)) =
            row.char_indices().find(|&(_, letter)| !meanings.contains_key(&letter))
        {
            let known = meanings.keys().copied().filter(|&letter| letter != ' ');
            let message = format!(
                "read as a sketch, whose letters --letters can name: {}",
                unknown_character(bad, known)
            );
            return Err(MapError::about(file, text, &row[at..at + bad.len_utf8()], message));
        }
    }
    let count = |is_counted: fn(&Meaning) -> bool| {
        text.chars().filter(|letter| meanings.get(letter).is_some_and(is_counted)).count()
    };
    let goals = count(|meaning| matches!(meaning, Meaning::Goal));
    if count(|meaning| matches!(meaning, Meaning::Mob(_) | Meaning::Player)) > MAX_ENTITIES {
        return Err(MapError::new(
            file,
            format!("it has more than {MAX_ENTITIES} mobs and players, which is the limit"),
        ));
    }
    if goals > limits::TARGETS {
        return Err(MapError::new(
            file,
            format!("it has {goals} goals, and the limit is {}", limits::TARGETS),
        ));
    }
    let corner = |length: usize| length.min(limits::VOLUME as usize) as i32 - 1;
    let floor =
        BlockBox { min: BlockPos::ZERO, max: BlockPos::new(corner(width), 0, corner(rows.len())) };
    let mut scenario = draw(&rows, floor, &meanings, options.rules())
        .map_err(|error| MapError::new(file, error))?;
    // Many mazes mark their two ends so.
    if options.letters.is_empty() && goals == 0 && text.contains('S') && text.contains('G') {
        scenario.import.notes.insert(
            "in a sketch `S` is a skeleton and `G` is glass; if they are a start \
             and a goal, say --letters S=start,G=goal"
                .into(),
        );
    }
    Ok(scenario)
}

fn draw(
    rows: &[&str],
    floor: BlockBox,
    meanings: &FxHashMap<char, Meaning>,
    rules: &'static Rules,
) -> Result<Scenario, WorldError> {
    let mut scenario = Scenario::new(rules);
    let mut placer = Placer::default();
    let mut goals = Vec::new();
    let (world, stone) = (&mut scenario.world, Placement::built_in(rules.blocks(), "stone"));
    world.include(floor)?;
    floor.cells().try_for_each(|cell| placer.paint(world, cell, stone))?;
    for (z, row) in (0..).zip(rows) {
        for (x, letter) in (0..).zip(row.chars()) {
            let cell = BlockPos::new(x, 1, z);
            match meanings[&letter] {
                Meaning::Floor => {}
                Meaning::Wall => (1..=WALL_HEIGHT)
                    .try_for_each(|y| placer.paint(world, cell.with_y(y), stone))?,
                Meaning::Goal => goals.push(cell),
                Meaning::Player => {
                    scenario.players.push(PlayerSpec { at: cell.bottom_centre(), name: None });
                }
                Meaning::Mob(kind) => scenario.mobs.push(MobSpec::new(kind, cell.bottom_centre())),
                Meaning::Standing(placement) => placer.paint(world, cell, placement)?,
                Meaning::Sunken(placement) => {
                    placer.paint(world, cell.with_y(0), placement)?;
                    placer.paint(world, cell.with_y(-1), stone)?;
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
