//! Builds a release's mob kinds from its table. The table's header describes its keys.

use super::table::{Keys, named, number, numbers, sections, stated, value_of, words};
use super::{Category, Conversion, FloorTags, SpawnTest, *};

/// The keys of one kind, over those of `[default]`.
struct Section<'a> {
    own: &'a [(&'static str, &'static str)],
    default: &'a [(&'static str, &'static str)],
}

impl Section<'_> {
    fn find(&self, key: &str) -> Option<&'static str> {
        value_of(self.own, key).or_else(|| value_of(self.default, key))
    }

    fn get(&self, key: &str) -> &'static str {
        self.find(key).unwrap_or_else(|| panic!("a table of kinds lacks `{key}`"))
    }
}

pub fn read(table: &'static str) -> Vec<MobKind> {
    let sections = sections(table);
    let ((_, default), kinds) = sections.split_first().expect("a table begins with [default]");
    let kind = |((name, own), index): (&(&'static str, Keys), u8)| {
        debug_assert!(
            own.iter().all(|pair| default.iter().any(|known| known.0 == pair.0)),
            "{name} has a key that [default] lacks"
        );
        read_kind(name, index, &Section { own, default })
    };
    kinds.iter().zip(0..).map(kind).collect()
}

fn read_kind(name: &'static str, index: u8, keys: &Section) -> MobKind {
    let dimensions = |size: &str, speed: &str| {
        let [width, height, eye_height] = numbers(size).map(|length: f64| length as f32);
        Dimensions { width, height, eye_height, speed: number(speed) }
    };
    let baby_speed = stated(keys.get("baby_speed")).unwrap_or(keys.get("speed"));
    let flag = |name: &str| named(name, |name| MobFlags::from_name(&name.to_ascii_uppercase()));
    let flags: MobFlags =
        words(keys.get("flags")).chain(words(keys.get("behaviour"))).map(flag).collect();
    let mut costs = Costs::default();
    for (path_type, malus) in words(keys.get("malus")).filter_map(|pair| pair.split_once('=')) {
        costs[named(path_type, PathType::named)] = number(malus);
    }
    let [idle_pace, chase_pace] = numbers(keys.get("pace"));
    let converts = keys.get("converts").split_once(' ');
    let has_own_control = flags.contains(MobFlags::OWN_CONTROL);
    let navigation = named(keys.get("navigation"), Navigation::named);
    MobKind {
        name,
        index,
        special_case: named(keys.get("special_case"), SpecialCase::named),
        navigation: if flags.contains(MobFlags::NO_PATHFINDING) {
            Navigation::None
        } else {
            navigation
        },
        evaluator: named(keys.get("evaluator"), Evaluator::named),
        control: if has_own_control {
            Control::Own
        } else {
            named(keys.get("control"), Control::named)
        },
        adult: dimensions(keys.get("size"), keys.get("speed")),
        baby: stated(keys.get("baby_size")).map(|size| dimensions(size, baby_speed)),
        step_height: number(keys.get("step_height")),
        max_health: number(keys.get("max_health")),
        follow_range: number(keys.get("follow_range")),
        required_path_length: number(keys.get("required_path_length")),
        budget: number(keys.get("budget")),
        flying_speed: number(keys.get("flying_speed")),
        water_slowdown: number(keys.get("water_slowdown")),
        jump_strength: number(keys.get("jump_strength")),
        safe_fall: number(keys.get("safe_fall_distance")),
        fall_multiplier: number(keys.get("fall_damage_multiplier")),
        fall_damage_spared: number(keys.get("fall_damage_spared")),
        sit: numbers(keys.get("sit")),
        saddle: ["saddle", "baby_saddle"].map(|key| numbers(keys.get(key))),
        armor: number(keys.get("armor")),
        knockback_resistance: number(keys.get("knockback_resistance")),
        max_air: number(keys.get("max_air")),
        converts: converts.map(|(when, into)| (named(when, Conversion::named), into)),
        idle_pace,
        chase_pace,
        flags,
        costs,
        spawn: spawn_conditions(keys, flags),
    }
}

fn spawn_conditions(keys: &Section, flags: MobFlags) -> SpawnConditions {
    let known = stated(keys.get("spawn"));
    let guessed =
        if flags.contains(MobFlags::HOSTILE) { "ground dark dim 4" } else { "any none none 4" };
    let mut parts = words(known.unwrap_or(guessed));
    let mut next = || parts.next().unwrap_or_default();
    let tag = |tag: &str| named(tag, |tag| FloorTags::from_name(&tag.to_ascii_uppercase()));
    SpawnConditions {
        is_known: known.is_some(),
        category: named(keys.get("category"), Category::named),
        placement: named(next(), SpawnPlacement::named),
        test: named(next(), SpawnTest::named),
        comfort: named(next(), Comfort::named),
        start_limit: number(next()),
        size: numbers(stated(keys.get("spawn_size")).unwrap_or(keys.get("size"))),
        floors: words(keys.get("spawns_on")).map(tag).collect(),
        under_spawner: stated(keys.get("spawner")).map(|name| named(name, NaturalCondition::named)),
        sub_kind_of: stated(keys.get("sub_kind_of")),
    }
}
