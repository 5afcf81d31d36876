//! A fluid's search for the nearest way down, which decides the sides that it spreads to.

use arrayvec::ArrayVec;

use super::feed::{Spreading, is_open};
use crate::math::{BlockPos, Face};
use crate::rules::{Block, BlockFlags};

/// In the order of pouring. A set of sides has a bit for each.
pub const SIDES: [Face; 4] = [Face::North, Face::South, Face::West, Face::East];
/// The search stays within one step more than the longest sight.
const RADIUS: i32 = 5;
const WIDTH: usize = 2 * RADIUS as usize + 1;

/// False if every cell in sight either is a full cube or lies on one, as on most floors.
fn may_have_a_hole(spreading: Spreading, origin: BlockPos) -> bool {
    let (world, radius) = (spreading.world, i32::from(spreading.sight()) + 1);
    (-radius..=radius).any(|z| {
        let half = radius - z.abs();
        let (first, row) = (origin.offset(-half, 0, z), (2 << (2 * half)) - 1);
        let open = !world.cubes_from(first.below()) & row;
        open != 0 && open & !world.cubes_from(first) != 0
    })
}

/// Of the sides of a cell that are in reach, those nearest to a way down, and how many steps that is.
///
/// One breadth-first search serves all sides. Each cell notes the sides from which it is first reached.
pub fn lowest_ways(spreading: Spreading, origin: BlockPos, in_reach: u8) -> (u8, Option<u8>) {
    if !may_have_a_hole(spreading, origin) {
        return (in_reach, None);
    }
    let index = |cell: BlockPos| {
        (cell.z - origin.z + RADIUS) as usize * WIDTH + (cell.x - origin.x + RADIUS) as usize
    };
    // For each cell, one more than its distance, and its sides.
    let mut seen = [(0u8, 0u8); WIDTH * WIDTH];
    let mut cells = ArrayVec::<(BlockPos, &Block), { WIDTH * WIDTH }>::new();
    seen[index(origin)].0 = u8::MAX;
    for (side, face) in SIDES.into_iter().enumerate().filter(|(side, _)| in_reach >> side & 1 == 1)
    {
        let cell = origin + face.step();
        seen[index(cell)] = (1, 1 << side);
        cells.push((cell, spreading.world.block(cell)));
    }
    let mut ring = 0..cells.len();
    for distance in 0..=spreading.sight() {
        let holes = cells[ring.clone()]
            .iter()
            .filter(|(cell, block)| spreading.is_over_a_hole(*cell, block));
        let winners = holes.fold(0, |sides, (cell, _)| sides | seen[index(*cell)].1);
        if winners != 0 {
            return (winners, Some(distance));
        } else if distance == spreading.sight() {
            break;
        }
        for place in ring.clone() {
            let (from, own) = cells[place];
            for face in SIDES {
                let (to, sides) = (from + face.step(), seen[index(from)].1);
                let known = &mut seen[index(to)];
                if known.0 != 0 && known.0 != distance + 2 {
                    continue;
                }
                let block = spreading.world.block(to);
                if block.is(BlockFlags::WASHES_AWAY)
                    && !spreading.is_source(block)
                    && is_open(own, face, block)
                {
                    cells.extend((known.0 == 0).then_some((to, block)));
                    *known = (distance + 2, known.1 | sides);
                }
            }
        }
        ring = ring.end..cells.len();
    }
    (in_reach, None)
}
