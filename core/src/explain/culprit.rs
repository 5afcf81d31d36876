//! Of all the refusals at the edge of what a search could reach, the ones that matter.
//!
//! A second search runs outward from the goal through everything that the mob could not reach, and
//! may break any rule at a price. The refusal from which the goal is cheapest is the one to blame.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cause, words};
use crate::math::{BlockBox, BlockPos, Face};
use crate::path::{Path, Pathfinder, Profile, Query, Typing};
use crate::rules::{Evaluator, PathType};
use crate::trace::{Event, Listener, Refusal, SearchEvent};

/// The prices, against 1 for a step. A wall is the last thing that a builder would take out.
const WALL: u32 = 24;
const FLIGHT: u32 = 8;
const OTHER_RULE: u32 = 3;
const MOST_CELLS: usize = 400_000;
const MOST_CAUSES: usize = 4;

/// Where a search got to, and where it was turned back.
#[derive(Default)]
pub struct Frontier {
    reached: FxHashSet<BlockPos>,
    /// In the order of the search, and only the first of each sort for a cell.
    refusals: Vec<(BlockPos, Refusal)>,
}

impl Frontier {
    pub fn of(query: &Query, pathfinder: &mut Pathfinder) -> (Frontier, Path) {
        let (mut frontier, mut path, mut seen) =
            (Frontier::default(), Path::default(), FxHashSet::default());
        let mut listen = |event| match event {
            Event::Search(SearchEvent::Popped(node)) => _ = frontier.reached.insert(node.at),
            Event::Search(SearchEvent::Refused { toward, why })
                if why != Refusal::Closed
                    && seen.insert((toward, std::mem::discriminant(&why))) =>
            {
                frontier.refusals.push((toward, why));
            }
            _ => {}
        };
        // A search that does not run leaves the frontier empty.
        _ = query.run_observed(pathfinder, &mut path, &mut Listener(&mut listen));
        (frontier, path)
    }

    /// Whether the search got, by some other way, to where this move would have led.
    fn is_moot(&self, toward: BlockPos, why: Refusal) -> bool {
        let landing = match why {
            Refusal::Drop { depth: Some(depth), .. } => toward.offset(0, -(depth as i32), 0),
            Refusal::Jump { block, .. } => block.above(),
            _ => toward.above(),
        };
        self.reached.contains(&toward) || self.reached.contains(&landing)
    }

    /// The likeliest first.
    pub fn culprits(&self, query: &Query) -> Vec<Cause> {
        let (prices, start) = (self.prices_to_goal(query), query.seeker.at.cell());
        let rank = |&(toward, why): &(BlockPos, Refusal)| {
            let own = if matches!(why, Refusal::Impassable { kind: PathType::Blocked, .. }) {
                WALL
            } else {
                OTHER_RULE
            };
            let nearness = query.targets.iter().map(|&target| toward.manhattan(target)).min();
            (
                prices.get(&toward).map_or(u32::MAX, |price| price + own),
                nearness,
                toward.manhattan(start),
            )
        };
        let mut refusals: Vec<_> = self
            .refusals
            .iter()
            .copied()
            .filter(|&(toward, why)| !self.is_moot(toward, why))
            .collect();
        refusals.sort_by_cached_key(rank);
        // Walls, corners and the edge of the map are everywhere, and only worth naming as the cause.
        let is_telling = |why: &Refusal| {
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
        for &(toward, why) in
            refusals.iter().take(1).chain(refusals.iter().filter(|refusal| is_telling(&refusal.1)))
        {
            let cause = words::cause(query, toward, why);
            if !causes.iter().any(|known| (known.rule, &known.block) == (cause.rule, &cause.block))
            {
                causes.push(cause);
            }
            if causes.len() == MOST_CAUSES {
                break;
            }
        }
        causes
    }

    /// For each cell that was not reached, the price of going on from it to the goal.
    fn prices_to_goal(&self, query: &Query) -> FxHashMap<BlockPos, u32> {
        let profile = Profile::of(query.world, &query.seeker);
        let typing = Typing { world: query.world, profile: &profile };
        let ends = query
            .targets
            .iter()
            .fold(BlockBox::of(query.seeker.at.cell()), |ends, &at| ends.union(BlockBox::of(at)));
        let mut area = query.world.bounds().map_or(ends, |bounds| bounds.union(ends));
        area.max.y += 1;
        let mut prices = FxHashMap::default();
        let mut open: BinaryHeap<_> =
            query.targets.iter().map(|&target| Reverse((0, target))).collect();
        while let Some(Reverse((price, cell))) = open.pop().filter(|_| prices.len() < MOST_CELLS) {
            if prices.contains_key(&cell) {
                continue;
            }
            prices.insert(cell, price);
            let kind = typing.node_type(cell);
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
                    && !prices.contains_key(&from)
                {
                    open.push(Reverse((price + entering, from)));
                }
            }
        }
        prices
    }
}
