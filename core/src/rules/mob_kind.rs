//! Mob kinds.

use bitflags::bitflags;

use super::table::{Row, number, numbers, rows};
use super::{Costs, PathType};
use crate::math::named_enum;

named_enum! {
    /// What owns a mob's path: it decides when a search may run, and how the path is followed.
    Navigation {
        /// The kind heads straight for a point, or has a system of its own.
        None = "none",
        Ground = "ground",
        Climbing = "climbing",
        Flying = "flying",
        WaterBound = "water-bound",
        Amphibious = "amphibious",
    }
}

named_enum! {
    /// What gives a search its start and each node's neighbours.
    Evaluator { Walk = "walk", Fly = "fly", Swim = "swim", Amphibious = "amphibious", Frog = "frog" }
}

named_enum! {
    /// What turns a wanted point into speed and heading.
    Control {
        Ordinary = "ordinary",
        Flying = "flying",
        Fish = "fish",
        Smooth = "smooth",
        Turtle = "turtle",
        Drowned = "drowned",
        /// A way of moving that is not simulated. The kind's navigation picks a stand-in.
        Own = "own",
    }
}

named_enum! {
    /// The kinds that some rule names.
    SpecialCase {
        Other = "",
        Allay = "allay",
        Axolotl = "axolotl",
        Bat = "bat",
        Bee = "bee",
        Blaze = "blaze",
        Chicken = "chicken",
        Creeper = "creeper",
        Dolphin = "dolphin",
        Fox = "fox",
        Frog = "frog",
        Goat = "goat",
        Parrot = "parrot",
        Sniffer = "sniffer",
        Warden = "warden",
    }
}

bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct MobFlags: u16 {
        const CAN_FLOAT = 1;
        const CAN_OPEN_DOORS = 1 << 1;
        const CAN_PASS_DOORS = 1 << 2;
        const CAN_WALK_OVER_FENCES = 1 << 3;
        const ALLOW_BREACHING = 1 << 4;
        const FIRE_IMMUNE = 1 << 5;
        /// Currents push it.
        const PUSHED_BY_FLUID = 1 << 6;
        const BREATHES_UNDERWATER = 1 << 7;
        const STANDS_ON_LAVA = 1 << 8;
        /// It does not spawn on peaceful.
        const HOSTILE = 1 << 9;
        const FALL_DAMAGE_IMMUNE = 1 << 10;
        const POWDER_SNOW_WALKABLE_MOBS = 1 << 11;
        const FREEZE_IMMUNE_ENTITY_TYPES = 1 << 12;
        /// It starts and stops paddling on any tick, not only on every second one.
        const FLOATS_BY_BRAIN = 1 << 13;
        /// It is driven by a brain, not by goals, and so chases without the melee countdown.
        const BRAIN = 1 << 14;
        /// It keeps up a chase without seeing its target, or having a path.
        const FOLLOWS_UNSEEN = 1 << 15;
    }
}

/// What differs between an adult and a baby.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dimensions {
    pub width: f32,
    pub height: f32,
    pub eye_height: f32,
    pub speed: f64,
}

#[derive(Debug, PartialEq)]
pub struct MobKind {
    pub name: &'static str,
    pub special_case: SpecialCase,
    pub navigation: Navigation,
    pub evaluator: Evaluator,
    pub control: Control,
    pub adult: Dimensions,
    pub baby: Option<Dimensions>,
    pub step_height: f32,
    pub max_health: f32,
    pub follow_range: f32,
    /// The search's range is at least this, whatever the follow range.
    pub required_path_length: f32,
    /// The node budget of a fresh mob.
    pub budget: u32,
    pub flying_speed: f64,
    pub water_slowdown: f32,
    pub jump_strength: f32,
    pub safe_fall: f32,
    pub fall_multiplier: f32,
    pub flags: MobFlags,
    pub costs: Costs,
}

impl MobKind {
    pub(super) fn read_all(table: &'static str) -> Vec<MobKind> {
        rows(table).map(MobKind::read).collect()
    }

    fn read(mut row: Row) -> MobKind {
        let dimensions = |word: &str| {
            let [width, height, eye_height, speed]: [f64; 4] = numbers(word);
            Dimensions {
                width: width as f32,
                height: height as f32,
                eye_height: eye_height as f32,
                speed,
            }
        };
        let name = row.word();
        // Fields are read in the order in which they are written here.
        let mut species = MobKind {
            name,
            special_case: SpecialCase::named(name).unwrap_or(SpecialCase::Other),
            navigation: row.named(Navigation::named),
            evaluator: row.named(Evaluator::named),
            control: row.named(Control::named),
            adult: dimensions(row.word()),
            baby: Some(row.word()).filter(|&word| word != "-").map(dimensions),
            step_height: row.number(),
            max_health: row.number(),
            follow_range: row.number(),
            required_path_length: row.number(),
            budget: row.number(),
            flying_speed: row.number(),
            water_slowdown: row.number(),
            jump_strength: row.number(),
            safe_fall: row.number(),
            fall_multiplier: row.number(),
            flags: row.flags(),
            costs: Costs::default(),
        };
        for (kind, malus) in row.rest().filter_map(|pair| pair.split_once('=')) {
            species.costs[PathType::named(kind).expect("a known path type")] = number(malus);
        }
        species
    }

    /// Whether the way this kind moves is simulated, rather than stood in for.
    pub fn moves_exactly(&self) -> bool {
        // These share a control with kinds that are covered, but travel in their own ways.
        const OWN_TRAVEL: [&str; 3] = ["nautilus", "zombie_nautilus", "breeze"];
        self.control != Control::Own && !OWN_TRAVEL.contains(&self.name)
    }

    /// The kind with its article, for sentences: "an iron golem".
    pub fn with_article(&self) -> String {
        let article = if self.name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
        format!("{article} {}", self.name.replace('_', " "))
    }
}
