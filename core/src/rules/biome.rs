//! Biomes and structures, and what spawns naturally in each.

use std::sync::LazyLock;

use bitflags::bitflags;
use rustc_hash::FxHashMap;

use super::table::{Keys, named, number, sections, value_of, words};
use super::{Category, Dimension, UnknownName, bare_name};
use crate::math::hash_as;

#[cfg(feature = "parsers")]
static ALL: LazyLock<Vec<Biome>> = LazyLock::new(|| {
    let table = sections(include_str!("../../data/spawn-lists.txt"));
    let mut all = Vec::from_iter(table.iter().map(|(name, keys)| Biome::read(name, keys)));
    let mut numbers = FxHashMap::default();
    for entry in all.iter_mut().flat_map(|biome| &mut biome.lists).flatten().flatten() {
        let next = numbers.len();
        entry.number = *numbers.entry(entry.kind).or_insert(next);
    }
    all
});

bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct BiomeFlags: u8 {
        const SURFACE_SLIMES = 1;
        const MORE_DROWNED = 1 << 1;
        const FEW_FISH = 1 << 2;
        const ICY_BEARS = 1 << 3;
        const DEEP_TROPICAL = 1 << 4;
    }
}

/// One line of a spawn list: a kind, and the least and most tries of its pack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpawnEntry {
    pub kind: &'static str,
    /// Equal for equal kinds, and small.
    pub number: usize,
    pub weight: u32,
    pub least: i32,
    pub most: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpawnCost {
    pub kind: &'static str,
    pub charge: f64,
    pub budget: f64,
}

/// A biome; or a structure, whose lists take the place of a biome's.
#[derive(Debug, PartialEq)]
pub struct Biome {
    pub name: &'static str,
    pub flags: BiomeFlags,
    pub costs: Vec<SpawnCost>,
    /// By category. A structure leaves to the biome those that it has no list for.
    lists: Vec<Option<Vec<SpawnEntry>>>,
    /// For a structure, whether its lists hold in its whole box, or only in its pieces.
    pub fills_its_box: Option<bool>,
}

#[cfg(feature = "parsers")]
impl Biome {
    fn read(name: &'static str, keys: &Keys) -> Self {
        let listed = |key: &str| value_of(keys, key).into_iter().flat_map(words);
        let fields = |word: &'static str| Vec::from_iter(word.split(','));
        let entry = |fields: Vec<&'static str>| SpawnEntry {
            kind: fields[0],
            number: 0,
            weight: number(fields[1]),
            least: number(fields[2]),
            most: number(fields[3]),
        };
        let cost = |fields: Vec<&'static str>| SpawnCost {
            kind: fields[0],
            charge: number(fields[1]),
            budget: number(fields[2]),
        };
        let flag =
            |word: &str| named(word, |word| BiomeFlags::from_name(&word.to_ascii_uppercase()));
        let list = |key: &&str| Some(words(value_of(keys, key)?).map(fields).map(entry).collect());
        Biome {
            name,
            flags: listed("flags").map(flag).collect(),
            costs: listed("costs").map(fields).map(cost).collect(),
            lists: Category::NAMES.iter().map(list).collect(),
            fills_its_box: value_of(keys, "within").map(|within| within == "box"),
        }
    }

    fn find(what: &str, name: &str, is_structure: bool) -> Result<&'static Biome, UnknownName> {
        let (all, name) = (
            ALL.iter().filter(|known| known.fills_its_box.is_some() == is_structure),
            bare_name(name),
        );
        let found = all.clone().find(|known| known.name == name);
        found.ok_or_else(|| UnknownName::new(what, &name, all.map(|known| known.name)))
    }

    pub fn named(name: &str) -> Result<&'static Biome, UnknownName> {
        Biome::find("biome", name, false)
    }

    pub fn of_structure(name: &str) -> Result<&'static Biome, UnknownName> {
        Biome::find("structure", name, true)
    }

    /// The biome of a map that states none.
    pub fn usual_in(dimension: Dimension) -> &'static Biome {
        static USUAL: LazyLock<[&Biome; 3]> = LazyLock::new(|| {
            ["plains", "nether_wastes", "the_end"]
                .map(|name| named(name, |name| Biome::named(name).ok()))
        });
        USUAL[dimension as usize]
    }

    /// The biomes of a dimension.
    pub fn all_in(dimension: Dimension) -> impl Iterator<Item = &'static Biome> {
        let home = |biome: &Biome| match biome.name {
            "nether_wastes" | "soul_sand_valley" | "crimson_forest" | "warped_forest"
            | "basalt_deltas" => Dimension::Nether,
            name if name.split('_').any(|word| word == "end") => Dimension::End,
            _ => Dimension::Overworld,
        };
        ALL.iter().filter(move |biome| biome.fills_its_box.is_none() && home(biome) == dimension)
    }

    pub fn list(&self, category: Category) -> Option<&[SpawnEntry]> {
        self.lists[category as usize].as_deref()
    }
}

hash_as! { impl for Biome: |biome| biome.name; }
