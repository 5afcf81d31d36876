//! Today's names for the entities of any era.

use super::nbt::Tag;
use crate::map::printable;
use crate::rules::{MobKind, Rules, bare_name};

/// Names that did more than go from CamelCase to snake_case.
const RENAMED: [(&str, &str); 15] = [
    ("lava_slime", "magma_cube"),
    ("pig_zombie", "zombified_piglin"),
    ("zombie_pigman", "zombified_piglin"),
    ("villager_golem", "iron_golem"),
    ("snow_man", "snow_golem"),
    ("snowman", "snow_golem"),
    ("mushroom_cow", "mooshroom"),
    ("ozelot", "ocelot"),
    ("entity_horse", "horse"),
    ("wither_boss", "wither"),
    ("evocation_illager", "evoker"),
    ("vindication_illager", "vindicator"),
    ("illusion_illager", "illusioner"),
    ("minecart_rideable", "minecart"),
    ("minecart_spawner", "spawner_minecart"),
];

/// Today's name for an entity id of any era.
fn modern_name(id: &str) -> String {
    let mut snake = String::new();
    for (before, letter) in std::iter::once('_').chain(id.chars()).zip(id.chars()) {
        if before.is_lowercase() && letter.is_uppercase() {
            snake.push('_');
        }
        snake.push(letter);
    }
    let name = bare_name(&printable(&snake));
    RENAMED.iter().find(|pair| pair.0 == name).map_or(name, |pair| pair.1.to_owned())
}

/// Before 1.11 one id stood for several kinds, which a tag told apart. Cats were ocelots until 1.14.
pub fn kind_name(id: &str, tags: Tag) -> String {
    let name = modern_name(id);
    let variant = |key| tags.get(key).int().unwrap_or(0);
    let own = match name.as_str() {
        "skeleton" if variant("SkeletonType") == 1 => "wither_skeleton",
        "skeleton" if variant("SkeletonType") == 2 => "stray",
        "guardian" if tags.get("Elder").is_true() => "elder_guardian",
        "zombie" if variant("ZombieType") == 6 => "husk",
        "zombie" if variant("ZombieType") > 0 || tags.get("IsVillager").is_true() => {
            "zombie_villager"
        }
        "horse" => ["horse", "donkey", "mule", "zombie_horse", "skeleton_horse"]
            [variant("Type").clamp(0, 4) as usize],
        "ocelot" if variant("CatType") > 0 => "cat",
        _ => return name,
    };
    own.into()
}

/// Some formats keep an entity's id beside its `tags`, not among them.
pub fn name_of(holder: Tag, tags: Tag) -> Option<String> {
    holder
        .either(["id", "Id"])
        .string()
        .map(|id| kind_name(id, tags))
        .filter(|name| !name.is_empty())
}

pub fn kind_of(entity: Tag, rules: &'static Rules) -> Option<&'static MobKind> {
    let name = name_of(entity, entity)?;
    rules.mob_kinds().iter().find(|kind| kind.name == name)
}
