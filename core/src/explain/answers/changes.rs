//! The block changes that a fix is made of, and which of them a builder would rather make.

use arrayvec::ArrayVec;

use crate::explain::words::block_words;
use crate::math::{BlockPos, Face};
use crate::rules::{BlockFlags, Role, StateId};
use crate::world::World;

pub const MAX_CHANGES: usize = 3;

/// In order of position.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Changes(pub ArrayVec<(BlockPos, StateId), MAX_CHANGES>);

impl Changes {
    pub fn one(at: BlockPos, state: StateId) -> Self {
        Changes([(at, state)].into_iter().collect())
    }

    /// `None` if that makes too many, or sets one cell in two ways.
    pub fn and(&self, other: &Changes) -> Option<Changes> {
        let mut both = self.clone();
        for &(at, state) in &other.0 {
            match both.0.binary_search_by_key(&at, |change| change.0) {
                Ok(index) if both.0[index].1 == state => {}
                Ok(_) => return None,
                Err(index) => both.0.try_insert(index, (at, state)).ok()?,
            }
        }
        Some(both)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_within(&self, other: &Changes) -> bool {
        self.0.iter().all(|change| other.0.contains(change))
    }

    /// Puts a plain block into a cell, as a step or a floor.
    pub fn filling(world: &World, at: BlockPos) -> Self {
        Changes::one(at, world.rules().blocks().builtin("stone"))
    }

    /// Gets a block out of the way: a shut gate or wooden door is opened, and anything else taken out.
    pub fn clearing(world: &World, at: BlockPos) -> Self {
        let block = world.block(at);
        let opens = (block.role == Role::Gate || block.is(BlockFlags::MOBS_OPEN))
            && world.property(at, "open") == Some("false");
        let cleared = |at| {
            let opened =
                world.rules().blocks().with(world.state(at), "open", "true").filter(|_| opens);
            Changes::one(at, opened.unwrap_or(StateId::AIR))
        };
        let other_half =
            if world.property(at, "half") == Some("upper") { at.below() } else { at.above() };
        let is_whole_door = block.role == Role::Door && world.block(other_half).role == Role::Door;
        if is_whole_door {
            cleared(at).and(&cleared(other_half)).unwrap_or_default()
        } else {
            cleared(at)
        }
    }

    /// Low for a stray block, and high for a part of a wall or a floor, which has many neighbours like itself.
    pub fn reluctance(&self, world: &World) -> u32 {
        let of_one = |&(at, new): &(BlockPos, StateId)| {
            let (block, name) = (world.block(at), world.name_at(at));
            let count = |test: &dyn Fn(BlockPos) -> bool| {
                Face::ALL.iter().filter(|face| test(at + face.step())).count() as u32
            };
            match world.name(new) {
                same if same == name => 0,
                _ if block.is_air() => 14,
                _ => {
                    let alike = count(&|cell| world.name_at(cell) == name);
                    let cubes = count(&|cell| world.block(cell).is(BlockFlags::CUBE));
                    1 + 2 * alike + cubes * (1 + u32::from(block.is(BlockFlags::CUBE)))
                }
            }
        };
        self.0.iter().map(of_one).sum()
    }

    /// "take out the oak fence at 3 1 2 and open the oak door at 4 1 2".
    pub fn in_words(&self, world: &World) -> String {
        let is_upper_half = |at: BlockPos| {
            world.block(at).role == Role::Door && self.0.iter().any(|other| other.0 == at.below())
        };
        let parts = self.0.iter().filter(|change| !is_upper_half(change.0)).map(|&(at, new)| {
            let (old, name) = (block_words(world, at), world.name(new).replace('_', " "));
            match world.rules().blocks().property(new, "open") {
                _ if new == StateId::AIR => format!("take out the {old} at {at}"),
                Some(open) if old == name => {
                    format!("{} the {old} at {at}", if open == "true" { "open" } else { "shut" })
                }
                _ if world.block(at).is_air() => format!("put {name} at {at}"),
                _ => format!("put {name} in place of the {old} at {at}"),
            }
        });
        Vec::from_iter(parts).join(", and ")
    }
}
