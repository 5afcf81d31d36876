//! How high fluids stand, and which way they flow.

use super::World;
use crate::math::{BlockPos, Face, Vec3};
use crate::rules::{Block, BlockFlags, Fluid, Role};

/// A source's height. Fluid one level down counts as this much lower.
const SOURCE_HEIGHT: f32 = 0.8888889;
/// How strongly falling fluid beside a wall pulls down, against a unit flow sideways.
const FALLING_PULL: f64 = -6.0;

impl World {
    /// How high `fluid` stands in a cell that holds it.
    pub fn fluid_height(&self, cell: BlockPos, block: &Block, fluid: Fluid) -> f32 {
        if self.block(cell.above()).holds(fluid) { 1.0 } else { block.fluid_height() }
    }

    /// The direction of the current in a cell that holds `fluid`; zero where it is still.
    pub fn flow(&self, cell: BlockPos, block: &Block, fluid: Fluid) -> Vec3 {
        let shortest = self.rules().motion.shortest_vector;
        let mut sum = Vec3::ZERO;
        for face in Face::SIDES {
            let (step, beside) = (face.step(), self.block(cell + face.step()));
            let drop = if beside.holds(fluid) {
                block.fluid_height() - beside.fluid_height()
            } else if beside.fluid.is_none() && !beside.is(BlockFlags::BLOCKS_MOTION) {
                let lower = self.block((cell + step).below());
                if !lower.holds(fluid) {
                    continue;
                }
                block.fluid_height() - (lower.fluid_height() - SOURCE_HEIGHT)
            } else {
                continue;
            };
            sum += Vec3::new((step.x as f32 * drop).into(), 0.0, (step.z as f32 * drop).into());
        }
        let walled = |face: Face| {
            [cell, cell.above()]
                .into_iter()
                .map(|level| self.block(level + face.step()))
                .any(|wall| wall.role != Role::Ice && !wall.holds(fluid) && wall.is_sturdy(face))
        };
        if block.is(BlockFlags::FALLING) && Face::SIDES.into_iter().any(walled) {
            sum = sum.normalised(shortest).raised(FALLING_PULL);
        }
        sum.normalised(shortest)
    }
}
