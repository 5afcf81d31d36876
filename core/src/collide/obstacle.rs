//! Obstacles as lists of boxes, and the shapes that depend on who meets them.

use crate::math::{Aabb, Axis, BlockPos, Vec3, wide};
use crate::rules::{Attributes, Block, BlockFlags, Fluid, MobFlags, Role, Shape};
use crate::trace::Owner;
use crate::world::World;

/// A fall longer than this lands on powder snow, near its top.
const POWDER_SNOW_CATCH: f64 = 2.5;

/// What some shapes want to know about the entity that meets them.
#[derive(Clone, Copy, Debug, Default)]
pub struct CollisionContext {
    /// The height of the entity's feet before the move.
    pub feet: f64,
    pub fall_distance: f64,
    pub walks_on_snow: bool,
    pub stands_on_lava: bool,
}

impl CollisionContext {
    #[inline]
    pub fn of(attributes: &Attributes, feet: f64, fall_distance: f64) -> Self {
        let walks_on_snow = attributes.has(MobFlags::POWDER_SNOW_WALKABLE_MOBS);
        CollisionContext {
            feet,
            fall_distance,
            walks_on_snow,
            stands_on_lava: attributes.has(MobFlags::STANDS_ON_LAVA),
        }
    }

    pub fn is_above(&self, height: f64) -> bool {
        self.feet > height - wide(1e-5)
    }
}

/// One box of a block's shape, of an entity or of the border.
#[derive(Clone, Copy, Debug)]
pub struct Obstacle {
    pub bounds: Aabb,
    pub owner: Owner,
    /// Whether this is the first box of its shape.
    pub first: bool,
    /// The grid that the box lies on, if that has planes besides the box's own faces.
    pub grid: Option<&'static Shape>,
}

impl Obstacle {
    #[inline(always)]
    pub fn cube(cell: BlockPos) -> Self {
        let bounds = Aabb::UNIT.shifted(cell.corner());
        Obstacle { bounds, owner: Owner::Block(cell), first: true, grid: None }
    }

    pub fn entity(bounds: Aabb) -> Self {
        Obstacle { bounds, owner: Owner::Entity, first: true, grid: Shape::regular_grid(&bounds) }
    }

    /// Where the planes of `grid` lie along an axis, ascending.
    #[inline]
    pub fn planes(&self, grid: &'static Shape, axis: Axis) -> impl DoubleEndedIterator<Item = f64> {
        let origin = match self.owner {
            Owner::Block(cell) => grid.origin(cell)[axis],
            Owner::Entity | Owner::Border => 0.0,
        };
        grid.planes[axis as usize].iter().map(move |plane| plane + origin)
    }
}

/// A block's boxes as one mover meets them, relative to the grid's origin.
#[derive(Clone, Copy)]
pub struct BlockShape {
    pub boxes: &'static [Aabb],
    pub grid: Option<&'static Shape>,
}

impl BlockShape {
    pub const NONE: BlockShape = BlockShape { boxes: &[], grid: None };

    #[inline(always)]
    pub fn listed(block: &Block) -> Self {
        BlockShape { boxes: &block.shape.boxes, grid: Some(block.shape) }
    }

    fn slab(part: &'static [Aabb; 1]) -> Self {
        BlockShape { boxes: part, grid: Shape::regular_grid(&part[0]) }
    }

    #[inline(always)]
    pub fn met_by(world: &World, cell: BlockPos, block: &Block, mover: &CollisionContext) -> Self {
        if block.is(BlockFlags::CONDITIONAL) {
            BlockShape::conditional(world, cell, block, mover)
        } else {
            BlockShape::listed(block)
        }
    }

    #[cold]
    fn conditional(world: &World, cell: BlockPos, block: &Block, mover: &CollisionContext) -> Self {
        const fn high(top: f64) -> [Aabb; 1] {
            [Aabb { min: Vec3::ZERO, max: Vec3::new(1.0, top, 1.0) }]
        }
        let above = |height: f64| mover.is_above(f64::from(cell.y) + height);
        let is_surface = || !world.block(cell.above()).holds(Fluid::Lava);
        match block.role {
            Role::Scaffolding | Role::HangingScaffolding if above(1.0) => BlockShape::listed(block),
            Role::HangingScaffolding if above(0.0) => BlockShape::slab(&const { high(0.125) }),
            Role::PowderSnow if mover.fall_distance > POWDER_SNOW_CATCH => {
                BlockShape::slab(&const { high(wide(0.9)) })
            }
            Role::PowderSnow if mover.walks_on_snow && above(1.0) => {
                BlockShape::slab(&const { high(1.0) })
            }
            Role::Lava if mover.stands_on_lava && above(0.5) && is_surface() => {
                BlockShape::slab(&const { high(0.5) })
            }
            _ => BlockShape::NONE,
        }
    }

    /// The boxes, in the world, of this solid at `cell`.
    #[inline(always)]
    pub fn placed(self, cell: BlockPos) -> impl Iterator<Item = Aabb> + Clone {
        let origin = self.grid.map_or(cell.corner(), |grid| grid.origin(cell));
        self.boxes.iter().map(move |part| part.shifted(origin))
    }
}
