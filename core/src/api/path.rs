//! Finding paths.

use std::fmt;

use super::{Error, MobId, Simulation};
use crate::explain;
use crate::math::BlockPos;
use crate::path::{self, Query, Request, SearchMob, snap};
use crate::sim::State;
use crate::trace::EntityId;
use crate::world::check_position;

/// What a search gave. One that falls short still leads somewhere near, and a mob follows it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path(path::Path);

impl Path {
    /// The blocks from the start on. There are none if no search could run, as for a mob in the air.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = [i32; 3]> {
        self.0.cells().map(Into::into)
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
}

/// How near its goal a mob's "move to this block" must end.
const REACH: u32 = 1;

/// A mob where it now stands, and the block that it would aim at to get to a goal.
fn locate(state: &State, mob: MobId, goal: [i32; 3]) -> Result<(SearchMob<'_>, BlockPos), Error> {
    let search_mob = state
        .entities
        .row_of(EntityId(mob.0))
        .and_then(|row| state.entities.search_mob(row, &state.world));
    let search_mob =
        search_mob.ok_or_else(|| Error::new("that mob is not on the map at this tick"))?;
    check_position(goal.into()).map_err(Error::new)?;
    Ok((search_mob, snap(&state.world, search_mob.attributes.navigation, goal.into())))
}

impl Pathfinder {
    /// One that has yet to search.
    pub fn new() -> Self {
        Pathfinder::default()
    }

    /// The path that a mob would take to a block at the simulation's present tick.
    pub fn find(
        &mut self,
        simulation: &Simulation,
        mob: MobId,
        goal: [i32; 3],
    ) -> Result<&Path, Error> {
        let state = simulation.timeline.state();
        let (search_mob, target) = locate(state, mob, goal)?;
        let request = Request { targets: &[target], reach: REACH };
        // A search that cannot run leaves the path empty.
        _ = self.inner.find(&state.world, &search_mob, request, &mut self.path.0);
        Ok(&self.path)
    }

    /// A sentence that names what keeps a mob from a block; `None` if nothing does.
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
