//! The entry point of a search, and the scratch space that it reuses.

use bumpalo::Bump;

use super::cache::TypeCache;
use super::evaluator::{Amphibian, Context, Evaluate, Flyer, Neighbours, Swimmer, Walker};
use super::fast::{self, Mode, NeedsExactSearch, SuccessorCache};
use super::nodes::NodePool;
use super::search::search;
use super::targets::Targets;
use super::window::SlotStore;
use super::{Path, PathNode, Profile, Request, SearchMob};
use crate::interrupt::checkpoint;
use crate::math::BlockPos;
use crate::rules::Evaluator;
use crate::trace::{NoPath, Observer, SearchEvent, TraceEvent};
use crate::world::World;

/// Enough for most searches at a mob's usual budget.
const FIRST_CAPACITY: usize = 1024;
/// A search that may expand more nodes than this is worth the tables, even as the only one.
const MAX_POPS_WITHOUT_TABLES: u32 = 1024;
/// For alignment, and the heap's sentinels.
const ARENA_SLACK: usize = 256;

/// Runs `$body` with `$name` bound to the evaluator that the context's mob uses.
macro_rules! with_evaluator {
    ($context:ident, $name:ident => $body:expr) => {
        match $context.cache.profile.evaluator {
            Evaluator::Walk => with_evaluator!(@bind $name = Walker::new(&$context), $body),
            Evaluator::Fly => with_evaluator!(@bind $name = Flyer, $body),
            Evaluator::Swim => with_evaluator!(@bind $name = Swimmer, $body),
            Evaluator::Amphibious | Evaluator::Frog => {
                with_evaluator!(@bind $name = Amphibian::new(&$context), $body)
            }
        }
    };
    (@bind $name:ident = $evaluator:expr, $body:expr) => {{
        let $name = $evaluator;
        $body
    }};
}

/// Scratch space: replacing it changes no result. After warm-up, which takes two searches at least, a
/// search allocates nothing.
#[derive(Debug, Default)]
pub struct Pathfinder {
    arena: Bump,
    /// The most nodes that any search has needed.
    capacity: usize,
    arena_bytes: usize,
    slots: SlotStore,
    successors: SuccessorCache,
    types: TypeCache,
    has_searched: bool,
    /// How many nodes the fast search has expanded, over all the results that it has given.
    pub fast_expansions: u64,
    /// In a debug build, the exact search's result for comparison.
    cross_check: Path,
}

impl Pathfinder {
    /// Searches, and writes the result into `path`, which is left empty on `Err`.
    pub fn find(
        &mut self,
        world: &World,
        search_mob: &SearchMob,
        request: Request,
        path: &mut Path,
    ) -> Result<(), NoPath> {
        self.find_observed(world, search_mob, request, path, &mut ())
    }

    pub fn find_observed<O: Observer>(
        &mut self,
        world: &World,
        search_mob: &SearchMob,
        request: Request,
        path: &mut Path,
        observer: &mut O,
    ) -> Result<(), NoPath> {
        path.clear();
        path.target = request.targets.first().copied().unwrap_or_default();
        checkpoint();
        let allowed = if request.targets.is_empty() {
            Err(NoPath::NoTargets)
        } else {
            search_mob.may_search()
        };
        allowed.inspect_err(|&why| observer.see(TraceEvent::Search(SearchEvent::Declined(why))))?;
        // The window and the successor cache take longer to set up than a short search does to run,
        // and a first search is often the only one.
        let is_short = search_mob.attributes.max_pops() <= MAX_POPS_WITHOUT_TABLES;
        let uses_tables = std::mem::replace(&mut self.has_searched, true) || !is_short;
        if uses_tables {
            self.slots.add_window();
        }
        // An observer needs the reason for each refusal, which only the evaluator knows.
        let tries_fast = uses_tables && !O::ACTIVE;
        let fast_expansions = self.attempt(world, search_mob, request, tries_fast, path, observer);
        match fast_expansions {
            Ok(count) => self.fast_expansions += u64::from(count),
            Err(NeedsExactSearch) => self.search_exactly(world, search_mob, request, path),
        }
        if cfg!(debug_assertions) {
            let mut exact = std::mem::take(&mut self.cross_check);
            exact.nodes.clear();
            exact.nodes.reserve(path.nodes.len());
            if tries_fast && fast_expansions.is_ok() {
                self.search_exactly(world, search_mob, request, &mut exact);
                assert_eq!(*path, exact, "the fast search differs from the exact one");
            }
            self.cross_check = exact;
        }
        // Grown now rather than at the next search, so that repeating a search needs no more.
        self.size_arena(request.targets.len());
        Ok(())
    }

    fn search_exactly(
        &mut self,
        world: &World,
        search_mob: &SearchMob,
        request: Request,
        path: &mut Path,
    ) {
        path.clear();
        let outcome = self.attempt(world, search_mob, request, false, path, &mut ());
        debug_assert!(outcome.is_ok(), "only the fast search gives up");
    }

    fn attempt<O: Observer>(
        &mut self,
        world: &World,
        search_mob: &SearchMob,
        request: Request,
        tries_fast: bool,
        path: &mut Path,
        observer: &mut O,
    ) -> Result<u32, NeedsExactSearch> {
        self.size_arena(request.targets.len());
        let profile = Profile::of(world, search_mob);
        let is_fast = tries_fast && fast::qualifies(world, search_mob, &profile);
        let mode = match (is_fast, profile.evaluator) {
            (false, _) => Mode::Exact,
            (true, Evaluator::Fly | Evaluator::Swim) => Mode::ByMoves,
            (true, _) => self
                .successors
                .open(world, search_mob, profile)
                .map_or(Mode::Exact, Mode::BySuccessors),
        };
        let nodes =
            NodePool::new(&self.arena, self.slots.open(search_mob.at.cell()), self.capacity);
        let mut context =
            Context::new(world, search_mob, self.types.open(world, profile), nodes, observer);
        let outcome = with_evaluator!(context, evaluator => search(&mut context, evaluator, mode, &self.arena, request, path));
        self.capacity = self.capacity.max(context.nodes.room().next_power_of_two());
        outcome
    }

    /// How many times the successors of a cell have been worked out and cached.
    pub fn cells_listed(&self) -> u64 {
        self.successors.listings
    }

    /// Forgets all that was worked out from blocks, and keeps the memory.
    pub fn clear_caches(&mut self) {
        self.types.forget();
        self.successors.forget();
    }

    /// Empties the arena, and makes sure that one chunk of it holds a whole search.
    fn size_arena(&mut self, targets: usize) {
        self.capacity = self.capacity.max(FIRST_CAPACITY);
        let bytes = self.capacity * NodePool::BYTES_PER_NODE
            + targets * Targets::BYTES_PER_TARGET
            + ARENA_SLACK;
        if bytes > self.arena_bytes {
            (self.arena, self.arena_bytes) = (Bump::with_capacity(bytes), bytes);
        }
        self.arena.reset();
    }

    /// The node at which this mob's searches start, and its malus.
    pub fn start(&mut self, world: &World, search_mob: &SearchMob) -> (PathNode, f32) {
        self.with_fresh_nodes(world, search_mob, &mut (), |context| {
            let start = with_evaluator!(context, evaluator => { evaluator }.start(context));
            let node = context.nodes[start];
            (PathNode { at: node.at, kind: node.kind }, node.malus)
        })
    }

    /// Visits each neighbour, with its malus, that a node with this malus has in a search that has
    /// looked at nothing else.
    pub fn neighbours<O: Observer>(
        &mut self,
        world: &World,
        search_mob: &SearchMob,
        (at, malus): (BlockPos, f32),
        observer: &mut O,
        mut visit: impl FnMut(PathNode, f32),
    ) {
        self.with_fresh_nodes(world, search_mob, observer, |context| {
            let kind = context.cell(at).kind;
            let current = context.nodes.stamp(at, kind, malus);
            context.nodes[current].close();
            let mut listed = Neighbours::new();
            with_evaluator!(context, evaluator => { evaluator }.expand(context, context.nodes[current].facts(), &mut listed));
            for node in listed.iter().map(|&id| &context.nodes[id]).filter(|node| !node.is_closed()) {
                visit(PathNode { at: node.at, kind: node.kind }, node.malus);
            }
        });
    }

    fn with_fresh_nodes<O: Observer, T>(
        &mut self,
        world: &World,
        search_mob: &SearchMob,
        observer: &mut O,
        work: impl FnOnce(&mut Context<O>) -> T,
    ) -> T {
        self.size_arena(0);
        let nodes =
            NodePool::new(&self.arena, self.slots.open(search_mob.at.cell()), self.capacity);
        let cache = self.types.open(world, Profile::of(world, search_mob));
        work(&mut Context::new(world, search_mob, cache, nodes, observer))
    }
}
