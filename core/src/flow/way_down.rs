//! A fluid's search for the nearest way down, which decides the sides that it spreads to.

use super::feed::{Spreading, is_open};
use crate::math::{BlockPos, Face};
use crate::rules::BlockFlags;

/// In the order of pouring. A set of sides has a bit for each.
pub const SIDES: [Face; 4] = [Face::North, Face::South, Face::West, Face::East];
/// The search stays within one step more than the longest sight.
const RADIUS: i32 = 5;
const WIDTH: usize = 2 * RADIUS as usize + 1;

/// A bit for each cell of the square round the spreading cell, row by row.
type Cells = u128;

const fn bit(x: i32, z: i32) -> Cells {
    1 << ((z + RADIUS) * WIDTH as i32 + x + RADIUS)
}

fn each(cells: Cells) -> impl Iterator<Item = (i32, i32)> {
    let rests = std::iter::successors(Some(cells), |&cells| Some(cells & cells.wrapping_sub(1)));
    let place = |index: i32| (index % WIDTH as i32 - RADIUS, index / WIDTH as i32 - RADIUS);
    rests.take_while(|&cells| cells != 0).map(move |cells| place(cells.trailing_zeros() as i32))
}

/// The cells within sight, on one level, that are not full cubes.
fn non_cubes(spreading: Spreading, centre: BlockPos) -> Cells {
    let radius = i32::from(spreading.sight()) + 1;
    (-radius..=radius).fold(0, |cells, z| {
        let half = radius - z.abs();
        let row = !spreading.world.cubes_from(centre.offset(-half, 0, z)) & ((2 << (2 * half)) - 1);
        cells | Cells::from(row) << bit(-half, z).trailing_zeros()
    })
}

/// Of the sides of a cell that are in reach, those nearest to a way down, and how many steps that is.
///
/// One breadth-first search serves all sides. Each cell notes the sides from which it is first reached.
pub fn lowest_ways(spreading: Spreading, origin: BlockPos, in_reach: u8) -> (u8, Option<u8>) {
    let world = spreading.world;
    // On most floors every cell in sight lies on a full cube, or is one.
    let mut holes = non_cubes(spreading, origin.below()) & !bit(0, 0);
    let mut unseen = if holes == 0 { 0 } else { non_cubes(spreading, origin) & !bit(0, 0) };
    holes &= unseen;
    if holes == 0 {
        return (in_reach, None);
    }
    let index = |x: i32, z: i32| bit(x, z).trailing_zeros() as usize;
    let (mut sides, mut ring) = ([0u8; WIDTH * WIDTH], 0);
    for (side, face) in SIDES.into_iter().enumerate().filter(|(side, _)| in_reach >> side & 1 == 1)
    {
        let BlockPos { x, z, .. } = face.step();
        (sides[index(x, z)], ring) = (1 << side, ring | bit(x, z));
    }

    for distance in 0..=spreading.sight() {
        let is_hole = |&(x, z): &(i32, i32)| {
            spreading.is_over_a_hole(
                world.block(origin.offset(x, 0, z)),
                world.block(origin.offset(x, -1, z)),
            )
        };
        let winners = each(ring & holes)
            .filter(is_hole)
            .fold(0, |winners, (x, z)| winners | sides[index(x, z)]);
        if winners != 0 {
            return (winners, Some(distance));
        }
        (unseen, holes) = (unseen & !ring, holes & !ring);
        // A step is worth taking only toward a hole that can still be got to in time.
        let useful =
            (distance + 1..spreading.sight()).fold(holes, |cells, _| grown(cells)) & unseen;
        if useful == 0 || distance == spreading.sight() {
            break;
        }
        for (x, z) in each(std::mem::take(&mut ring) & grown(useful)) {
            let own = world.block(origin.offset(x, 0, z));
            for face in SIDES {
                let (to_x, to_z) = (x + face.step().x, z + face.step().z);
                if useful & bit(to_x, to_z) != 0
                    && let block = world.block(origin.offset(to_x, 0, to_z))
                    && block.is(BlockFlags::WASHES_AWAY)
                    && !spreading.is_source(block)
                    && is_open(own, face, block)
                {
                    sides[index(to_x, to_z)] |= sides[index(x, z)];
                    ring |= bit(to_x, to_z);
                }
            }
        }
    }
    (in_reach, None)
}

/// With every neighbour added. One at the end of a row brings in a stray cell, which costs only time.
fn grown(cells: Cells) -> Cells {
    cells | cells << 1 | cells >> 1 | cells << WIDTH | cells >> WIDTH
}
