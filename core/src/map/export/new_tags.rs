//! The game's tags for what was added or changed in mobstep.

use fastnbt::Value;

use crate::entity::Vehicle;
use crate::map::import::{Compound, compound};
use crate::math::Vec3;
use crate::rules::{MobFlags, Profession};
use crate::sim::{MobSpec, Mount, SolidKind, SolidSpec, TntSpec};
use crate::spawn::{Entry, SpawnerSpec};

/// The data versions that changed a tag.
const NESTED_SPAWN_DATA: i32 = 2831;
const LOWER_CASE_FUSE: i32 = 3683;
const LOWER_CASE_ATTRIBUTES: i32 = 3945;
const BOATS_BY_WOOD: i32 = 4067;
const UNPREFIXED_ATTRIBUTES: i32 = 4055;
const TEXT_AS_NBT: i32 = 4290;

pub fn namespaced(name: &str) -> String {
    if name.contains(':') { name.into() } else { format!("minecraft:{name}") }
}

pub fn doubles(Vec3 { x, y, z }: Vec3) -> Value {
    Value::List([x, y, z].map(Value::Double).into())
}

fn with_id(name: &str) -> Compound {
    compound([("id", namespaced(name).into())])
}

fn carrying(mut mount: Compound, rider: Compound) -> Compound {
    mount.insert("Passengers".into(), Value::List(vec![Value::Compound(rider)]));
    mount
}

fn boat(version: i32) -> Compound {
    with_id(if version < BOATS_BY_WOOD { "boat" } else { "oak_boat" })
}

fn attributes(mob: &MobSpec, version: i32) -> Option<(String, Value)> {
    let own = mob.attributes;
    let floats = [
        ("follow_range", mob.follow_range),
        ("scale", own.scale),
        ("max_health", own.max_health),
        ("step_height", own.step_height),
        ("jump_strength", own.jump_strength),
        ("safe_fall_distance", own.safe_fall_distance),
        ("fall_damage_multiplier", own.fall_damage_multiplier),
    ];
    let all = floats
        .map(|(name, value)| (name, value.map(f64::from)))
        .into_iter()
        .chain([("movement_speed", own.movement_speed), ("flying_speed", own.flying_speed)]);
    let [list, id, base] = if version < LOWER_CASE_ATTRIBUTES {
        ["Attributes", "Name", "Base"]
    } else {
        ["attributes", "id", "base"]
    };
    let prefix = if version < UNPREFIXED_ATTRIBUTES { "generic." } else { "" };
    let entry = |(name, value): (&str, Option<f64>)| {
        Some(Value::Compound(compound([
            (id, format!("minecraft:{prefix}{name}").into()),
            (base, value?.into()),
        ])))
    };
    let entries = Vec::from_iter(all.filter_map(entry));
    (!entries.is_empty()).then(|| (list.into(), Value::List(entries)))
}

/// Without its position and its mount.
pub fn mob(mob: &MobSpec, version: i32) -> Compound {
    let mut tags = compound([
        ("id", namespaced(mob.kind.name).into()),
        ("Rotation", Value::List(vec![mob.yaw.into(), 0f32.into()])),
        ("Motion", doubles(mob.motion)),
    ]);
    let flags = [
        ("IsBaby", mob.baby),
        ("NoAI", mob.no_ai),
        ("NoGravity", mob.no_gravity),
        ("CanBreakDoors", mob.can_break_doors),
        ("PersistenceRequired", mob.persistent),
    ];
    tags.extend(
        flags.into_iter().filter(|flag| flag.1).map(|(key, _)| (key.into(), Value::Byte(1))),
    );
    // A name is text whatever it holds, so in JSON it is quoted as a string.
    let name = mob.name.as_ref().map(|name| {
        if version < TEXT_AS_NBT {
            serde_json::json!({ "text": name }).to_string().into()
        } else {
            Value::Compound(compound([("text", name.as_str().into())]))
        }
    });
    let profession = mob.villager.profession;
    let trade = compound([
        ("profession", namespaced(profession.name()).into()),
        ("level", 1.into()),
        ("type", "minecraft:plains".into()),
    ]);
    let boots = Value::Compound(compound([
        ("id", "minecraft:leather_boots".into()),
        ("Count", 1i8.into()),
    ]));
    let worn = match version < TEXT_AS_NBT {
        true => (
            "ArmorItems",
            Value::List([vec![boots], vec![Value::Compound(Compound::new()); 3]].concat()),
        ),
        false => ("equipment", Value::Compound(compound([("feet", boots)]))),
    };
    let optional = [
        ("CustomName", name),
        ("Age", mob.baby.then_some(Value::Int(-24_000))),
        ("Health", mob.health.map(Value::Float)),
        (
            "Size",
            mob.size
                .filter(|_| mob.kind.flags.contains(MobFlags::CUBE))
                .map(|size| Value::Int(i32::from(size) - 1)),
        ),
        ("VillagerData", (profession != Profession::None).then_some(Value::Compound(trade))),
        (worn.0, mob.leather_boots.then_some(worn.1)),
    ];
    tags.extend(
        optional
            .into_iter()
            .filter_map(|(key, value)| Some((key.into(), value?)))
            .chain(attributes(mob, version)),
    );
    tags
}

/// The lowest entity of a mob's stack, with the mob as its passenger.
pub fn stack(rider: &MobSpec, version: i32) -> Compound {
    let mount = match rider.riding {
        None => return mob(rider, version),
        Some(Mount::Vehicle(Vehicle::Boat)) => boat(version),
        Some(mount) => with_id(mount.name()),
    };
    carrying(mount, mob(rider, version))
}

pub fn tnt(tnt: &TntSpec, version: i32) -> Compound {
    let fuse = (
        if version < LOWER_CASE_FUSE { "Fuse" } else { "fuse" },
        Value::Short(tnt.fuse.min(i16::MAX.into()) as i16),
    );
    compound([("id", "minecraft:tnt".into()), ("Motion", doubles(tnt.motion)), fuse])
}

pub fn solid(solid: &SolidSpec, version: i32) -> Compound {
    if solid.kind == SolidKind::Boat { boat(version) } else { with_id("shulker") }
}

fn spawn_data(entry: &Entry, version: i32) -> Value {
    let mut entity = with_id(entry.name());
    if let Some(rider) = entry.carrying {
        entity = carrying(entity, with_id(rider.name));
    }
    if let Some(mount) = entry.riding {
        entity = carrying(with_id(mount.name), entity);
    }
    if version < NESTED_SPAWN_DATA {
        return Value::Compound(entity);
    }
    let mut data = compound([("entity", Value::Compound(entity))]);
    if entry.has_custom_rules() {
        let limit = |range: &Option<std::ops::RangeInclusive<u8>>| {
            let range = range.clone().unwrap_or(0..=15);
            Value::List([*range.start(), *range.end()].map(|level| Value::Int(level.into())).into())
        };
        let rules = compound([
            ("block_light_limit", limit(&entry.block_light)),
            ("sky_light_limit", limit(&entry.sky_light)),
        ]);
        data.insert("custom_spawn_rules".into(), Value::Compound(rules));
    }
    Value::Compound(data)
}

pub fn spawner(spec: &SpawnerSpec, version: i32) -> Compound {
    let settings = [
        ("Delay", spec.delay),
        ("MinSpawnDelay", spec.min_delay),
        ("MaxSpawnDelay", spec.max_delay),
        ("SpawnCount", spec.count as i32),
        ("MaxNearbyEntities", spec.max_nearby as i32),
        ("RequiredPlayerRange", spec.player_range),
        ("SpawnRange", spec.range as i32),
    ];
    let mut tags = with_id(if spec.minecart { "spawner_minecart" } else { "mob_spawner" });
    tags.extend(settings.map(|(key, value)| (key.into(), Value::Short(value as i16))));
    tags.extend(spec.first.as_ref().map(|entry| ("SpawnData".into(), spawn_data(entry, version))));
    let [data, weight] =
        if version < NESTED_SPAWN_DATA { ["Entity", "Weight"] } else { ["data", "weight"] };
    let potential = |entry: &Entry| {
        Value::Compound(compound([
            (data, spawn_data(entry, version)),
            (weight, Value::Int(entry.weight as i32)),
        ]))
    };
    tags.insert(
        "SpawnPotentials".into(),
        Value::List(spec.potentials.iter().map(potential).collect()),
    );
    tags
}
