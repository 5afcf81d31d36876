//! Moving a target that hangs in the air, or is buried, to a surface in its column.

use crate::math::{BOTTOM, BlockPos, TOP};
use crate::rules::{Block, BlockFlags, Navigation};
use crate::world::World;

/// The cell that a request for one cell or entity really aims at.
pub fn snap(world: &World, navigation: Navigation, target: BlockPos) -> BlockPos {
    if !matches!(navigation, Navigation::Ground | Navigation::Climbing) {
        return target;
    }
    let block = |y: i32| world.block(target.with_y(y));
    let climb = |from: i32, through: fn(&Block) -> bool| {
        (from..=TOP).find(|&y| !through(block(y))).unwrap_or(from.max(TOP + 1))
    };
    let mut y = target.y;
    if block(y).is_air() {
        let from_target = world.rules().search.snaps_from_target;
        let lowest = if from_target { BOTTOM } else { BOTTOM + 1 };
        if let Some(floor) = (lowest..y).rev().find(|&y| !block(y).is_air()) {
            return target.with_y(floor + 1);
        }
        y = climb(if from_target { y } else { BOTTOM }, Block::is_air);
    }
    target.with_y(climb(y, |block| block.is(BlockFlags::SOLID)))
}
