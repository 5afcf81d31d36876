//! Finding a search's nodes: by position in a window round the mob, and by hash beyond it.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u32x8};

use super::nodes::{NodeId, key};
use crate::math::BlockPos;

const SIDE: i32 = 128;
const HEIGHT: i32 = 32;
/// Slots from one row to the next, and one layer to the next. Were these powers of two, the rows
/// round a node would all compete for the same few lines of the processor's cache.
const ROW: i32 = SIDE + 16;
const LAYER: i32 = SIDE * ROW + 80;
const SLOTS: usize = (LAYER * HEIGHT) as usize;
/// For the cells outside the window. Those within 64 of each other across, and 16 in height, never
/// share one.
const SPARE_SLOTS: usize = 64 * 64 * 16;
/// A store without a window has two to this power slots, all spare.
const FEW_SLOTS_BITS: u32 = 11;
/// 2^32 over the golden ratio, which spreads neighbouring keys evenly.
const SPREAD: u32 = 0x9E37_79B9;

/// The first node of each slot. It outlives a search, which leaves it empty.
#[derive(Debug)]
pub struct SlotStore(Vec<NodeId>);

impl Default for SlotStore {
    /// One without a window.
    fn default() -> Self {
        SlotStore(vec![0; 1 << FEW_SLOTS_BITS])
    }
}

impl SlotStore {
    fn has_window(&self) -> bool {
        self.0.len() > SLOTS
    }

    /// The window's memory is zeroed by the system, page by page, as searches come to use it.
    pub fn add_window(&mut self) {
        if !self.has_window() {
            self.0 = vec![0; SLOTS + SPARE_SLOTS];
        }
    }

    /// The store as a search from `centre` uses it.
    pub fn open(&mut self, centre: BlockPos) -> Slots<'_> {
        let corner = self.has_window().then(|| centre.offset(-SIDE / 2, -HEIGHT / 2, -SIDE / 2));
        Slots { firsts: &mut self.0, corner }
    }
}

/// Where a cell's node is listed. Cells with equal keys always get the same slot.
pub enum Slot {
    Own(u32),
    Spare(u32),
    /// That of this cell in the window, which has the same key.
    Shared(u32, BlockPos),
    /// A spare one, for a cell whose key is that of a cell above or below the window.
    AboveOrBelowShared(u32),
}

/// The slots of the cells of the window that lie these steps from another.
#[inline(always)]
pub fn slots_beside<S: Simd>(slot: u32, [x, y, z]: [i32x8<S>; 3]) -> u32x8<S> {
    (y * LAYER + z * ROW + x + slot as i32).bitcast()
}

/// As [`slots_beside`], from one slot to another.
pub const fn slot_offset(step: BlockPos) -> i32 {
    step.y * LAYER + step.z * ROW + step.x
}

/// A store, and where its window lies for one search.
pub struct Slots<'a> {
    firsts: &'a mut [NodeId],
    /// The lowest cell of the window, if there is one.
    corner: Option<BlockPos>,
}

impl Slots<'_> {
    #[inline(always)]
    pub fn first_in(&mut self, slot: u32) -> &mut NodeId {
        &mut self.firsts[slot as usize]
    }

    /// Whether the window holds all cells within one across of this one, and within `height` above and below.
    #[inline(always)]
    pub fn surrounds(&self, at: BlockPos, height: i32) -> bool {
        self.corner.is_some_and(|corner| {
            let inside = at - corner;
            (1..SIDE - 1).contains(&inside.x)
                & (1..SIDE - 1).contains(&inside.z)
                & (height..HEIGHT - height).contains(&inside.y)
        })
    }

    #[inline(always)]
    pub fn of(&self, at: BlockPos) -> Slot {
        let Some(corner) = self.corner else {
            return Slot::Spare(key(at).wrapping_mul(SPREAD) >> (u32::BITS - FEW_SLOTS_BITS));
        };
        let inside = at.zip(corner, i32::wrapping_sub);
        let wrapped =
            BlockPos::new(inside.x & (SIDE - 1), inside.y & (HEIGHT - 1), inside.z & (SIDE - 1));
        let own_slot = (wrapped.y * LAYER + wrapped.z * ROW + wrapped.x) as u32;
        if wrapped == inside {
            Slot::Own(own_slot)
        } else if key(wrapped + corner) == key(at) {
            Slot::Shared(own_slot, wrapped + corner)
        } else {
            // Only bits that the key keeps whole take part.
            let spare = SLOTS as u32 + (at.x & 63 | (at.z & 63) << 6 | (at.y & 15) << 12) as u32;
            let level = (wrapped + corner).with_y(at.y);
            if level != at && key(level) == key(at) {
                Slot::AboveOrBelowShared(spare)
            } else {
                Slot::Spare(spare)
            }
        }
    }
}
