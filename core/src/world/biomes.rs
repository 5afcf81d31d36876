//! A saved world's own biomes, one for each quart of 4x4x4 cells.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::World;
use crate::math::{Axis, BlockBox, BlockPos, Digest, StateHash};
use crate::rules::Biome;
/// The quarts of a section, in the order of the save: x fastest, then z, then y.
pub type SectionBiomes = [&'static Biome; 64];

#[derive(Clone, Debug, Default)]
pub struct BiomeMap {
    /// By the section's coordinates in the saved world.
    sections: FxHashMap<BlockPos, Box<SectionBiomes>>,
    /// Each that occurs, by name, with its number of quarts.
    counts: BTreeMap<&'static str, (&'static Biome, u64)>,
    /// From the saved world's coordinates to the map's.
    pub shift: BlockPos,
    /// The hashed world seed. Without it, a cell takes the biome of its own quart.
    pub zoom_seed: Option<i64>,
}

fn quart_of(cell: BlockPos) -> BlockPos {
    BlockPos::new(cell.x >> 2, cell.y >> 2, cell.z >> 2)
}

/// The quart whose biome a cell takes: the nearest of eight, each moved a little by the seed.
pub fn blurred_quart(zoom_seed: i64, cell: BlockPos) -> BlockPos {
    let mix = |a: i64, b: i64| {
        a.wrapping_mul(
            a.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407),
        )
        .wrapping_add(b)
    };
    let (corner, first) = (cell.offset(-2, -2, -2), quart_of(cell.offset(-2, -2, -2)));
    let distance = |quart: BlockPos| {
        let mut state = [quart.x, quart.y, quart.z]
            .into_iter()
            .cycle()
            .take(6)
            .fold(zoom_seed, |state, value| mix(state, value.into()));
        let mut sum = 0.0;
        for axis in Axis::ALL {
            let offset = (((state >> 24) & 1023) as f64 / 1024.0 - 0.5) * 0.9;
            sum += (f64::from(corner[axis]) / 4.0 - f64::from(quart[axis]) + offset).powi(2);
            state = mix(state, zoom_seed);
        }
        sum
    };
    let candidates = BlockBox { min: first, max: first.offset(1, 1, 1) }
        .cells()
        .map(|quart| (distance(quart), quart));
    candidates.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(first, |nearest| nearest.1)
}

impl BiomeMap {
    #[cfg(feature = "parsers")]
    pub fn insert(&mut self, section: BlockPos, biomes: SectionBiomes) {
        biomes.iter().for_each(|&biome| self.counts.entry(biome.name).or_insert((biome, 0)).1 += 1);
        self.sections.insert(section, Box::new(biomes));
    }

    pub fn all(&self) -> impl ExactSizeIterator<Item = &'static Biome> {
        self.counts.values().map(|entry| entry.0)
    }

    pub fn commonest(&self) -> Option<&'static Biome> {
        self.counts.values().max_by_key(|entry| entry.1).map(|entry| entry.0)
    }

    fn of_quart(&self, quart: BlockPos) -> Option<&'static Biome> {
        let index = (quart.y & 3) << 4 | (quart.z & 3) << 2 | quart.x & 3;
        Some(self.sections.get(&quart_of(quart))?[index as usize])
    }

    fn unblurred(&self, cell: BlockPos) -> Option<&'static Biome> {
        self.of_quart(quart_of(cell - self.shift)).or_else(|| self.commonest())
    }

    fn blurred(&self, cell: BlockPos) -> Option<&'static Biome> {
        let zoom_seed = self.zoom_seed.filter(|_| self.counts.len() > 1);
        zoom_seed
            .and_then(|seed| self.of_quart(blurred_quart(seed, cell - self.shift)))
            .or_else(|| self.unblurred(cell))
    }
}

#[cfg(feature = "parsers")]
impl World {
    #[inline]
    pub fn biome(&self, cell: BlockPos) -> &'static Biome {
        self.setting
            .biome
            .or_else(|| self.biomes.as_ref()?.blurred(cell))
            .unwrap_or_else(|| Biome::usual_in(self.setting.dimension))
    }

    /// The biome that spawn costs go by.
    pub fn quart_biome(&self, cell: BlockPos) -> &'static Biome {
        self.setting
            .biome
            .or_else(|| self.biomes.as_ref()?.unblurred(cell))
            .unwrap_or_else(|| self.biome(cell))
    }

    /// Each biome that some cell can have.
    pub fn all_biomes(&self) -> Vec<&'static Biome> {
        match (&self.biomes, self.setting.biome) {
            (Some(own), None) => own.all().collect(),
            _ => vec![self.biome(BlockPos::ZERO)],
        }
    }
}

#[cfg(feature = "parsers")]
impl StateHash for BiomeMap {
    fn hash_into(&self, digest: &mut Digest) {
        // The counts follow from the sections.
        let BiomeMap { sections, counts: _, shift, zoom_seed } = self;
        let sorted = Vec::from_iter(BTreeMap::from_iter(sections));
        (sorted, (shift, zoom_seed.map(i64::cast_unsigned))).hash_into(digest);
    }
}
