//! How entities move: following paths, the controls, travel, the move itself, pushing, and TNT.

mod chase;
mod control;
mod doors;
mod effects;
mod fluids;
mod following;
mod footing;
mod hazards;
mod mob;
mod planning;
mod pushing;
mod shift;
mod swimming;
mod tnt;
mod travel;

pub use fluids::sense_fluids;
pub use footing::{find_support, rests_on_something};
pub use mob::tick_mob;
pub use planning::{change_block, plan_order, targets_of};
pub use pushing::push_neighbours;
pub use tnt::tick_tnt;

use crate::collide::{Collider, Surroundings, SweepBatch};
use crate::entity::NearbyGrid;
use crate::math::{Aabb, BlockPos};
use crate::path::{Path, PathNode, Pathfinder};
use crate::rules::MotionRules;
use crate::trace::TickEvent;
use crate::world::{LightCache, World};

/// The game's clock before the first tick.
pub const CLOCK_AT_START: u64 = 1000;

/// Scratch space: replacing it changes no result.
#[derive(Debug, Default)]
pub struct TickScratch {
    pub pathfinder: Pathfinder,
    pub collider: Collider,
    pub light: LightCache,
    pub nearby: NearbyGrid,
    /// Buffers left by removed mobs, for the paths of new ones.
    pub spare_nodes: Vec<Vec<PathNode>>,
    /// Where a search writes, until its path is adopted.
    fresh_path: Path,
    batch: SweepBatch,
    /// The blocks that have acted on an entity in its current move.
    acted: Vec<BlockPos>,
}

/// What an entity's tick works on, besides the entities.
pub struct TickContext<'a, O> {
    pub world: &'a mut World,
    /// The boxes of solid entities.
    pub solids: &'a [Aabb],
    pub tick: u64,
    pub scratch: &'a mut TickScratch,
    pub events: &'a mut Vec<TickEvent>,
    pub observer: &'a mut O,
}

impl<O> TickContext<'_, O> {
    fn clock(&self) -> u64 {
        CLOCK_AT_START + self.tick
    }

    fn rules(&self) -> &'static MotionRules {
        &self.world.rules().motion
    }

    fn surroundings(&self) -> Surroundings<'_> {
        Surroundings { world: self.world, solids: self.solids }
    }
}
