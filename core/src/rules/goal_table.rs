//! The goals of each kind, as rows of data.

use bitflags::bitflags;

use super::MobKind;
use super::table::{named, number, sections, value_of};
use crate::math::{hash_as, named_enum};

/// No kind has more, in both lists together.
pub const MAX_GOALS: usize = 14;

named_enum! {
    GoalKind { Approach = "approach", Avoid = "avoid", Beach = "beach", Bob = "bob", Bow = "bow",
        BreakDoor = "break_door", Face = "face", Float = "float", FollowParent = "follow_parent", Fumble = "fumble",
        Graze = "graze", Homesick = "homesick", Hop = "hop", Hunt = "hunt", Leap = "leap",
        Look = "look", Melee = "melee", Offer = "offer", Panic = "panic", Retaliate = "retaliate",
        SeekShade = "seek_shade", SeekWater = "seek_water", ShunSun = "shun_sun", Stroll = "stroll", Swell = "swell",
        Tend = "tend", Throw = "throw", Trample = "trample", Veer = "veer", Watch = "watch",
        }
}

named_enum! {
    /// A further condition of a hunt or a melee.
    When { Dim = "dim", Level = "level", NightOrWet = "night_or_wet", BabyAshore = "baby_ashore" }
}

named_enum! {
    SpotKind { Plain = "plain", Land = "land", Dry = "dry" }
}

named_enum! {
    /// What makes a spot weigh more.
    Likes { Nothing = "nothing", Dark = "dark", Grass = "grass" }
}

bitflags! {
    /// What a goal needs for itself while it runs.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct GoalFlags: u8 {
        const MOVE = 1;
        const LOOK = 1 << 1;
        const JUMP = 1 << 2;
        const TARGET = 1 << 3;
    }
}

/// Kinds of one release, by their index, and players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KindSet(pub u128);

impl KindSet {
    pub const PLAYER: u8 = 127;

    pub fn of(index: u8) -> Self {
        KindSet(1 << index)
    }

    pub fn named(kinds: &[MobKind], names: &str) -> Self {
        let index = |name| {
            if name == "player" {
                Some(Self::PLAYER)
            } else {
                Some(kinds.iter().find(|kind| kind.name == name)?.index)
            }
        };
        KindSet(names.split(',').filter_map(index).fold(0, |set, index| set | 1 << index))
    }

    #[inline(always)]
    pub fn contains(self, index: u8) -> bool {
        self.0 >> index & 1 == 1
    }
}

/// One goal of one kind. Each parameter means something to only some goals.
#[derive(Debug, PartialEq)]
pub struct GoalRow {
    pub kind: GoalKind,
    /// Lower is stronger.
    pub priority: u8,
    pub flags: GoalFlags,
    pub every_tick: bool,
    pub speed: f64,
    pub near_speed: f64,
    pub odds: i32,
    /// How many tests a target may stay unseen for. `None` is for ever.
    pub memory: Option<i32>,
    /// Its prey, what it fears, or whom it alerts.
    pub others: KindSet,
    pub range: f64,
    pub when: Option<When>,
    pub tires: bool,
    pub persistent: bool,
    pub spot: SpotKind,
    pub lapse: f32,
}

#[derive(Debug, PartialEq)]
pub struct KindGoals {
    pub name: &'static str,
    pub likes: Likes,
    pub ambient_pause: i32,
    pub has_voice: bool,
    pub damage: Option<f32>,
    /// The `targeting` list, which has this many rows, and then the `goals` list.
    pub rows: Vec<GoalRow>,
    pub targeting: usize,
    /// For each row and flag: a bit for each row that cannot start while that one holds the flag.
    pub barred: Vec<[u16; 4]>,
}

fn barred_by(holder: &GoalRow, rows: &[GoalRow]) -> [u16; 4] {
    std::array::from_fn(|flag| {
        let is_barred =
            |goal: &GoalRow| goal.flags.bits() >> flag & 1 == 1 && holder.priority <= goal.priority;
        rows.iter().rfold(0, |bits, goal| bits << 1 | u16::from(is_barred(goal)))
    })
}

/// By the index of a kind.
pub fn read(kinds: &[MobKind]) -> Vec<Option<KindGoals>> {
    let table = sections(include_str!("../../data/goals.txt"));
    let pairs = |line: &'static str| {
        Vec::from_iter(line.split(' ').filter_map(|pair| pair.split_once('=')))
    };
    let of_kind = |kind: &MobKind| {
        let (name, lines) = table.iter().find(|section| section.0 == kind.name)?;
        let traits = pairs(value_of(lines, "traits")?);
        let rows = Vec::from_iter(
            lines.iter().filter(|line| line.0 != "traits").map(|line| row(&pairs(line.1), kinds)),
        );
        debug_assert!(rows.len() <= MAX_GOALS);
        Some(KindGoals {
            name,
            likes: named(value_of(&traits, "likes")?, Likes::named),
            ambient_pause: number(value_of(&traits, "ambient_pause")?),
            has_voice: value_of(&traits, "voice").is_some(),
            damage: value_of(&traits, "damage").map(number),
            targeting: lines.iter().filter(|line| line.0 == "targeting").count(),
            barred: rows.iter().map(|holder| barred_by(holder, &rows)).collect(),
            rows,
        })
    };
    kinds.iter().map(of_kind).collect()
}

fn row(pairs: &[(&'static str, &'static str)], kinds: &[MobKind]) -> GoalRow {
    let get = |key: &str| value_of(pairs, key);
    let flag = |name: &str| named(name, |name| GoalFlags::from_name(&name.to_ascii_uppercase()));
    GoalRow {
        kind: named(get("goal").unwrap_or_default(), GoalKind::named),
        priority: get("priority").map_or(0, number),
        flags: get("flags").into_iter().flat_map(|flags| flags.split(',')).map(flag).collect(),
        every_tick: get("every_tick").is_some(),
        speed: get("speed").map_or(1.0, number),
        near_speed: get("near_speed").map_or(1.0, number),
        odds: get("odds").map_or(1, number),
        memory: get("memory").map(number),
        others: KindSet::named(
            kinds,
            get("prey").or(get("fears")).or(get("alerts")).unwrap_or_default(),
        ),
        range: get("range").map_or(0.0, number),
        when: get("when").map(|when| named(when, When::named)),
        tires: get("tires").is_some(),
        persistent: get("persistent").is_some(),
        spot: get("spot").map_or(SpotKind::Plain, |spot| named(spot, SpotKind::named)),
        lapse: get("lapse").map_or(0.0, number),
    }
}

hash_as! { impl for KindGoals: |goals| goals.name; }
