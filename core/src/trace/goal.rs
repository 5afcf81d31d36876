//! Events of a mob's decisions.

use crate::math::BlockPos;
use crate::rules::GoalKind;

/// Why a try offers no spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpotRefusal {
    /// The block under it is not a full, opaque one.
    NoFloor,
    Water,
    /// The mob has a malus for its path type.
    Costly,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GoalEvent {
    Started(GoalKind),
    /// With the goal that displaces it, if one does.
    Stopped(GoalKind, Option<GoalKind>),
    /// One of the ten tries of a choice, with its weight.
    Spot(BlockPos, Result<f32, SpotRefusal>),
    Chose(Option<BlockPos>),
}
