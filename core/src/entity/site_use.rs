//! A villager's progress toward the bed or workstation that it holds.

use crate::math::{BlockPos, hash_fields};
/// The game's walk target: a speed modifier, and the number of steps that is close enough.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WalkTarget {
    pub speed: f32,
    pub close_enough: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SiteUse {
    pub walk_target: Option<WalkTarget>,
    /// While the villager walks: the last tick of its patience.
    pub walks_until: Option<u64>,
    /// The nodes round the villager on the path that its brain has noted, and the navigator's last replan then.
    pub noted_nodes: Option<[BlockPos; 2]>,
    pub noted_replan: u64,
    pub pause: u32,
    pub failing_since: Option<u64>,
    /// When the villager last wished to stroll to its workstation.
    pub last_stroll: Option<u64>,
    /// The first tick in which it fell asleep or could work.
    pub used: Option<u64>,
    pub gave_up: Option<u64>,
    /// The least distance so far from its feet to the site's centre.
    pub nearest: Option<f64>,
}

hash_fields!(WalkTarget { speed, close_enough });
hash_fields!(SiteUse {
    walk_target,
    walks_until,
    noted_nodes,
    noted_replan,
    pause,
    failing_since,
    last_stroll,
    used,
    gave_up,
    nearest
});
