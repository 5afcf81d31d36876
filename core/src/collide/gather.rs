//! Listing the obstacles in a region, in the game's order.

use std::convert::Infallible;
use std::ops::ControlFlow;

use super::obstacle::{BlockShape, CollisionContext, Obstacle};
use super::scan::{scan, with_shell};
use crate::math::{Aabb, Axis, BlockBox, BlockPos, EPSILON, Vec3};
use crate::rules::{Block, BlockFlags};
use crate::trace::Owner;
use crate::world::World;

/// A region, and the test of which shapes the game keeps for it.
#[derive(Clone, Copy)]
pub struct ShapeFilter<'a> {
    pub world: &'a World,
    pub mover: &'a CollisionContext,
    pub region: Aabb,
}

impl ShapeFilter<'_> {
    /// The block's boxes if it is kept. A full cube is kept for any overlap, and so need not come
    /// here; any other shape must overlap by more than the slack.
    #[inline(always)]
    fn kept(&self, cell: BlockPos, block: &Block) -> Option<BlockShape> {
        let solid = BlockShape::met_by(self.world, cell, block, self.mover);
        let region =
            if solid.boxes == [Aabb::UNIT] { self.region } else { self.region.grown(-EPSILON) };
        solid.placed(cell).any(|part| part.overlaps(&region)).then_some(solid)
    }

    #[inline(always)]
    fn add(&self, cell: BlockPos, block: &Block, obstacles: &mut Vec<Obstacle>) {
        if let Some(solid) = self.kept(cell, block) {
            let owner = Owner::Block(cell);
            for (index, bounds) in solid.placed(cell).enumerate() {
                obstacles.push(Obstacle { bounds, owner, first: index == 0, grid: solid.grid });
            }
        }
    }

    /// Adds the kept blocks that reach into `cells`, which must all overlap the region.
    /// Returns how many cells that looked at.
    #[inline(always)]
    pub fn gather(&self, cells: BlockBox, obstacles: &mut Vec<Obstacle>) -> u64 {
        let overhangs = self.world.has_overhangs();
        let ControlFlow::Continue(()) = scan::<Infallible>(self.world, cells, |cell, block| {
            match block {
                Some(block) => self.add(cell, block, obstacles),
                // Only the wider shell that overhangs need brings cubes from outside `cells`.
                None if overhangs && !cells.contains(cell) => {}
                None => obstacles.push(Obstacle::cube(cell)),
            }
            ControlFlow::Continue(())
        });
        with_shell(self.world, cells).volume()
    }

    /// Adds the kept blocks as the game finds them: by reading every cell of the region, and of a
    /// shell round it. Returns how many cells the game reads.
    pub fn gather_like_the_game(&self, obstacles: &mut Vec<Obstacle>) -> u64 {
        let inner = self.region.grown(EPSILON).cells();
        // Cells beyond the map are air: they are counted, but there is no need to visit them.
        let visited = self.world.bounds().and_then(|bounds| inner.grown(1).intersection(bounds));
        if let Some(BlockBox { min, max }) = visited {
            for z in min.z..=max.z {
                for y in min.y..=max.y {
                    for cell in (min.x..=max.x).map(|x| BlockPos::new(x, y, z)) {
                        let outside = |axis: &&Axis| {
                            !(inner.min[**axis]..=inner.max[**axis]).contains(&cell[**axis])
                        };
                        let needs = match Axis::ALL.iter().filter(outside).count() {
                            0 => BlockFlags::SHAPED,
                            1 => BlockFlags::LARGE,
                            _ => continue,
                        };
                        let block = self.world.block(cell);
                        if block.is(needs) {
                            self.add(cell, block, obstacles);
                        }
                    }
                }
            }
        }
        self.cells_read_by_the_game()
    }

    pub fn cells_read_by_the_game(&self) -> u64 {
        const CORNERS: u64 = 8;
        self.region.grown(EPSILON).cells().grown(1).volume() - CORNERS
    }
}

/// Visits each block that a box collides with, in the game's order, until `visit` breaks.
#[inline]
pub fn for_each_collision<T>(
    world: &World,
    mover: &CollisionContext,
    region: Aabb,
    mut visit: impl FnMut(BlockPos) -> ControlFlow<T>,
) -> ControlFlow<T> {
    let (filter, cells) = (ShapeFilter { world, mover, region }, region.overlapped_cells());
    scan(world, cells, |cell, block| {
        let kept =
            block.map_or_else(|| cells.contains(cell), |block| filter.kept(cell, block).is_some());
        if kept { visit(cell) } else { ControlFlow::Continue(()) }
    })
}

/// The first block that a box collides with.
pub fn first_collision(world: &World, mover: &CollisionContext, region: Aabb) -> Option<BlockPos> {
    for_each_collision(world, mover, region, ControlFlow::Break).break_value()
}

/// Adds the world border, if a mover at `at` is near enough to it for this region.
#[cold]
pub fn gather_border(border: [f64; 4], at: Vec3, region: &Aabb, obstacles: &mut Vec<Obstacle>) {
    let [west, north, east, south] = border;
    let margin = region.size().x.max(region.size().z).max(1.0);
    let nearest_side = (at.x - west).min(east - at.x).min(at.z - north).min(south - at.z);
    let within = (west - margin..east + margin).contains(&at.x)
        && (north - margin..south + margin).contains(&at.z);
    if nearest_side >= 2.0 * margin || !within {
        return;
    }
    let xs = [f64::NEG_INFINITY, west.floor(), east.ceil(), f64::INFINITY];
    let zs = [f64::NEG_INFINITY, north.floor(), south.ceil(), f64::INFINITY];
    // The eight columns round the inside, so that the planes between them stop a mover outside.
    for (x, z) in (0..9).map(|index| (index % 3, index / 3)).filter(|&column| column != (1, 1)) {
        let min = Vec3::new(xs[x], f64::NEG_INFINITY, zs[z]);
        let max = Vec3::new(xs[x + 1], f64::INFINITY, zs[z + 1]);
        obstacles.push(Obstacle {
            bounds: Aabb { min, max },
            owner: Owner::Border,
            first: x + z == 0,
            grid: None,
        });
    }
}
