//! Finding the fewest block changes that get a mob to its goal. Each is tried with the real search and a real walk.

use rustc_hash::{FxHashMap, FxHashSet};

use super::changes::{Changes, MAX_CHANGES};
use super::lone_mob::LoneMob;
use super::relaxed::RelaxedSearch;
use super::walk::{Walk, walk};
use crate::math::{BlockBox, BlockPos};
use crate::path::{Path, PathTypeReader, Profile, Query};
use crate::rules::{BlockFlags, PathType, Role, StateId};
use crate::sim::Scratch;
use crate::trace::{Listener, SearchEvent, TraceEvent};

/// Of the fixes that satisfy the search, this many are walked in the hope of one that the body passes too.
const MAX_WALKS: usize = 6;
const MAX_PROPOSALS: usize = 60;
/// How many single blocks are tried where no proposal works.
const MAX_SINGLES: usize = 20_000;
/// How many changes are tried at a place where the body fails.
const MAX_BODY_CHANGES: usize = 12;

/// Changes after which the search reaches the goal.
#[derive(Clone)]
pub struct Fix {
    pub changes: Changes,
    pub path: Path,
    pub walk: Walk,
}

pub struct FixFinder<'a> {
    lone: &'a LoneMob,
    scratch: &'a mut Scratch,
    /// The floor under the mob, and any spawner, must stay.
    footing: BlockBox,
    tried: FxHashMap<Changes, Option<Fix>>,
}

impl<'a> FixFinder<'a> {
    pub fn new(lone: &'a LoneMob, query: &Query, scratch: &'a mut Scratch) -> Self {
        let mut under = query.search_mob.body();
        (under.max.y, under.min.y) = (under.min.y, under.min.y - 0.51);
        FixFinder { lone, scratch, footing: under.overlapped_cells(), tried: FxHashMap::default() }
    }

    fn attempt(&mut self, changes: Changes) -> Option<Fix> {
        if !self.tried.contains_key(&changes) {
            let outcome = self.search_and_walk(changes.clone());
            self.tried.insert(changes.clone(), outcome);
        }
        self.tried[&changes].clone()
    }

    fn search_and_walk(&mut self, changes: Changes) -> Option<Fix> {
        let world = &self.lone.state.world;
        let is_needed = |&(at, new): &(BlockPos, StateId)| {
            self.footing.contains(at) && new == StateId::AIR && world.block(at).top > 0
                || world.block(at).role == Role::Spawner
        };
        if changes.0.iter().any(is_needed) {
            return None;
        }
        let (changed, mut path) = (self.lone.with_changes(&changes.0)?, Path::default());
        changed.query()?.run(&mut self.scratch.tick.pathfinder, &mut path).ok()?;
        path.reached().then(|| Fix { walk: walk(&changed, self.scratch), changes, path })
    }

    /// The first that the mob walks, or else the first that its search accepts.
    fn best_of(&mut self, proposals: impl Iterator<Item = Changes>) -> Option<Fix> {
        let (mut first, mut seen) = (None, FxHashSet::default());
        for fix in proposals
            .filter(|changes| seen.insert(changes.clone()))
            .filter_map(|changes| self.attempt(changes))
            .take(MAX_WALKS)
        {
            if fix.walk.arrives {
                return Some(fix);
            }
            first = first.or(Some(fix));
        }
        first
    }

    /// For a search that falls short.
    pub fn for_search(&mut self, query: &Query) -> Option<Fix> {
        let profile = Profile::of(query.world, &query.search_mob);
        let start = self.scratch.tick.pathfinder.start(query.world, &query.search_mob).0.at;
        let mut relaxed = RelaxedSearch::new(
            query,
            PathTypeReader { world: query.world, profile: &profile },
            start,
        );
        (1..=MAX_CHANGES).find_map(|size| {
            let proposed =
                self.best_of(std::iter::from_fn(|| relaxed.next_of_size(size)).take(MAX_PROPOSALS));
            let adds =
                |fix: &Fix| fix.changes.0.iter().any(|change| query.world.block(change.0).is_air());
            if size > 1 || proposed.as_ref().is_some_and(|fix| !adds(fix)) {
                return proposed;
            }
            // A block can also spoil a search by its cost, or by the nodes that it wastes.
            let singles = self.blocks_met(query, &profile);
            let removal = self.best_of(singles.iter().take(MAX_SINGLES).cloned());
            // A builder opens a door, which is one block to them, sooner than build a way over its wall.
            let cells = singles.iter().map(|single| single.0[0].0);
            let doors = cells
                .filter(|&cell| query.world.block(cell).role == Role::Door)
                .map(|cell| Changes::clearing(query.world, cell));
            let other = removal.or_else(|| proposed.as_ref().and_then(|_| self.best_of(doors)));
            [other, proposed].into_iter().flatten().min_by_key(|fix| !fix.walk.arrives)
        })
    }

    /// Taking out each block that the search came near, the likeliest first.
    fn blocks_met(&mut self, query: &Query, profile: &Profile) -> Vec<Changes> {
        let (world, mut cells) = (query.world, FxHashSet::default());
        let mut listen = |event| {
            if let TraceEvent::Search(SearchEvent::Popped(node)) = event {
                let BlockBox { min, max } = profile.footprint(node.at);
                let is_thin = |cell: &BlockPos| !world.block(*cell).is(BlockFlags::CUBE);
                cells.extend(
                    BlockBox { min: min.offset(-1, 0, -1), max: max.offset(1, 1, 1) }.cells(),
                );
                cells.extend(
                    BlockBox { min: min.offset(-2, -3, -2), max: max.offset(2, 1, 2) }
                        .cells()
                        .filter(is_thin),
                );
            }
        };
        // A search that does not run meets nothing.
        _ = query.run_observed(
            &mut self.scratch.tick.pathfinder,
            &mut Path::default(),
            &mut Listener(&mut listen),
        );
        let matters = |&cell: &BlockPos| {
            world.block(cell).path_type != PathType::Open || world.block(cell).top > 0
        };
        let mut singles = Vec::from_iter(
            cells.into_iter().filter(matters).map(|cell| Changes::one(cell, StateId::AIR)),
        );
        singles.sort_by_cached_key(|changes| (changes.reluctance(world), changes.clone()));
        singles
    }

    /// Further changes, for a fix that the search accepts and the body fails. It may have none so far.
    pub fn for_body(&mut self, fix: &Fix) -> Option<Fix> {
        let mut frontier = vec![fix.clone()];
        while !frontier.is_empty() {
            let mut further = Vec::new();
            for fix in frontier {
                let nodes_left = |fix: &Fix| {
                    let nearest = |node: &BlockPos| node.manhattan(fix.walk.at.cell());
                    fix.path
                        .cells()
                        .rev()
                        .enumerate()
                        .min_by_key(|(_, node)| nearest(node))
                        .map(|pair| pair.0)
                };
                for changes in self.at_the_failure(&fix) {
                    match fix.changes.and(&changes).and_then(|changes| self.attempt(changes)) {
                        Some(next) if next.walk.arrives => return Some(next),
                        Some(next) if next.changes == fix.changes => {}
                        Some(next)
                            if nodes_left(&next) < nodes_left(&fix)
                                || next.walk.block_at != fix.walk.block_at =>
                        {
                            further.push((nodes_left(&next), next));
                        }
                        _ => {}
                    }
                }
            }
            further.sort_by_key(|pair| pair.0);
            frontier = further.into_iter().take(2).map(|pair| pair.1).collect();
        }
        None
    }

    fn at_the_failure(&self, Fix { walk, .. }: &Fix) -> Vec<Changes> {
        let (world, feet) = (&self.lone.state.world, walk.at.cell());
        let is_thin =
            |&cell: &BlockPos| world.block(cell).top > 0 && !world.block(cell).is(BlockFlags::CUBE);
        let mut near = Vec::from_iter(
            BlockBox { min: feet.offset(-1, 0, -1), max: feet.offset(1, 2, 1) }
                .cells()
                .filter(is_thin),
        );
        near.sort_by_key(|cell| cell.manhattan(feet));
        let mut all = Vec::new();
        for &cell in walk.suspects.iter().chain(&near) {
            let flipped =
                if world.property(cell, "open") == Some("true") { "false" } else { "true" };
            let trapdoor = world.rules().blocks().with(world.state(cell), "open", flipped);
            all.extend(
                trapdoor
                    .filter(|_| world.block(cell).role == Role::Trapdoor)
                    .map(|state| Changes::one(cell, state)),
            );
            all.push(Changes::clearing(world, cell));
            if cell.y < feet.y || walk.rule == "fall" {
                all.push(Changes::filling(world, cell));
            }
        }
        if walk.rule == "fall" {
            all.extend(
                walk.last_move
                    .into_iter()
                    .flatten()
                    .map(|node| Changes::filling(world, node.below())),
            );
        }
        all.truncate(MAX_BODY_CHANGES);
        all
    }
}
