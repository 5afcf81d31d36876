//! A mob, its targets and its world, together.

use super::{Path, Pathfinder, Request, SearchMob};
use crate::math::BlockPos;
use crate::rules::Attributes;
use crate::trace::{Listener, NoPath};
use crate::world::World;

/// A search that is ready to run.
#[derive(Clone, Debug)]
pub struct Query<'a> {
    pub world: &'a World,
    pub search_mob: SearchMob<'a>,
    pub targets: Vec<BlockPos>,
    pub reach: u32,
}

impl Query<'_> {
    /// The same search by a mob with other attributes.
    pub fn with_attributes<'a>(&'a self, attributes: &'a Attributes) -> Query<'a> {
        Query { search_mob: SearchMob { attributes, ..self.search_mob }, ..self.clone() }
    }

    /// The same mob's search for one very block.
    pub fn to_exactly(&self, cell: BlockPos) -> Self {
        Query { targets: vec![cell], reach: 0, ..*self }
    }

    pub fn request(&self) -> Request<'_> {
        Request { targets: &self.targets, reach: self.reach }
    }

    pub fn run(&self, pathfinder: &mut Pathfinder, path: &mut Path) -> Result<(), NoPath> {
        pathfinder.find(self.world, &self.search_mob, self.request(), path)
    }

    pub fn run_observed(
        &self,
        pathfinder: &mut Pathfinder,
        path: &mut Path,
        observer: &mut Listener,
    ) -> Result<(), NoPath> {
        pathfinder.find_observed(self.world, &self.search_mob, self.request(), path, observer)
    }
}
