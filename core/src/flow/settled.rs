//! Which fluids wake at the start: those that a map has put down or disturbed, and not those of its build.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::math::{BlockPos, Face};
use crate::world::{World, section_cells};

/// The blocks as a build has them. The default stands for no build.
#[derive(Clone, Debug, Default)]
pub struct Settled(Option<Arc<World>>);

impl PartialEq for Settled {
    fn eq(&self, other: &Settled) -> bool {
        self.0.as_deref().map(World::version) == other.0.as_deref().map(World::version)
    }
}

#[cfg(feature = "parsers")]
impl Settled {
    pub fn of(world: &World) -> Self {
        Settled(Some(Arc::new(world.clone())))
    }

    pub fn world(&self) -> Option<&World> {
        self.0.as_deref()
    }

    /// Whether a world is the build, unchanged.
    pub fn is(&self, world: &World) -> bool {
        self.0.is_some() && self.differences(world).next().is_none()
    }

    /// The cells in which a later version of the build differs from it.
    pub fn differences<'a>(&'a self, world: &'a World) -> impl Iterator<Item = BlockPos> {
        self.world().into_iter().flat_map(|build| world.changes_since(build)).map(|change| change.0)
    }

    /// By rising y, then z, then x.
    pub fn cells_to_wake(&self, world: &World) -> Vec<BlockPos> {
        let wet = world
            .placed_sections()
            .filter(|(_, section)| self.0.is_none() && section.may_have_fluid());
        let disturbed = self
            .differences(world)
            .flat_map(|cell| Face::ALL.map(|face| cell + face.step()).into_iter().chain([cell]));
        let cells = wet
            .flat_map(|(at, _)| section_cells(at).cells())
            .chain(disturbed)
            .filter(|&cell| world.block(cell).fluid.is_some());
        BTreeSet::from_iter(cells.map(|cell| (cell.y, cell.z, cell.x)))
            .into_iter()
            .map(|(y, z, x)| BlockPos::new(x, y, z))
            .collect()
    }
}
