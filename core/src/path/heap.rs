//! The game's binary min-heap, as a struct of arrays. How it breaks ties decides paths.

#![allow(unsafe_code)]

use bumpalo::Bump;
use bumpalo::collections::Vec;

/// Places are counted from 1, so the children of `place` are `2 * place` and the next.
const ROOT: usize = 1;
const NOT_QUEUED: u32 = 0;

/// A float as an integer of the same order, which takes half as long to compare.
type Key = u32;
const SIGN: u32 = 1 << 31;

#[inline(always)]
fn key_of(value: f32) -> Key {
    // Adding zero turns -0 into 0.
    let bits = (value + 0.0).to_bits();
    bits ^ ((bits as i32 >> 31) as u32 | SIGN)
}

#[inline(always)]
fn value_of(key: Key) -> f32 {
    f32::from_bits(if key & SIGN == 0 { !key } else { key ^ SIGN })
}

/// Items are small whole numbers, below the count that [`Heap::make_room`] has been given in all.
///
/// Items are checked as they come in, and the loops then go without bounds checks. That rests on
/// what every method keeps true:
/// - `keys` and `items` are two longer than `places`;
/// - `places[items[place]]` is `place` for each place from 1 to `len`, and every other entry of
///   `places` is `NOT_QUEUED`. So no item is queued twice, and `len` is at most their number.
pub struct Heap<'a> {
    /// The least key stands above the root, and the greatest beyond the last item, for a missing child.
    keys: Vec<'a, Key>,
    items: Vec<'a, u32>,
    /// Where each item is in the other two.
    places: Vec<'a, u32>,
    len: usize,
}

impl<'a> Heap<'a> {
    /// The arena space that each item of capacity takes.
    pub const BYTES_PER_ITEM: usize = 12;

    pub fn new(arena: &'a Bump, capacity: usize) -> Self {
        let column = || Vec::with_capacity_in(capacity + 2, arena);
        let mut heap = Heap { keys: column(), items: column(), places: column(), len: 0 };
        heap.keys.extend([Key::MIN, Key::MAX]);
        heap.items.extend([0, 0]);
        heap
    }

    /// Makes room for `COUNT` more items, without queueing them.
    pub fn make_room<const COUNT: usize>(&mut self) {
        assert!(self.keys.len() + COUNT <= u32::MAX as usize, "a place must fit in 32 bits");
        self.keys.extend_from_slice_copy(&[Key::MAX; COUNT]);
        self.items.extend_from_slice_copy(&[0; COUNT]);
        self.places.extend_from_slice_copy(&[NOT_QUEUED; COUNT]);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn holds(&self, item: u32) -> bool {
        self.places[item as usize] != NOT_QUEUED
    }

    /// Queues an item, or gives it a new key.
    #[inline(always)]
    pub fn put(&mut self, item: u32, value: f32) {
        let place = self.places[item as usize] as usize;
        if key_of(value) > self.keys[place] && place >= ROOT {
            // SAFETY: the item is queued at that place.
            unsafe { self.sift_down(place, item, key_of(value)) }
        } else {
            self.decrease_key(item, value);
        }
    }

    /// As [`Heap::put`], for a key that is no greater than any that the item has.
    #[inline(always)]
    pub fn decrease_key(&mut self, item: u32, value: f32) {
        let place = self.places[item as usize];
        debug_assert!(place == NOT_QUEUED || key_of(value) <= self.keys[place as usize]);
        self.len += usize::from(place == NOT_QUEUED);
        let place = std::hint::select_unpredictable(place == NOT_QUEUED, self.len, place as usize);
        // SAFETY: the item is within `places`. It is queued at that place, or that is a new last one.
        unsafe { self.sift_up(place, item, key_of(value)) }
    }

    /// The item with the least key, and that key.
    #[inline(always)]
    pub fn peek(&self) -> Option<(u32, f32)> {
        (self.len > 0).then(|| {
            // SAFETY: `len` is not 0, so the root is a place.
            unsafe { (self.item(ROOT), value_of(self.key(ROOT))) }
        })
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u32, f32)> {
        let top = self.peek()?;
        debug_assert_eq!(self.places[top.0 as usize] as usize, ROOT);
        // SAFETY: `len` is not 0, so it and the root are places with items. The last of those fills
        // the root's gap, unless it is the root's own.
        unsafe {
            let (last, key) = (self.item(self.len), self.key(self.len));
            *self.keys.get_unchecked_mut(self.len) = Key::MAX;
            self.len -= 1;
            if self.len > 0 {
                self.sift_down(ROOT, last, key);
            }
            *self.places.get_unchecked_mut(top.0 as usize) = NOT_QUEUED;
        }
        Some(top)
    }

    /// # Safety
    /// `place` is from 1 to `len`, and is the one gap in the heap. `item` is within `places`.
    #[inline(always)]
    unsafe fn sift_up(&mut self, mut place: usize, item: u32, key: Key) {
        // SAFETY: no key is less than the one above the root, so `place` never falls to 0.
        unsafe {
            while key < self.key(place / 2) {
                self.fill(place, self.item(place / 2), self.key(place / 2));
                place /= 2;
            }
            self.fill(place, item, key);
        }
    }

    /// # Safety
    /// As for [`Heap::sift_up`].
    #[inline(always)]
    unsafe fn sift_down(&mut self, mut place: usize, item: u32, key: Key) {
        // SAFETY: a right child is at most one beyond `len`. There its key is the greatest, which is
        // never less than `key`, so `place` never moves to it.
        unsafe {
            while 2 * place <= self.len {
                let (left, right) = (self.key(2 * place), self.key(2 * place + 1));
                // Equal children go right.
                let (child, least) = (2 * place + usize::from(left >= right), left.min(right));
                if least >= key {
                    break;
                }
                self.fill(place, self.item(child), least);
                place = child;
            }
            self.fill(place, item, key);
        }
    }

    /// # Safety
    /// `place` is at most `len + 1`.
    #[inline(always)]
    unsafe fn key(&self, place: usize) -> Key {
        debug_assert!(place <= self.len + 1 && self.keys.len() == self.places.len() + 2);
        // SAFETY: `keys` is at least `len + 2` long.
        unsafe { *self.keys.get_unchecked(place) }
    }

    /// # Safety
    /// `place` is at most `len`.
    #[inline(always)]
    unsafe fn item(&self, place: usize) -> u32 {
        debug_assert!(place <= self.len);
        // SAFETY: `items` is at least `len + 2` long.
        unsafe { *self.items.get_unchecked(place) }
    }

    /// # Safety
    /// `place` is from 1 to `len`, and `item` is within `places`.
    #[inline(always)]
    unsafe fn fill(&mut self, place: usize, item: u32, key: Key) {
        debug_assert!((ROOT..=self.len).contains(&place) && (item as usize) < self.places.len());
        // SAFETY: `keys` and `items` are longer than `len`, and the caller vouches for the item.
        unsafe {
            *self.keys.get_unchecked_mut(place) = key;
            *self.items.get_unchecked_mut(place) = item;
            *self.places.get_unchecked_mut(item as usize) = place as u32;
        }
    }
}
