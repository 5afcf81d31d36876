//! What decides a saved world's spawn lists: the biomes and the structures of its chunks.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Outcome;
use super::builder::{Builder, PackedIndices, index_bits};
use super::chunk::Chunk;
use super::level::zoom_seed;
use super::nbt::Tag;
use super::region::RegionFile;
use super::world_folder::WorldFolder;
use crate::map::printable;
use crate::math::{BlockBox, BlockPos};
use crate::rules::{Biome, bare_name};
use crate::spawn::StructureSpec;
use crate::world::{BiomeMap, MAX_COORDINATE, section_cells};
/// These reach so far beyond their pieces.
const WIDE_STRUCTURES: ([&str; 2], i32) = (["pillager_outpost", "ancient_city"], 12);

#[derive(Default)]
pub struct SpawnLists {
    biomes: BiomeMap,
    /// The chunks in which the structures that reach the box begin.
    starts: BTreeSet<[i32; 2]>,
}

fn structure_named(name: &str) -> Option<&'static Biome> {
    Biome::of_structure(name).ok()
}

impl SpawnLists {
    pub fn read_chunk(
        &mut self,
        chunk: Chunk,
        [x, z]: [i32; 2],
        builder: &mut Builder,
    ) -> Outcome<()> {
        for (_, references) in chunk
            .structures()
            .get("References")
            .entries()
            .into_iter()
            .filter(|entry| structure_named(entry.0).is_some())
        {
            self.starts.extend(
                references
                    .longs()
                    .into_iter()
                    .flatten()
                    .map(|&packed| [packed as i32, (packed >> 32) as i32]),
            );
        }
        for section in chunk.sections().filter(|section| section.has("biomes")) {
            let (at, saved) =
                (BlockPos::new(x, Chunk::section_y(section)?, z), section.get("biomes"));
            if section_cells(at).intersection(builder.frame.grown(2)).is_none() {
                continue;
            }
            let mut named = |tag: Tag| {
                let name = tag.string().unwrap_or_default();
                Biome::named(name).unwrap_or_else(|_| {
                    builder.scenario.import.unknown_biomes.insert(printable(&bare_name(name)));
                    Biome::usual_in(builder.scenario.world.setting.dimension)
                })
            };
            let palette = Vec::from_iter(saved.get("palette").items().map(&mut named));
            let Some(&first) = palette.first() else { continue };
            let indices = match palette.len() {
                1 => PackedIndices::ZEROS,
                length => PackedIndices::read(saved.get("data"), 64, index_bits(length, 1), false)?,
            };
            self.biomes.insert(
                at,
                std::array::from_fn(|index| {
                    palette.get(indices.get(index)).copied().unwrap_or(first)
                }),
            );
        }
        Ok(())
    }

    pub fn finish(mut self, folder: &WorldFolder, seed: Option<i64>, builder: &mut Builder) {
        for at in self.starts {
            let file = folder
                .blocks_file(at.map(|value| value >> 5))
                .and_then(|path| RegionFile::open(&path).ok()?);
            match file.and_then(|mut file| file.chunk(at).ok()?) {
                Some(root) => builder.scenario.structures.extend(structures(
                    Chunk::of(Tag::root(&root)),
                    builder.frame,
                    builder.shift,
                )),
                None => {
                    builder.unread("the spawn lists of a structure whose first chunk is missing");
                }
            }
        }
        (self.biomes.shift, self.biomes.zoom_seed) = (builder.shift, seed.map(zoom_seed));
        builder.scenario.world.biomes =
            self.biomes.commonest().is_some().then(|| Arc::new(self.biomes));
    }
}

/// Those that begin in a chunk, and reach into `frame`.
fn structures(chunk: Chunk, frame: BlockBox, shift: BlockPos) -> Vec<StructureSpec> {
    let piece = |child: Tag| {
        let [x0, y0, z0, x1, y1, z1] = child.get("BB").ints().filter(|box_| {
            box_.iter().all(|value| value.unsigned_abs() <= MAX_COORDINATE as u32)
        })?;
        Some(BlockBox::between(
            BlockPos::new(x0, y0, z0) + shift,
            BlockPos::new(x1, y1, z1) + shift,
        ))
    };
    let frame = BlockBox { min: frame.min + shift, max: frame.max + shift };
    let structure = |(name, start): (&str, Tag)| {
        let (kind, mut pieces) = (
            structure_named(name)?,
            Vec::from_iter(start.get("Children").items().filter_map(piece)),
        );
        let margin = if WIDE_STRUCTURES.0.contains(&kind.name) { WIDE_STRUCTURES.1 } else { 0 };
        let whole = pieces.iter().copied().reduce(BlockBox::union)?.grown(margin);
        whole.intersection(frame)?;
        // An empty list would mean the whole box.
        let first = pieces[0];
        pieces.retain(|&piece| piece == first || piece.intersection(frame.grown(1)).is_some());
        Some(StructureSpec { kind, from: whole.min, to: whole.max, pieces })
    };
    chunk
        .structures()
        .either(["starts", "Starts"])
        .entries()
        .into_iter()
        .filter_map(structure)
        .collect()
}
