//! The flags that say how to read a map, and what to lay over it.

use std::ffi::OsString;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use mobstep_core::Dimension;
use mobstep_core::command::{MapOptions, parse_box, parse_cell, parse_point, releases};

pub type Corners = [[i32; 3]; 2];

const DIMENSIONS: &[(&str, Dimension)] =
    &[("overworld", Dimension::Overworld), ("nether", Dimension::Nether), ("end", Dimension::End)];
/// Each with whether it has only straight moves.
pub const MOVES: &[(&str, bool)] = &[("8", false), ("4", true)];

/// The help of `--rules`, which lists the releases.
pub fn rules_help(default: &str) -> String {
    format!(
        "The release whose rules apply: {} [default: {default}]",
        Vec::from_iter(releases()).join(", ")
    )
}

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub struct MapArgs {
    #[arg(long, help = rules_help("the map's"), value_name = "RELEASE")]
    rules: Option<String>,
    /// The seed of all random numbers [default: the map's]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_seed)]
    seed: Option<u64>,
    /// Ask about the mob of this name or id; or about this kind: the map's own, or else one in place of its mob
    #[arg(long, value_name = "KIND")]
    mob: Option<String>,
    /// Ask about a new mob that stands here
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = parse_point)]
    from: Option<[f64; 3]>,
    /// The block that the mob is to go to
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = parse_cell)]
    to: Option<[i32; 3]>,
    /// The name or id of the mob or player that it is to chase
    #[arg(long, value_name = "NAME", conflicts_with = "to")]
    chase: Option<String>,
    /// Make the mob a baby
    #[arg(long)]
    baby: bool,
    /// Add a player, who wakes spawners. May be repeated
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = parse_point)]
    player: Vec<[f64; 3]>,
    /// Add a collector, which removes and counts the mobs that enter it. May be repeated
    #[arg(long, value_name = "X,Y,Z:X,Y,Z", allow_hyphen_values = true, value_parser = parse_box)]
    collect: Vec<Corners>,
    /// The box to take from a world folder
    #[arg(long = "box", value_name = "X,Y,Z:X,Y,Z", allow_hyphen_values = true, value_parser = parse_box)]
    region: Option<Corners>,
    /// Take from a world folder the box that reaches 19 blocks each way from this one
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = parse_cell, conflicts_with = "region")]
    around: Option<[i32; 3]>,
    /// Move a build or a world's box by this much, such as into the heights -64 to 319
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = parse_cell)]
    offset: Option<[i32; 3]>,
    /// Read the map as a sketch in which a letter is start, goal, player, wall, floor, a kind or a block
    #[arg(long, value_name = "S=start,G=goal", value_parser = parse_letters)]
    letters: Vec<Letters>,
    /// Whether water and lava spread and drain [default: the map's]
    #[arg(long, value_parser = choice(&[("frozen", false), ("flow", true)]))]
    fluids: Option<bool>,
    /// Let mobs without an aim decide for themselves
    #[arg(long)]
    ai: bool,
    /// Goals, flowing fluids and natural spawning, all at once
    #[arg(long)]
    live: bool,
    /// Which dimension the map lies in [default: the map's]
    #[arg(long, value_parser = choice(DIMENSIONS))]
    dimension: Option<Dimension>,
    /// One biome for the whole map [default: the map's]
    #[arg(long, value_name = "NAME")]
    biome: Option<String>,
    /// The moves that every crowd's routes are made of [default: the map's]
    #[arg(long, value_parser = choice(MOVES))]
    moves: Option<bool>,
    /// Which query of a Moving AI .scen to open, counted from 1 [default: 1]
    #[arg(long, value_name = "N")]
    query: Option<usize>,
}

impl MapArgs {
    pub fn options(&self) -> MapOptions {
        let (flags, mut options) = (self.clone(), MapOptions::default());
        (options.rules, options.seed, options.query) = (flags.rules, flags.seed, flags.query);
        (options.mob, options.baby, options.chase) = (flags.mob, flags.baby, flags.chase);
        (options.from, options.to) = (flags.from, flags.to);
        (options.players, options.collectors) = (flags.player, flags.collect);
        (options.region, options.around, options.offset) =
            (flags.region, flags.around, flags.offset);
        (options.flow, options.ai, options.live) = (flags.fluids, flags.ai, flags.live);
        (options.dimension, options.biome) = (flags.dimension, flags.biome);
        options.letters = flags.letters.into_iter().flat_map(|letters| letters.0).collect();
        options.without_diagonals = flags.moves;
        options
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Letters(Vec<(char, String)>);

/// A comma inside a block state's brackets parts nothing, and nor does one that is itself the letter.
fn parse_letters(mut text: &str) -> Result<Letters, String> {
    let mut letters = Vec::new();
    while let Some(letter) = text.chars().next() {
        let rest = text[letter.len_utf8()..]
            .trim_start()
            .strip_prefix('=')
            .ok_or("expected LETTER=MEANING, as in S=start,G=goal")?;
        let mut is_inside = false;
        let ends = |c: char| {
            is_inside = c == '[' || is_inside && c != ']';
            c == ',' && !is_inside
        };
        let (meaning, others) = rest.split_once(ends).unwrap_or((rest, ""));
        letters.push((letter, meaning.trim().to_owned()));
        text = others.trim_start();
    }
    Ok(Letters(letters))
}

pub fn choice<T: Copy + Default + Send + Sync>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    let value = |name: String| {
        choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1).unwrap_or_default()
    };
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0)).map(value)
}

/// The game's seeds are signed, so either reading of 64 bits is taken.
pub fn parse_seed(text: &str) -> Result<u64, String> {
    let signed = |_| text.parse::<i64>().map(i64::cast_unsigned);
    text.parse().or_else(signed).map_err(|_| "expected a whole number of up to 64 bits".into())
}

/// Puts together again what the shell made of an unquoted `1, 2, 3`.
pub fn rejoin_coordinates(words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let is_numeric = |text: &str| text.chars().all(|c| c.is_ascii_digit() || "-.,:".contains(c));
    let mut joined: Vec<OsString> = Vec::new();
    for word in words {
        let continues = |last: &&mut OsString| {
            let (last, next) = (last.to_string_lossy(), word.to_string_lossy());
            is_numeric(&next) && (last.ends_with([',', ':']) || next.starts_with([',', ':']))
        };
        match joined.last_mut().filter(continues) {
            Some(last) => last.push(word),
            None => joined.push(word),
        }
    }
    joined
}
