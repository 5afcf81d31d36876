//! The entities of a build: mobs, solids and spawner minecarts. The rest are only counted.

use super::builder::Builder;
use super::nbt::Tag;
use super::spawners;
use crate::map::{limits, printable};
use crate::math::{Aabb, Vec3};
use crate::rules::{MobKind, Rules, bare_name};
use crate::sim::{MobSpec, SolidKind, SolidSpec};
use crate::spawn::SpawnerSpec;
use crate::world::{MAX_COORDINATE, check_position};

/// Names that did more than go from CamelCase to snake_case.
const RENAMED: [(&str, &str); 13] = [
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
    ("minecart_spawner", "spawner_minecart"),
];

/// Today's name for an entity id of any era.
pub fn modern_name(id: &str) -> String {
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

pub fn name_of(entity: Tag) -> Option<String> {
    entity.either(["id", "Id"]).string().map(modern_name).filter(|name| !name.is_empty())
}

pub fn kind_of(entity: Tag, rules: &'static Rules) -> Option<&'static MobKind> {
    let name = name_of(entity)?;
    rules.mob_kinds().iter().find(|species| species.name == name)
}

impl Builder {
    pub fn is_near(&self, at: Vec3) -> bool {
        Aabb::of_cells(self.frame.grown(2)).contains(at)
    }

    /// Takes in an entity at these coordinates of the file, with all that it rides and carries.
    /// `name` and `tags` are given apart, since some formats nest the tags under `Data`.
    pub fn entity(&mut self, name: Option<String>, tags: Tag, at: Option<Vec3>) {
        let name = name.unwrap_or_else(|| "nameless".into());
        let rules = self.scenario.rules();
        let at = at.filter(|&at| is_in_a_world(at + self.shift.corner()));
        let mut others: Vec<Tag> = tags
            .get("Passengers")
            .items()
            .chain(Some(tags.get("Riding")).filter(|mount| mount.exists()))
            .collect();
        let kind = rules.mob_kinds().iter().find(|species| species.name == name);
        match (at.map(|at| at + self.shift.corner()), kind) {
            (None, _) => self.leave_out(format!("{name} with no valid position")),
            (Some(at), _) if name == "shulker" => {
                self.scenario.solids.push(SolidSpec { kind: SolidKind::Shulker, at });
            }
            (Some(at), _) if name.ends_with("boat") || name.ends_with("_raft") => {
                self.scenario.solids.push(SolidSpec { kind: SolidKind::Boat, at });
            }
            (Some(at), _) if name == "spawner_minecart" && check_position(at.cell()).is_ok() => {
                self.scenario.spawners.push((
                    SpawnerSpec { minecart: true, ..spawners::read(tags, at.cell(), rules) },
                    None,
                ));
            }
            (Some(at), Some(kind)) => {
                // A map holds a stack of two as the rider, with the kind of its mount.
                let partner =
                    others.first().and_then(|&other| Some((other, kind_of(other, rules)?)));
                let spec = match partner
                    .filter(|(other, _)| !other.has("Passengers") && !other.has("Riding"))
                {
                    Some((_, mount)) if tags.has("Riding") => {
                        MobSpec { riding: Some(mount), ..mob(kind, tags, at) }
                    }
                    Some((other, rider)) => MobSpec { riding: Some(kind), ..mob(rider, other, at) },
                    None => mob(kind, tags, at),
                };
                others.drain(..usize::from(spec.riding.is_some()));
                self.scenario.mobs.push(spec);
            }
            (Some(_), None) => self.leave_out(name),
        }
        // A passenger's own position is often left in the coordinates of the world that it came from.
        for other in others {
            self.entity(name_of(other), other, at);
        }
    }

    fn leave_out(&mut self, name: String) {
        *self.scenario.left_out.entry(name).or_default() += 1;
    }
}

/// A tool may leave an entity well outside its build, and it is kept there.
fn is_in_a_world(at: Vec3) -> bool {
    let edge = f64::from(MAX_COORDINATE);
    at.x.abs() <= edge && at.y.abs() <= limits::ALTITUDE && at.z.abs() <= edge
}

fn mob(kind: &'static MobKind, tags: Tag, at: Vec3) -> MobSpec {
    let is_young =
        tags.get("IsBaby").int() == Some(1) || tags.get("Age").int().is_some_and(|age| age < 0);
    let health = tags.get("Health").float().map(|health| health as f32);
    MobSpec {
        baby: is_young && kind.baby.is_some(),
        health: health.filter(|&health| health > 0.0 && health < kind.max_health),
        yaw: tags
            .get("Rotation")
            .items()
            .next()
            .and_then(Tag::float)
            .map_or(0.0, |yaw| (yaw % 360.0) as f32),
        ..MobSpec::new(kind, at)
    }
}
