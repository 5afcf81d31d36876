//! The blocks, as far as drawing them needs.

use super::Scene;
use crate::math::{Aabb, Axis, BlockBox, BlockPos, Vec3};
use crate::rules::{BlockFlags, Role, block_name_in};
use crate::text::appearance::{appearance_at, name_at};
use crate::world::{World, section_of};

/// The block in one cell at the present tick.
#[derive(Clone, Copy)]
pub struct BlockView<'a> {
    world: &'a World,
    cell: BlockPos,
}

impl<'a> BlockView<'a> {
    /// What a legend calls it.
    pub fn name(self) -> &'a str {
        name_at(self.world, self.cell)
    }

    /// The same under every release.
    pub fn newest_name(self) -> &'a str {
        block_name_in(i32::MAX, self.name())
    }

    /// Two columns, and the one letter that `show` prints. `None` for air.
    pub fn glyph_and_letter(self) -> Option<(&'static str, char)> {
        appearance_at(self.world, self.cell).map(|look| (look.glyph, look.letter))
    }

    pub fn is_air(self) -> bool {
        self.world.block(self.cell).is_air()
    }

    pub fn is_ungenerated(self) -> bool {
        self.world.is_ungenerated(self.cell)
    }

    pub fn is_cube(self) -> bool {
        self.world.block(self.cell).is(BlockFlags::CUBE)
    }

    pub fn is_leaves(self) -> bool {
        self.world.block(self.cell).role == Role::Leaves
    }

    /// To a mob it is a shape and no more.
    pub fn is_plain(self) -> bool {
        self.world.block(self.cell).role == Role::Plain
    }

    pub fn has_height(self) -> bool {
        self.world.block(self.cell).top != 0
    }

    pub fn has_fluid(self) -> bool {
        self.world.block(self.cell).fluid.is_some()
    }

    /// Of water or lava: the way that it flows, and whether it is falling.
    pub fn current(self) -> Option<(Vec3, bool)> {
        let block = self.world.block(self.cell);
        let fluid = block.fluid.filter(|_| matches!(block.role, Role::Water | Role::Lava))?;
        Some((self.world.flow(self.cell, block, fluid), block.is(BlockFlags::FALLING)))
    }

    /// The boxes of a shape that is neither empty nor a cube, and the point that they are measured from.
    pub fn partial_shape(self) -> Option<(&'a [Aabb], Vec3)> {
        let block = self.world.block(self.cell);
        (block.is(BlockFlags::SHAPED) && !self.is_cube() && !self.is_ungenerated())
            .then(|| (&block.shape.boxes[..], block.shape.origin(self.cell)))
    }
}

impl Scene {
    pub fn bounds(&self) -> Option<BlockBox> {
        self.world().bounds()
    }

    pub fn block_at(&self, cell: BlockPos) -> BlockView<'_> {
        BlockView { world: self.world(), cell }
    }

    /// The first block in `cells` that is seen from `cell`, looking down an axis. Grass and flowers would speckle the
    /// ground, and are looked past.
    pub fn first_block_seen(
        &self,
        mut cell: BlockPos,
        along: Axis,
        cells: BlockBox,
    ) -> Option<BlockPos> {
        let world = self.world();
        while cells.contains(cell) {
            let block = world.block(cell);
            if block.is(BlockFlags::SHAPED)
                || block.fluid.is_some()
                || block.emission > 0
                || block.role == Role::Rail
            {
                return Some(cell);
            }
            cell[along] = if world.section(section_of(cell)).is_some() {
                cell[along] - 1
            } else {
                (cell[along] & !15) - 1
            };
        }
        None
    }

    /// The state of the block at the cursor, or else of the one under it.
    pub fn pick_block(&self) -> Option<String> {
        let (world, cursor) = (self.world(), self.camera.cursor);
        let cell =
            [cursor, cursor.below()].into_iter().find(|&cell| !world.block(cell).is_air())?;
        Some(world.text(world.state(cell)).to_string())
    }
}
