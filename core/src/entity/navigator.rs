//! A mob's path, and its progress along it.

use crate::math::{BlockPos, Digest, StateHash, Vec3, hash_fields};
use crate::path::{Path, PathNode};
use crate::trace::GiveUp;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PathOutcome {
    Arrived,
    GaveUp(GiveUp),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timeout {
    pub node: BlockPos,
    /// Adds up over the whole path, although the limit is for one node.
    pub ticks: u64,
    pub limit: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Navigator {
    /// No nodes means no path.
    pub path: Path,
    /// The index of the node that the mob is heading for.
    pub next: usize,
    /// The target and reach of the last search that gave a path.
    pub remembered: Option<(BlockPos, u32)>,
    pub speed: f64,
    pub ticks: u64,
    /// The tick counter and the reference point at the last stuck check.
    pub checkpoint: (u64, Vec3),
    pub timeout: Timeout,
    /// The clock at the last timeout check, and at the last replan.
    pub last_check: u64,
    pub last_replan: u64,
    pub replan_pending: bool,
    /// The cell that a spider makes for once its path has run out.
    pub climb_to: Option<BlockPos>,
    /// How the last path ended, so that a chase does not report the same thing over and over.
    pub outcome: Option<PathOutcome>,
}

impl Navigator {
    /// `None` if there is no path, or it is finished.
    #[inline(always)]
    pub fn next_node(&self) -> Option<PathNode> {
        self.path.nodes.get(self.next).copied()
    }

    /// `None` also if the mob has not passed a node yet.
    pub fn previous_and_next(&self) -> Option<[BlockPos; 2]> {
        Some([self.path.nodes.get(self.next.checked_sub(1)?)?.at, self.next_node()?.at])
    }

    pub fn drop_path(&mut self) {
        self.path.clear();
        self.next = 0;
    }
}

impl StateHash for PathOutcome {
    fn hash_into(&self, digest: &mut Digest) {
        match self {
            PathOutcome::Arrived => 0u8.hash_into(digest),
            PathOutcome::GaveUp(why) => (1u8, why).hash_into(digest),
        }
    }
}

hash_fields!(Timeout { node, ticks, limit });
hash_fields!(Navigator {
    path,
    next,
    remembered,
    speed,
    ticks,
    checkpoint,
    timeout,
    last_check,
    last_replan,
    replan_pending,
    climb_to,
    outcome
});
