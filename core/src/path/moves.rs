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
use super::{Profile, Seeker};
use crate::math::{BlockPos, prefetch};
use crate::rules::{Breed, Evaluator, PathType, Species};
use crate::world::World;

/// A noted move goes up or down by less than this.
pub const MOST_RISE: i32 = 8;
/// With a longer range, two cells of a search could be the 128 apart at which keys collide.
const MOST_RANGE: f32 = 56.0;
/// A wider mob could start so far from its centre that a node in range is at the window's edge.
const MOST_WIDTH: f32 = 10.0;
/// Heights collide at 256. This is how deep a search may look below its start.
const MOST_DEPTH: i32 = 180;

/// The table has an entry for each column of a square as large as the map, within these bounds, and
/// is four deep, for other gaits and other levels.
const SIDES: (u32, u32) = (32, 512);
const DEPTH: usize = 4;
const MOST_GAITS: usize = 32;

/// A walker has no more than this many.
pub const MOVES: usize = 8;

/// A byte for each step to a neighbouring column, and then one for the type of the node that each
/// leads to. A step of nothing fills up the list: it leads to the node being expanded, which is closed.
#[derive(Clone, Copy)]
pub struct Moves<'a>(&'a [u8; 2 * MOVES]);

impl Moves<'_> {
    fn pack(step: BlockPos) -> u8 {
        ((step.x + 1) | (step.z + 1) << 2 | (step.y + MOST_RISE) << 4) as u8
    }

    /// All x, all y and all z.
    #[inline(always)]
    pub fn steps<S: Simd>(self, simd: S) -> [i32x8<S>; 3] {
        let code = i32x8::from_fn(simd, |lane| self.0[lane].into());
        [(code & 3) - 1, (code >> 4) - MOST_RISE, (code >> 2 & 3) - 1]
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
struct Gait {
    world: u64,
    profile: Profile,
    species: &'static Species,
    /// Width, height, abilities and fall limit.
    build: (f32, f32, u16, i32),
}

impl Gait {
    fn is(&self, other: &Gait) -> bool {
        (self.world, self.build) == (other.world, other.build)
            && std::ptr::eq(self.species, other.species)
            && self.profile == other.profile
    }
}

#[derive(Debug, Default)]
pub struct MoveTable {
    /// The entries, with one to spare so that they can be aligned.
    bytes: Vec<u8>,
    /// The gaits met lately, each with a stamp that no other has had.
    gaits: Vec<(Gait, i32)>,
    last_stamp: i32,
    costs: Vec<f32>,
}

/// The table as one search uses it.
pub struct KnownMoves<'a> {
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
fn qualifies(world: &World, seeker: &Seeker, profile: &Profile) -> bool {
    let depth = world.bounds().map_or(0, |bounds| seeker.at.cell().y - bounds.min.y);
    profile.evaluator == Evaluator::Walk
        && seeker.traits.range <= MOST_RANGE
        && seeker.traits.stature.width <= MOST_WIDTH
        && depth.max(seeker.fall_limit) < MOST_DEPTH
        // A warden measures its steps in its own way.
        && !seeker.traits.is(Breed::Warden)
        // Moves out of a fence's or a shut door's cell depend on where the mob really stands.
        && PathType::ALL.iter().all(|&kind| !kind.is_partial() || profile.costs[kind] < 0.0)
}

impl MoveTable {
    pub fn forget(&mut self) {
        self.gaits.clear();
    }

    pub fn open(
        &mut self,
        world: &World,
        seeker: &Seeker,
        profile: Profile,
    ) -> Option<KnownMoves<'_>> {
        if !qualifies(world, seeker, &profile) {
            return None;
        }
        let span = world.bounds().map_or(1, |bounds| bounds.size().x.max(bounds.size().z)) as u32;
        let wanted = DEPTH * span.next_power_of_two().clamp(SIDES.0, SIDES.1).pow(2) as usize;
        if self.bytes.len() < (wanted + 1) * ENTRY_BYTES || self.last_stamp == i32::MAX {
            *self = MoveTable {
                bytes: vec![0; (wanted + 1) * ENTRY_BYTES],
                gaits: Vec::with_capacity(MOST_GAITS),
                last_stamp: 0,
                costs: vec![0.0; 256],
            };
        }
        let (traits, stature) = (seeker.traits, seeker.traits.stature);
        let build = (stature.width, stature.height, traits.abilities.bits(), seeker.fall_limit);
        let gait = Gait { world: world.version(), profile, species: traits.species, build };
        let known = self.gaits.iter().rfind(|known| known.0.is(&gait)).map(|known| known.1);
        let stamp = known.unwrap_or_else(|| {
            if self.gaits.len() == MOST_GAITS {
                self.gaits.remove(0);
            }
            self.last_stamp += 1;
            self.gaits.push((gait, self.last_stamp));
            self.last_stamp
        });
        for (cost, kind) in self.costs.iter_mut().zip(PathType::ALL) {
            *cost = profile.costs[kind];
        }
        let first_of_world = self.gaits.iter().find(|known| known.0.world == gait.world)?.1;
        // No entry then lies across two lines of the processor's cache.
        let aligned = self.bytes.as_ptr().addr().wrapping_neg() % ENTRY_BYTES;
        let entries = self.bytes[aligned..].as_chunks_mut().0;
        Some(KnownMoves {
            side_bits: (entries.len() / DEPTH).ilog2() / 2,
            entries,
            costs: self.costs.first_chunk()?,
            stamp,
            first_of_world,
        })
    }
}

impl KnownMoves<'_> {
    /// A cell's two places. Most columns have one floor, so the first depends on no height, which
    /// keeps the table dense. Tiles of 8 by 16 columns share a page of memory.
    #[inline(always)]
    fn places(&self, at: BlockPos) -> [usize; 2] {
        let (bits, last) = (self.side_bits, (1 << self.side_bits) - 1);
        let column = at.x & 7 | (at.z & last) << 3 | (at.x & last & !7) << bits;
        let place = |layer: i32| (column | layer << (2 * bits)) as usize;
        [place(self.stamp & 1), place(2 | at.y.wrapping_add(self.stamp) & 1)]
    }

    /// The first of [`KnownMoves::places`], for eight columns.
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
    pub fn from(&self, at: BlockPos) -> Option<Moves<'_>> {
        let [first, second] = self.places(at);
        let moves = |place: usize| {
            let entry = &self.entries[place];
            entry.last_chunk().filter(|_| tag_of(entry) == self.tag(at)).map(Moves)
        };
        moves(first).or_else(|| moves(second))
    }

    /// Starts fetching a cell's moves into the processor's cache, while it waits in the heap.
    #[inline(always)]
    pub fn warm(&self, place: i32) {
        prefetch(self.entries.as_ptr().wrapping_add(place as usize));
    }

    #[inline(always)]
    pub fn malus(&self, moves: Moves, lane: usize) -> f32 {
        self.costs[usize::from(moves.0[MOVES + lane])]
    }

    /// Notes the neighbours that the evaluator has just listed for a cell.
    pub fn note(&mut self, at: BlockPos, listed: &[NodeId], nodes: &NodePool) {
        let mut moves = [[Moves::pack(BlockPos::ZERO); MOVES], [PathType::Blocked as u8; MOVES]];
        for (lane, node) in listed.iter().map(|&id| &nodes[id]).enumerate() {
            if (node.at.y - at.y).abs() >= MOST_RISE {
                return;
            }
            (moves[0][lane], moves[1][lane]) = (Moves::pack(node.at - at), node.kind as u8);
        }
        let ([first, second], tag) = (self.places(at), self.tag(at));
        // The first place stays with its holder until the world changes.
        let holder = (tag_of(&self.entries[first]) >> STAMP_SHIFT) as i32;
        let entry = &mut self.entries[if holder >= self.first_of_world { second } else { first }];
        entry[..TAG_BYTES].copy_from_slice(&tag.to_ne_bytes());
        entry[TAG_BYTES..].copy_from_slice(moves.as_flattened());
    }
}
