//! Finding paths.

use std::fmt;

use super::world::inner;
use super::{Agent, Blocks, Error, ErrorKind, MobId, PathType, Request, Simulation, checks};
use crate::explain;
use crate::math::BlockPos;
use crate::path::{self, PathTypeReader, Profile, Query, SearchMob, snap};
use crate::sim::State;
use crate::trace::EntityId;

/// What a search gave. One that falls short still leads somewhere near, and a mob follows it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path(path::Path);

impl Path {
    /// The blocks from the start on. There are none if no search could run, as for a mob in the air.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = [i32; 3]> {
        self.0.cells().map(Into::into)
    }

    /// The type of each of those blocks. A mob must visit some, such as doors, and may cut the corners of others.
    pub fn types(&self) -> impl ExactSizeIterator<Item = PathType> {
        self.0.nodes.iter().map(|node| PathType(node.kind))
    }

    /// The target that it leads to, or toward.
    pub fn target(&self) -> [i32; 3] {
        self.0.target.into()
    }

    /// Whether it ends within reach of the goal.
    pub fn reached(&self) -> bool {
        self.0.reached()
    }

    /// How many nodes the search expanded.
    pub fn expanded(&self) -> u32 {
        self.0.expanded
    }
}

/// One thing that keeps an agent from its targets.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cause {
    /// One of the rules that the manual lists for `why`, such as `"impassable"`, `"headroom"` or `"budget"`.
    pub rule: &'static str,
    /// The block to blame, if one is.
    pub at: Option<[i32; 3]>,
    /// That block's name.
    pub block: Option<String>,
    /// A sentence for a person. Its wording may change.
    pub text: String,
}

/// Runs searches, and keeps its memory from one to the next. Use one for each thread.
///
/// A pathfinder's second search sets up the tables that make later ones fast.
///
/// ```
/// use mobstep_core::{Map, Pathfinder, Simulation};
///
/// let map = Map::parse("Z..=..X")?;
/// let (zombie, simulation) = (map.mobs().next().unwrap(), Simulation::new(&map)?);
/// let mut pathfinder = Pathfinder::new();
///
/// let path = pathfinder.find(&simulation, zombie, [6, 1, 0])?;
/// assert!(!path.reached());
/// assert_eq!(path.nodes().last(), Some([2, 1, 0]));
///
/// let why = pathfinder.why_not(&simulation, zombie, [6, 1, 0])?;
/// assert!(why.unwrap().starts_with("The rail at 3 1 0"));
/// # Ok::<(), mobstep_core::Error>(())
/// ```
#[derive(Default)]
pub struct Pathfinder {
    inner: path::Pathfinder,
    path: Path,
    targets: Vec<BlockPos>,
}

/// How near its goal a mob's "move to this block" must end.
const REACH: u32 = 1;

/// A mob where it now stands, and the block that it would aim at to get to a goal.
fn locate(state: &State, mob: MobId, goal: [i32; 3]) -> Result<(SearchMob<'_>, BlockPos), Error> {
    let search_mob = state
        .entities
        .row_of(EntityId(mob.0))
        .and_then(|row| state.entities.search_mob(row, &state.world));
    let search_mob = search_mob.ok_or_else(|| {
        Error::new(ErrorKind::NoSuchEntity, "that mob is not on the map at this tick")
    })?;
    checks::cell(goal)?;
    Ok((search_mob, snap(&state.world, search_mob.attributes.navigation, goal.into())))
}

impl Pathfinder {
    /// One that has yet to search.
    pub fn new() -> Self {
        Pathfinder::default()
    }

    /// The path that the game would give an agent. Once warm, this allocates nothing.
    ///
    /// ```
    /// use mobstep_core::{Agent, Blocks, Pathfinder, Request, World};
    ///
    /// let mut world = World::new("26.2")?;
    /// world.set_section([0, 3, 0], &[world.block_id("stone")?], &[])?;
    ///
    /// let (agent, mut pathfinder) = (Agent::new("26.2", "villager")?, Pathfinder::new());
    /// let request = Request::new([0.5, 64.0, 0.5], &[[9, 64, 4]]).with_reach(0);
    /// assert_eq!(pathfinder.search(&world, &agent, &request)?.nodes().last(), Some([9, 64, 4]));
    ///
    /// let short = request.with_budget(4);
    /// assert_eq!(pathfinder.why(&world, &agent, &short)?[0].rule, "budget");
    /// # Ok::<(), mobstep_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the request has no target or a number out of range, or the agent is of another release.
    pub fn search(
        &mut self,
        blocks: &impl Blocks,
        agent: &Agent,
        request: &Request,
    ) -> Result<&Path, Error> {
        let world = inner(blocks);
        let attributes = request.resolve(world, agent, &mut self.targets)?;
        let search_mob = request.search_mob(world, &attributes)?;
        let request = path::Request { targets: &self.targets, reach: request.reach };
        // A search that cannot run leaves the path empty.
        _ = self.inner.find(world, &search_mob, request, &mut self.path.0);
        Ok(&self.path)
    }

    /// What keeps that search from its targets, the likeliest first; nothing if it gets there.
    ///
    /// # Errors
    /// As for [`Pathfinder::search`].
    pub fn why(
        &mut self,
        blocks: &impl Blocks,
        agent: &Agent,
        request: &Request,
    ) -> Result<Vec<Cause>, Error> {
        let (world, mut targets) = (inner(blocks), Vec::new());
        let attributes = request.resolve(world, agent, &mut targets)?;
        let query = Query {
            world,
            search_mob: request.search_mob(world, &attributes)?,
            targets,
            reach: request.reach,
        };
        let why = explain::why(&query, &mut self.inner);
        let causes = why.cause.into_iter().chain(why.others).filter(|_| !why.reached);
        Ok(causes
            .map(|explain::Cause { rule, at, block, text }| Cause {
                rule,
                at: at.map(Into::into),
                block,
                text,
            })
            .collect())
    }

    /// The type of the node at a cell, for the whole body of an agent that sets out from that cell.
    ///
    /// # Errors
    /// If the cell is beyond the world's limits, or the agent is of another release.
    pub fn path_type(
        &mut self,
        blocks: &impl Blocks,
        agent: &Agent,
        at: [i32; 3],
    ) -> Result<PathType, Error> {
        let (world, cell) = (inner(blocks), checks::entity_cell(at)?);
        let request = Request::new(cell.bottom_centre().into(), &[]).with_on_ground(true);
        let search_mob = request.search_mob(world, agent.attributes_under(world.rules())?)?;
        Ok(PathType(
            PathTypeReader { world, profile: &Profile::of(world, &search_mob) }.node_type(cell),
        ))
    }

    /// The path that a mob would take to a block at the simulation's present tick.
    ///
    /// # Errors
    /// If the mob is gone, or the block is beyond the world's limits.
    pub fn find(
        &mut self,
        simulation: &Simulation,
        mob: MobId,
        goal: [i32; 3],
    ) -> Result<&Path, Error> {
        let state = simulation.timeline.state();
        let (search_mob, target) = locate(state, mob, goal)?;
        let request = path::Request { targets: &[target], reach: REACH };
        // A search that cannot run leaves the path empty.
        _ = self.inner.find(&state.world, &search_mob, request, &mut self.path.0);
        Ok(&self.path)
    }

    /// A sentence that names what keeps a mob from a block; `None` if nothing does.
    ///
    /// # Errors
    /// As for [`Pathfinder::find`].
    pub fn why_not(
        &mut self,
        simulation: &Simulation,
        mob: MobId,
        goal: [i32; 3],
    ) -> Result<Option<String>, Error> {
        let state = simulation.timeline.state();
        let (search_mob, target) = locate(state, mob, goal)?;
        let query = Query { world: &state.world, search_mob, targets: vec![target], reach: REACH };
        Ok(explain::why(&query, &mut self.inner).cause.map(|cause| cause.text))
    }
}

impl fmt::Debug for Pathfinder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pathfinder").finish_non_exhaustive()
    }
}
