//! Every block that a mob can get to, whatever its range and budget.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::interrupt::checkpoint;
use crate::math::{BOTTOM, BlockBox, BlockPos};
use crate::path::{Pathfinder, SearchMob};
use crate::rules::Evaluator;
use crate::trace::{Listener, NoPath, Refusal, SearchEvent, TraceEvent};
use crate::world::World;

const MAX_BLOCKS: usize = 2_000_000;

#[derive(Debug, Default)]
pub struct Reach {
    /// In order of the number of moves from the start, which comes first.
    pub blocks: Vec<BlockPos>,
    /// The block from which each but the start was first entered.
    pub entered_from: FxHashMap<BlockPos, BlockPos>,
    /// The moves, from a ledge to a landing, that go down further than the mob can climb.
    pub drops: Vec<[BlockPos; 2]>,
    /// There were too many blocks to list them all.
    pub cut_short: bool,
}

impl Reach {
    pub fn contains(&self, block: BlockPos) -> bool {
        self.blocks.first() == Some(&block) || self.entered_from.contains_key(&block)
    }

    /// A chain with the fewest moves from the start to a block outside the box.
    pub fn way_out(&self, pen: BlockBox) -> Option<Vec<BlockPos>> {
        Some(self.way_to(self.blocks.iter().copied().find(|&block| !pen.contains(block))?))
    }

    pub fn way_to(&self, block: BlockPos) -> Vec<BlockPos> {
        let mut way = Vec::from_iter(std::iter::successors(Some(block), |block| {
            self.entered_from.get(block).copied()
        }));
        way.reverse();
        way
    }
}

/// The open air has no end, so blocks more than one beyond the map and `also` are not gone on from.
pub fn reach(
    world: &World,
    search_mob: &SearchMob,
    also: Option<BlockBox>,
    pathfinder: &mut Pathfinder,
) -> Result<Reach, NoPath> {
    reach_by(world, search_mob, also, pathfinder, |_, _| true)
}

/// As [`reach`], by only the moves that are allowed.
pub(super) fn reach_by(
    world: &World,
    search_mob: &SearchMob,
    also: Option<BlockBox>,
    pathfinder: &mut Pathfinder,
    is_allowed: impl Fn(BlockPos, BlockPos) -> bool,
) -> Result<Reach, NoPath> {
    // A mob that cannot search just now will as soon as it lands.
    if search_mob.may_update() == Err(NoPath::NoPathfinding) {
        return Err(NoPath::NoPathfinding);
    }
    let (start, malus) = pathfinder.start(world, search_mob);
    let area = [world.bounds(), also]
        .into_iter()
        .flatten()
        .fold(BlockBox::of(start.at), BlockBox::union)
        .grown(1);
    // From an impassable node a search steps on through the void, as far as its range.
    let is_in_range =
        |at: BlockPos| (at - start.at).corner().length() < search_mob.attributes.range.into();
    let goes_on_from =
        |(at, impassable): (BlockPos, bool)| area.contains(at) || impassable && is_in_range(at);
    let climb = search_mob.attributes.step_height.max(1.0) as i32;
    let mut reach = Reach { blocks: vec![start.at], ..Reach::default() };
    // A node is expanded as passable, as impassable, or both: from an impassable one more is allowed.
    let mut waiting = VecDeque::from([(start.at, malus < 0.0)]);
    let mut seen: FxHashSet<_> = waiting.iter().copied().collect();
    // Looking down too deep a drop marks the node at its limit impassable. If that node is also
    // reached another way, a search may come to expand it as such.
    let mut marked = FxHashSet::default();
    while let Some((from, impassable)) = waiting.pop_front() {
        checkpoint();
        if reach.blocks.len() >= MAX_BLOCKS {
            reach.cut_short = true;
            break;
        }
        let (mut found, mut newly_marked) = (Vec::new(), Vec::new());
        let mut listen = |event| {
            if let TraceEvent::Search(SearchEvent::Refused {
                toward,
                why: Refusal::Drop { limit, .. },
            }) = event
            {
                newly_marked.push(if toward.y - limit <= BOTTOM {
                    toward
                } else {
                    toward.offset(0, -limit - 1, 0)
                });
            }
        };
        let node = (from, if impassable { -1.0 } else { 0.0 });
        pathfinder.neighbours(world, search_mob, node, &mut Listener(&mut listen), |to, malus| {
            found.extend(is_allowed(from, to.at).then_some((to.at, malus < 0.0)));
        });
        for &(to, _) in &found {
            if !reach.contains(to) {
                reach.blocks.push(to);
                reach.entered_from.insert(to, from);
            }
            let is_straight = to.x == from.x || to.z == from.z;
            if from.y - to.y > climb
                && is_straight
                && search_mob.attributes.evaluator != Evaluator::Fly
            {
                reach.drops.push([from, to]);
            }
        }
        marked.extend(newly_marked.iter().copied());
        let both_ways = found
            .iter()
            .map(|node| node.0)
            .chain(newly_marked)
            .filter(|&at| marked.contains(&at) && reach.contains(at));
        let next: Vec<_> = found.iter().copied().chain(both_ways.map(|at| (at, true))).collect();
        waiting.extend(next.into_iter().filter(|node| goes_on_from(*node) && seen.insert(*node)));
    }
    Ok(reach)
}
