//! A mob as a map describes it. Each field bears the name of its key in a map file.

use crate::entity::{Speed, Vehicle};
use crate::math::{Aabb, BlockPos, Vec3};
use crate::rules::{Attributes, MobFlags, MobKind, PathType, Profession, Rules, SpecialCase};
use crate::world::World;

/// What a mob sits on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mount {
    /// A mob, which does the walking.
    Mob(&'static MobKind),
    /// A vehicle at rest.
    Vehicle(Vehicle),
}

impl Mount {
    pub fn name(self) -> &'static str {
        match self {
            Mount::Mob(kind) => kind.name,
            Mount::Vehicle(vehicle) => vehicle.name(),
        }
    }
}

/// The game's attributes that are simulated, under the game's names, with any modifiers applied.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AttributeOverrides {
    pub scale: Option<f32>,
    pub movement_speed: Option<f64>,
    pub flying_speed: Option<f64>,
    pub max_health: Option<f32>,
    pub step_height: Option<f32>,
    pub jump_strength: Option<f32>,
    pub safe_fall_distance: Option<f32>,
    pub fall_damage_multiplier: Option<f32>,
}

impl AttributeOverrides {
    fn apply(self, attributes: &mut Attributes) {
        let AttributeOverrides {
            scale,
            movement_speed,
            flying_speed,
            max_health,
            step_height,
            jump_strength,
            safe_fall_distance,
            fall_damage_multiplier,
        } = self;
        attributes.dimensions.scale(scale.unwrap_or(1.0));
        if let Some(speed) = movement_speed {
            // A baby's speed is its own modifier on the attribute.
            let kind = attributes.kind;
            let baby = kind.baby.filter(|baby| attributes.baby && baby.speed != kind.adult.speed);
            attributes.dimensions.speed =
                speed * baby.map_or(1.0, |baby| baby.speed / kind.adult.speed);
        }
        attributes.flying_speed = flying_speed.unwrap_or(attributes.flying_speed);
        attributes.max_health = max_health.unwrap_or(attributes.max_health);
        attributes.step_height = step_height.unwrap_or(attributes.step_height);
        attributes.jump_strength = jump_strength.unwrap_or(attributes.jump_strength);
        attributes.safe_fall = safe_fall_distance.unwrap_or(attributes.safe_fall);
        attributes.fall_multiplier = fall_damage_multiplier.unwrap_or(attributes.fall_multiplier);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum DestinationSpec {
    Goto(BlockPos),
    GotoAny(Vec<BlockPos>),
    /// The name of a mob or a player.
    Chase(String),
    /// A villager's bed, by either half, or its workstation.
    Use(BlockPos),
}

impl DestinationSpec {
    pub fn cells_mut(&mut self) -> &mut [BlockPos] {
        match self {
            DestinationSpec::Goto(cell) | DestinationSpec::Use(cell) => std::slice::from_mut(cell),
            DestinationSpec::GotoAny(cells) => cells,
            DestinationSpec::Chase(_) => &mut [],
        }
    }
}

/// A destination, and how the mob goes there.
#[derive(Clone, Debug, PartialEq)]
pub struct MoveOrderSpec {
    pub destination: DestinationSpec,
    pub reach: u32,
    pub speed: Speed,
}

impl MoveOrderSpec {
    pub fn new(destination: DestinationSpec) -> Self {
        MoveOrderSpec { destination, reach: 1, speed: Speed::Times(1.0) }
    }
}

/// What only a villager has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VillagerSpec {
    pub profession: Profession,
    /// It has lain down within the last day.
    pub slept: bool,
    pub sleeping: bool,
    /// The sites that a save says that it holds.
    pub home: Option<BlockPos>,
    pub job_site: Option<BlockPos>,
    pub meeting_point: Option<BlockPos>,
}

impl Default for VillagerSpec {
    fn default() -> Self {
        VillagerSpec {
            profession: Profession::None,
            slept: true,
            sleeping: false,
            home: None,
            job_site: None,
            meeting_point: None,
        }
    }
}

/// `None` leaves a value to the mob's kind, or to its place.
#[derive(Clone, Debug, PartialEq)]
pub struct MobSpec {
    pub kind: &'static MobKind,
    pub at: Vec3,
    pub name: Option<String>,
    pub baby: bool,
    pub health: Option<f32>,
    pub yaw: f32,
    pub motion: Vec3,
    pub on_ground: Option<bool>,
    pub follow_range: Option<f32>,
    pub budget_multiplier: f32,
    pub avoid_sun: bool,
    pub riding: Option<Mount>,
    pub can_open_doors: Option<bool>,
    pub can_float: Option<bool>,
    pub has_target: Option<bool>,
    pub malus: Vec<(PathType, f32)>,
    pub instincts: bool,
    /// Of a slime or magma cube.
    pub size: Option<u8>,
    pub attributes: AttributeOverrides,
    pub leather_boots: bool,
    pub no_ai: bool,
    pub no_gravity: bool,
    /// `None` leaves it to the map.
    pub ai: Option<bool>,
    /// The seed of the mob's own generator.
    pub rng: Option<u64>,
    pub can_break_doors: bool,
    pub persistent: bool,
    pub villager: VillagerSpec,
    /// Only while a file is read: the entry stands for a mob of the file's base.
    pub from_base: bool,
    /// Which of a build's saved entities the mob came from.
    pub saved_as: Option<u32>,
    pub order: Option<MoveOrderSpec>,
}

impl MobSpec {
    pub fn new(kind: &'static MobKind, at: Vec3) -> Self {
        MobSpec {
            kind,
            at,
            name: None,
            baby: false,
            health: None,
            yaw: 0.0,
            motion: Vec3::ZERO,
            on_ground: None,
            follow_range: None,
            budget_multiplier: 1.0,
            avoid_sun: false,
            riding: None,
            can_open_doors: None,
            can_float: None,
            has_target: None,
            malus: Vec::new(),
            instincts: true,
            size: None,
            attributes: AttributeOverrides::default(),
            leather_boots: false,
            no_ai: false,
            no_gravity: false,
            ai: None,
            rng: None,
            can_break_doors: false,
            persistent: false,
            villager: VillagerSpec::default(),
            from_base: false,
            saved_as: None,
            order: None,
        }
    }

    pub fn attributes(&self, rules: &Rules) -> Attributes {
        let mut attributes = Attributes::of(self.kind);
        if self.baby {
            attributes.make_baby();
        }
        if let Some(size) = self.size.or(attributes.is(SpecialCase::MagmaCube).then_some(1)) {
            attributes.set_size(size);
        }
        self.attributes.apply(&mut attributes);
        if self.villager.sleeping {
            attributes.lie_down();
        }
        if self.leather_boots {
            attributes.flags |=
                MobFlags::POWDER_SNOW_WALKABLE_MOBS | MobFlags::FREEZE_IMMUNE_ENTITY_TYPES;
        }
        if let Some(range) = self.follow_range {
            attributes.set_follow_range(rules, range);
        }
        for (ability, stated) in [
            (
                MobFlags::CAN_OPEN_DOORS,
                self.can_break_doors.then_some(true).or(self.can_open_doors),
            ),
            (MobFlags::CAN_FLOAT, self.can_float),
        ] {
            attributes.flags.set(ability, stated.unwrap_or(attributes.has(ability)));
        }
        for &(kind, malus) in &self.malus {
            attributes.costs[kind] = malus;
        }
        Attributes {
            budget_multiplier: self.budget_multiplier,
            avoids_sun: self.avoid_sun,
            instincts: self.instincts,
            no_ai: self.no_ai,
            persistent: self.persistent,
            breaks_doors: self.can_break_doors,
            ..attributes
        }
    }

    /// Keeps the reach and the speed of any old order.
    pub fn set_destination(&mut self, destination: DestinationSpec) {
        self.ai = None;
        self.order.get_or_insert(MoveOrderSpec::new(destination.clone())).destination =
            destination.clone();
    }

    pub fn is_villager(&self) -> bool {
        self.kind.special_case == SpecialCase::Villager
    }

    /// A villager uses a bed or a workstation. Any other mob, or block, is only walked to.
    pub fn send_to(&mut self, world: &World, cell: BlockPos) {
        let is_site = self.is_villager() && world.usable_site(cell).is_some();
        self.set_destination(if is_site {
            DestinationSpec::Use(cell)
        } else {
            DestinationSpec::Goto(cell)
        });
    }

    /// Whether it is to decide for itself, on a map whose mobs do or do not.
    pub fn decides(&self, by_default: bool) -> bool {
        self.order.is_none() && !self.no_ai && self.ai.unwrap_or(by_default)
    }

    pub fn vehicle(&self) -> Option<Vehicle> {
        if let Some(Mount::Vehicle(vehicle)) = self.riding { Some(vehicle) } else { None }
    }

    pub fn mount(&self) -> Option<&'static MobKind> {
        if let Some(Mount::Mob(kind)) = self.riding { Some(kind) } else { None }
    }

    /// The box of the mob as if it stood at `at`, which for a rider is its mount's place.
    pub fn bounds(&self, rules: &Rules) -> Aabb {
        let dimensions = self.attributes(rules).dimensions;
        Aabb::standing(self.at, dimensions.width, dimensions.height)
    }
}
