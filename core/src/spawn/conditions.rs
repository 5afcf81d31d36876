//! What each kind asks of the place where a spawner puts it.

use crate::rules::{MobFlags, MobKind, Navigation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    Anywhere,
    Dark,
    /// Grass below, and light.
    Animal,
    NotOnWart,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comfort {
    Any,
    Dim,
    DimOrHostStone,
}

/// A condition of natural spawning, which older releases apply under spawners too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Natural {
    None,
    /// Water below, well under sea level, and one attempt in 40.
    DeepWater,
    NoPlayerNear,
    /// Low down in a slime chunk, one attempt in 10.
    SlimeChunk,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conditions {
    pub placement: Placement,
    pub comfort: Comfort,
    pub natural: Natural,
    pub needs_dry_space: bool,
    /// It is a slime or magma cube, whose size is drawn after the tests.
    pub cube: bool,
}

/// The kinds whose conditions are known. Others are tried as a zombie if hostile, and else freely.
pub const COVERED_KINDS: [&str; 23] = [
    "zombie",
    "husk",
    "zombie_villager",
    "witch",
    "drowned",
    "skeleton",
    "stray",
    "wither_skeleton",
    "creeper",
    "spider",
    "cave_spider",
    "enderman",
    "blaze",
    "zombified_piglin",
    "silverfish",
    "endermite",
    "magma_cube",
    "slime",
    "pig",
    "cow",
    "sheep",
    "chicken",
    "villager",
];

pub fn is_covered(species: &MobKind) -> bool {
    COVERED_KINDS.contains(&species.name)
}

impl Conditions {
    pub fn of(species: &MobKind) -> Self {
        let hostile = species.flags.contains(MobFlags::HOSTILE);
        let (placement, comfort, natural) = match species.name {
            "drowned" => (Placement::Dark, Comfort::Dim, Natural::DeepWater),
            "enderman" => (Placement::Dark, Comfort::Any, Natural::None),
            "blaze" => (Placement::Anywhere, Comfort::Dim, Natural::None),
            "zombified_piglin" => (Placement::NotOnWart, Comfort::Dim, Natural::None),
            "silverfish" => (Placement::Anywhere, Comfort::DimOrHostStone, Natural::NoPlayerNear),
            "endermite" => (Placement::Anywhere, Comfort::Dim, Natural::NoPlayerNear),
            "magma_cube" => (Placement::Anywhere, Comfort::Any, Natural::None),
            "slime" => (Placement::Anywhere, Comfort::Any, Natural::SlimeChunk),
            "pig" | "cow" | "sheep" | "chicken" => (Placement::Animal, Comfort::Any, Natural::None),
            _ if hostile => (Placement::Dark, Comfort::Dim, Natural::None),
            _ => (Placement::Anywhere, Comfort::Any, Natural::None),
        };
        let swims = species.navigation == Navigation::WaterBound;
        let cube = matches!(species.name, "slime" | "magma_cube");
        Conditions {
            placement,
            comfort,
            natural,
            needs_dry_space: species.name != "drowned" && !swims,
            cube,
        }
    }
}

/// Whether a mob of kind `other` counts as a `kind`, where sub-kinds do.
pub fn is_sub_kind(other: &str, kind: &str) -> bool {
    match kind {
        "zombie" => matches!(other, "husk" | "drowned" | "zombie_villager" | "zombified_piglin"),
        "spider" => other == "cave_spider",
        "slime" => other == "magma_cube",
        "cow" => other == "mooshroom",
        _ => false,
    }
}
