//! A mob, its targets and its world, together.

use super::{Path, Pathfinder, Request, Seeker};
use crate::math::BlockPos;
use crate::rules::Traits;
use crate::trace::{Listener, NoPath};
use crate::world::World;

/// A search that is ready to run.
#[derive(Clone, Debug)]
pub struct Query<'a> {
    pub world: &'a World,
    pub seeker: Seeker<'a>,
    pub targets: Vec<BlockPos>,
    pub reach: u32,
}

impl Query<'_> {
    /// The same search by a mob of another make-up.
    pub fn with_traits<'a>(&'a self, traits: &'a Traits) -> Query<'a> {
        Query { seeker: Seeker { traits, ..self.seeker }, ..self.clone() }
    }

    /// The same mob's search for one very block.
    pub fn to_exactly(&self, cell: BlockPos) -> Self {
        Query { targets: vec![cell], reach: 0, ..*self }
    }

    pub fn request(&self) -> Request<'_> {
        Request { targets: &self.targets, reach: self.reach }
    }

    pub fn run(&self, pathfinder: &mut Pathfinder, path: &mut Path) -> Result<(), NoPath> {
        pathfinder.find(self.world, &self.seeker, self.request(), path)
    }

    pub fn run_observed(
        &self,
        pathfinder: &mut Pathfinder,
        path: &mut Path,
        observer: &mut Listener,
    ) -> Result<(), NoPath> {
        pathfinder.find_observed(self.world, &self.seeker, self.request(), path, observer)
    }
}
