//! Going through all of a world's blocks: finding, counting and comparing them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Section, World, index_in_section, section_cells};
use crate::math::BlockPos;
use crate::rules::StateId;

impl World {
    /// Every cell that is not plain air.
    pub fn cells(&self) -> impl Iterator<Item = (BlockPos, StateId)> {
        self.placed_sections().flat_map(|(at, section)| {
            let cells =
                section_cells(at).cells().map(|cell| (cell, section.state(index_in_section(cell))));
            cells.filter(|(_, state)| *state != StateId::AIR)
        })
    }

    /// The cells whose states pass a test. Only the sections that have such a state are read.
    pub fn find(&self, passes: impl Fn(StateId) -> bool) -> Vec<BlockPos> {
        let mut found = Vec::new();
        for (at, section) in self.placed_sections() {
            let wanted = Vec::from_iter(section.palette().filter(|&state| passes(state)));
            if !wanted.is_empty() {
                found.extend(
                    section_cells(at)
                        .cells()
                        .filter(|&cell| wanted.contains(&section.state(index_in_section(cell)))),
                );
            }
        }
        found
    }

    /// The cells that differ from those of an earlier version, by rising y, then z, then x.
    #[cfg(feature = "parsers")]
    pub fn changes_since(&self, earlier: &World) -> Vec<(BlockPos, StateId)> {
        let is_same =
            |at, own: &Section| earlier.section(at).is_some_and(|old| old.version == own.version);
        let cells = self
            .placed_sections()
            .filter(|(at, own)| !is_same(*at, own))
            .flat_map(|(at, _)| section_cells(at).cells());
        let mut changes = Vec::from_iter(
            cells
                .map(|cell| (cell, self.state(cell)))
                .filter(|&(cell, state)| earlier.state(cell) != state),
        );
        changes.sort_by_key(|(cell, _)| (cell.y, cell.z, cell.x));
        changes
    }

    /// How many cells hold each state other than plain air.
    #[cfg(feature = "parsers")]
    pub fn census(&self) -> BTreeMap<StateId, u64> {
        let mut counts = BTreeMap::new();
        for (state, count) in self.placed_sections().flat_map(|(_, section)| section.census()) {
            if count > 0 && state != StateId::AIR {
                *counts.entry(state).or_default() += count;
            }
        }
        counts
    }

    /// The bytes that hold this world's blocks, less those that it shares with `other`.
    pub fn bytes_beyond(&self, other: Option<&World>) -> usize {
        if other.is_some_and(|other| Arc::ptr_eq(&self.sections, &other.sections)) {
            return self.journal.bytes();
        }
        let version_in_other =
            |at| other.and_then(|other| other.section(at)).map(|section| section.version);
        let own = self
            .placed_sections()
            .filter(|(at, section)| version_in_other(*at) != Some(section.version));
        self.journal.bytes()
            + size_of_val(&*self.sections)
            + own.map(|(_, section)| section.bytes()).sum::<usize>()
    }
}
