//! Whether light from beyond a box that was cut out of a world could matter.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::math::{BlockBox, BlockPos, Face};
use crate::rules::Dimension;
use crate::world::World;

const BRIGHTEST: u8 = 15;

/// Whether a light just outside the world's bounds, or the sky over them, would reach these cells.
pub fn light_could_leak_in(world: &World, cells: BlockBox) -> bool {
    let Some(bounds) = world.bounds().filter(|bounds| bounds.union(cells) == *bounds) else {
        return true;
    };
    let is_clear = |cell: BlockPos| world.block(cell).opacity < BRIGHTEST;
    let sees_sky = |cell: BlockPos| {
        world.setting.dimension == Dimension::Overworld
            && (cell.y..=bounds.max.y).all(|y| world.block(cell.with_y(y)).opacity == 0)
    };
    let mut waiting: VecDeque<_> =
        cells.cells().filter(|&cell| is_clear(cell)).map(|cell| (cell, 0)).collect();
    let mut seen: FxHashSet<_> = waiting.iter().map(|entry| entry.0).collect();
    while let Some((cell, steps)) = waiting.pop_front() {
        if !bounds.contains(cell) || sees_sky(cell) {
            return true;
        }
        let beside = Face::ALL.into_iter().map(|face| cell + face.step());
        let onward =
            beside.filter(|&next| steps + 1 < BRIGHTEST && is_clear(next) && seen.insert(next));
        waiting.extend(onward.map(|next| (next, steps + 1)));
    }
    false
}
