//! The fast search: a second algorithm for walkers, which must give what the exact search gives.
//!
//! The exact search asks the evaluator for each node's neighbours. The fast one caches the
//! evaluator's answer for each cell (`successors`), and relaxes all eight cached edges at once
//! (`expand`). Successors are facts about the world: they depend on no start and no target.
//!
//! Taking cached successors skips some of the game's writes to nodes. Those matter in two places:
//! - beside a node that was blocked while queued, where the evaluator is asked instead;
//! - once a search expands a node that is impassable or in the air, or meets two cells with one
//!   key. The fast search then stops with [`NeedsExactSearch`], and the exact one starts over.
//!
//! A debug build runs the exact search after every fast one, and compares the two.

mod expand;
mod successors;

pub use expand::expand_cached;
pub use successors::{CachedSuccessors, MAX_RISE, SuccessorCache};

use super::{Profile, SearchMob};
use crate::rules::{Evaluator, PathType, SpecialCase};
use crate::world::World;

/// With a longer range, two cells of a search could be the 128 apart at which keys collide.
const MAX_RANGE: f32 = 56.0;
/// A wider mob could start so far from its centre that a node in range is at the window's edge.
const MAX_WIDTH: f32 = 10.0;
/// Heights collide at 256. This is how deep a search may look below its start.
const MAX_DEPTH: i32 = 180;

/// The fast search has met a case in which it could differ from the game.
pub struct NeedsExactSearch;

/// Whether the fast search may be tried.
pub fn qualifies(world: &World, search_mob: &SearchMob, profile: &Profile) -> bool {
    let depth = world.bounds().map_or(0, |bounds| search_mob.at.cell().y - bounds.min.y);
    profile.evaluator == Evaluator::Walk
        && search_mob.attributes.range <= MAX_RANGE
        && search_mob.attributes.dimensions.width <= MAX_WIDTH
        && depth.max(search_mob.fall_limit) < MAX_DEPTH
        // A warden measures its steps in its own way.
        && !search_mob.attributes.is(SpecialCase::Warden)
        // Moves out of a fence's or a shut door's cell depend on where the mob really stands.
        && PathType::ALL.iter().all(|&kind| !kind.is_partial() || profile.costs[kind] < 0.0)
}
