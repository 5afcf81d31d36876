//! What a kind asks of the place where it spawns.

use super::{FloorTags, Rules};
use crate::math::named_enum;

named_enum! {
    /// The groups that natural spawning counts and tries, in the order of trying.
    Category {
        Monster = "monster",
        Creature = "creature",
        Ambient = "ambient",
        Axolotls = "axolotls",
        UndergroundWaterCreature = "underground_water_creature",
        WaterCreature = "water_creature",
        WaterAmbient = "water_ambient",
        /// Villagers, golems and the like, which never spawn naturally and fill no cap.
        Misc = "misc",
    }
}

named_enum! {
    /// What natural spawning needs to find in the cell. A spawner asks only whether fluid obstructs.
    SpawnPlacement { Ground = "ground", Water = "water", Lava = "lava", Any = "any" }
}

named_enum! {
    /// The kind's own spawn rule. `spawn/conditions.rs` gives each.
    SpawnTest {
        None = "none", Dark = "dark", DarkOpen = "dark_open", Stray = "stray", NotOnWart = "not_on_wart",
        Ghast = "ghast", Pillager = "pillager", Slime = "slime", Drowned = "drowned", Guardian = "guardian",
        Ocelot = "ocelot", Bat = "bat", Pasture = "pasture", PolarBear = "polar_bear", Turtle = "turtle",
        On = "on", Strider = "strider", SurfaceWater = "surface_water", Tropical = "tropical",
        Nautilus = "nautilus", GlowSquid = "glow_squid", Golem = "golem",
    }
}

named_enum! {
    /// Where the kind is willing to stand.
    Comfort { None = "none", Dim = "dim", DimOrHostStone = "dim_or_host_stone", GrassOrBright = "grass_or_bright" }
}

named_enum! {
    /// A condition of natural spawning, which older releases apply under spawners too.
    NaturalCondition {
        None = "none",
        /// Water below, well under sea level, and one attempt in 40.
        DeepWater = "deep-water",
        NoPlayerNear = "no-player-near",
        /// Low down in a slime chunk, one attempt in 10.
        SlimeChunk = "slime-chunk",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpawnConditions {
    /// If not, a hostile kind is tried as a zombie, and any other freely.
    pub is_known: bool,
    pub category: Category,
    pub placement: SpawnPlacement,
    pub test: SpawnTest,
    pub comfort: Comfort,
    /// The blocks that the test accepts as a floor.
    pub floors: FloorTags,
    /// The width and height that must be free of blocks.
    pub size: [f32; 2],
    /// A start of natural spawning ends once it has made this many mobs.
    pub start_limit: u32,
    /// `None` if the kind's conditions under a spawner are 26.2's, unchecked for this release.
    pub under_spawner: Option<NaturalCondition>,
    /// The kind whose nearby cap this one fills too, in the releases where sub-kinds do.
    pub sub_kind_of: Option<&'static str>,
}

impl SpawnConditions {
    /// Whether the conditions under a spawner are known for this release.
    pub fn is_known_under(&self, rules: &Rules) -> bool {
        self.is_known && (rules.spawn.is_fully_recorded || self.under_spawner.is_some())
    }

    pub fn minds_fluid(&self) -> bool {
        matches!(self.placement, SpawnPlacement::Ground | SpawnPlacement::Any)
    }
}
