//! One mob of a build. Each saved tag that could change an answer is read, or counted as unread.

use super::attributes::attributes;
use super::builder::Builder;
use super::nbt::Tag;
use crate::limits;
use crate::math::Vec3;
use crate::rules::{MobFlags, MobKind, Profession, bare_name};
use crate::sim::{MobSpec, VillagerSpec};
use crate::world::check_position;

/// The attributes that would change an answer and are not simulated, with the value that changes none.
const UNSIMULATED: [(&str, f64); 9] = [
    ("gravity", 0.08),
    ("movement_efficiency", 0.0),
    ("water_movement_efficiency", 0.0),
    ("explosion_knockback_resistance", 0.0),
    ("oxygen_bonus", 0.0),
    ("friction_modifier", 1.0),
    ("air_drag_modifier", 1.0),
    ("bounciness", 0.0),
    ("burning_time", 1.0),
];
/// Tags that count when they are set, and what they mean.
const UNREAD_FLAGS: [(&str, &str); 5] = [
    ("Invulnerable", "that a mob is invulnerable"),
    ("Sitting", "that a mob has been told to sit"),
    ("Leashed", "a mob's leash"),
    ("PuffState", "the size of a pufferfish"),
    ("Size", "the size of a mob other than a slime or magma cube"),
];
/// Tags that count when they are there, by their newer and older keys.
const UNREAD_TAGS: [([&str; 2], &str); 1] = [(["leash", "Leash"], "a mob's leash")];
const OLD_LEATHER_BOOTS: i32 = 301;

/// What a mob wears, from the feet up.
fn armour(tags: Tag) -> Vec<Tag> {
    let slots = ["feet", "legs", "chest", "head"].map(|slot| tags.get("equipment").get(slot));
    match (tags.has("ArmorItems"), tags.has("Equipment")) {
        (true, _) => tags.get("ArmorItems").items().collect(),
        (_, true) => tags.get("Equipment").items().skip(1).collect(),
        _ => slots.into(),
    }
}

/// A name tag is plain text, text in JSON, or from 1.21.5 a compound.
pub fn custom_name(tags: Tag) -> Option<String> {
    let name = tags.get("CustomName");
    let json: serde_json::Value =
        name.string().and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
    let name = json
        .as_str()
        .or(json["text"].as_str())
        .or(name.string())
        .or(name.get("text").string())?
        .trim();
    (!name.is_empty() && !name.eq_ignore_ascii_case("player")).then(|| name.to_owned())
}

impl Builder {
    pub fn mob(&mut self, kind: &'static MobKind, tags: Tag, at: Vec3) -> MobSpec {
        let is_growing = tags.get("Age").int().is_some_and(|age| age < 0);
        let is_cube = kind.flags.contains(MobFlags::CUBE);
        let armour = armour(tags);
        let boots = armour.first().map(|boots| boots.get("id"));
        let mut mob = MobSpec {
            name: custom_name(tags).filter(|name| self.mob_names.insert(name.to_lowercase())),
            baby: (is_growing || tags.get("IsBaby").is_true()) && kind.baby.is_some(),
            yaw: tags
                .get("Rotation")
                .items()
                .next()
                .and_then(Tag::float)
                .map_or(0.0, |yaw| (yaw % 360.0) as f32),
            // The game saves one less than the size.
            size: is_cube.then(|| tags.get("Size").int().unwrap_or(0).clamp(0, 126) as u8 + 1),
            leather_boots: boots.is_some_and(|id| {
                id.int() == Some(OLD_LEATHER_BOOTS)
                    || id.string().is_some_and(|id| bare_name(id) == "leather_boots")
            }),
            no_ai: tags.get("NoAI").is_true(),
            can_break_doors: tags.get("CanBreakDoors").is_true(),
            persistent: tags.get("PersistenceRequired").is_true(),
            no_gravity: tags.get("NoGravity").is_true(),
            ..MobSpec::new(kind, at)
        };
        if mob.is_villager() {
            mob.villager = self.villager(tags);
        }
        self.read_attributes(tags, &mut mob);
        let max_health = mob.attributes(self.scenario.rules()).max_health;
        let health = tags.either(["HealF", "Health"]).float().map(|health| health as f32);
        mob.health = health.filter(|&health| health > 0.0 && health < max_health);

        let is_plain_boots = |slot: usize, item: &Tag| {
            slot == 0 && mob.leather_boots && !item.has("tag") && !item.has("components")
        };
        let flags = UNREAD_FLAGS
            .map(|(key, what)| (tags.get(key).is_true() && !(key == "Size" && is_cube), what));
        let present = UNREAD_TAGS.map(|(keys, what)| (tags.either(keys).exists(), what));
        let others = [
            (
                tags.either(["active_effects", "ActiveEffects"]).items().next().is_some(),
                "a mob's potion effects",
            ),
            (
                armour
                    .iter()
                    .enumerate()
                    .any(|(slot, item)| item.has("id") && !is_plain_boots(slot, item)),
                "a mob's armour and its enchantments",
            ),
            (mob.baby && is_growing && !tags.get("AgeLocked").is_true(), "when a baby grows up"),
        ];
        for (_, what) in flags.into_iter().chain(present).chain(others).filter(|pair| pair.0) {
            self.unread(what);
        }
        mob
    }

    fn villager(&self, tags: Tag) -> VillagerSpec {
        let memories = tags.get("Brain").get("memories");
        // A schematic's memories are of places in the world that it was copied from.
        let site = |key| {
            Some(
                memories
                    .get(key)
                    .get("value")
                    .get("pos")
                    .cell()
                    .filter(|&cell| self.scenario.is_cut_out && check_position(cell).is_ok())?
                    + self.shift,
            )
        };
        let profession = tags
            .get("VillagerData")
            .get("profession")
            .string()
            .and_then(|name| Profession::named(&bare_name(name)));
        VillagerSpec {
            profession: profession.unwrap_or_default(),
            sleeping: tags.either(["sleeping_pos", "SleepingX"]).exists(),
            home: site("minecraft:home"),
            job_site: site("minecraft:job_site"),
            meeting_point: site("minecraft:meeting_point"),
            ..VillagerSpec::default()
        }
    }

    /// Only a value that differs from the kind's is kept, within the bounds that the game sets it.
    fn read_attributes(&mut self, tags: Tag, mob: &mut MobSpec) {
        let usual = MobSpec { baby: false, ..mob.clone() }.attributes(self.scenario.rules());
        let own = &mut mob.attributes;
        for (name, value) in attributes(tags) {
            let double =
                |usual: f64| (value as f32 != usual as f32).then(|| value.clamp(0.0, 1024.0));
            let float = |usual: f32, least: f32, most: f32| {
                (value as f32 != usual).then(|| (value as f32).clamp(least, most))
            };
            match name.as_str() {
                "follow_range" => {
                    mob.follow_range = float(usual.kind.follow_range, 0.0, limits::FOLLOW_RANGE);
                }
                "scale" => own.scale = float(1.0, *limits::SCALE.start(), *limits::SCALE.end()),
                "movement_speed" => own.movement_speed = double(usual.dimensions.speed),
                "flying_speed" => own.flying_speed = double(usual.flying_speed),
                "max_health" => own.max_health = float(usual.max_health, 1.0, 1024.0),
                "step_height" => own.step_height = float(usual.step_height, 0.0, 10.0),
                "jump_strength" => own.jump_strength = float(usual.jump_strength, 0.0, 32.0),
                "safe_fall_distance" => {
                    own.safe_fall_distance = float(usual.safe_fall, -1024.0, 1024.0);
                }
                "fall_damage_multiplier" => {
                    own.fall_damage_multiplier = float(usual.fall_multiplier, 0.0, 100.0);
                }
                _ if UNSIMULATED
                    .iter()
                    .any(|&(known, usual)| known == name && usual as f32 != value as f32) =>
                {
                    self.unread(format!("the attribute `{name}`"));
                }
                _ => {}
            }
        }
        let longest = usual.dimensions.width.max(usual.dimensions.height);
        if own.scale.take_if(|scale| *scale * longest > limits::MOB_SIZE).is_some() {
            self.unread(format!(
                "a scale that makes a mob over {} blocks across",
                limits::MOB_SIZE
            ));
        }
    }
}
