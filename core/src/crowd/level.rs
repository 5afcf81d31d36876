//! The floor that the units of one Y level walk on.

use std::collections::VecDeque;
use std::sync::Arc;

use super::plan::{Cell, WalkGrid};
use crate::interrupt::checkpoint;
use crate::math::{BlockBox, BlockPos, hash_fields};
use crate::rules::{BlockFlags, Fluid};
use crate::world::World;

#[derive(Clone, Debug)]
pub struct Level {
    pub y: i32,
    pub grid: WalkGrid,
    /// For each cell, a number that it shares with all that it can reach; 0 if it is blocked.
    /// This spares a search for a goal that is cut off.
    regions: Vec<u32>,
}

/// A unit needs something under it, and two cells of room without lava.
fn is_walkable(world: &World, cell: BlockPos) -> bool {
    let is_roomy =
        |at| !world.block(at).is(BlockFlags::BLOCKS_MOTION) && !world.block(at).holds(Fluid::Lava);
    !world.block(cell.below()).shape.boxes.is_empty() && is_roomy(cell) && is_roomy(cell.above())
}

impl Level {
    pub fn new(world: &World, y: i32) -> Self {
        let BlockBox { min, max } = world.bounds().unwrap_or(BlockBox::of(BlockPos::ZERO));
        let is_free = |[x, z]: Cell| is_walkable(world, min.with_y(y).offset(x, 0, z));
        let grid = WalkGrid::new([min.x, min.z], max.x - min.x + 1, max.z - min.z + 1, is_free);
        Level::of_grid(grid, y)
    }

    pub fn of_grid(grid: WalkGrid, y: i32) -> Self {
        let mut level = Level { y, grid, regions: Vec::new() };
        level.label_regions();
        level
    }

    pub fn cell(&self, block: BlockPos) -> Cell {
        [block.x - self.grid.corner[0], block.z - self.grid.corner[1]]
    }

    /// One block of each column of the grid.
    pub(super) fn columns(&self) -> BlockBox {
        let min = BlockPos::new(self.grid.corner[0], self.y, self.grid.corner[1]);
        BlockBox { min, max: min.offset(self.grid.width - 1, 0, self.grid.depth - 1) }
    }

    /// Reads the columns of these blocks again, and says whether that changed where units can walk.
    /// Keyframes share a level until it changes.
    pub(super) fn repair(
        level: &mut Arc<Level>,
        world: &World,
        blocks: impl Iterator<Item = BlockPos>,
    ) -> bool {
        let mut has_changed = false;
        let mut needs_labels = false;
        for block in blocks {
            let cell = level.cell(block);
            let is_free = is_walkable(world, block.with_y(level.y));
            if level.grid.contains(cell) && level.grid.is_free(cell) != is_free {
                let level = Arc::make_mut(level);
                level.grid.set(cell, is_free);
                has_changed = true;
                match level.region_around(cell) {
                    Some(region) => {
                        level.regions[level.grid.place(cell)] = if is_free { region } else { 0 }
                    }
                    None => needs_labels = true,
                }
            }
        }
        if needs_labels {
            Arc::make_mut(level).label_regions();
        }
        has_changed
    }

    /// The region of the free cells beside this one, if they are joined by the ring of eight round it.
    /// Opening or blocking the cell then neither joins nor parts any regions.
    fn region_around(&self, [x, z]: Cell) -> Option<u32> {
        const RING: [Cell; 8] =
            [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
        let at = |index: usize| [x + RING[index % 8][0], z + RING[index % 8][1]];
        let is_free = |index: usize| self.grid.is_free(at(index));
        let mut sides = [0, 2, 4, 6].into_iter().filter(|&side| is_free(side));
        let arcs = sides.clone().filter(|&side| !(is_free(side + 1) && is_free(side + 2))).count();
        if arcs > 1 { None } else { sides.next().map(|side| self.region(at(side))) }
    }

    /// Without corner cutting, cells are connected exactly if they are so by straight moves.
    fn label_regions(&mut self) {
        let grid = &self.grid;
        self.regions.clear();
        self.regions.resize((grid.width * grid.depth) as usize, 0);
        let mut waiting = VecDeque::new();
        for (label, seed) in (1..).zip(grid.cells()) {
            if seed[0] == 0 {
                checkpoint();
            }
            waiting.push_back(seed);
            while let Some(cell @ [x, z]) = waiting.pop_front() {
                if grid.is_free(cell) && self.regions[grid.place(cell)] == 0 {
                    self.regions[grid.place(cell)] = label;
                    waiting.extend([[x + 1, z], [x - 1, z], [x, z + 1], [x, z - 1]]);
                }
            }
        }
    }

    fn region(&self, cell: Cell) -> u32 {
        if self.grid.contains(cell) { self.regions[self.grid.place(cell)] } else { 0 }
    }

    /// The cells of a box that lie in the grid, as its two corners. They may be out of order.
    pub fn clipped(&self, blocks: BlockBox) -> [Cell; 2] {
        let ([x0, z0], [x1, z1]) = (self.cell(blocks.min), self.cell(blocks.max));
        [[x0.max(0), z0.max(0)], [x1.min(self.grid.width - 1), z1.min(self.grid.depth - 1)]]
    }

    /// The cell of a box that is nearest to `from`, among those that can be reached from it.
    pub fn nearest_goal(&self, from: Cell, goal: BlockBox) -> Option<Cell> {
        let (region, [[x0, z0], [x1, z1]]) = (self.region(from), self.clipped(goal));
        let nearest = [from[0].min(x1).max(x0), from[1].min(z1).max(z0)];
        if region == 0 || x0 > x1 || z0 > z1 {
            return None;
        } else if self.region(nearest) == region {
            return Some(nearest);
        }
        let reachable = (z0..=z1)
            .flat_map(|z| (x0..=x1).map(move |x| [x, z]))
            .filter(|&cell| self.region(cell) == region);
        reachable.min_by_key(|&[x, z]| (x - from[0]).pow(2) + (z - from[1]).pow(2))
    }

    pub fn bytes(&self) -> usize {
        self.grid.bytes() + size_of_val(&*self.regions)
    }
}

// The grid and its regions are worked out from the world's blocks.
hash_fields!(Level { y } except { grid, regions });
