//! A value for each cell that has been asked about, in pages of 32 by 32 cells and 4 levels.

use rustc_hash::FxHashMap;

use crate::math::{BlockBox, BlockPos, prefetch};

/// Beyond this, all pages make way.
const MAX_BYTES: usize = 32 << 20;

/// From a cell's place to that of the next along z.
pub const ROW: usize = 32;
const PAGE_CELLS: usize = ROW * ROW * 4;

/// Pages within 8 of each other across, and 16 in height, never share a shortcut.
const SHORTCUTS: usize = 8 * 8 * 16;

/// A page, found without hashing.
#[derive(Clone, Copy, Debug)]
struct Shortcut {
    page: u64,
    /// The place of its first cell.
    first: usize,
}

impl Shortcut {
    /// No page packs to this.
    const NONE: Shortcut = Shortcut { page: u64::MAX, first: 0 };
}

#[inline(always)]
fn page_of(cell: BlockPos) -> BlockPos {
    BlockPos::new(cell.x >> 5, cell.y >> 2, cell.z >> 5)
}

#[inline(always)]
fn index_in_page(cell: BlockPos) -> usize {
    ((cell.y & 3) << 10 | (cell.z & 31) << 5 | cell.x & 31) as usize
}

#[inline(always)]
fn packed(page: BlockPos) -> u64 {
    let bits = |value: i32| u64::from(value as u32 & 0x3F_FFFF);
    let word = bits(page.x) | bits(page.z) << 22 | u64::from(page.y as u32 & 0x7_FFFF) << 44;
    debug_assert_ne!(word, Shortcut::NONE.page);
    word
}

#[inline(always)]
fn shortcut_slot(page: BlockPos) -> usize {
    (page.x & 7 | (page.z & 7) << 3 | (page.y & 15) << 6) as usize
}

/// Whether the eight cells round one lie in its page.
#[inline(always)]
pub fn is_inside_page(cell: BlockPos) -> bool {
    (1..31).contains(&(cell.x & 31)) & (1..31).contains(&(cell.z & 31))
}

#[derive(Debug)]
pub struct Pages<T> {
    shortcuts: Box<[Shortcut; SHORTCUTS]>,
    /// The place of each page's first cell.
    directory: FxHashMap<BlockPos, usize>,
    cells: Vec<Option<T>>,
    /// For each page, a bit for each layer of a section that [`Pages::new_layer`] has handed out.
    layers: Vec<u16>,
    /// An empty page. Copying one is many times faster than writing each cell.
    blank: Vec<Option<T>>,
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        let (directory, cells, layers, blank) = Default::default();
        Pages { shortcuts: Box::new([Shortcut::NONE; _]), directory, cells, layers, blank }
    }
}

impl<T: Copy> Pages<T> {
    #[inline(always)]
    pub fn get(&self, at: BlockPos) -> Option<T> {
        let page = page_of(at);
        let shortcut = self.shortcuts[shortcut_slot(page)];
        if shortcut.page == packed(page) {
            self.cells[shortcut.first + index_in_page(at)]
        } else {
            None
        }
    }

    /// Starts fetching a cell's value into the processor's cache. Without its page, it fetches another's.
    #[inline(always)]
    pub fn prefetch(&self, at: BlockPos) {
        let first = self.shortcuts[shortcut_slot(page_of(at))].first;
        prefetch(self.cells.as_ptr().wrapping_add(first + index_in_page(at)));
    }

    /// Where a cell is kept. Making a page for it may empty all others.
    #[inline(always)]
    pub fn place(&mut self, at: BlockPos) -> usize {
        let (page, slot) = (page_of(at), shortcut_slot(page_of(at)));
        if self.shortcuts[slot].page != packed(page) {
            self.shortcuts[slot] = Shortcut { page: packed(page), first: self.first_of(page) };
        }
        self.shortcuts[slot].first + index_in_page(at)
    }

    #[inline(always)]
    pub fn in_place(&self, place: usize) -> Option<T> {
        self.cells[place]
    }

    /// A cell's value, which may be there although [`Pages::get`] has missed it.
    #[inline(always)]
    pub fn entry(&mut self, at: BlockPos) -> &mut Option<T> {
        let place = self.place(at);
        &mut self.cells[place]
    }

    /// The first time that it is asked for: the cell's level of its section, in rows that lie [`ROW`] apart.
    #[inline(always)]
    pub fn new_layer(&mut self, at: BlockPos) -> Option<&mut [Option<T>]> {
        let corner = self.place(at) & !(15 * ROW + 15);
        let (known, bit) = (
            &mut self.layers[corner / PAGE_CELLS],
            1 << ((at.y & 3) << 2 | at.z >> 3 & 2 | at.x >> 4 & 1),
        );
        (std::mem::replace(known, *known | bit) & bit == 0)
            .then(|| &mut self.cells[corner..corner + 15 * ROW + 16])
    }

    /// Whether a few more pages can be made without any making way.
    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.bytes() + 4 * size_of_val(&*self.blank) < MAX_BYTES
    }

    #[cold]
    fn first_of(&mut self, page: BlockPos) -> usize {
        if let Some(&first) = self.directory.get(&page) {
            return first;
        }
        if self.bytes() >= MAX_BYTES {
            self.clear();
        }
        self.directory.insert(page, self.cells.len());
        self.blank.resize(PAGE_CELLS, None);
        self.cells.extend_from_slice(&self.blank);
        self.layers.push(0);
        self.cells.len() - PAGE_CELLS
    }

    pub fn blank(&mut self, cells: BlockBox) {
        for page in (BlockBox { min: page_of(cells.min), max: page_of(cells.max) }).cells() {
            let min = BlockPos::new(page.x << 5, page.y << 2, page.z << 5);
            if let Some((&first, own)) = self
                .directory
                .get(&page)
                .zip(cells.intersection(BlockBox { min, max: min.offset(31, 3, 31) }))
            {
                own.cells().for_each(|cell| self.cells[first + index_in_page(cell)] = None);
            }
        }
    }

    /// Keeps the memory.
    pub fn clear(&mut self) {
        for (page, _) in self.directory.drain() {
            self.shortcuts[shortcut_slot(page)] = Shortcut::NONE;
        }
        self.cells.clear();
        self.layers.clear();
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.cells)
    }

    pub fn free(&mut self) {
        self.clear();
        self.cells.shrink_to_fit();
    }
}
