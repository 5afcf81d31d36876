//! The fast search: a second algorithm, which must give what the exact search gives.
//!
//! The exact search asks the evaluator for each node's neighbours. The fast one caches what the evaluator lists for
//! each cell, and relaxes the cached edges with few branches. For walkers and amphibians those are `successors`, which
//! `expand` uses; for flyers and swimmers, `moves`. Both are facts about the world: they depend on no start and no target.
//!
//! Taking cached edges skips some of the game's writes to nodes. Those matter in two places:
//! - beside a queued node that is impassable or in the air, a start that has no type yet, or a cell whose key a far one
//!   has, where the evaluator is asked instead;
//! - once a walker queues the cell of a fence or a shut door, or sinks in water that it shuns, or any search meets two
//!   cells with one key. The fast search then stops with [`NeedsExactSearch`], and the exact one starts over.
//!
//! A debug build runs the exact search after every fast one, and compares the two.

mod expand;
mod moves;
mod successors;

pub use moves::Moves;
pub use successors::{CachedSuccessors, MAX_RISE, SuccessorCache};

use super::evaluator::{Context, Evaluate};
use super::nodes::{NodeId, NodePool};
use super::search::WEIGHT;
use super::targets::{Targets, squared_distance};
use super::{Profile, SearchMob};
use crate::math::BlockPos;
use crate::rules::{Evaluator, PathType};
use crate::trace::Observer;
use crate::world::World;

/// Heights collide at 256. This is how deep a search may look below its start.
const MAX_DEPTH: i32 = 180;

/// The fast search has met a case in which it could differ from the game.
pub struct NeedsExactSearch;

/// Whether the fast search may be tried.
pub fn qualifies(world: &World, search_mob: &SearchMob, profile: &Profile) -> bool {
    let depth = world.bounds().map_or(0, |bounds| search_mob.at.cell().y - bounds.min.y);
    matches!(profile.evaluator, Evaluator::Fly | Evaluator::Swim)
        || depth.max(search_mob.fall_limit) < MAX_DEPTH
            // Moves out of a fence's or a shut door's cell depend on where the mob really stands.
            && PathType::ALL.iter().all(|&kind| !kind.is_partial() || profile.costs[kind] < 0.0)
}

pub enum Mode<'a> {
    Exact,
    BySuccessors(CachedSuccessors<'a>),
    ByMoves,
}

/// Where a search began, and how far it may go on.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub start: NodeId,
    pub origin: BlockPos,
    pub range: f32,
    /// In nodes.
    pub most: u32,
}

impl Bounds {
    /// Whether a node is neither at a target, nor so near the end of the range that rounding could matter.
    #[inline(always)]
    fn is_ordinary(&self, at: BlockPos, targets: &Targets) -> bool {
        squared_distance(self.origin, at) <= self.range * self.range - 1.0
            && !targets.is_any_reached_from(at)
    }
}

impl Mode<'_> {
    /// Expands nodes until one needs the exact search's care, and returns how many.
    #[inline(always)]
    pub fn expand<O: Observer, E: Evaluate>(
        &mut self,
        context: &mut Context<O>,
        evaluator: &mut E,
        targets: &mut Targets,
        bounds: Bounds,
    ) -> u32 {
        match self {
            Mode::BySuccessors(cached) if const { E::MOVES.is_empty() } => {
                expand::expand_cached(context, evaluator, targets, cached, bounds)
            }
            Mode::ByMoves if const { !E::MOVES.is_empty() } => {
                moves::expand_cached(context, evaluator, targets, bounds)
            }
            _ => 0,
        }
    }

    /// Whether the exact search must start over.
    #[inline(always)]
    pub fn gives_up(&self, nodes: &NodePool) -> bool {
        nodes.needs_exact_search && !matches!(self, Mode::Exact)
    }

    /// From an irregular node a walker may go on to others, whose every later write counts.
    #[cold]
    pub fn note_irregular<O: Observer>(
        &self,
        context: &mut Context<O>,
        current: NodeId,
        neighbours: &[NodeId],
    ) {
        if !matches!(self, Mode::BySuccessors(_)) {
            return;
        }
        context.nodes.bar_columns_round(context.nodes[current].at);
        for &id in neighbours {
            let node = context.nodes[id];
            if node.is_irregular() {
                context.nodes.bar_columns_round(node.at);
                // A skipped look at such a cell would have closed its node.
                context.nodes.needs_exact_search |= context.cell(node.at).kind.is_partial();
            }
        }
    }
}

/// Queues a node whose g has just improved, and whose distance to the first target is `remaining`.
#[inline(always)]
fn queue(
    nodes: &mut NodePool,
    targets: &mut Targets,
    [id, parent]: [NodeId; 2],
    g: f32,
    remaining: f32,
) {
    let node = &mut nodes[id];
    (node.parent, node.g, node.best_g) = (parent, g, g);
    let h = targets.score_given_first(id, &node.at, remaining);
    nodes.heap.decrease_key(id, g + h * WEIGHT);
}
