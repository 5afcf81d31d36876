//! The space round each mob that was last found free, so that a mob which stays within it reads no block.

use crate::math::{Aabb, BlockBox, BlockPos, prefetch_whole};
use crate::trace::EntityId;
use crate::world::{Version, World};

/// Cells that hold no block of some sort. That is a fact about the world, whichever mob asks.
#[derive(Clone, Copy, Debug)]
struct FreeCells {
    version: Version,
    cells: BlockBox,
    space: Aabb,
}

impl FreeCells {
    /// Free cells that include all that `bounds` touches.
    #[inline(always)]
    fn around(
        &mut self,
        world: &World,
        bounds: Aabb,
        has_any: impl Fn(&World, BlockBox) -> bool,
    ) -> Option<&BlockBox> {
        let (Aabb { min, max }, known) = (bounds, &self.space);
        let is_known = self.version == world.version()
            && min.x >= known.min.x
            && min.y >= known.min.y
            && min.z >= known.min.z
            && max.x < known.max.x
            && max.y < known.max.y
            && max.z < known.max.z;
        debug_assert!(!is_known || !has_any(world, bounds.cells()));
        (is_known || self.learn(world, &bounds, has_any)).then_some(&self.cells)
    }

    #[inline(never)]
    fn learn(
        &mut self,
        world: &World,
        bounds: &Aabb,
        has_any: impl Fn(&World, BlockBox) -> bool,
    ) -> bool {
        let cells = bounds.cells();
        let is_free = !has_any(world, cells);
        if is_free {
            *self = FreeCells { version: world.version(), cells, space: Aabb::of_cells(cells) };
        }
        is_free
    }
}

impl Default for FreeCells {
    fn default() -> Self {
        FreeCells {
            version: Version::default(),
            cells: BlockBox::of(BlockPos::ZERO),
            space: Aabb::default(),
        }
    }
}

/// Scratch space. Mobs whose ids share a place only lose time.
#[derive(Debug)]
pub struct KnownSpace(Vec<[FreeCells; 2]>);

impl Default for KnownSpace {
    fn default() -> Self {
        KnownSpace(vec![Default::default()])
    }
}

impl KnownSpace {
    pub fn make_room(&mut self, entities: usize) {
        self.0.resize(self.0.len().max(entities.next_power_of_two()), Default::default());
    }

    #[inline(always)]
    pub fn prefetch(&mut self, mob: EntityId) {
        prefetch_whole(self.of(mob));
    }

    #[inline(always)]
    fn of(&mut self, mob: EntityId) -> &mut [FreeCells; 2] {
        let place = mob.index() & (self.0.len() - 1);
        &mut self.0[place]
    }

    /// Cells without a [special](crate::rules::BlockFlags::SPECIAL) block that include all that `bounds` touches.
    #[inline(always)]
    pub fn plain_cells(&mut self, world: &World, mob: EntityId, bounds: Aabb) -> Option<&BlockBox> {
        self.of(mob)[0].around(world, bounds, World::has_special_among)
    }

    /// Whether no cell that `bounds` touches has a shape.
    #[inline(always)]
    pub fn is_empty(&mut self, world: &World, mob: EntityId, bounds: Aabb) -> bool {
        self.of(mob)[1].around(world, bounds, World::has_shape_among).is_some()
    }
}
