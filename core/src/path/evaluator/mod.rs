//! Evaluators, which give a search its start node and each node's neighbours.
//!
//! Every lookup writes to a node, so the number and order of lookups are part of the rules.

mod amphibious;
mod candidate;
mod fly;
mod frog;
mod plain_steps;
mod swim;
mod walk;

pub use amphibious::Amphibian;
use arrayvec::ArrayVec;
pub use fly::Flyer;
pub use plain_steps::{Step, StepTable};
pub use swim::Swimmer;
pub use walk::Walker;

use super::cache::{Cell, ProfileCache};
use super::node_store::{NodeFacts, NodeStore};
use super::nodes::{NodeId, NodePool};
use super::{PathTypeReader, SearchMob, diagnose};
use crate::math::{Aabb, BlockPos, Vec3};
use crate::rules::{PathType, SearchRules};
use crate::trace::{Observer, Refusal, SearchEvent, TraceEvent};
use crate::world::World;

/// A flyer has the most.
pub type Neighbours<Id = NodeId> = ArrayVec<Id, 26>;

pub trait Evaluate {
    /// For one that moves freely through a medium: each step that it looks along, in order. Empty for a walker.
    const MOVES: &[BlockPos] = &[];
    const MEDIUM: PathType = PathType::Open;

    /// What each look at a cell of another type than the medium adds to its node's malus.
    fn penalty<O, N>(_: &Context<O, N>, _: BlockPos, _: PathType) -> f32 {
        0.0
    }

    fn start<O: Observer>(&mut self, context: &mut Context<O>) -> NodeId;

    /// What [`Evaluate::expand`] lists round a passable node, in the same order, if there is a quicker way to tell.
    #[inline(always)]
    fn plain_steps(
        &mut self,
        _: &mut Context<(), impl NodeStore<Id = NodeFacts>>,
        _: BlockPos,
    ) -> Option<[Step; 8]> {
        None
    }

    /// An evaluator may list closed nodes, which the search passes over.
    fn expand<O: Observer, N: NodeStore>(
        &mut self,
        context: &mut Context<O, N>,
        current: NodeFacts,
        listed: &mut Neighbours<N::Id>,
    );
}

/// What a search and its evaluator work on.
pub struct Context<'a, O, N = NodePool<'a>> {
    pub world: &'a World,
    pub rules: &'static SearchRules,
    pub search_mob: &'a SearchMob<'a>,
    pub cache: &'a mut ProfileCache,
    pub nodes: N,
    /// Whether the last expansion rested on more than the blocks and the mob's attributes, or left a
    /// mark that later ones must see. Its successors are then not cached.
    pub is_uncacheable: bool,
    observer: &'a mut O,
}

impl<'a, O: Observer, N: NodeStore> Context<'a, O, N> {
    pub fn new(
        world: &'a World,
        search_mob: &'a SearchMob,
        cache: &'a mut ProfileCache,
        nodes: N,
        observer: &'a mut O,
    ) -> Self {
        Context {
            world,
            rules: &world.rules().search,
            search_mob,
            cache,
            nodes,
            is_uncacheable: false,
            observer,
        }
    }

    #[inline(always)]
    pub fn cell(&mut self, at: BlockPos) -> Cell {
        self.cache.cell(self.world, at)
    }

    #[inline(always)]
    fn malus(&self, kind: PathType) -> f32 {
        self.cache.profile.costs[kind]
    }

    #[inline(always)]
    fn is_passable(&mut self, at: BlockPos) -> bool {
        let kind = self.cell(at).kind;
        self.malus(kind) >= 0.0
    }

    #[inline(always)]
    fn touch(&mut self, at: BlockPos, kind: PathType) -> N::Id {
        self.nodes.touch(at, kind, self.malus(kind))
    }

    fn reader(&self) -> PathTypeReader<'_> {
        PathTypeReader { world: self.world, profile: &self.cache.profile }
    }

    #[inline(always)]
    pub fn report(&mut self, event: SearchEvent) {
        self.observer.see(TraceEvent::Search(event));
    }

    /// Reports a refusal, whose reason is worked out only if anything listens.
    #[inline(always)]
    fn refuse(&mut self, toward: BlockPos, why: impl FnOnce(&Self) -> Refusal) {
        if O::ACTIVE {
            self.report(SearchEvent::Refused { toward, why: why(self) });
        }
    }

    /// For flyers and swimmers: lists the node found for a cell, if it is open and no cell beside
    /// the move to it is `missing`.
    #[inline(always)]
    fn list_free(
        &mut self,
        toward: BlockPos,
        found: Option<N::Id>,
        missing: Option<BlockPos>,
        listed: &mut Neighbours<N::Id>,
    ) {
        match (found, missing) {
            (Some(id), _) if self.nodes.facts(id).is_closed => {
                self.refuse(toward, |_| Refusal::Closed);
            }
            (Some(id), None) => listed.push(id),
            _ => self.refuse(toward, |this| this.why_not_free(toward, missing)),
        }
    }

    fn why_not_free(&self, toward: BlockPos, missing: Option<BlockPos>) -> Refusal {
        let reader = self.reader();
        match missing {
            Some(side) if self.malus(reader.node_type(toward)) >= 0.0 => {
                Refusal::Diagonal { block: diagnose::blame(&reader, side, reader.node_type(side)) }
            }
            _ => diagnose::impassable(&reader, toward),
        }
    }
}

impl<O: Observer> Context<'_, O> {
    /// A start node, with its cell's type and that type's malus, even a negative one.
    fn typed_start(&mut self, at: BlockPos) -> NodeId {
        let kind = self.cell(at).kind;
        self.nodes.stamp(at, kind, self.malus(kind))
    }
}

/// The columns under the corners of a box, at height `y`, in the order that starts are tried.
fn corners(body: &Aabb, y: i32) -> [BlockPos; 4] {
    let Aabb { min, max } = body;
    [(min.x, min.z), (min.x, max.z), (max.x, min.z), (max.x, max.z)]
        .map(|(x, z)| Vec3::new(x, 0.0, z).cell().with_y(y))
}

fn mean_extent(body: &Aabb) -> f64 {
    (body.size().x + body.size().y + body.size().z) / 3.0
}

const NORTH: BlockPos = BlockPos::new(0, 0, -1);
const SOUTH: BlockPos = BlockPos::new(0, 0, 1);
const WEST: BlockPos = BlockPos::new(-1, 0, 0);
const EAST: BlockPos = BlockPos::new(1, 0, 0);

/// The lowest bit, which it takes out.
#[inline(always)]
pub fn take_lane(lanes: &mut u32) -> Option<usize> {
    let lane = std::num::NonZeroU32::new(*lanes)?.trailing_zeros() as usize;
    *lanes &= *lanes - 1;
    Some(lane)
}
