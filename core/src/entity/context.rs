//! What the systems of a tick share, besides the entities.

use super::{KindIndex, KnownSpace, NearbyGrid, Occluders};
#[cfg(feature = "parsers")]
use crate::collide::SweepBatch;
use crate::collide::{Collider, Surroundings};
use crate::flow::Bookings;
use crate::math::{Aabb, BlockPos};
use crate::path::{Path, PathNode, Pathfinder};
use crate::rules::MotionRules;
use crate::trace::TickEvent;
use crate::world::{LightCache, World};

/// The game's clock before the first tick.
const CLOCK_AT_START: u64 = 1000;

/// A block that an entity has touched.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub cell: BlockPos,
    /// How far along its leg of the move that was. Heat and cold act once for each.
    pub step: i32,
    pub of_block: bool,
    pub of_fluid: bool,
}

/// Scratch space: replacing it changes no result.
#[derive(Debug, Default)]
pub struct TickScratch {
    pub pathfinder: Pathfinder,
    pub collider: Collider,
    pub light: LightCache,
    pub nearby: NearbyGrid,
    pub kinds: KindIndex,
    pub(crate) space: KnownSpace,
    pub(crate) occluders: Occluders,
    /// Buffers left by removed mobs, for the paths of new ones.
    pub(crate) spare_nodes: Vec<Vec<PathNode>>,
    /// Where a search writes, until a mob takes its path.
    pub(crate) fresh_path: Path,
    #[cfg(feature = "parsers")]
    pub(crate) batch: SweepBatch,
    /// The blocks that the current entity has touched in its move, in order.
    pub(crate) touches: Vec<Touch>,
    /// The rows of the entities that the current one pushes.
    pub(crate) touching: Vec<u32>,
    /// The row of each entity that the last blast reached, and the impact on it, from 0 to 1.
    pub(crate) blast_impacts: Vec<(usize, f64)>,
}

pub struct TickContext<'a, O> {
    pub world: &'a mut World,
    pub bookings: &'a mut Bookings,
    /// The boxes of solid entities.
    pub solids: &'a [Aabb],
    pub tick: u64,
    /// Whether mobs despawn.
    pub is_natural: bool,
    pub scratch: &'a mut TickScratch,
    pub events: &'a mut Vec<TickEvent>,
    pub observer: &'a mut O,
}

impl<O> TickContext<'_, O> {
    pub fn clock(&self) -> u64 {
        CLOCK_AT_START + self.tick
    }

    pub fn rules(&self) -> &'static MotionRules {
        &self.world.rules().motion
    }

    pub fn surroundings(&self) -> Surroundings<'_> {
        Surroundings { world: self.world, solids: self.solids }
    }
}
