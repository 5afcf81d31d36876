//! Mob kinds.

use bitflags::bitflags;

use super::{Costs, SpawnConditions};
use crate::math::{hash_as, hash_fields, named_enum};

named_enum! {
    /// The navigation that owns a mob's path. It decides when a search may run, and how the path is followed.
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
        /// A way of moving that is not simulated. The kind's navigation picks the nearest that is.
        Own = "own",
    }
}

named_enum! {
    /// The kinds that have rules of their own, too many for a flag. The table of kinds assigns them.
    SpecialCase {
        None = "none", Allay = "allay", Axolotl = "axolotl", Bee = "bee", Blaze = "blaze",
        Creeper = "creeper", Dolphin = "dolphin", Frog = "frog", Sniffer = "sniffer", Warden = "warden",
        Enderman = "enderman", IronGolem = "iron-golem", MagmaCube = "magma-cube", Ravager = "ravager",
        Villager = "villager", Witch = "witch",
    }
}

named_enum! {
    /// Where a kind must stay to turn into another.
    Conversion { UnderWater = "under-water", InPowderSnow = "in-powder-snow", OutsideTheNether = "outside-the-nether" }
}

/// Declares the flags, and gives each the next bit.
macro_rules! mob_flags {
    ($($(#[doc = $doc:literal])* $flag:ident,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($flag),* }

        bitflags! {
            /// A table of kinds names a flag in lower case. The generator sets one whose name is that of
            /// a true field or of a tag in the game's data, and leaves the others as the table has them.
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub struct MobFlags: u64 {
                $($(#[doc = $doc])* const $flag = 1 << Bit::$flag as u32;)*
            }
        }
    };
}

mob_flags! {
    CAN_FLOAT,
    CAN_OPEN_DOORS,
    CAN_PASS_DOORS,
    CAN_WALK_OVER_FENCES,
    ALLOW_BREACHING,
    FIRE_IMMUNE,
    PUSHED_BY_FLUID,
    BREATHES_UNDERWATER,
    STANDS_ON_LAVA,
    FALL_DAMAGE_IMMUNE,
    POWDER_SNOW_WALKABLE_MOBS,
    FREEZE_IMMUNE_ENTITY_TYPES,
    /// The kind does not spawn on peaceful.
    HOSTILE,
    /// The kind is driven by a brain, not by goals, and so chases without the melee countdown.
    BRAIN,
    /// The kind starts and stops floating on any tick, not only on every second one.
    FLOATS_BY_BRAIN,
    /// The kind keeps up a chase without seeing its target, or having a path.
    FOLLOWS_UNSEEN,
    FALLS_SLOWLY,
    /// Once it has flown, the kind stays free of gravity.
    HOVERS,
    /// The kind has the release's `winged_drag`.
    WINGED,
    IGNORES_BERRY_BUSHES,
    /// The kind neither pushes nor is pushed.
    NEVER_PUSHES,
    /// The kind shares a control with others, but travels in a way of its own that is not simulated.
    OWN_TRAVEL,
    /// The kind steers in a way of its own, although the game's data names the ordinary control.
    OWN_CONTROL,
    /// The kind has a navigation, and never uses it.
    NO_PATHFINDING,
    /// A slime or magma cube, which comes in sizes.
    CUBE,
    SITS_ON_CART_FLOOR,
    BURN_IN_DAYLIGHT,
    FREEZE_HURTS_EXTRA_TYPES,
    NEVER_FREEZES,
    NEVER_WITHERS,
    NEEDS_NO_AIR,
    /// The kind loses air out of water, and not in it.
    DRIES_OUT,
    HURT_BY_WATER,
    MELTS_IN_THE_NETHER,
    /// Some of the kind spawn able to break wooden doors, which they do on hard.
    MAY_BREAK_DOORS,
    SPAWNS_IN_SWEET_BERRY_BUSH,
    SPAWNS_IN_POWDER_SNOW,
    SPAWNS_IN_WITHER_ROSE,
    /// The kind never despawns; or not in its first two minutes.
    STAYS,
    STAYS_YOUNG,
    /// The kind's idle count rises three times as fast: always; or in bright light.
    RESTLESS,
    LIGHT_SHY,
}

/// What differs between an adult and a baby.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dimensions {
    pub width: f32,
    pub height: f32,
    pub eye_height: f32,
    pub speed: f64,
}

impl Dimensions {
    pub fn scale(&mut self, factor: f32) {
        self.width *= factor;
        self.height *= factor;
        self.eye_height *= factor;
    }
}

#[derive(Debug, PartialEq)]
pub struct MobKind {
    pub name: &'static str,
    /// Its place among its release's kinds.
    pub index: u8,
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
    /// Taken off the damage of every fall.
    pub fall_damage_spared: i32,
    /// How far below a seat the feet of an adult, and of a baby, are.
    pub sit: [f32; 2],
    /// Where a rider's seat is on an adult and on a baby, at yaw 0.
    pub saddle: [[f32; 3]; 2],
    pub armor: f32,
    pub knockback_resistance: f32,
    pub max_air: i16,
    /// When the kind turns into another, and that one's name.
    pub converts: Option<(Conversion, &'static str)>,
    /// The speed modifiers with which the kind strolls, and goes after a target.
    pub idle_pace: f64,
    pub chase_pace: f64,
    pub flags: MobFlags,
    pub costs: Costs,
    pub spawn: SpawnConditions,
}

impl MobKind {
    /// Whether the way this kind moves is simulated, rather than stood in for.
    pub fn moves_exactly(&self) -> bool {
        self.control != Control::Own && !self.flags.contains(MobFlags::OWN_TRAVEL)
    }

    /// The kind with its article, for sentences: "an iron golem".
    pub fn with_article(&self) -> String {
        let article = if self.name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
        format!("{article} {}", self.name.replace('_', " "))
    }
}

hash_fields!(Dimensions { width, height, eye_height, speed });
hash_as! {
    impl for MobFlags: |flags| flags.bits();
    // A kind's other fields are its release's, and never change.
    impl for MobKind: |kind| kind.name;
}
