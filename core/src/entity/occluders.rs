//! The cube that last cut each line of sight. Mobs move little in a tick, so it mostly still does.

use std::cell::Cell;

use crate::collide::{CollisionContext, first_block_on_line, passes_through_cell};
use crate::math::{BlockPos, Vec3, prefetch};
use crate::trace::EntityId;
use crate::world::World;

/// The lines of sight that are kept for each seer. They lie together, so a tick reads the table in order.
const LINES: usize = 4;

/// Scratch space. Each cell is only a guess, which is tested against the world as it is.
#[derive(Debug)]
pub struct Occluders(Vec<Cell<Option<BlockPos>>>);

impl Default for Occluders {
    fn default() -> Self {
        Occluders(vec![Cell::new(None)])
    }
}

impl Occluders {
    pub fn make_room(&mut self, entities: usize) {
        self.0.resize(self.0.len().max(LINES * entities.next_power_of_two()), Cell::new(None));
    }

    #[inline(always)]
    fn line(&self, seer: EntityId, line: usize) -> &Cell<Option<BlockPos>> {
        &self.0[(LINES * seer.index() + line) & (self.0.len() - 1)]
    }

    #[inline(always)]
    pub fn prefetch(&self, seer: EntityId) {
        prefetch(self.line(seer, 0));
    }

    /// Whether the line from one entity's eyes to another's meets no collision shape.
    pub fn is_line_clear(
        &self,
        world: &World,
        mover: &CollisionContext,
        [seer, seen]: [EntityId; 2],
        from: Vec3,
        to: Vec3,
    ) -> bool {
        let known = self.line(seer, seen.index() % LINES);
        if known
            .get()
            .is_some_and(|cell| world.is_cube(cell) && passes_through_cell(from, to, cell))
        {
            debug_assert!(first_block_on_line(world, mover, from, to, false).is_some());
            return false;
        }
        known.set(first_block_on_line(world, mover, from, to, false));
        known.get().is_none()
    }
}
