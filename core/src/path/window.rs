//! Finding a search's nodes: by position in a window round the mob, and by hash beyond it.

use super::nodes::{NodeId, key};
use crate::math::BlockPos;

const SIDE: i32 = 128;
const HEIGHT: i32 = 32;
const SLOTS: usize = (SIDE * SIDE * HEIGHT) as usize;
/// For the cells outside the window. Those within 64 of each other across, and 16 in height, never
/// share one.
const SPARE_SLOTS: usize = 64 * 64 * 16;

/// The first node of each slot. It outlives a search, which leaves it empty. Its memory is zeroed
/// by the system, page by page, as searches come to use it.
#[derive(Debug)]
pub struct Slots(pub Box<[NodeId; SLOTS + SPARE_SLOTS]>);

impl Default for Slots {
    fn default() -> Self {
        Slots(vec![0; SLOTS + SPARE_SLOTS].try_into().expect("the length is right"))
    }
}

#[derive(Clone, Copy)]
pub struct Window {
    corner: BlockPos,
}

/// Where a cell's node is listed. Cells with equal keys always get the same slot.
pub enum Slot {
    Own(usize),
    Spare(usize),
    /// That of the cell in the window which has the same key.
    Shared(usize),
}

/// The difference between the slots of two cells of the window that are `step` apart.
#[inline(always)]
pub fn slot_step(step: BlockPos) -> i32 {
    (step.y * SIDE + step.z) * SIDE + step.x
}

/// The slot of the cell of the window that lies a [`slot_step`] from another.
#[inline(always)]
pub fn slot_beside(slot: u32, step: i32) -> usize {
    slot.wrapping_add_signed(step) as usize % SLOTS
}

impl Window {
    pub fn around(centre: BlockPos) -> Self {
        Window { corner: centre.offset(-SIDE / 2, -HEIGHT / 2, -SIDE / 2) }
    }

    /// Whether a cell is inside by one cell across, and by `height` cells up and down.
    #[inline(always)]
    pub fn holds_well(&self, at: BlockPos, height: i32) -> bool {
        let BlockPos { x, y, z } = at - self.corner;
        (1..SIDE - 1).contains(&x)
            & (1..SIDE - 1).contains(&z)
            & (height..HEIGHT - height).contains(&y)
    }

    #[inline(always)]
    pub fn slot(&self, at: BlockPos) -> Slot {
        let inside = at.zip(self.corner, i32::wrapping_sub);
        let wrapped =
            BlockPos::new(inside.x & (SIDE - 1), inside.y & (HEIGHT - 1), inside.z & (SIDE - 1));
        if wrapped == inside {
            Slot::Own(slot_step(wrapped) as usize)
        } else if key(wrapped + self.corner) == key(at) {
            Slot::Shared(slot_step(wrapped) as usize)
        } else {
            // Only bits that the key keeps whole take part.
            Slot::Spare(SLOTS + (at.x & 63 | (at.z & 63) << 6 | (at.y & 15) << 12) as usize)
        }
    }
}
