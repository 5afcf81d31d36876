//! Typing a narrow walker's nodes a layer of a section at a time, from rows of bits.
//!
//! Only the nodes among empty space and plain cubes are typed so, which are most. A debug build checks each.

use super::cache::Cell;
use super::pages::ROW;
use super::{PathTypeReader, Profile};
use crate::math::{BOTTOM, BlockPos};
use crate::rules::{Evaluator, PathType, SHAPE_UNITS};
use crate::world::{section_cells, section_of};

/// Under these costs a node with a cube in it is blocked, and any other has the type of its lowest cell.
pub fn is_typed_by_layers(profile: &Profile) -> bool {
    let costs = &profile.costs;
    profile.evaluator == Evaluator::Walk
        && profile.width == 1
        && costs[PathType::Blocked] < 0.0
        && costs[PathType::Open] == 0.0
        && costs[PathType::Walkable] == 0.0
}

/// Writes the layer of a cell, with `None` for each node that takes more than bits to tell.
#[inline(never)]
pub fn type_layer(reader: PathTypeReader, at: BlockPos, cells: &mut [Option<Cell>]) {
    if at.y <= BOTTOM {
        return;
    }
    let layer = |up: i32| reader.world.shape_rows(section_of(at.offset(0, up, 0))).layer(at.y + up);
    let ((floors, mut unknown), mut blocked) = (layer(-1), [0; 16]);
    for up in 0..reader.profile.height {
        let (cubes, others) = layer(up);
        for z in 0..16 {
            (blocked[z], unknown[z]) = (blocked[z] | cubes[z], unknown[z] | others[z]);
        }
    }
    if (0..16).fold(0, |any, z| any | floors[z] & !blocked[z]) != 0 {
        let near = reader.world.near_hazards_on_layer(at);
        (0..16).for_each(|z| unknown[z] |= near[z] & floors[z] & !blocked[z]);
    }
    for (z, row) in cells.chunks_mut(ROW).take(16).enumerate() {
        for (group, four) in row[..16].as_chunks_mut::<4>().0.iter_mut().enumerate() {
            *four = FOURS[usize::from(
                floors[z] >> (4 * group) & 15 | (blocked[z] >> (4 * group) & 15) << 4,
            )];
        }
        let mut left = unknown[z];
        while left != 0 {
            row[left.trailing_zeros() as usize] = None;
            left &= left - 1;
        }
    }
    let corner = section_cells(section_of(at)).min.with_y(at.y);
    debug_assert!((0..256).all(|index| {
        let at = corner.offset(index % 16, 0, index / 16);
        cells[index as usize / 16 * ROW + index as usize % 16]
            .is_none_or(|cell| cell == Cell { kind: reader.node_type(at), floor: reader.floor(at) })
    }));
}

/// Four nodes, by a bit for each that has a cube under it, and then a bit for each that has one in it.
static FOURS: [[Option<Cell>; 4]; 256] = {
    let (mut table, mut index) = ([[None; 4]; 256], 0);
    while index < 4 * table.len() {
        let bits = (index / 4) >> (index % 4);
        let kind = match bits & 0x11 {
            0 => PathType::Open,
            1 => PathType::Walkable,
            _ => PathType::Blocked,
        };
        table[index / 4][index % 4] =
            Some(Cell { kind, floor: (bits & 1) as u8 * SHAPE_UNITS as u8 });
        index += 1;
    }
    table
};
