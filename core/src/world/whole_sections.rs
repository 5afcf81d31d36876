//! Setting and dropping whole sections.

use std::sync::Arc;

use super::{
    Journal, MAX_SECTIONS, SECTION_CELLS, Section, World, WorldError, section_cells, section_of,
    sections_of,
};
use crate::math::{BlockBox, BlockPos};
use crate::rules::StateId;

impl World {
    /// Replaces a section, and grows the map to hold it. This is one change in the journal.
    pub fn set_section(&mut self, at: BlockPos, mut section: Section) -> Result<(), WorldError> {
        self.make_room(section_cells(at))?;
        let is_new = self.section(at).is_none();
        self.section_count += usize::from(is_new);
        self.flags |= section.flags();
        self.journal.record(section_cells(at).min, None);
        section.version = self.journal.version();
        let slot = self.slot(at).expect("the grid covers the bounds");
        Arc::make_mut(&mut self.sections)[slot] = Some(Arc::new(section));
        Ok(())
    }

    /// Grows the map to hold a cell, so that setting it cannot fail.
    pub fn make_room_for(&mut self, cell: BlockPos) -> Result<(), WorldError> {
        self.make_room(BlockBox::of(cell))
    }

    /// The cells lie in one section.
    fn make_room(&mut self, cells: BlockBox) -> Result<(), WorldError> {
        let at = section_of(cells.min);
        if self.slot(at).is_none() && std::mem::take(&mut self.has_dropped_sections) {
            self.trim();
        }
        if self.section_count == MAX_SECTIONS && self.section(at).is_none() {
            return Err(WorldError::TooManySections);
        }
        self.include(cells)
    }

    /// Leaves air in a section's place, and frees its memory.
    pub fn drop_section(&mut self, at: BlockPos) {
        if let Some(slot) = self.slot(at).filter(|_| self.section(at).is_some()) {
            Arc::make_mut(&mut self.sections)[slot] = None;
            self.section_count -= 1;
            self.has_dropped_sections = true;
            self.journal.record(section_cells(at).min, None);
        }
    }

    /// Shrinks the map to the sections that are left, so that it can travel with a player.
    fn trim(&mut self) {
        let held = self.placed_sections().map(|(at, _)| section_cells(at)).reduce(BlockBox::union);
        self.bounds = held;
        match held {
            Some(held) => self.regrid(sections_of(held)),
            None => (self.sections, self.counts) = (Arc::new([]), BlockPos::ZERO),
        }
    }

    /// Rewrites a section of a map that is being drawn, far faster than cell by cell. The journal begins
    /// anew, so caches do too. Has no effect on a section that has only ever held air.
    pub fn redraw_section(&mut self, at: BlockPos, states: &[StateId; SECTION_CELLS]) {
        let Some(slot) = self.slot(at).filter(|_| self.section(at).is_some()) else { return };
        let mut section = Section::of_states(states, self.rules.blocks());
        self.journal = Journal::of_new_world();
        self.flags |= section.flags();
        section.version = self.journal.version();
        Arc::make_mut(&mut self.sections)[slot] = Some(Arc::new(section));
    }

    /// Drops the journal, and the palette entries that edits have left unused. Changes no block.
    pub fn compact(&mut self) {
        self.clear_journal();
        for section in Arc::make_mut(&mut self.sections).iter_mut().flatten() {
            if let Some(compacted) = section.compacted() {
                *section = Arc::new(compacted);
            }
        }
    }
}
