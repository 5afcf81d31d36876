//! Finding the cells with shapes in a box of cells, a row of 16 at a time.

use std::ops::ControlFlow;

use crate::math::{BlockBox, BlockPos};
use crate::rules::Block;
use crate::world::{Section, World, index_in_section, section_of};

/// The cells that [`scan`] looks at for `inner`: those, and the ones from which a shape could
/// reach into them. That is nearly always just the layer below, for the sake of fences.
#[inline(always)]
pub fn with_shell(world: &World, inner: BlockBox) -> BlockBox {
    if world.has_overhangs() {
        inner.grown(1)
    } else {
        BlockBox { min: inner.min.below(), ..inner }
    }
}

/// Visits each cell whose shape may reach into `inner`, with x fastest, then y, then z, which is
/// the game's order. A full cube comes without its block.
#[inline(always)]
pub fn scan<T>(
    world: &World,
    inner: BlockBox,
    mut visit: impl FnMut(BlockPos, Option<&'static Block>) -> ControlFlow<T>,
) -> ControlFlow<T> {
    let Some(cells) =
        world.bounds().and_then(|bounds| with_shell(world, inner).intersection(bounds))
    else {
        return ControlFlow::Continue(());
    };
    let (first, last) = (section_of(cells.min), section_of(cells.max));
    if first == last {
        let Some(section) = world.section(first) else { return ControlFlow::Continue(()) };
        for z in cells.min.z..cells.max.z + 1 {
            for y in cells.min.y..cells.max.y + 1 {
                let start = BlockPos::new(first.x << 4, y, z);
                scan_row(section, start, cells, y < inner.min.y, &mut visit)?;
            }
        }
        return ControlFlow::Continue(());
    }
    // Most other boxes lie in two sections, so the last one is kept in hand.
    let mut held = (first, world.section(first));
    for z in cells.min.z..cells.max.z + 1 {
        for y in cells.min.y..cells.max.y + 1 {
            for section_x in first.x..last.x + 1 {
                let wanted = BlockPos::new(section_x, y >> 4, z >> 4);
                if wanted != held.0 {
                    held = (wanted, world.section(wanted));
                }
                if let Some(section) = held.1 {
                    let start = BlockPos::new(section_x << 4, y, z);
                    scan_row(section, start, cells, y < inner.min.y, &mut visit)?;
                }
            }
        }
    }
    ControlFlow::Continue(())
}

#[inline(always)]
fn scan_row<T>(
    section: &Section,
    start: BlockPos,
    cells: BlockBox,
    only_protruding: bool,
    visit: &mut impl FnMut(BlockPos, Option<&'static Block>) -> ControlFlow<T>,
) -> ControlFlow<T> {
    let row = section.rows.at(start.y, start.z);
    let (low, high) = ((cells.min.x - start.x).max(0), (cells.max.x - start.x).min(15));
    let candidates = if only_protruding { row.protruding() } else { row.shaped() };
    let mut left = candidates & ((2 << high) - (1 << low));
    while left != 0 {
        let offset = left.trailing_zeros();
        let cell = start.offset(offset as i32, 0, 0);
        let non_cube = row.non_cube() >> offset & 1 == 1;
        visit(cell, non_cube.then(|| section.block(index_in_section(cell))))?;
        left &= left - 1;
    }
    ControlFlow::Continue(())
}
