//! Everything that a map says. Each field bears the name of its key in a map file.

use std::collections::BTreeMap;
use std::slice::SliceIndex;

use crate::collide::{Sweep, SweepBatch};
use crate::crowd::CrowdSpec;
use crate::math::{Aabb, BlockBox, BlockPos, Vec3, hash_fields, named_enum};
use crate::rules::{Attributes, MobFlags, MobKind, PathType, Rules, StateId};
use crate::spawn::SpawnerSpec;
use crate::trace::EntityId;
use crate::world::World;

#[derive(Clone, Debug, PartialEq)]
pub enum DestinationSpec {
    Goto(BlockPos),
    GotoAny(Vec<BlockPos>),
    /// The name of a mob or a player.
    Chase(String),
}

/// An aim, and how it is pursued.
#[derive(Clone, Debug, PartialEq)]
pub struct MoveOrderSpec {
    pub destination: DestinationSpec,
    pub reach: u32,
    pub speed: f64,
}

impl MoveOrderSpec {
    pub fn new(destination: DestinationSpec) -> Self {
        MoveOrderSpec { destination, reach: 1, speed: 1.0 }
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
    pub riding: Option<&'static MobKind>,
    pub can_open_doors: Option<bool>,
    pub can_float: Option<bool>,
    pub has_target: Option<bool>,
    pub malus: Vec<(PathType, f32)>,
    pub instincts: bool,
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
            order: None,
        }
    }

    pub fn attributes(&self, rules: &Rules) -> Attributes {
        let mut attributes = Attributes::of(self.kind);
        if self.baby {
            attributes.make_baby();
        }
        if let Some(range) = self.follow_range {
            attributes.set_follow_range(rules, range);
        }
        for (ability, stated) in
            [(MobFlags::CAN_OPEN_DOORS, self.can_open_doors), (MobFlags::CAN_FLOAT, self.can_float)]
        {
            attributes.flags.set(ability, stated.unwrap_or(attributes.has(ability)));
        }
        for &(kind, malus) in &self.malus {
            attributes.costs[kind] = malus;
        }
        Attributes {
            budget_multiplier: self.budget_multiplier,
            avoids_sun: self.avoid_sun,
            instincts: self.instincts,
            ..attributes
        }
    }

    /// Gives it a new aim, to be pursued as the old one was.
    pub fn set_destination(&mut self, destination: DestinationSpec) {
        self.order.get_or_insert(MoveOrderSpec::new(destination.clone())).destination =
            destination.clone();
    }

    pub fn bounds(&self) -> Aabb {
        let dimensions = self.kind.baby.filter(|_| self.baby).unwrap_or(self.kind.adult);
        Aabb::standing(self.at, dimensions.width, dimensions.height)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SweepSpec {
    pub sweep: Sweep,
    pub boxes: Vec<Aabb>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TntSpec {
    pub at: Vec3,
    pub motion: Vec3,
    pub fuse: i32,
}

named_enum! {
    SolidKind { Boat = "boat", Shulker = "shulker" }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SolidSpec {
    pub kind: SolidKind,
    pub at: Vec3,
}

impl SolidSpec {
    pub fn bounds(&self) -> Aabb {
        match self.kind {
            SolidKind::Boat => Aabb::standing(self.at, 1.375, 0.5625),
            SolidKind::Shulker => Aabb::standing(self.at, 1.0, 1.0),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlayerSpec {
    pub at: Vec3,
    pub name: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edit {
    pub tick: u64,
    pub at: BlockPos,
    pub block: StateId,
}

#[derive(Clone, Debug)]
pub struct Scenario {
    pub title: String,
    pub about: String,
    pub seed: u64,
    /// The blocks before the first tick, with the rules and the setting.
    pub world: World,
    pub mobs: Vec<MobSpec>,
    pub sweeps: Vec<SweepSpec>,
    pub tnt: Vec<TntSpec>,
    pub solids: Vec<SolidSpec>,
    pub players: Vec<PlayerSpec>,
    /// Each with the orders of what it makes.
    pub spawners: Vec<(SpawnerSpec, Option<MoveOrderSpec>)>,
    pub collectors: Vec<BlockBox>,
    pub crowds: Vec<CrowdSpec>,
    /// By tick, and within a tick in the order of the file.
    pub edits: Vec<Edit>,
    /// The entities of a build that are not simulated, counted by kind.
    pub left_out: BTreeMap<String, u64>,
    /// Whether the blocks are a box cut out of a larger world.
    pub is_cut_out: bool,
}

impl Scenario {
    pub fn new(rules: &'static Rules) -> Self {
        Scenario {
            title: String::new(),
            about: String::new(),
            seed: 0,
            world: World::new(rules),
            mobs: Vec::new(),
            sweeps: Vec::new(),
            tnt: Vec::new(),
            solids: Vec::new(),
            players: Vec::new(),
            spawners: Vec::new(),
            collectors: Vec::new(),
            crowds: Vec::new(),
            edits: Vec::new(),
            left_out: BTreeMap::new(),
            is_cut_out: false,
        }
    }

    pub fn rules(&self) -> &'static Rules {
        self.world.rules()
    }

    pub fn first_player_id(&self) -> usize {
        self.mobs.len() + self.tnt.len()
    }

    /// The names that can be chased, each with its entity's id. A player with no name is "player".
    pub fn names(&self) -> impl Iterator<Item = (&str, EntityId)> {
        let mobs =
            self.mobs.iter().zip(0..).filter_map(|(mob, id)| Some((mob.name.as_deref()?, id)));
        let players = self.players.iter().map(|player| player.name.as_deref().unwrap_or("player"));
        mobs.chain(players.zip(self.first_player_id() as u32..))
            .map(|(name, id)| (name, EntityId(id)))
    }

    /// Some of the sweeps, ready to run. Each meets its own boxes, and the map's solids.
    pub fn sweep_batch(
        &self,
        which: impl SliceIndex<[SweepSpec], Output = [SweepSpec]>,
    ) -> SweepBatch {
        let mut batch = SweepBatch::default();
        for SweepSpec { sweep, boxes } in &self.sweeps[which] {
            let near = sweep.body().stretched(sweep.motion).grown(1.0);
            let solids =
                self.solids.iter().map(SolidSpec::bounds).filter(|solid| solid.overlaps(&near));
            batch.push(sweep, 0.0, &Vec::from_iter(boxes.iter().copied().chain(solids)));
        }
        batch
    }

    /// Adds an edit after all others of its tick.
    pub fn schedule(&mut self, edit: Edit) {
        self.edits.insert(self.edits.partition_point(|other| other.tick <= edit.tick), edit);
    }
}

hash_fields!(Edit { tick, at, block });
