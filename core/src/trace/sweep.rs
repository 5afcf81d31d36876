//! Events of clipping a moving box.

use crate::math::{Aabb, Axis, BlockPos, Vec3};

/// What an obstacle belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Block(BlockPos),
    /// A boat, a shulker, or a box that a sweep lists.
    Entity,
    Border,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SweepEvent {
    Began {
        body: Aabb,
        motion: Vec3,
    },
    /// The obstacles gathered so far are put aside, and others follow.
    Gathering,
    Gathered {
        bounds: Aabb,
        owner: Owner,
    },
    /// `body` is the box before this axis moves it.
    Clipped {
        axis: Axis,
        body: Aabb,
        wanted: f64,
        allowed: f64,
        stopper: Option<(Aabb, Owner)>,
    },
    /// The clips that follow try to step up by this much.
    SteppingUp {
        height: f64,
    },
    Ended {
        moved: Vec3,
        stepped_up: bool,
    },
}
