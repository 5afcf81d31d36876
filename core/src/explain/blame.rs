//! Of all the refusals at the edge of what a search could reach, the ones that matter.
//!
//! A second search runs outward from the goal through everything that the mob could not reach, and
//! may break any rule at a cost. The refusal from which the goal is cheapest is the one to blame.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cause, words};
use crate::interrupt::checkpoint;
use crate::math::{BlockBox, BlockPos, Face};
use crate::path::{Path, PathTypeReader, Pathfinder, Profile, Query};
use crate::rules::{Evaluator, PathType};
use crate::trace::{Listener, Refusal, SearchEvent, TraceEvent};

/// The costs, against 1 for a step. A wall is the last thing that a builder would take out.
const WALL: u32 = 24;
const FLIGHT: u32 = 8;
const OTHER_RULE: u32 = 3;
const MAX_CELLS: usize = 400_000;
const MAX_CAUSES: usize = 4;

/// Where a search got to, and where it was turned back.
#[derive(Default)]
pub struct Explored {
    reached: FxHashSet<BlockPos>,
    /// In the order of the search, and only the first of each sort for a cell.
    refusals: Vec<(BlockPos, Refusal)>,
}

impl Explored {
    pub fn of(query: &Query, pathfinder: &mut Pathfinder) -> (Explored, Path) {
        let mut explored = Explored::default();
        let mut path = Path::default();
        let mut seen = FxHashSet::default();
        let mut listen = |event| match event {
            TraceEvent::Search(SearchEvent::Popped(node)) => _ = explored.reached.insert(node.at),
            TraceEvent::Search(SearchEvent::Refused { toward, why })
                if why != Refusal::Closed
                    && seen.insert((toward, std::mem::discriminant(&why))) =>
            {
                explored.refusals.push((toward, why));
            }
            _ => {}
        };
        // A search that does not run explores nothing.
        _ = query.run_observed(pathfinder, &mut path, &mut Listener(&mut listen));
        (explored, path)
    }

    /// Whether the search got, by some other way, to where this move would have led.
    fn was_reached_anyway(&self, toward: BlockPos, why: Refusal) -> bool {
        let landing = match why {
            Refusal::Drop { depth: Some(depth), .. } => toward.offset(0, -(depth as i32), 0),
            Refusal::Jump { block, .. } => block.above(),
            _ => toward.above(),
        };
        self.reached.contains(&toward) || self.reached.contains(&landing)
    }

    /// The refusal that blames this block. Any other says more than that it closes a corner.
    pub fn cause_at(&self, query: &Query, block: BlockPos) -> Option<Cause> {
        let near = self.refusals.iter().filter(|refusal| refusal.0.manhattan(block) <= 4);
        let causes = near.map(|&(toward, why)| words::cause(query, toward, why));
        causes.filter(|cause| cause.at == Some(block)).min_by_key(|cause| cause.rule == "diagonal")
    }

    /// For a goal that lies higher than any place the mob got to, where the edge of the map is no cause.
    fn height(&self, query: &Query) -> Option<Cause> {
        let (top, goal) = (
            self.reached.iter().map(|cell| cell.y).max()?,
            query.targets.iter().map(|cell| cell.y).min()?,
        );
        let text = format!(
            "The goal is at y = {goal}, and the highest place that it can get to is at y = {top}: it has no way up."
        );
        (goal > top + query.reach as i32).then(|| Cause::general("jump", text))
    }

    /// The likeliest first.
    pub fn likeliest_causes(&self, query: &Query) -> Vec<Cause> {
        let (costs, start) = (self.costs_to_goal(query), query.search_mob.at.cell());
        let rank = |&(toward, why): &(BlockPos, Refusal)| {
            let own = if matches!(why, Refusal::Impassable { kind: PathType::Blocked, .. }) {
                WALL
            } else {
                OTHER_RULE
            };
            let nearness = query.targets.iter().map(|&target| toward.manhattan(target)).min();
            (
                costs.get(&toward).map_or(u32::MAX, |cost| cost + own),
                nearness,
                toward.manhattan(start),
            )
        };
        let mut refusals: Vec<_> = self
            .refusals
            .iter()
            .copied()
            .filter(|&(toward, why)| !self.was_reached_anyway(toward, why))
            .collect();
        refusals.sort_by_cached_key(rank);
        // Walls, corners and the edge of the map are everywhere, and only worth naming as the cause.
        let is_informative = |why: &Refusal| {
            !matches!(
                why,
                Refusal::Impassable { kind: PathType::Blocked, .. }
                    | Refusal::Jump { rise: 2.0.., .. }
                    | Refusal::Diagonal { .. }
                    | Refusal::Drop { depth: None, .. }
                    | Refusal::Dry
            )
        };
        let mut causes: Vec<Cause> = Vec::new();
        for &(toward, why) in refusals
            .iter()
            .take(1)
            .chain(refusals.iter().filter(|refusal| is_informative(&refusal.1)))
        {
            let cause = words::cause(query, toward, why);
            if !causes.iter().any(|known| (known.rule, &known.block) == (cause.rule, &cause.block))
            {
                causes.push(cause);
            }
            if causes.len() == MAX_CAUSES {
                break;
            }
        }
        if causes.first().is_some_and(|cause| cause.rule == "drop")
            && let Some(height) = self.height(query)
        {
            causes[0] = height;
        }
        causes
    }

    /// For each cell that was not reached, the cost of going on from it to the goal.
    fn costs_to_goal(&self, query: &Query) -> FxHashMap<BlockPos, u32> {
        let profile = Profile::of(query.world, &query.search_mob);
        let reader = PathTypeReader { world: query.world, profile: &profile };
        let ends =
            query.targets.iter().fold(BlockBox::of(query.search_mob.at.cell()), |ends, &at| {
                ends.union(BlockBox::of(at))
            });
        let mut area = query.world.bounds().map_or(ends, |bounds| bounds.union(ends));
        area.max.y += 1;
        let mut costs = FxHashMap::default();
        let mut open: BinaryHeap<_> =
            query.targets.iter().map(|&target| Reverse((0, target))).collect();
        while let Some(Reverse((cost, cell))) = open.pop()
            && costs.len() < MAX_CELLS
        {
            checkpoint();
            if costs.contains_key(&cell) {
                continue;
            }
            costs.insert(cell, cost);
            let kind = reader.node_type(cell);
            for face in Face::ALL {
                let entering = match kind {
                    PathType::Blocked => WALL,
                    _ if profile.costs[kind] < 0.0 => OTHER_RULE,
                    PathType::Open if profile.evaluator != Evaluator::Fly && face != Face::Up => {
                        FLIGHT
                    }
                    _ => 1,
                };
                let from = cell + face.step();
                if area.contains(from)
                    && !self.reached.contains(&from)
                    && !costs.contains_key(&from)
                {
                    open.push(Reverse((cost + entering, from)));
                }
            }
        }
        costs
    }
}
