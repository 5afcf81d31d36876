//! The game's binary min-heap, as a struct of arrays. How it breaks ties decides paths.

use bumpalo::Bump;
use bumpalo::collections::Vec;

const NOT_QUEUED: u32 = u32::MAX;

/// A float as an integer of the same order, which takes half as long to compare.
type Key = i32;

/// Turns a float's bits into a key, and back.
#[inline(always)]
fn reorder(bits: i32) -> i32 {
    bits ^ (bits >> 31 & i32::MAX)
}

#[inline(always)]
fn key_of(value: f32) -> Key {
    // Adding zero turns -0 into 0.
    reorder((value + 0.0).to_bits() as i32)
}

/// Items are small whole numbers, handed out in order by [`Heap::enrol`].
pub struct Heap<'a> {
    /// One more than there are items: the last is the greatest, and stands for a missing right child.
    keys: Vec<'a, Key>,
    items: Vec<'a, u32>,
    /// Where each enrolled item is in the other two.
    slots: Vec<'a, u32>,
}

impl<'a> Heap<'a> {
    /// The arena space that each item of capacity takes.
    pub const BYTES_PER_ITEM: usize = 12;

    pub fn new(arena: &'a Bump, capacity: usize) -> Self {
        let mut keys = Vec::with_capacity_in(capacity + 1, arena);
        keys.push(Key::MAX);
        Heap {
            keys,
            items: Vec::with_capacity_in(capacity, arena),
            slots: Vec::with_capacity_in(capacity, arena),
        }
    }

    /// Makes room for the next item, without queueing it.
    #[inline(always)]
    pub fn enrol(&mut self) -> u32 {
        self.slots.push(NOT_QUEUED);
        self.slots.len() as u32 - 1
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    #[inline(always)]
    pub fn holds(&self, item: u32) -> bool {
        self.slots[item as usize] != NOT_QUEUED
    }

    #[inline(always)]
    pub fn insert(&mut self, item: u32, key: f32) {
        self.keys.push(Key::MAX);
        self.items.push(item);
        self.rise(self.items.len() - 1, item, key_of(key));
    }

    #[inline(always)]
    pub fn rekey(&mut self, item: u32, key: f32) {
        let (slot, key) = (self.slots[item as usize] as usize, key_of(key));
        if key < self.keys[slot] { self.rise(slot, item, key) } else { self.sink(slot, item, key) }
    }

    /// Queues an item, or gives it a new key.
    #[inline(always)]
    pub fn put(&mut self, item: u32, key: f32) {
        if self.holds(item) { self.rekey(item, key) } else { self.insert(item, key) }
    }

    /// The item with the least key, and that key.
    #[inline(always)]
    pub fn peek(&self) -> Option<(u32, f32)> {
        Some((*self.items.first()?, f32::from_bits(reorder(self.keys[0]) as u32)))
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u32, f32)> {
        let top = self.peek()?;
        let last = self.items.pop()?;
        self.keys.pop();
        let key = std::mem::replace(&mut self.keys[self.items.len()], Key::MAX);
        if !self.items.is_empty() {
            self.sink(0, last, key);
        }
        self.slots[top.0 as usize] = NOT_QUEUED;
        Some(top)
    }

    #[inline(always)]
    fn rise(&mut self, mut slot: usize, item: u32, key: Key) {
        let (keys, items, slots) = (&mut self.keys[..], &mut self.items[..], &mut self.slots[..]);
        while slot > 0 && key < keys[(slot - 1) / 2] {
            let parent = (slot - 1) / 2;
            (keys[slot], items[slot]) = (keys[parent], items[parent]);
            slots[items[slot] as usize] = slot as u32;
            slot = parent;
        }
        (keys[slot], items[slot], slots[item as usize]) = (key, item, slot as u32);
    }

    #[inline(always)]
    fn sink(&mut self, mut slot: usize, item: u32, key: Key) {
        let (keys, items, slots) = (&mut self.keys[..], &mut self.items[..], &mut self.slots[..]);
        while let Some(&[left, right]) = keys.get(2 * slot + 1..2 * slot + 3) {
            // Equal children go right.
            let child = 2 * slot + 2 - usize::from(left < right);
            let least = left.min(right);
            if least >= key {
                break;
            }
            (keys[slot], items[slot]) = (least, items[child]);
            slots[items[slot] as usize] = slot as u32;
            slot = child;
        }
        (keys[slot], items[slot], slots[item as usize]) = (key, item, slot as u32);
    }
}
