//! The entities of a build: mobs, what they ride, solids and spawner minecarts. The rest are only counted.

use super::builder::Builder;
use super::kind_names::{kind_of, name_of};
use super::nbt::Tag;
use crate::entity::Vehicle;
use crate::limits;
use crate::math::{Aabb, Vec3};
use crate::sim::{MobSpec, Mount, Nbt, SavedEntity, Scenario, SolidKind, SolidSpec, TntSpec};
use crate::spawn::SpawnerSpec;
use crate::world::{MAX_COORDINATE, check_position};

fn vehicle_named(name: &str) -> Option<Vehicle> {
    match name {
        "minecart" => Some(Vehicle::Minecart),
        _ if name.ends_with("boat") || name.ends_with("_raft") => Some(Vehicle::Boat),
        _ => None,
    }
}

/// A tool may leave an entity well outside its build, and it is kept there.
pub fn is_in_a_world(at: Vec3) -> bool {
    let edge = f64::from(MAX_COORDINATE);
    at.x.abs() <= edge && at.y.abs() <= limits::ALTITUDE && at.z.abs() <= edge
}

impl Builder {
    /// What to take off the positions of a file's entities: nothing, or the `origin` that the build had
    /// in its world. One tool wrote them all, so the reading that puts more of them inside wins.
    pub fn origin_of_entities(&self, entities: Tag, origin: Vec3, wins_ties: bool) -> Vec3 {
        let near = Aabb::of_cells(self.frame.grown(1));
        let inside = |origin: Vec3| {
            entities
                .items()
                .filter(|tags| {
                    tags.get("Pos").vector().is_some_and(|at| near.contains(at - origin))
                })
                .count()
        };
        let (moved, unmoved) = (inside(origin), inside(Vec3::ZERO));
        if moved > unmoved || moved == unmoved && moved > 0 && wins_ties {
            origin
        } else {
            Vec3::ZERO
        }
    }

    /// Takes in an entity at these coordinates of the file, with all that it rides and carries.
    /// `holder` has its id, and is `tags` too unless the format nests those under `Data`.
    pub fn entity(&mut self, holder: Tag, tags: Tag, at: Option<Vec3>) {
        // Before 1.9 a rider held its mount. From then on a mount holds its passengers.
        let (mut stack, mut at, own) = (vec![(holder, tags)], at, at);
        while let Some(&(_, rider)) = stack.last()
            && rider.has("Riding")
        {
            let mount = rider.get("Riding");
            // A nested position is often left in the coordinates of the world that it came from.
            let down = mount
                .get("Pos")
                .vector()
                .zip(rider.get("Pos").vector())
                .map(|(own, riders)| own - riders);
            at = at.map(|at| at + down.filter(|down| down.length() < 8.0).unwrap_or_default());
            stack.push((mount, mount));
        }
        let [own, at] = [own, at]
            .map(|at| at.map(|at| at + self.shift.corner()).filter(|&at| is_in_a_world(at)));
        let Scenario { mobs, tnt, solids, spawners, .. } = &self.scenario;
        let before = [mobs.len(), tnt.len(), solids.len(), spawners.len()];
        self.stack(&stack, at);
        if let Some((at, tags)) = own.zip(tags.keep(holder, &["Pos"])) {
            self.keep_entity(tags, at, before);
        }
    }

    /// Keeps an entity's tags, with all that has come into the map's lists since they had these lengths.
    fn keep_entity(
        &mut self,
        tags: Nbt,
        at: Vec3,
        [first_mob, first_tnt, first_solid, first_spawner]: [usize; 4],
    ) {
        let Scenario { mobs, tnt, solids, spawners, import, .. } = &mut self.scenario;
        let (saved, mobs) = (&mut import.tags.get_mut().entities, &mut mobs[first_mob..]);
        mobs.iter_mut().for_each(|mob| mob.saved_as = Some(saved.len() as u32));
        saved.push(SavedEntity {
            tags,
            at,
            mobs: mobs.to_vec(),
            tnt: tnt.get(first_tnt).copied(),
            solid: solids.get(first_solid).copied(),
            is_spawner_cart: spawners.len() > first_spawner,
        });
    }

    /// The last entity of a stack, which each one before it rides in turn.
    fn stack(&mut self, stack: &[(Tag, Tag)], at: Option<Vec3>) {
        let Some((&(holder, tags), above)) = stack.split_last() else { return };
        let mut riders =
            Vec::from_iter(tags.get("Passengers").items().map(|rider| vec![(rider, rider)]));
        riders.extend((!above.is_empty()).then(|| above.to_vec()));
        let name = name_of(holder, tags).unwrap_or_else(|| "nameless".into());
        let rules = self.scenario.rules();
        let kind = rules.mob_kinds().iter().find(|kind| kind.name == name && name != "shulker");
        let mount = vehicle_named(&name).map(Mount::Vehicle).or(kind.map(Mount::Mob));
        // A map holds a stack of two as the rider, with what it rides.
        let mut seated = 0;
        if let Some((mount, at)) = mount.zip(at) {
            riders.retain(|stack| {
                let is_alone = |rider: Tag| rider.get("Passengers").items().next().is_none();
                let has_seat = seated == 0 || mount == Mount::Vehicle(Vehicle::Boat);
                let &[(_, rider)] = stack.as_slice() else { return true };
                let Some(kind) = kind_of(rider, rules).filter(|_| has_seat && is_alone(rider))
                else {
                    return true;
                };
                let spec = MobSpec { riding: Some(mount), ..self.mob(kind, rider, at) };
                self.scenario.mobs.push(spec);
                seated += 1;
                false
            });
        }
        match (at, kind) {
            (None, _) => self.leave_out(format!("{name} with no valid position")),
            (Some(at), Some(kind)) if seated > 0 => {
                let own = MobSpec {
                    yaw: 0.0,
                    follow_range: None,
                    name: None,
                    persistent: false,
                    ..self.mob(kind, tags, at)
                };
                if own != MobSpec::new(kind, at) {
                    self.unread("the age, health or attributes of a mob that is ridden");
                }
            }
            _ if seated > 1 => {
                self.unread("the two seats of a boat, whose riders both sit in its middle");
            }
            _ if seated == 1 => {}
            (Some(at), Some(kind)) => {
                let spec = self.mob(kind, tags, at);
                self.scenario.mobs.push(spec);
            }
            (Some(at), None) => self.lifeless(name, tags, at),
        }
        for rider in riders {
            if rider.last().is_some_and(|last| kind_of(last.1, rules).is_some()) {
                self.unread(
                    "the seat of a mob that is not the only rider of a mob, a boat or a minecart",
                );
            }
            self.stack(&rider, at);
        }
    }

    fn lifeless(&mut self, name: String, tags: Tag, at: Vec3) {
        if name == "shulker" {
            self.scenario.solids.push(SolidSpec { kind: SolidKind::Shulker, at });
        } else if vehicle_named(&name) == Some(Vehicle::Boat) {
            self.scenario.solids.push(SolidSpec { kind: SolidKind::Boat, at });
        } else if name == "tnt" {
            let motion =
                tags.get("Motion").vector().filter(|motion| motion.length() <= limits::MOTION);
            let fuse = tags.either(["fuse", "Fuse"]).int().unwrap_or(80).max(0);
            self.scenario.tnt.push(TntSpec { at, motion: motion.unwrap_or_default(), fuse });
        } else if name == "spawner_minecart" && check_position(at.cell()).is_ok() {
            let spec = SpawnerSpec { minecart: true, ..self.spawner(tags, at.cell()) };
            self.scenario.spawners.push((spec, None));
        } else {
            self.leave_out(name);
        }
    }

    fn leave_out(&mut self, name: String) {
        *self.scenario.import.left_out.entry(name).or_default() += 1;
    }
}
