//! Writing a world as a legend and layers.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::map::BUILT_IN_LEGEND;
use crate::map::placer::{Placement, Unstated};
use crate::map::schema::key::{BOUNDS, LAYER, LEGEND, ORIGIN, ROWS, Y};
use crate::map::schema::toml;
use crate::math::{BlockBox, BlockPos, Face};
use crate::rules::{Role, StateId, StateText};
use crate::world::World;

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
    let grids: Vec<(i32, String)> =
        (bounds.min.y..=bounds.max.y).map(|y| (y, grid(world, bounds, y, &characters))).collect();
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

fn grid(world: &World, bounds: BlockBox, y: i32, characters: &FxHashMap<StateId, char>) -> String {
    let trims = bounds.volume() > FULL_ROWS_UP_TO;
    let mut grid = String::new();
    for z in bounds.min.z..=bounds.max.z {
        grid.extend(
            (bounds.min.x..=bounds.max.x).map(|x| characters[&world.state(BlockPos::new(x, y, z))]),
        );
        if trims {
            grid.truncate(grid.trim_end_matches('.').len());
        }
        grid.push('\n');
    }
    match grid.trim_end() {
        "" => String::new(),
        rows => format!("{rows}\n"),
    }
}
