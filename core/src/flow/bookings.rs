//! The cells whose fluid is due to act, by tick.

use rustc_hash::FxHashSet;

use crate::math::{BlockBox, BlockPos, hash_fields};

/// The game's own limit, for each list. The rest are put off.
pub const MAX_BOOKINGS_A_TICK: usize = 65_536;
/// How far beyond the sides of a map its fluids may go.
pub const MARGIN: i32 = 32;
/// More than the longest delay.
const SLOTS: usize = 32;

/// A cell, and a number for what it held when it was booked.
pub(super) type Booking = (BlockPos, u8);

#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    /// By the tick that they are due in, going round. Empty until something is booked.
    slots: Vec<Vec<Booking>>,
    waiting: FxHashSet<u64>,
}

/// No map is wide enough for two cells to share a key.
fn key((cell, sort): Booking) -> u64 {
    u64::from(cell.x as u16) << 40
        | u64::from(cell.z as u16) << 24
        | u64::from(cell.y as u16) << 8
        | u64::from(sort)
}

impl Queue {
    pub fn book(&mut self, booking: Booking, due: u64) {
        if self.waiting.insert(key(booking)) {
            self.slots.resize_with(SLOTS, Vec::new);
            self.slots[due as usize % SLOTS].push(booking);
        }
    }

    /// Those that are due stop waiting at once. The list should be handed back, for its memory.
    pub fn take_due(&mut self, tick: u64) -> Vec<Booking> {
        let Some(slot) = self.slots.get_mut(tick as usize % SLOTS) else { return Vec::new() };
        let mut due = std::mem::take(slot);
        if due.len() > MAX_BOOKINGS_A_TICK {
            self.slots[(tick + 1) as usize % SLOTS].splice(..0, due.drain(MAX_BOOKINGS_A_TICK..));
        }
        for &booking in &due {
            self.waiting.remove(&key(booking));
        }
        due
    }

    pub fn hand_back(&mut self, tick: u64, mut list: Vec<Booking>) {
        list.clear();
        if let Some(slot) = self.slots.get_mut(tick as usize % SLOTS) {
            *slot = list;
        }
    }

    fn next_due(&self, tick: u64) -> Option<u64> {
        (tick..tick + self.slots.len() as u64)
            .find(|&due| !self.slots[due as usize % SLOTS].is_empty())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Bookings {
    pub(super) flows: Queue,
    pub(super) columns: Queue,
    /// Where fluids may go. `None` while they are frozen.
    pub(super) area: Option<BlockBox>,
    /// The first cell beyond that which one would have entered.
    pub cut_short_at: Option<BlockPos>,
}

impl Bookings {
    /// For a map of these bounds whose fluids flow.
    pub fn within(bounds: BlockBox) -> Self {
        Bookings { area: Some(bounds.grown(MARGIN)), ..Bookings::default() }
    }

    pub fn is_flowing(&self) -> bool {
        self.area.is_some()
    }

    pub fn len(&self) -> usize {
        self.flows.waiting.len() + self.columns.waiting.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The first tick, from this one on, in which something is due.
    pub fn next_due(&self, tick: u64) -> Option<u64> {
        [&self.flows, &self.columns].into_iter().filter_map(|queue| queue.next_due(tick)).min()
    }

    pub fn bytes(&self) -> usize {
        self.len() * size_of::<(Booking, u64)>()
    }
}

hash_fields!(Queue { slots } except {
    // These are the bookings of `slots` again.
    waiting,
});
hash_fields!(Bookings { flows, columns, area, cut_short_at });
