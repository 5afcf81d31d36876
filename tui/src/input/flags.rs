//! The flags that say how to read a map, and what to lay over it.

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use mobstep_core::internals::crowd::Moves;
use mobstep_core::internals::entity::Speed;
use mobstep_core::internals::map::LoadOptions;
use mobstep_core::internals::math::{BOTTOM, BlockBox, BlockPos, TOP, Vec3};
use mobstep_core::internals::rules::{Biome, Dimension, Fluids, MobKind, Rules};
use mobstep_core::internals::sim::{DestinationSpec, MobSpec, MoveOrderSpec, PlayerSpec, Scenario};

use super::coordinates::{parse_box, parse_cell, parse_point};

/// A spawner's usual range of 4, and the 15 blocks that light can cross to get there.
const AROUND: i32 = 19;
const DEFAULT_KIND: &str = "zombie";

pub fn parse_rules(name: &str) -> Result<&'static Rules, String> {
    Rules::named(name).map_err(|error| error.to_string())
}

/// The help of `--rules`, which lists the releases.
pub fn rules_help(default: &str) -> String {
    let names = Vec::from_iter(Rules::all().map(|rules| rules.name));
    format!("The release whose rules apply: {} [default: {default}]", names.join(", "))
}

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub struct MapFlags {
    #[arg(long, help = rules_help("the map's"), value_name = "RELEASE", value_parser = parse_rules)]
    pub rules: Option<&'static Rules>,
    /// The seed of all random numbers [default: the map's]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_seed)]
    pub seed: Option<u64>,
    /// Ask about the mob of this name or id; or about this kind: the map's own, or else one in place of its mob
    #[arg(long, value_name = "KIND")]
    pub mob: Option<String>,
    /// Ask about a new mob that stands here
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = parse_point)]
    pub from: Option<Vec3>,
    /// The block that the mob is to go to
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = parse_cell)]
    pub to: Option<BlockPos>,
    /// The name or id of the mob or player that it is to chase
    #[arg(long, value_name = "NAME", conflicts_with = "to")]
    pub chase: Option<String>,
    /// Make the mob a baby
    #[arg(long)]
    pub baby: bool,
    /// Add a player, who wakes spawners. May be repeated
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = parse_point)]
    pub player: Vec<Vec3>,
    /// Add a collector, which removes and counts the mobs that enter it. May be repeated
    #[arg(long, value_name = "X,Y,Z:X,Y,Z", allow_hyphen_values = true, value_parser = parse_box)]
    pub collect: Vec<BlockBox>,
    /// The box to take from a world folder
    #[arg(long = "box", value_name = "X,Y,Z:X,Y,Z", allow_hyphen_values = true, value_parser = parse_box)]
    pub region: Option<BlockBox>,
    /// Take from a world folder the box that reaches 19 blocks each way from this one
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = parse_cell, conflicts_with = "region")]
    pub around: Option<BlockPos>,
    /// Move a build or a world's box by this much, such as into the heights -64 to 319
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = parse_cell)]
    pub offset: Option<BlockPos>,
    /// Read the map as a sketch in which a letter is start, goal, player, wall, floor, a kind or a block
    #[arg(long, value_name = "S=start,G=goal", value_parser = parse_letters)]
    pub letters: Vec<Letters>,
    /// Whether water and lava spread and drain [default: the map's]
    #[arg(long, value_parser = choice(Fluids::NAMES, Fluids::named))]
    pub fluids: Option<Fluids>,
    /// Let mobs without an aim decide for themselves
    #[arg(long)]
    pub ai: bool,
    /// Goals, flowing fluids and natural spawning, all at once
    #[arg(long)]
    pub live: bool,
    /// Which dimension the map lies in [default: the map's]
    #[arg(long, value_parser = choice(Dimension::NAMES, Dimension::named))]
    pub dimension: Option<Dimension>,
    /// One biome for the whole map [default: the map's]
    #[arg(long, value_name = "NAME", value_parser = |name: &str| Biome::named(name).map_err(|error| error.to_string()))]
    pub biome: Option<&'static Biome>,
    /// The moves that every crowd's routes are made of [default: the map's]
    #[arg(long, value_parser = moves_parser())]
    pub moves: Option<Moves>,
    /// Which query of a Moving AI .scen to open, counted from 1 [default: 1]
    #[arg(long, value_name = "N")]
    pub query: Option<usize>,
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

pub fn choice<T: Clone + Default + Send + Sync + 'static>(
    names: &'static [&'static str],
    named: fn(&str) -> Option<T>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names).map(move |name| named(&name).unwrap_or_default())
}

pub fn moves_parser() -> impl TypedValueParser<Value = Moves> {
    choice(Moves::NAMES, Moves::named)
}

/// The game's seeds are signed, so either reading of 64 bits is taken.
pub fn parse_seed(text: &str) -> Result<u64, String> {
    let signed = |_| text.parse::<i64>().map(i64::cast_unsigned);
    text.parse().or_else(signed).map_err(|_| "expected a whole number of up to 64 bits".into())
}

/// The box is cut to the heights that are held once it is moved up by `offset`, unless its centre is
/// beyond them too, which the reader then refuses.
pub fn box_around(centre: BlockPos, offset: i32) -> BlockBox {
    let whole = BlockBox::of(centre).grown(AROUND);
    let held =
        BlockBox { min: whole.min.with_y(BOTTOM - offset), max: whole.max.with_y(TOP - offset) };
    if held.contains(centre) { whole.intersection(held).unwrap_or(whole) } else { whole }
}

/// How far up the box round a block has to be moved, in a world with heights of its own.
pub fn offset_for(centre: BlockPos) -> i32 {
    if (BOTTOM..=TOP).contains(&centre.y) {
        0
    } else {
        centre.y.clamp(BOTTOM + AROUND, TOP - AROUND) - centre.y
    }
}

impl MapFlags {
    pub fn load_options(&self) -> LoadOptions {
        let offset = self.offset.unwrap_or_default();
        let region = self.region.or(self.around.map(|centre| box_around(centre, offset.y)));
        let letters = self.letters.iter().flat_map(|letters| letters.0.clone()).collect();
        LoadOptions { rules: self.rules, region, offset, letters, ..LoadOptions::default() }
    }

    /// Lays the flags over a scenario, and returns the place in its list of the mob asked about.
    pub fn apply(&self, scenario: &mut Scenario) -> Result<Option<usize>> {
        scenario.seed = self.seed.unwrap_or(scenario.seed);
        scenario.players.extend(self.player.iter().map(|&at| PlayerSpec { at, name: None }));
        scenario.collectors.extend(&self.collect);
        scenario.ai |= self.ai;
        if self.live {
            scenario.go_live();
        }
        let setting = &mut scenario.world.setting;
        setting.fluids = self.fluids.unwrap_or(setting.fluids);
        setting.dimension = self.dimension.unwrap_or(setting.dimension);
        setting.biome = self.biome.or(setting.biome);
        scenario.import.knows_dimension |= self.dimension.is_some();
        for crowd in &mut scenario.crowds {
            crowd.moves = self.moves.unwrap_or(crowd.moves);
        }
        let chased =
            self.chase.as_deref().map(|name| scenario.name_for_chasing(name)).transpose()?;
        let kind = self.mob.as_deref().map(|name| scenario.rules().mob_kind(name));
        let named = self
            .mob
            .as_deref()
            .filter(|_| !matches!(kind, Some(Ok(_))))
            .and_then(|name| scenario.mob_named(name));
        let kind = if let Some(index) = named {
            Some(scenario.mobs[index].kind)
        } else {
            kind.transpose()?
        };
        let chosen = match (self.from, named) {
            (Some(at), _) => vec![replace_mobs(scenario, kind, scenario.world.standing_place(at))?],
            (None, Some(index)) => {
                let others = scenario.mobs.iter_mut().enumerate().filter(|pair| pair.0 != index);
                others.for_each(|(_, mob)| mob.order = None);
                vec![index]
            }
            (None, None) => choose_mobs(&mut scenario.mobs, kind),
        };
        let destination = chased.clone().map(DestinationSpec::Chase);
        if chosen.is_empty()
            && (kind.is_some() || self.to.is_some() || destination.is_some() || self.baby)
        {
            bail!("the map has no mob: say where one stands, with --from X,Y,Z");
        }
        for &index in &chosen {
            let mob = &mut scenario.mobs[index];
            mob.baby |= self.baby;
            let held = mob.order.as_ref().and_then(|order| {
                if let DestinationSpec::Use(cell) = order.destination { Some(cell) } else { None }
            });
            // A mob that has taken a villager's place only walks to its site.
            if let Some(cell) = self.to.or(held) {
                mob.send_to(&scenario.world, cell);
            }
            if let Some(destination) =
                destination.clone().filter(|_| chased.is_none() || mob.name != chased)
            {
                mob.set_destination(destination);
            }
            if let Some(order) = mob.order.as_mut().filter(|_| self.from.is_some()) {
                order.speed = if matches!(order.destination, DestinationSpec::Chase(_)) {
                    Speed::Chase
                } else {
                    Speed::Idle
                };
            }
        }
        Ok(chosen.first().copied())
    }
}

/// Puts a new mob in place of those with an aim. It takes over the first one's.
fn replace_mobs(
    scenario: &mut Scenario,
    kind: Option<&'static MobKind>,
    at: Vec3,
) -> Result<usize> {
    let first = scenario.mobs.iter().find(|mob| mob.order.is_some());
    let kind =
        kind.or(first.map(|mob| mob.kind)).unwrap_or(scenario.rules().mob_kind(DEFAULT_KIND)?);
    let order = first
        .and_then(|mob| mob.order.as_ref())
        .map(|order| MoveOrderSpec::new(order.destination.clone()));
    // A mob with a name may be chased, so it stays.
    scenario.mobs.retain(|mob| mob.order.is_none() || mob.name.is_some());
    scenario.mobs.iter_mut().for_each(|mob| mob.order = None);
    scenario.mobs.insert(0, MobSpec { order, ..MobSpec::new(kind, at) });
    Ok(0)
}

/// The mobs of a kind if there are any. Otherwise those with an aim, or else all, made into that kind.
fn choose_mobs(mobs: &mut [MobSpec], kind: Option<&'static MobKind>) -> Vec<usize> {
    let is_of_kind = |mob: &MobSpec| kind.is_some_and(|kind| kind.name == mob.kind.name);
    let rank = |mob: &MobSpec| (is_of_kind(mob), mob.order.is_some());
    let any_aimed = mobs.iter().any(|mob| mob.order.is_some());
    // A map that has a question keeps it: its aimless bystanders are not what `--mob` means.
    let eligible = |mob: &MobSpec| mob.order.is_some() || !any_aimed;
    let best = mobs.iter().filter(|mob| eligible(mob)).map(rank).max();
    let mut chosen = Vec::new();
    for (index, mob) in mobs.iter_mut().enumerate() {
        if Some(rank(mob)) == best {
            mob.kind = kind.unwrap_or(mob.kind);
            chosen.push(index);
        } else {
            mob.order = None;
        }
    }
    chosen
}
