//! Everything that a map says. Each field bears the name of its key in a map file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::slice::SliceIndex;

use super::{MobSpec, MoveOrderSpec};
use crate::collide::Sweep;
#[cfg(feature = "parsers")]
use crate::collide::SweepBatch;
use crate::crowd::CrowdSpec;
use crate::entity::{BOAT_HEIGHT, BOAT_WIDTH, Vehicle};
use crate::flow::Settled;
use crate::math::{Aabb, BlockBox, BlockPos, Vec3, hash_fields, named_enum};
use crate::rules::{Fluids, MobKind, Rules, StateId};
use crate::sim::SharedTags;
use crate::spawn::{NaturalSpec, SpawnerSpec, StructureSpec};
use crate::trace::EntityId;
use crate::world::World;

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
            SolidKind::Boat => Aabb::standing(self.at, BOAT_WIDTH, BOAT_HEIGHT),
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
    /// The edit is made again every so many ticks.
    pub every: Option<u64>,
    /// The edits that fall in one tick go in this order, which is that of the file.
    pub rank: usize,
}

impl Edit {
    pub fn once(tick: u64, at: BlockPos, block: StateId) -> Self {
        Edit { tick, at, block, every: None, rank: 0 }
    }

    /// The first tick, from this one on, in which the edit is made.
    pub fn next_tick(&self, from: u64) -> Option<u64> {
        match from.checked_sub(self.tick) {
            None | Some(0) => Some(self.tick),
            Some(late) => Some(self.tick + late.next_multiple_of(self.every?)),
        }
    }
}

/// How a scenario came to be read. None of it is written to a map file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ImportLog {
    /// The entities of a build that are not simulated, counted by kind.
    pub left_out: BTreeMap<String, u64>,
    /// What a build says that could change an answer and is not read, counted by description.
    pub unread: BTreeMap<String, u64>,
    /// Anything else that a user should know of the input.
    pub notes: BTreeSet<String>,
    /// The blocks of the build under the map, whose fluids sleep.
    pub settled: Settled,
    /// The blocks of the build, or else of the `base`, that the map's changes are counted from.
    pub original: Settled,
    pub tags: SharedTags,
    /// A world, a key or a flag has said which dimension this is.
    pub knows_dimension: bool,
    /// What a world says of itself, for natural spawning. The player is one who is in range of the box.
    pub world_seed: Option<u64>,
    pub world_spawn: Option<BlockPos>,
    pub player: Option<Vec3>,
    /// The game's, when it saved the build; of a world, the latest of its chunks'.
    pub data_version: Option<i32>,
    pub unknown_biomes: BTreeSet<String>,
    /// From the coordinates of the file or the world to the map's.
    pub shift: BlockPos,
    /// Whether a schematic has been given a place in a world, by an offset.
    pub is_placed: bool,
    /// The files that were read besides the one named: the `base` chain, and a world's regions.
    pub files: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct Scenario {
    pub title: String,
    pub about: String,
    pub seed: u64,
    /// Mobs without an aim decide for themselves.
    pub ai: bool,
    pub natural: Option<NaturalSpec>,
    pub structures: Vec<StructureSpec>,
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
    pub import: ImportLog,
    /// Whether the blocks are a box cut out of a larger world.
    pub is_cut_out: bool,
}

impl Scenario {
    pub fn new(rules: &'static Rules) -> Self {
        Scenario {
            title: String::new(),
            about: String::new(),
            seed: 0,
            ai: false,
            natural: None,
            structures: Vec::new(),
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
            import: ImportLog::default(),
            is_cut_out: false,
        }
    }

    pub fn rules(&self) -> &'static Rules {
        self.world.rules()
    }

    /// The kind that a question is about when none is named: the first spawner's, the first mob's, or the zombie.
    pub fn usual_kind(&self) -> &'static MobKind {
        let spawned = self
            .spawners
            .iter()
            .flat_map(|(spec, _)| spec.entries())
            .find_map(|entry| entry.kind.clone().ok());
        let zombie = || self.rules().mob_kind("zombie").expect("a kind of every release");
        spawned.or(self.mobs.first().map(|mob| mob.kind)).unwrap_or_else(zombie)
    }

    /// Switches on goals, flow and natural spawning.
    #[cfg(feature = "parsers")]
    pub fn go_live(&mut self) {
        (self.ai, self.world.setting.fluids) = (true, Fluids::Flow);
        self.natural = Some(self.natural_spec());
        self.add_saved_player();
    }

    /// The map's settings of natural spawning, or else those that it would get.
    #[cfg(feature = "parsers")]
    pub fn natural_spec(&self) -> NaturalSpec {
        let ImportLog { world_seed, world_spawn, .. } = self.import;
        self.natural.clone().unwrap_or(NaturalSpec {
            world_seed: world_seed.unwrap_or(0),
            world_spawn,
            ..NaturalSpec::default()
        })
    }

    /// A world's own player, unless the map has one.
    #[cfg(feature = "parsers")]
    pub fn add_saved_player(&mut self) {
        if let Some(at) = self.import.player
            && self.players.is_empty()
        {
            self.players.push(PlayerSpec { at, name: None });
        }
    }

    pub fn first_player_id(&self) -> usize {
        self.mobs.len() + self.tnt.len()
    }

    /// The cells in which the map differs from its original, by rising y, then z, then x. With none, all its blocks.
    #[cfg(feature = "parsers")]
    pub fn changed_cells(&self) -> Vec<BlockPos> {
        let empty = World::new(self.rules());
        let original = self.import.original.world().unwrap_or(&empty);
        let changes =
            [self.world.changes_since(original), original.changes_since(&self.world)].concat();
        BTreeSet::from_iter(changes.into_iter().map(|(cell, _)| (cell.y, cell.z, cell.x)))
            .into_iter()
            .map(|(y, z, x)| BlockPos::new(x, y, z))
            .collect()
    }

    /// The names that can be chased, each with its entity's id. A player with no name is "player".
    pub fn names(&self) -> impl Iterator<Item = (&str, EntityId)> {
        let mobs =
            self.mobs.iter().zip(0..).filter_map(|(mob, id)| Some((mob.name.as_deref()?, id)));
        let players = self.players.iter().map(|player| player.name.as_deref().unwrap_or("player"));
        mobs.chain(players.zip(self.first_player_id() as u32..))
            .map(|(name, id)| (name, EntityId(id)))
    }

    /// The name that the map gives an entity.
    pub fn name_of(&self, id: EntityId) -> Option<&str> {
        match id.index().checked_sub(self.first_player_id()) {
            Some(index) => self.players.get(index)?.name.as_deref(),
            None => self.mobs.get(id.index())?.name.as_deref(),
        }
    }

    /// The boxes that stop movement: the solids, and the boats that mobs sit in.
    pub fn solid_boxes(&self) -> Vec<Aabb> {
        let seated = self.mobs.iter().filter(|mob| mob.vehicle() == Some(Vehicle::Boat));
        let boats = seated.map(|mob| SolidSpec { kind: SolidKind::Boat, at: mob.at });
        self.solids.iter().copied().chain(boats).map(|solid| solid.bounds()).collect()
    }

    /// Some of the sweeps, ready to run. Each meets its own boxes, and the map's solids.
    #[cfg(feature = "parsers")]
    pub fn sweep_batch(
        &self,
        which: impl SliceIndex<[SweepSpec], Output = [SweepSpec]>,
    ) -> SweepBatch {
        let mut batch = SweepBatch::default();
        let solids = self.solid_boxes();
        for SweepSpec { sweep, boxes } in &self.sweeps[which] {
            let near = sweep.body().stretched(sweep.motion).grown(1.0);
            let solids = solids.iter().copied().filter(|solid| solid.overlaps(&near));
            batch.push(sweep, 0.0, &Vec::from_iter(boxes.iter().copied().chain(solids)));
        }
        batch
    }

    /// Adds an edit after all others of its tick.
    pub fn schedule(&mut self, edit: Edit) {
        self.insert_edit(Edit { rank: self.edits.len(), ..edit });
    }

    pub fn insert_edit(&mut self, edit: Edit) {
        self.edits.insert(self.edits.partition_point(|other| other.tick <= edit.tick), edit);
    }
}

hash_fields!(Edit { tick, at, block, every, rank });
