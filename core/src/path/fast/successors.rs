//! The successor cache: the neighbours that a walker's or an amphibian's evaluator has listed for each cell.

use fearless_simd::i32x8;
use fearless_simd::prelude::*;

use crate::math::{BlockBox, BlockPos, prefetch};
use crate::path::evaluator::Step;
use crate::path::node_store::NodeFacts;
use crate::path::{Profile, SearchMob};
use crate::rules::{MobFlags, PathType};
use crate::world::{BlockChange, JournalReader, World};

/// A cached edge goes up or down by less than this.
pub const MAX_RISE: i32 = 8;

/// A layer has an entry for each column of a square as large as the map, within these bounds. Each key has four, for
/// a column's floors, as long as the table's size allows; after that keys share them. The system gives memory only to
/// the parts that are used.
const SIDES: (u32, u32) = (32, 512);
const LAYERS_A_KEY: usize = 4;
const MAX_BYTES: usize = 128 << 20;
const MAX_KEYS: usize = 32;

/// A cell has no more successors in other columns than this.
pub const MAX_SUCCESSORS: usize = 8;

/// A byte for each step to a neighbouring column, and then one for the type of the node that each
/// leads to. A step of nothing fills up the list: it leads to the node being expanded, which is closed.
#[derive(Clone, Copy)]
pub struct Successors<'a>(&'a Entry);

impl Successors<'_> {
    fn pack(step: BlockPos) -> u8 {
        debug_assert!(step.x.abs() <= 1 && step.z.abs() <= 1 && step.y.abs() < MAX_RISE);
        ((step.x + 1) | (step.z + 1) << 2 | (step.y + MAX_RISE) << 4) as u8
    }

    /// All x, all y and all z.
    #[inline(always)]
    pub fn steps<S: Simd>(self, simd: S) -> [i32x8<S>; 3] {
        let code = i32x8::from_fn(simd, |lane| self.0[STEPS + lane].into());
        [(code & 3) - 1, (code >> 4) - MAX_RISE, (code >> 2 & 3) - 1]
    }

    #[inline(always)]
    pub fn kind(self, lane: usize) -> PathType {
        PathType::ALL[usize::from(self.0[KINDS + lane])]
    }

    /// How far an amphibian's ways straight up and down lead, if it has either.
    #[inline(always)]
    pub fn vertical(self) -> Option<[i32; 2]> {
        let rises = [self.0[RISES], self.0[RISES + 1]];
        (rises != [0; 2]).then(|| rises.map(|rise| rise.cast_signed().into()))
    }
}

/// The cell, and above it the stamp of its [`SuccessorKey`]. As one number it is compared without a trip through memory.
type Tag = u128;
const STAMP_SHIFT: u32 = 80;
/// A tag, two vertical steps, the other steps and their types. Plain bytes, so that the system zeroes the table.
type Entry = [u8; ENTRY_BYTES];
const RISES: usize = 14;
const STEPS: usize = RISES + 2;
const KINDS: usize = STEPS + MAX_SUCCESSORS;
const ENTRY_BYTES: usize = KINDS + MAX_SUCCESSORS;

#[inline(always)]
fn tag_of(entry: &Entry) -> Tag {
    Tag::from_le_bytes(entry.as_chunks().0[0]) & ((1 << (8 * RISES)) - 1)
}

/// All that a cell's successors depend on, besides the blocks.
#[derive(Clone, Copy, Debug)]
struct SuccessorKey {
    profile: Profile,

    /// Width, height, step height, flags and fall limit.
    body: (f32, f32, f32, MobFlags, i32),
}

impl SuccessorKey {
    fn is(&self, other: &SuccessorKey) -> bool {
        self.body == other.body && self.profile == other.profile
    }
}

#[derive(Debug, Default)]
pub struct SuccessorCache {
    /// The entries, with one to spare so that they can be aligned.
    bytes: Vec<u8>,
    /// The keys met lately, oldest first, each with a stamp that no other has had.
    keys: Vec<(SuccessorKey, i32)>,
    last_stamp: i32,
    /// The stamp of the first key since the table was last forgotten.
    first_stamp: i32,
    side_bits: u32,
    costs: Vec<f32>,
    journal: JournalReader,
    /// How many entries it has been given.
    pub listings: u64,
}

/// The table as one search uses it.
pub struct CachedSuccessors<'a> {
    entries: &'a mut [Entry],
    /// The side of the square is two to this power.
    side_bits: u32,
    /// By type. With one for any byte, looking up a cost needs no bounds check.
    costs: &'a [f32; 256],
    /// The first of its key's layers.
    layer: i32,
    stamp: i32,
    /// An entry with an older stamp belongs to a key that has been dropped.
    oldest_stamp: i32,
    listings: &'a mut u64,
}

impl SuccessorCache {
    pub fn forget(&mut self) {
        self.keys.clear();
        self.first_stamp = self.last_stamp + 1;
    }

    pub fn open(
        &mut self,
        world: &World,
        search_mob: &SearchMob,
        profile: Profile,
    ) -> Option<CachedSuccessors<'_>> {
        let span = world.bounds().map_or(1, |bounds| bounds.size().x.max(bounds.size().z)) as u32;
        let side_bits = span.next_power_of_two().clamp(SIDES.0, SIDES.1).ilog2();
        let wanted = ((MAX_KEYS * LAYERS_A_KEY) << (2 * side_bits)).min(MAX_BYTES / ENTRY_BYTES);
        if self.side_bits < side_bits || self.last_stamp == i32::MAX {
            *self = SuccessorCache {
                bytes: vec![0; (wanted + 1) * ENTRY_BYTES],
                keys: Vec::with_capacity(MAX_KEYS),
                last_stamp: 0,
                first_stamp: 1,
                side_bits,
                costs: vec![0.0; 256],
                journal: JournalReader::default(),
                listings: self.listings,
            };
        }
        self.catch_up(world);
        let (attributes, dimensions) = (search_mob.attributes, search_mob.attributes.dimensions);
        let body = (
            dimensions.width,
            dimensions.height,
            attributes.step_height,
            attributes.flags & (MobFlags::CAN_FLOAT | MobFlags::CAN_WALK_OVER_FENCES),
            search_mob.fall_limit,
        );
        let key = SuccessorKey { profile, body };
        let known = self.keys.iter().rfind(|known| known.0.is(&key)).map(|known| known.1);
        let stamp = known.unwrap_or_else(|| {
            if self.keys.len() == MAX_KEYS {
                self.keys.remove(0);
            }
            self.last_stamp += 1;
            self.keys.push((key, self.last_stamp));
            self.last_stamp
        });
        for (cost, kind) in self.costs.iter_mut().zip(PathType::ALL) {
            *cost = profile.costs[kind];
        }
        let entries = aligned_entries(&mut self.bytes);
        Some(CachedSuccessors {
            side_bits: self.side_bits,
            layer: (stamp - self.first_stamp)
                % (layers(entries, self.side_bits) / LAYERS_A_KEY as i32)
                * LAYERS_A_KEY as i32,
            entries,
            costs: self.costs.first_chunk()?,
            stamp,
            oldest_stamp: self.keys.first()?.1,
            listings: &mut self.listings,
        })
    }

    /// Drops the entries of the columns whose successors were read from blocks that have since changed.
    #[inline(always)]
    fn catch_up(&mut self, world: &World) {
        let drop_columns = |change: BlockChange| {
            let BlockBox { min, max } = change.cells();
            let Some(width) = self.keys.iter().map(|known| known.0.profile.width).max() else {
                return;
            };
            let entries = aligned_entries(&mut self.bytes);
            let bits = self.side_bits;
            let used = ((self.last_stamp - self.first_stamp + 1)
                .saturating_mul(LAYERS_A_KEY as i32))
            .min(layers(entries, bits));
            // A neighbour is one cell away, and its type depends on its footprint and one more cell all
            // round. A fall or a sinking reads any depth, so the height of the change does not matter.
            for z in min.z - width - 1..=max.z + 2 {
                for x in min.x - width - 1..=max.x + 2 {
                    for layer in 0..used {
                        // Writing only where something is keeps unused pages from the process.
                        let entry = &mut entries[place(bits, x, z, layer)];
                        if tag_of(entry) != 0 {
                            *entry = [0; _];
                        }
                    }
                }
            }
        };
        if self.journal.catch_up(world.journal(), drop_columns).is_err() {
            self.forget();
        }
    }
}

/// No entry lies across two lines of the processor's cache.
fn aligned_entries(bytes: &mut [u8]) -> &mut [Entry] {
    let skipped = bytes.as_ptr().addr().wrapping_neg() % ENTRY_BYTES;
    bytes[skipped..].as_chunks_mut().0
}

fn layers(entries: &[Entry], side_bits: u32) -> i32 {
    (entries.len() >> (2 * side_bits)) as i32
}

/// Tiles of 8 by 16 columns share a page of memory.
#[inline(always)]
fn place(side_bits: u32, x: i32, z: i32, layer: i32) -> usize {
    let last = (1 << side_bits) - 1;
    (x & 7 | (z & last) << 3 | (x & last & !7) << side_bits | layer << (2 * side_bits)) as usize
}

impl CachedSuccessors<'_> {
    /// A cell's two places. Most columns have one floor, so the first depends on no height, which
    /// keeps the table dense.
    #[inline(always)]
    fn places(&self, at: BlockPos) -> [usize; 2] {
        let place = |layer: i32| place(self.side_bits, at.x, at.z, layer);
        [place(self.layer), place(self.layer + 1 + at.y.rem_euclid(LAYERS_A_KEY as i32 - 1))]
    }

    /// The first of [`CachedSuccessors::places`], for eight columns.
    #[inline(always)]
    pub fn first_places<S: Simd>(&self, x: i32x8<S>, z: i32x8<S>) -> i32x8<S> {
        let (bits, last) = (self.side_bits, (1 << self.side_bits) - 1);
        x & 7 | (z & last) << 3 | (x & (last & !7)) << bits | self.layer << (2 * bits)
    }

    #[inline(always)]
    fn tag(&self, at: BlockPos) -> Tag {
        let bits = |value: i32| Tag::from(value as u32);
        bits(at.x) | bits(at.z) << 32 | bits(at.y & 0xFFFF) << 64 | bits(self.stamp) << STAMP_SHIFT
    }

    /// Where a cell's entry is, if it has one.
    #[inline(always)]
    pub fn find(&self, at: BlockPos) -> Option<usize> {
        let [first, second] = self.places(at);
        let is_own = |place: usize| tag_of(&self.entries[place]) == self.tag(at);
        if is_own(first) {
            Some(first)
        } else {
            (self.is_taken(first) && is_own(second)).then_some(second)
        }
    }

    /// A first place stays with its holder until a block near it changes, or its key is dropped.
    #[inline(always)]
    fn is_taken(&self, place: usize) -> bool {
        (tag_of(&self.entries[place]) >> STAMP_SHIFT) as i32 >= self.oldest_stamp
    }

    #[inline(always)]
    pub fn at(&self, place: usize) -> Successors<'_> {
        Successors(&self.entries[place])
    }

    /// Starts fetching a cell's successors into the processor's cache, while its node waits in the heap.
    #[inline(always)]
    pub fn prefetch(&self, place: i32) {
        prefetch(self.entries.as_ptr().wrapping_add(place as usize));
    }

    #[inline(always)]
    pub fn malus(&self, successors: Successors, lane: usize) -> f32 {
        self.costs[usize::from(successors.0[KINDS + lane])]
    }

    #[inline(always)]
    pub fn cost(&self, kind: PathType) -> f32 {
        self.costs[kind as usize]
    }

    /// Stores the neighbours that the evaluator has just listed for a cell, and says where, unless one is too far off.
    #[inline(always)]
    pub fn insert(&mut self, at: BlockPos, listed: &[NodeFacts]) -> Option<usize> {
        // Built as words, which are read back sooner than bytes would be.
        let (mut steps, mut kinds, mut rises) =
            (u64::from_le_bytes([Successors::pack(BlockPos::ZERO); _]), 0, 0);
        for node in listed.iter().rev() {
            let step = node.at - at;
            if step.y.abs() >= MAX_RISE {
                return None;
            }
            if step.x | step.z == 0 {
                rises = rises << 8 | Tag::from(step.y as u8);
            } else {
                steps = steps << 8 | u64::from(Successors::pack(step));
                kinds = kinds << 8 | node.kind as u64;
            }
        }
        Some(self.store(at, rises, steps, kinds))
    }

    /// As [`CachedSuccessors::insert`], for eight steps of which none is straight up or down.
    #[inline(always)]
    pub fn insert_level(&mut self, at: BlockPos, listed: &[Step; MAX_SUCCESSORS]) -> Option<usize> {
        if listed.iter().fold(0, |most, step| step.by.y.abs().max(most)) >= MAX_RISE {
            return None;
        }
        let word = |byte: fn(&Step) -> u8| {
            listed.iter().rfold(0, |word, step| word << 8 | u64::from(byte(step)))
        };
        Some(self.store(
            at,
            0,
            word(|step| Successors::pack(step.by)),
            word(|step| step.kind as u8),
        ))
    }

    #[inline(always)]
    fn store(&mut self, at: BlockPos, rises: Tag, steps: u64, kinds: u64) -> usize {
        let ([first, second], head) = (self.places(at), self.tag(at) | rises << (8 * RISES));
        let place = if self.is_taken(first) { second } else { first };
        *self.listings += 1;
        let entry = &mut self.entries[place];
        entry[..STEPS].copy_from_slice(&head.to_le_bytes());
        entry[STEPS..KINDS].copy_from_slice(&steps.to_le_bytes());
        entry[KINDS..].copy_from_slice(&kinds.to_le_bytes());
        place
    }
}
