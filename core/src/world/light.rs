//! Block light and sky light, worked out one section at a time, when first asked for.

use rustc_hash::FxHashMap;

use super::light_flood::Flood;
use super::{
    BlockChange, JournalReader, SECTION_CELLS, Version, World, index_in_section, section_cells,
    section_of, sections_of,
};
use crate::math::{BlockBox, BlockPos, Face};
use crate::rules::Setting;

pub(super) const FULL: u8 = 15;

/// Beyond this the cache starts afresh. A page is 8 KiB.
const MAX_PAGES: usize = 32_768;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Light {
    pub block: u8,
    pub sky: u8,
}

impl Light {
    /// The light that a mob perceives at the map's time of day.
    pub fn perceived(self, setting: &Setting) -> u8 {
        self.block.max(self.sky.saturating_sub(setting.sky_dimming()))
    }
}

#[derive(Debug)]
struct Page {
    /// The box round the cells whose values are not known.
    stale: Option<BlockBox>,
    values: Box<[Light; SECTION_CELLS]>,
}

/// The light of a box of cells, in one version of a world with or without a sky.
#[derive(Debug, Default)]
struct Slice {
    key: Option<(BlockBox, Version, bool)>,
    values: Vec<Light>,
}

/// Scratch space: it changes no result, and may be dropped at any time.
#[derive(Debug, Default)]
pub struct LightCache {
    pages: FxHashMap<BlockPos, Page>,
    journal: JournalReader,
    has_sky: bool,
    /// No page lies below this section y.
    lowest_section: i32,
    flood: Flood,
    /// The latest first. There are two for a view from above and one from the side.
    slices: [Slice; 2],
    /// How many cells have had their light worked out, repeats included.
    pub cells_computed: u64,
}

impl LightCache {
    #[inline]
    pub fn at(&mut self, world: &World, cell: BlockPos) -> Light {
        let pages = &mut self.pages;
        let repaired = self.journal.catch_up(world.journal(), |change| {
            mark_stale(pages, self.lowest_section, world, change);
        });
        if repaired.is_err() || self.has_sky != world.setting.has_sky() || pages.len() > MAX_PAGES {
            self.has_sky = world.setting.has_sky();
            pages.clear();
        }
        let section = section_of(cell);
        self.lowest_section = self.lowest_section.min(section.y);
        let blank = || Page {
            stale: Some(section_cells(section)),
            values: Box::new([Light::default(); _]),
        };
        let page = pages.entry(section).or_insert_with(blank);
        if let Some(stale) = page.stale.take_if(|stale| stale.contains(cell)) {
            self.flood.fill(world, stale, &mut page.values[..], index_in_section);
            self.cells_computed += stale.volume();
        }
        page.values[index_in_section(cell)]
    }

    /// The light of a thin box, in the order of [`BlockBox::cells`]. One flood for all of it reads
    /// far fewer blocks than one for each section that it cuts.
    pub fn of_slice(&mut self, world: &World, cells: BlockBox) -> &[Light] {
        let key = Some((cells, world.version(), world.setting.has_sky()));
        if self.slices[0].key != key {
            self.slices.swap(0, 1);
        }
        let slice = &mut self.slices[0];
        if slice.key != key {
            // If the flood is interrupted, the values no longer belong to the old key.
            slice.key = None;
            slice.values.resize(cells.volume() as usize, Light::default());
            let size = cells.size();
            self.flood.fill(world, cells, &mut slice.values, |cell| {
                let BlockPos { x, y, z } = cell - cells.min;
                ((x * size.y + y) * size.z + z) as usize
            });
            slice.key = key;
        }
        &slice.values
    }
}

/// Marks the cells whose light one change can have altered.
fn mark_stale(
    pages: &mut FxHashMap<BlockPos, Page>,
    lowest: i32,
    world: &World,
    change: BlockChange,
) {
    let unknown = Light { block: FULL, sky: if world.setting.has_sky() { FULL } else { 0 } };
    let mut brightest = unknown;
    if let Some(states) = change.states {
        let [old, new] = states.map(|state| world.rules().blocks().block(state));
        if (old.emission, old.opacity, old.light_masks)
            == (new.emission, new.opacity, new.light_masks)
        {
            return;
        }
        // Light that passes the changed cell, before or after, is no brighter than its neighbours were.
        brightest = Light { block: old.emission.max(new.emission), sky: 0 };
        for cell in Face::ALL.map(|face| change.at + face.step()) {
            let page = pages.get(&section_of(cell));
            let known = page.filter(|page| !page.stale.is_some_and(|stale| stale.contains(cell)));
            let Light { block, sky } =
                known.map_or(unknown, |page| page.values[index_in_section(cell)]);
            brightest = Light { block: brightest.block.max(block), sky: brightest.sky.max(sky) };
        }
    }
    let Some(radius) = brightest.block.max(brightest.sky).checked_sub(1) else { return };
    let mut cells = change.cells().grown(radius.into());
    // Full sky light goes straight down undimmed, even below the world.
    if brightest.sky == FULL {
        cells.min.y = cells.min.y.min(lowest << 4);
    }
    for section in sections_of(cells).cells() {
        if let Some((page, own)) =
            pages.get_mut(&section).zip(cells.intersection(section_cells(section)))
        {
            page.stale = Some(page.stale.map_or(own, |stale| stale.union(own)));
        }
    }
}

impl LightCache {
    /// How bright a cell looks to a mob, from 0 to 1.
    pub fn brightness(&mut self, world: &World, cell: BlockPos) -> f32 {
        let level = f32::from(self.at(world, cell).perceived(&world.setting)) / f32::from(FULL);
        let (curved, ambient) =
            (level / (4.0 - 3.0 * level), [0.0, 0.1, 0.25][world.setting.dimension as usize]);
        curved + ambient * (1.0 - curved)
    }

    pub fn is_open_to_the_sky(&mut self, world: &World, cell: BlockPos) -> bool {
        self.at(world, cell).sky == FULL
    }
}
