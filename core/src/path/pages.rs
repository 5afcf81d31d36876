//! A value for each cell that has been asked about, in a page for each section.

use rustc_hash::FxHashMap;

use crate::math::{BlockBox, BlockPos};
use crate::world::{SECTION_CELLS, index_in_section, section_cells, section_of, sections_of};

/// Beyond this, all pages make way.
const MAX_BYTES: usize = 32 << 20;

/// Sections within 16 of each other across, and 4 in height, never share a shortcut.
const SHORTCUTS: usize = 16 * 16 * 4;

/// A section's page, found without hashing.
#[derive(Clone, Copy, Debug)]
struct Shortcut {
    section: u64,
    page: usize,
}

impl Shortcut {
    /// No section packs to this.
    const NONE: Shortcut = Shortcut { section: u64::MAX, page: 0 };
}

#[inline(always)]
fn packed(section: BlockPos) -> u64 {
    let bits = |value: i32| u64::from(value as u32 & 0xFF_FFFF);
    let word = bits(section.x) | bits(section.z) << 24 | u64::from(section.y as u32 & 0x7FFF) << 48;
    debug_assert_ne!(word, Shortcut::NONE.section);
    word
}

#[inline(always)]
fn shortcut_slot(section: BlockPos) -> usize {
    (section.x & 15 | (section.z & 15) << 4 | (section.y & 3) << 8) as usize
}

#[derive(Debug)]
pub struct Pages<T> {
    shortcuts: Box<[Shortcut; SHORTCUTS]>,
    /// Each section's place in `pages`.
    directory: FxHashMap<BlockPos, usize>,
    pages: Vec<[Option<T>; SECTION_CELLS]>,
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Pages {
            shortcuts: Box::new([Shortcut::NONE; _]),
            directory: FxHashMap::default(),
            pages: Vec::new(),
        }
    }
}

impl<T: Copy> Pages<T> {
    #[inline(always)]
    pub fn get(&self, at: BlockPos) -> Option<T> {
        let section = section_of(at);
        let shortcut = self.shortcuts[shortcut_slot(section)];
        if shortcut.section == packed(section) {
            self.pages[shortcut.page][index_in_section(at)]
        } else {
            None
        }
    }

    /// A cell's place, which may be filled although [`Pages::get`] has missed it.
    #[inline(always)]
    pub fn entry(&mut self, at: BlockPos) -> &mut Option<T> {
        let (section, slot) = (section_of(at), shortcut_slot(section_of(at)));
        if self.shortcuts[slot].section != packed(section) {
            self.shortcuts[slot] = Shortcut { section: packed(section), page: self.page(section) };
        }
        &mut self.pages[self.shortcuts[slot].page][index_in_section(at)]
    }

    #[cold]
    fn page(&mut self, section: BlockPos) -> usize {
        if let Some(&page) = self.directory.get(&section) {
            return page;
        }
        if self.bytes() >= MAX_BYTES {
            self.clear();
        }
        self.directory.insert(section, self.pages.len());
        self.pages.resize(self.pages.len() + 1, [None; _]);
        self.pages.len() - 1
    }

    pub fn blank(&mut self, cells: BlockBox) {
        for section in sections_of(cells).cells() {
            if let Some((&page, own)) =
                self.directory.get(&section).zip(cells.intersection(section_cells(section)))
            {
                own.cells().for_each(|cell| self.pages[page][index_in_section(cell)] = None);
            }
        }
    }

    /// Keeps the memory.
    pub fn clear(&mut self) {
        for (section, _) in self.directory.drain() {
            self.shortcuts[shortcut_slot(section)] = Shortcut::NONE;
        }
        self.pages.clear();
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.pages)
    }

    pub fn free(&mut self) {
        self.clear();
        self.pages.shrink_to_fit();
    }
}
