//! The example maps built into mobstep. Each teaches one thing.
//!
//! ```
//! let rails = mobstep_maps::find("rails").unwrap();
//! assert!(rails.text.contains("[[mob]]"));
//! ```

/// One example map.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Example {
    /// What every command takes in place of a file name.
    pub name: &'static str,
    /// The heading that it is listed under.
    pub topic: &'static str,
    /// The map file, in TOML.
    pub text: &'static str,
}

impl Example {
    /// The map's `title`.
    pub fn title(&self) -> &'static str {
        let stated = self.text.lines().find_map(|line| line.strip_prefix("title = "));
        stated.unwrap_or(self.name).trim_matches('"')
    }
}

macro_rules! examples {
    ($($topic:literal: [$($name:literal),* $(,)?],)*) => {
        [$($(Example { name: $name, topic: $topic, text: include_str!(concat!($name, ".toml")) },)*)*]
    };
}

static EXAMPLES: &[Example] = &examples! {
    "Path searches": [
        "first-search", "rails", "doors", "drop", "trapdoor-pit", "fence-corner", "blocked-start",
        "hazards", "detour", "bed", "pen",
    ],
    "Movement": [
        "chase", "stairs", "stream", "stuck", "tnt",
    ],
    "Mobs that decide": [
        "walk-off", "egg-lure", "cat-and-creeper",
    ],
    "Water and lava": [
        "flushed-floor", "lava-blade",
    ],
    "Flying and swimming": [
        "bee", "dolphin", "axolotl", "frog",
    ],
    "Spawners": [
        "dungeon", "flushed-farm", "torch", "jockey", "spawner-1.8",
    ],
    "Whole farms": [
        "creeper-room", "flushed-floors", "flushed-witches", "gold-farm", "slime-pit",
    ],
    "Villagers": [
        "trading-hall", "breeder", "iron-farm",
    ],
    "Crowds": [
        "maze", "head-on", "corner", "corridor", "crossing", "doorway", "four-moves",
    ],
};

/// Every example, topic by topic.
pub fn all() -> &'static [Example] {
    EXAMPLES
}

/// The example with this name, in any case, with or without `.toml`.
pub fn find(name: &str) -> Option<&'static Example> {
    let name = name.strip_suffix(".toml").unwrap_or(name);
    EXAMPLES.iter().find(|example| example.name.eq_ignore_ascii_case(name))
}
