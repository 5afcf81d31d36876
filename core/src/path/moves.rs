//! The moves that a walker has from a cell, kept so that they are not worked out twice.
//!
//! Like path types, these are facts about the world: they depend on no start and no target. The
//! walking evaluator is still the only place that knows the rules. This merely notes what it lists.
//!
//! Taking noted moves skips some of the game's writes to nodes. Those matter beside a node that was
//! blocked while queued, where the evaluator is used instead, and once a search is *tangled*: when
//! it expands a node that is impassable or in the air, or meets two cells with one key. A tangled
//! search is run again without this table.

use fearless_simd::i32x8;
use fearless_simd::prelude::*;

use super::nodes::{NodeId, NodePool};
use super::{Profile, SearchMob};
use crate::math::{BlockPos, prefetch};
use crate::rules::{Evaluator, MobKind, PathType, SpecialCase};
use crate::world::World;

/// A noted move goes up or down by less than this.
pub const MAX_RISE: i32 = 8;
/// With a longer range, two cells of a search could be the 128 apart at which keys collide.
const MAX_RANGE: f32 = 56.0;
/// A wider mob could start so far from its centre that a node in range is at the window's edge.
const MAX_WIDTH: f32 = 10.0;
/// Heights collide at 256. This is how deep a search may look below its start.
const MAX_DEPTH: i32 = 180;

/// The table has an entry for each column of a square as large as the map, within these bounds, and
/// is four deep, for other gaits and other levels.
const SIDES: (u32, u32) = (32, 512);
const DEPTH: usize = 4;
const MAX_KEYS: usize = 32;

/// A walker has no more than this many.
pub const MOVES: usize = 8;

/// A byte for each step to a neighbouring column, and then one for the type of the node that each
/// leads to. A step of nothing fills up the list: it leads to the node being expanded, which is closed.
#[derive(Clone, Copy)]
pub struct Successors<'a>(&'a [u8; 2 * MOVES]);

impl Successors<'_> {
    fn pack(step: BlockPos) -> u8 {
        ((step.x + 1) | (step.z + 1) << 2 | (step.y + MAX_RISE) << 4) as u8
    }

    /// All x, all y and all z.
    #[inline(always)]
    pub fn steps<S: Simd>(self, simd: S) -> [i32x8<S>; 3] {
        let code = i32x8::from_fn(simd, |lane| self.0[lane].into());
        [(code & 3) - 1, (code >> 4) - MAX_RISE, (code >> 2 & 3) - 1]
    }

    #[inline(always)]
    pub fn kind(self, lane: usize) -> PathType {
        PathType::ALL[usize::from(self.0[MOVES + lane])]
    }
}

/// The cell, and above it the gait's stamp. As one number it is compared without a trip through memory.
type Tag = u128;
const STAMP_SHIFT: u32 = 96;
/// A tag, and then the moves. Plain bytes, so that the system zeroes the table.
type Entry = [u8; ENTRY_BYTES];
const TAG_BYTES: usize = size_of::<Tag>();
const ENTRY_BYTES: usize = TAG_BYTES + 2 * MOVES;

#[inline(always)]
fn tag_of(entry: &Entry) -> Tag {
    Tag::from_ne_bytes(entry.as_chunks().0[0])
}

/// All that a mob's moves depend on.
#[derive(Clone, Copy, Debug)]
struct SuccessorKey {
    world: u64,
    profile: Profile,
    kind: &'static MobKind,
    /// Width, height, abilities and fall limit.
    build: (f32, f32, u16, i32),
}

impl SuccessorKey {
    fn is(&self, other: &SuccessorKey) -> bool {
        (self.world, self.build) == (other.world, other.build)
            && std::ptr::eq(self.kind, other.kind)
            && self.profile == other.profile
    }
}

#[derive(Debug, Default)]
pub struct SuccessorCache {
    /// The entries, with one to spare so that they can be aligned.
    bytes: Vec<u8>,
    /// The gaits met lately, each with a stamp that no other has had.
    keys: Vec<(SuccessorKey, i32)>,
    last_stamp: i32,
    costs: Vec<f32>,
}

/// The table as one search uses it.
pub struct CachedSuccessors<'a> {
    entries: &'a mut [Entry],
    /// The side of the square is two to this power.
    side_bits: u32,
    /// By type. With one for any byte, looking up a cost needs no bounds check.
    costs: &'a [f32; 256],
    stamp: i32,
    /// The oldest stamp that is for the same world.
    first_of_world: i32,
}

/// Whether a search is of the sort that can take noted moves, unless it gets tangled.
fn qualifies(world: &World, search_mob: &SearchMob, profile: &Profile) -> bool {
    let depth = world.bounds().map_or(0, |bounds| search_mob.at.cell().y - bounds.min.y);
    profile.evaluator == Evaluator::Walk
        && search_mob.attributes.range <= MAX_RANGE
        && search_mob.attributes.dimensions.width <= MAX_WIDTH
        && depth.max(search_mob.fall_limit) < MAX_DEPTH
        // A warden measures its steps in its own way.
        && !search_mob.attributes.is(SpecialCase::Warden)
        // Moves out of a fence's or a shut door's cell depend on where the mob really stands.
        && PathType::ALL.iter().all(|&kind| !kind.is_partial() || profile.costs[kind] < 0.0)
}

impl SuccessorCache {
    pub fn forget(&mut self) {
        self.keys.clear();
    }

    pub fn open(
        &mut self,
        world: &World,
        search_mob: &SearchMob,
        profile: Profile,
    ) -> Option<CachedSuccessors<'_>> {
        if !qualifies(world, search_mob, &profile) {
            return None;
        }
        let span = world.bounds().map_or(1, |bounds| bounds.size().x.max(bounds.size().z)) as u32;
        let wanted = DEPTH * span.next_power_of_two().clamp(SIDES.0, SIDES.1).pow(2) as usize;
        if self.bytes.len() < (wanted + 1) * ENTRY_BYTES || self.last_stamp == i32::MAX {
            *self = SuccessorCache {
                bytes: vec![0; (wanted + 1) * ENTRY_BYTES],
                keys: Vec::with_capacity(MAX_KEYS),
                last_stamp: 0,
                costs: vec![0.0; 256],
            };
        }
        let (attributes, dimensions) = (search_mob.attributes, search_mob.attributes.dimensions);
        let build =
            (dimensions.width, dimensions.height, attributes.flags.bits(), search_mob.fall_limit);
        let key = SuccessorKey { world: world.version(), profile, kind: attributes.kind, build };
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
        let first_of_world = self.keys.iter().find(|known| known.0.world == key.world)?.1;
        // No entry then lies across two lines of the processor's cache.
        let aligned = self.bytes.as_ptr().addr().wrapping_neg() % ENTRY_BYTES;
        let entries = self.bytes[aligned..].as_chunks_mut().0;
        Some(CachedSuccessors {
            side_bits: (entries.len() / DEPTH).ilog2() / 2,
            entries,
            costs: self.costs.first_chunk()?,
            stamp,
            first_of_world,
        })
    }
}

impl CachedSuccessors<'_> {
    /// A cell's two places. Most columns have one floor, so the first depends on no height, which
    /// keeps the table dense. Tiles of 8 by 16 columns share a page of memory.
    #[inline(always)]
    fn places(&self, at: BlockPos) -> [usize; 2] {
        let (bits, last) = (self.side_bits, (1 << self.side_bits) - 1);
        let column = at.x & 7 | (at.z & last) << 3 | (at.x & last & !7) << bits;
        let place = |layer: i32| (column | layer << (2 * bits)) as usize;
        [place(self.stamp & 1), place(2 | at.y.wrapping_add(self.stamp) & 1)]
    }

    /// The first of [`CachedSuccessors::places`], for eight columns.
    #[inline(always)]
    pub fn first_places<S: Simd>(&self, x: i32x8<S>, z: i32x8<S>) -> i32x8<S> {
        let (bits, last) = (self.side_bits, (1 << self.side_bits) - 1);
        x & 7 | (z & last) << 3 | (x & (last & !7)) << bits | (self.stamp & 1) << (2 * bits)
    }

    #[inline(always)]
    fn tag(&self, at: BlockPos) -> Tag {
        let bits = |value: i32| Tag::from(value as u32);
        bits(at.x) | bits(at.y) << 32 | bits(at.z) << 64 | bits(self.stamp) << STAMP_SHIFT
    }

    #[inline(always)]
    pub fn from(&self, at: BlockPos) -> Option<Successors<'_>> {
        let [first, second] = self.places(at);
        let moves = |place: usize| {
            let entry = &self.entries[place];
            entry.last_chunk().filter(|_| tag_of(entry) == self.tag(at)).map(Successors)
        };
        moves(first).or_else(|| moves(second))
    }

    /// Starts fetching a cell's moves into the processor's cache, while it waits in the heap.
    #[inline(always)]
    pub fn warm(&self, place: i32) {
        prefetch(self.entries.as_ptr().wrapping_add(place as usize));
    }

    #[inline(always)]
    pub fn malus(&self, moves: Successors, lane: usize) -> f32 {
        self.costs[usize::from(moves.0[MOVES + lane])]
    }

    /// Notes the neighbours that the evaluator has just listed for a cell.
    pub fn note(&mut self, at: BlockPos, listed: &[NodeId], nodes: &NodePool) {
        let mut moves =
            [[Successors::pack(BlockPos::ZERO); MOVES], [PathType::Blocked as u8; MOVES]];
        for (lane, node) in listed.iter().map(|&id| &nodes[id]).enumerate() {
            if (node.at.y - at.y).abs() >= MAX_RISE {
                return;
            }
            (moves[0][lane], moves[1][lane]) = (Successors::pack(node.at - at), node.kind as u8);
        }
        let ([first, second], tag) = (self.places(at), self.tag(at));
        // The first place stays with its holder until the world changes.
        let holder = (tag_of(&self.entries[first]) >> STAMP_SHIFT) as i32;
        let entry = &mut self.entries[if holder >= self.first_of_world { second } else { first }];
        entry[..TAG_BYTES].copy_from_slice(&tag.to_ne_bytes());
        entry[TAG_BYTES..].copy_from_slice(moves.as_flattened());
    }
}
