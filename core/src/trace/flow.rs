//! Events of spreading fluids.

use crate::math::BlockPos;
use crate::rules::Fluid;

/// What a cell holds of one fluid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Source,
    Falling,
    /// From 1 to 7.
    Running(u8),
}

/// What a cell's surroundings would put there, and the neighbour that gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feed {
    pub level: Level,
    pub from: BlockPos,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FlowEvent {
    /// A cell has its turn. `feed` is `None` for a source, and for a cell that dries up.
    Updated {
        at: BlockPos,
        fluid: Fluid,
        was: Level,
        feed: Option<Feed>,
    },
    /// The cell that has its turn pours into a neighbour, which is so many steps from a way down.
    Poured {
        to: BlockPos,
        way_down: Option<u8>,
    },
    Hardened {
        at: BlockPos,
    },
    /// A bubble column forms, changes or goes from this cell up.
    Column {
        at: BlockPos,
    },
}
