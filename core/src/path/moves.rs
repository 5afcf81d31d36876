//! The moves that a walker has from a cell, kept so that they are not worked out twice.
//!
//! Like path types, these are facts about the world: they depend on no start and no target. The
//! walking evaluator is still the only place that knows the rules. This merely notes what it lists.
//!
//! Taking noted moves skips some of the game's writes to nodes. Those matter beside a node that was
//! blocked while queued, where the evaluator is used instead, and once a search is *tangled*: when
//! it expands a node that is impassable or in the air, or meets two cells with one key. A tangled
//! search is run again without this table.

use super::nodes::{NodeId, NodePool};
use super::targets::distance;
use super::window::slot_step;
use super::{Profile, Seeker};
use crate::math::{BlockPos, prefetch};
use crate::rules::{Breed, Evaluator, PathType, Species};
use crate::world::World;

/// A noted move goes up or down by less than this.
pub const MOST_RISE: i32 = 8;
/// With a longer range, two cells of a search could be the 128 apart at which keys collide.
const MOST_RANGE: f32 = 56.0;
/// The same for heights, which collide at 256: how deep a search may look below its start.
const MOST_DEPTH: i32 = 180;

/// The table has an entry for each column of a square as large as the map, within these bounds, and
/// is four deep, for other gaits and other levels.
const SIDES: (u32, u32) = (32, 512);
const DEPTH: usize = 4;
const MOST_GAITS: usize = 32;
/// A power of two, so that looking up a cost needs no bounds check.
const TYPE_SLOTS: usize = PathType::ALL.len().next_power_of_two();

/// A walker has no more than this many.
pub const MOVES: usize = 8;

/// Each is a step to a neighbouring column, below the type of the node that it leads to. A step of
/// nothing fills up the list: it leads to the node being expanded, which is closed.
#[derive(Clone, Copy)]
pub struct Moves([u16; MOVES]);

impl Moves {
    fn pack(step: BlockPos, kind: PathType) -> u16 {
        ((step.x + 1) | (step.z + 1) << 2 | (step.y + MOST_RISE) << 4) as u16 | (kind as u16) << 8
    }

    #[inline(always)]
    pub fn step(&self, lane: usize) -> BlockPos {
        let code = i32::from(self.0[lane]);
        BlockPos::new((code & 3) - 1, (code >> 4 & 15) - MOST_RISE, (code >> 2 & 3) - 1)
    }

    #[inline(always)]
    pub fn kind(&self, lane: usize) -> PathType {
        PathType::ALL[usize::from(self.0[lane] >> 8)]
    }
}

/// The cell, the gait's stamp, and eight moves. Plain numbers, so that the system zeroes the table.
type Entry = ([i32; 4], [u16; MOVES]);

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
    entries: Vec<Entry>,
    /// The gaits met lately, each with a stamp that no other has had.
    gaits: Vec<(Gait, i32)>,
    last_stamp: i32,
    /// By a move's low byte: its [`slot_step`] and its length.
    strides: Vec<(i32, f32)>,
}

/// The table as one search uses it.
pub struct KnownMoves<'a> {
    entries: &'a mut [Entry],
    /// The side of the square is two to this power.
    side_bits: u32,
    strides: &'a [(i32, f32); 256],
    /// By a move's high byte.
    costs: [f32; TYPE_SLOTS],
    stamp: i32,
    /// The oldest stamp that is for the same world.
    first_of_world: i32,
}

/// Whether a search is of the sort that can take noted moves, unless it gets tangled.
fn qualifies(world: &World, seeker: &Seeker, profile: &Profile) -> bool {
    let depth = world.bounds().map_or(0, |bounds| seeker.at.cell().y - bounds.min.y);
    profile.evaluator == Evaluator::Walk
        && seeker.traits.range <= MOST_RANGE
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
        if self.entries.len() < wanted || self.last_stamp == i32::MAX {
            let steps = (0..256).map(|code| Moves([code; MOVES]).step(0));
            let strides = steps.map(|step| (slot_step(step), distance(step, BlockPos::ZERO)));
            let (entries, gaits) = (vec![([0; 4], [0; 8]); wanted], Vec::with_capacity(MOST_GAITS));
            *self = MoveTable { entries, gaits, last_stamp: 0, strides: strides.collect() };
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
        let costs = std::array::from_fn(|index| {
            PathType::ALL.get(index).map_or(0.0, |&kind| profile.costs[kind])
        });
        let first_of_world = self.gaits.iter().find(|known| known.0.world == gait.world)?.1;
        Some(KnownMoves {
            side_bits: (self.entries.len() / DEPTH).ilog2() / 2,
            entries: &mut self.entries,
            strides: self.strides.first_chunk()?,
            costs,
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

    #[inline(always)]
    fn tag(&self, at: BlockPos) -> [i32; 4] {
        [at.x, at.y, at.z, self.stamp]
    }

    #[inline(always)]
    pub fn from(&self, at: BlockPos) -> Option<Moves> {
        let [first, second] = self.places(at);
        let moves = |place: usize| {
            (self.entries[place].0 == self.tag(at)).then(|| Moves(self.entries[place].1))
        };
        moves(first).or_else(|| moves(second))
    }

    /// Starts fetching a cell's moves into the processor's cache, while it waits in the heap.
    #[inline(always)]
    pub fn warm(&self, at: BlockPos) {
        prefetch(&self.entries[self.places(at)[0]]);
    }

    /// A move's [`slot_step`] and its length.
    #[inline(always)]
    pub fn stride(&self, moves: &Moves, lane: usize) -> (i32, f32) {
        self.strides[usize::from(moves.0[lane] & 0xFF)]
    }

    #[inline(always)]
    pub fn malus(&self, moves: &Moves, lane: usize) -> f32 {
        self.costs[usize::from(moves.0[lane] >> 8) % TYPE_SLOTS]
    }

    /// Notes the neighbours that the evaluator has just listed for a cell.
    pub fn note(&mut self, at: BlockPos, listed: &[NodeId], nodes: &NodePool) {
        let mut moves = [Moves::pack(BlockPos::ZERO, PathType::Blocked); MOVES];
        for (noted, node) in moves.iter_mut().zip(listed.iter().map(|&id| &nodes[id])) {
            if (node.at.y - at.y).abs() >= MOST_RISE {
                return;
            }
            *noted = Moves::pack(node.at - at, node.kind);
        }
        let [first, second] = self.places(at);
        // The first place stays with its holder until the world changes.
        let is_taken = self.entries[first].0[3] >= self.first_of_world;
        self.entries[if is_taken { second } else { first }] = (self.tag(at), moves);
    }
}
