//! The journal: a world's latest block changes, from which everything derived from blocks is repaired.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{section_cells, section_of};
use crate::math::{BlockBox, BlockPos};
use crate::rules::StateId;

/// A journal holds at least this many changes, and fewer than twice as many. A reader that has fallen
/// further behind starts afresh, which by then costs no more than the repairs would.
const KEPT_CHANGES: usize = 512;

/// Names one state of the blocks of one world. Copies of a world share versions up to the point where
/// they part, and a later state always has a higher one. A version never reaches a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(u64);

impl Version {
    fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Version(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockChange {
    pub at: BlockPos,
    /// The old state and the new. `None` if the whole section that holds `at` was replaced.
    pub states: Option<[StateId; 2]>,
    /// The version of the world after this change.
    version: Version,
}

impl BlockChange {
    fn undone(self) -> Self {
        BlockChange { states: self.states.map(|[old, new]| [new, old]), ..self }
    }

    /// The cells that may have changed.
    pub fn cells(self) -> BlockBox {
        if self.states.is_some() {
            BlockBox::of(self.at)
        } else {
            section_cells(section_of(self.at))
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Journal {
    /// The version before the first of `changes`.
    base: Version,
    changes: Vec<BlockChange>,
}

impl Journal {
    pub(super) fn of_new_world() -> Self {
        Journal { base: Version::fresh(), changes: Vec::new() }
    }

    #[inline(always)]
    pub fn version(&self) -> Version {
        self.changes.last().map_or(self.base, |change| change.version)
    }

    pub(super) fn record(&mut self, at: BlockPos, states: Option<[StateId; 2]>) {
        self.push(BlockChange { at, states, version: Version::fresh() });
    }

    fn push(&mut self, change: BlockChange) {
        debug_assert!(change.version > self.version(), "versions rise along a journal");
        self.changes.push(change);
        if self.changes.len() == 2 * KEPT_CHANGES {
            self.base = self.changes[KEPT_CHANGES - 1].version;
            self.changes.drain(..KEPT_CHANGES);
        }
    }

    pub(super) fn clear(&mut self) {
        *self = Journal { base: self.version(), changes: Vec::new() };
    }

    /// `None` if the world never had that version, or had it too long ago.
    pub fn since(&self, version: Version) -> Option<&[BlockChange]> {
        if version == self.base {
            return Some(&self.changes);
        }
        let last_seen =
            self.changes.binary_search_by_key(&version, |change| change.version).ok()?;
        Some(&self.changes[last_seen + 1..])
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.changes)
    }
}

/// The reader's version and the world's have nothing in common that either remembers.
#[derive(Debug)]
pub struct Unrelated;

/// A cache's place in a journal.
///
/// A seek takes a world back to an earlier version, and on along a new line of versions. The reader
/// keeps the changes that it has read, so that it can undo them as far as the two lines share.
#[derive(Debug, Default)]
pub struct JournalReader(Journal);

impl JournalReader {
    /// Hands `repair` the changes that lead from the blocks last read to the journal's, in order.
    /// After `Err` the cache must be emptied. Either way the reader is then up to date.
    #[inline(always)]
    pub fn catch_up(
        &mut self,
        journal: &Journal,
        repair: impl FnMut(BlockChange),
    ) -> Result<(), Unrelated> {
        if self.0.version() == journal.version() { Ok(()) } else { self.read(journal, repair) }
    }

    #[cold]
    fn read(
        &mut self,
        journal: &Journal,
        mut repair: impl FnMut(BlockChange),
    ) -> Result<(), Unrelated> {
        let own = &mut self.0;
        let latest_first = own.changes.iter().rev().map(|change| change.version).chain([own.base]);
        let shared = latest_first.enumerate().find_map(|(undone, version)| {
            Some((own.changes.len() - undone, journal.since(version)?))
        });
        let Some((kept, unread)) = shared else {
            // With the world's own past, the reader can follow a seek to before this point.
            own.base = journal.base;
            own.changes.clone_from(&journal.changes);
            return Err(Unrelated);
        };
        own.changes.drain(kept..).rev().for_each(|change| repair(change.undone()));
        for &change in unread {
            own.push(change);
            repair(change);
        }
        Ok(())
    }
}
