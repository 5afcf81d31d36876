//! Writing a world as a legend and layers.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::limits;
use crate::map::BUILT_IN_LEGEND;
use crate::map::schema::key::{BOUNDS, LAYER, LEGEND, ORIGIN, ROWS, Y};
use crate::map::schema::toml;
use crate::math::{BlockBox, BlockPos, Face};
use crate::rules::{Role, StateId, StateText};
use crate::world::{Placement, Unstated};
use crate::world::{World, index_in_section, section_cells};

/// In a larger map the air at the end of each row is left out, and `bounds` keeps the size.
const FULL_ROWS_UP_TO: u64 = 1 << 16;

/// A state with only the properties that are needed to get exactly it back.
pub fn shortest_text(world: &World, state: StateId) -> StateText {
    let (blocks, mut text) = (world.rules().blocks(), world.text(state));
    if let Some(known) = blocks.type_of(state) {
        let is_worked_out = |key: &str| match blocks.block(state).role {
            Role::Fence | Role::Wall | Role::Pane => Face::named(key).is_some(),
            Role::Door => key == "half",
            _ => false,
        };
        text.properties.retain(|(key, value)| {
            is_worked_out(key) || blocks.property(known.default, key) != Some(value)
        });
    }
    text
}

/// Characters for a legend, the most readable first, and with a block's initials before them all.
pub fn spare_characters(name: &str) -> impl Iterator<Item = char> {
    let initials =
        name.rsplit('_').filter_map(|word| word.chars().next()).filter(char::is_ascii_lowercase);
    let plain = ('a'..='z').chain('A'..='Z').chain('0'..='9').chain("@$&?/|<>()-:;".chars());
    let alphabets = ('À'..='ʯ')
        .chain('Α'..='ԯ')
        .chain('一'..='鿿')
        .chain('𠀀'..='𪛟')
        .filter(|letter| letter.is_alphabetic());
    let all = initials
        .flat_map(|letter| [letter, letter.to_ascii_uppercase()])
        .chain(plain)
        .chain(alphabets);
    all.filter(|letter| BUILT_IN_LEGEND.iter().all(|entry| entry.0 != *letter))
}

/// The built-in character for exactly this state, if there is one.
pub fn built_in_character(world: &World, state: StateId) -> Option<char> {
    let exact = Placement { state, unstated: Unstated::Nothing };
    BUILT_IN_LEGEND
        .iter()
        .find(|entry| Placement::built_in(world.rules().blocks(), entry.1) == exact)
        .map(|entry| entry.0)
}

/// The `origin` and `bounds` keys, and the legend and layers that follow them.
pub fn layers(world: &World) -> String {
    let Some(bounds) = world.bounds() else { return String::new() };
    let mut census: Vec<_> = world
        .census()
        .into_iter()
        .map(|(state, count)| (count, shortest_text(world, state).to_string(), state))
        .collect();
    census.sort_by(|a, b| b.0.cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
    let (mut characters, mut legend) = (FxHashMap::from_iter([(StateId::AIR, '.')]), String::new());
    let (mut taken, mut pool) = (FxHashSet::default(), spare_characters(""));
    for (_, text, state) in census {
        let character = built_in_character(world, state).unwrap_or_else(|| {
            const INITIALS: usize = 6;
            let mut choices = spare_characters(world.name(state)).take(INITIALS).chain(&mut pool);
            let character = choices
                .find(|&letter| taken.insert(letter))
                .expect("there are more letters than states");
            legend += &format!("{} = {}\n", toml(character), toml(text));
            character
        });
        characters.insert(state, character);
    }
    let grids = grids(world, bounds, &characters);
    let mut text = String::new();
    if (bounds.min.x, bounds.min.z) != (0, 0) {
        text += &format!("{ORIGIN} = {}\n", toml([bounds.min.x, bounds.min.z]));
    }
    if bounds.volume() > FULL_ROWS_UP_TO {
        text += &format!("{BOUNDS} = {}\n", toml(bounds));
    }
    if !legend.is_empty() {
        text += &format!("\n[{LEGEND}]\n{legend}");
    }
    for same in grids.chunk_by(|a, b| a.1 == b.1).filter(|same| !same[0].1.is_empty()) {
        let levels =
            if let [first, .., last] = same { toml([first.0, last.0]) } else { toml(same[0].0) };
        text += &format!("\n[[{LAYER}]]\n{Y} = {levels}\n{ROWS} = '''\n{}'''\n", same[0].1);
    }
    text
}

/// The length of each row up to its last block, by its y and z. Only sections with
/// blocks are looked at, since a map may be nearly all air.
fn row_lengths(world: &World, bounds: BlockBox) -> BTreeMap<(i32, i32), i32> {
    let mut lengths = BTreeMap::new();
    for (at, section) in world.placed_sections() {
        let BlockBox { min, max } = section_cells(at);
        for start in (BlockBox { min, max: BlockPos { x: min.x, ..max } }).cells() {
            let is_block =
                |&x: &i32| section.state(index_in_section(start.offset(x, 0, 0))) != StateId::AIR;
            if let Some(last) = (0..16).rfind(is_block) {
                // Sections come by rising x.
                lengths.insert((start.y, start.z), start.x + last + 1 - bounds.min.x);
            }
        }
    }
    lengths
}

/// Refuses a world whose layers would be too large to write, or to read back.
pub fn check_writable(world: &World) -> Result<(), String> {
    let lengths = world.bounds().map(|bounds| row_lengths(world, bounds)).unwrap_or_default();
    let characters: u64 = lengths.values().map(|&length| length as u64).sum();
    if characters > limits::FILE_BYTES {
        return Err(format!(
            "as a map file it would be larger than the limit of {} MiB: name it as the `base` of a map instead",
            limits::FILE_BYTES >> 20
        ));
    }
    Ok(())
}

/// The rows of each level.
fn grids(
    world: &World,
    bounds: BlockBox,
    characters: &FxHashMap<StateId, char>,
) -> Vec<(i32, String)> {
    let lengths = (bounds.volume() > FULL_ROWS_UP_TO).then(|| row_lengths(world, bounds));
    let grid = |y: i32| {
        let mut grid = String::new();
        for z in bounds.min.z..=bounds.max.z {
            let length = lengths
                .as_ref()
                .map_or(bounds.size().x, |lengths| lengths.get(&(y, z)).copied().unwrap_or(0));
            grid.extend(
                (0..length)
                    .map(|x| characters[&world.state(BlockPos::new(bounds.min.x + x, y, z))]),
            );
            grid.push('\n');
        }
        match grid.trim_end() {
            "" => String::new(),
            rows => format!("{rows}\n"),
        }
    };
    (bounds.min.y..=bounds.max.y).map(|y| (y, grid(y))).collect()
}
