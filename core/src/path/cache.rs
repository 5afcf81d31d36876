//! Node types and floor levels, kept for each section so that no cell is typed twice.
//!
//! Only facts about the world are kept here, never anything that a search found out.

use rustc_hash::FxHashMap;

use super::{PathTypeReader, Profile};
use crate::math::{BlockBox, BlockPos};
use crate::rules::{PathType, SHAPE_UNITS};
use crate::world::{
    BlockChange, JournalReader, SECTION_CELLS, World, index_in_section, section_cells, section_of,
    sections_of,
};

/// Beyond these, the oldest profile or all of one profile's pages make way. A page is 8 KiB.
const MAX_PROFILES: usize = 32;
const MAX_PAGES: usize = 4096;
const MAX_PAGES_IN_ALL: usize = 16_384;
/// Sections within 16 of each other across, and 4 in height, never share a shortcut.
const SHORTCUTS: usize = 16 * 16 * 4;

#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub kind: PathType,
    floor: u8,
}

impl Cell {
    /// The floor level of this cell at height `y`, in [`SHAPE_UNITS`].
    #[inline(always)]
    pub fn floor_at(self, y: i32) -> i32 {
        (y - 1) * SHAPE_UNITS + i32::from(self.floor)
    }
}

type Page = [Option<Cell>; SECTION_CELLS];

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
pub struct ProfileCache {
    pub profile: Profile,
    journal: JournalReader,
    shortcuts: Box<[Shortcut; SHORTCUTS]>,
    /// Each section's place in `pages`.
    directory: FxHashMap<BlockPos, usize>,
    pages: Vec<Page>,
}

impl ProfileCache {
    #[inline(always)]
    pub fn cell(&mut self, world: &World, at: BlockPos) -> Cell {
        let section = section_of(at);
        let shortcut = self.shortcuts[shortcut_slot(section)];
        if shortcut.section == packed(section)
            && let Some(cell) = self.pages[shortcut.page][index_in_section(at)]
        {
            return cell;
        }
        self.cell_uncached(world, at)
    }

    #[inline(never)]
    fn cell_uncached(&mut self, world: &World, at: BlockPos) -> Cell {
        let (section, slot) = (section_of(at), shortcut_slot(section_of(at)));
        if self.shortcuts[slot].section != packed(section) {
            self.shortcuts[slot] = Shortcut { section: packed(section), page: self.page(section) };
        }
        let reader = PathTypeReader { world, profile: &self.profile };
        let known = &mut self.pages[self.shortcuts[slot].page][index_in_section(at)];
        *known.get_or_insert_with(|| Cell { kind: reader.node_type(at), floor: reader.floor(at) })
    }

    #[cold]
    fn page(&mut self, section: BlockPos) -> usize {
        if let Some(&page) = self.directory.get(&section) {
            return page;
        }
        if self.pages.len() == MAX_PAGES {
            self.forget();
        }
        self.directory.insert(section, self.pages.len());
        self.pages.push([None; _]);
        self.pages.len() - 1
    }

    /// Blanks the cells whose types were read from blocks that have since changed.
    #[inline(always)]
    fn catch_up(&mut self, world: &World) {
        let Profile { width, height, .. } = self.profile;
        // A node's type depends on its footprint, and on one more cell all round.
        let blank = |change: BlockChange| {
            let BlockBox { min, max } = change.cells();
            let nodes =
                BlockBox { min: min.offset(-width, -height, -width), max: max.offset(1, 1, 1) };
            for section in sections_of(nodes).cells() {
                if let Some((&page, own)) =
                    self.directory.get(&section).zip(nodes.intersection(section_cells(section)))
                {
                    own.cells().for_each(|node| self.pages[page][index_in_section(node)] = None);
                }
            }
        };
        if self.journal.catch_up(world.journal(), blank).is_err() {
            self.forget();
        }
    }

    fn forget(&mut self) {
        self.shortcuts.fill(Shortcut::NONE);
        self.directory.clear();
        self.pages.clear();
    }
}

#[derive(Debug, Default)]
pub struct TypeCache {
    profiles: Vec<ProfileCache>,
    /// The next to make way, once there are enough.
    oldest: usize,
}

impl TypeCache {
    /// The cache of one profile, ready for this world.
    pub fn open(&mut self, world: &World, profile: Profile) -> &mut ProfileCache {
        let known = self.profiles.iter().position(|cache| cache.profile == profile);
        let index = known.unwrap_or_else(|| self.make_room(profile));
        // Only a profile with more than its share can have taken all of them past the limit.
        if self.profiles[index].pages.len() > MAX_PAGES_IN_ALL / MAX_PROFILES
            && self.profiles.iter().map(|cache| cache.pages.len()).sum::<usize>() > MAX_PAGES_IN_ALL
        {
            for cache in &mut self.profiles {
                cache.forget();
                cache.pages.shrink_to_fit();
            }
        }
        let cache = &mut self.profiles[index];
        cache.catch_up(world);
        cache
    }

    pub fn forget(&mut self) {
        self.profiles.iter_mut().for_each(ProfileCache::forget);
    }

    fn make_room(&mut self, profile: Profile) -> usize {
        if self.profiles.len() < MAX_PROFILES {
            let shortcuts = Box::new([Shortcut::NONE; _]);
            let (journal, directory, pages) = Default::default();
            self.profiles.push(ProfileCache { profile, journal, shortcuts, directory, pages });
            return self.profiles.len() - 1;
        }
        let index = self.oldest;
        self.oldest = (index + 1) % MAX_PROFILES;
        self.profiles[index].forget();
        self.profiles[index].profile = profile;
        index
    }
}
