//! One chunk of a world, in the layout of any release from 1.12 on.

use super::Outcome;
use super::builder::{Builder, PackedIndices, cells_in_order, index_bits};
use super::legacy::{LAST_NUMERIC, NumericIds};
use super::nbt::Tag;
use crate::math::{BOTTOM, BlockPos, TOP};
use crate::world::{SECTION_CELLS, section_cells};

/// The data version from which an index never runs on into the next word: 1.16.
const ALIGNED_INDICES: i32 = 2529;

#[derive(Clone, Copy)]
pub struct Chunk<'a> {
    tags: Tag<'a>,
    pub version: i32,
}

impl<'a> Chunk<'a> {
    /// Before 1.18, all but the version is one level down.
    pub fn of(root: Tag<'a>) -> Self {
        let tags = if root.has("Level") { root.get("Level") } else { root };
        Chunk { tags, version: root.get("DataVersion").int().unwrap_or(LAST_NUMERIC) }
    }

    pub fn position(self) -> Option<[i32; 2]> {
        let position = [self.tags.get("xPos").int()?, self.tags.get("zPos").int()?];
        position.iter().all(|value| value.unsigned_abs() < 1 << 21).then_some(position)
    }

    /// The game saves chunks at every stage of generating them.
    pub fn is_finished(self) -> bool {
        let is_among = |tag: Tag, names: &[&str]| {
            tag.string()
                .is_some_and(|status| names.contains(&status.trim_start_matches("minecraft:")))
        };
        let status = self.tags.get("Status");
        // An upgrade to 1.18 sets a finished chunk back, until it has been deepened.
        let before_upgrade = self.tags.get("below_zero_retrogen").get("target_status");
        !status.exists()
            || is_among(status, &["full", "fullchunk", "postprocessed"])
            || is_among(before_upgrade, &["heightmaps", "spawn", "full"])
    }

    /// Whether an upgrade has yet to generate what lies below y = 0.
    pub fn lacks_depths(self) -> bool {
        self.tags.has("below_zero_retrogen")
    }

    pub fn sections(self) -> impl Iterator<Item = Tag<'a>> {
        self.tags.either(["sections", "Sections"]).items()
    }

    pub fn structures(self) -> Tag<'a> {
        self.tags.either(["structures", "Structures"])
    }

    pub fn block_entities(self) -> impl Iterator<Item = Tag<'a>> {
        self.tags.either(["block_entities", "TileEntities"]).items()
    }

    /// Those of a chunk from before 1.17, or of a chunk of the `entities` folder.
    pub fn entities(self) -> impl Iterator<Item = Tag<'a>> {
        self.tags.get("Entities").items()
    }

    pub fn section_y(section: Tag) -> Outcome<i32> {
        section.get("Y").need(|tag| tag.int().filter(|y| y.unsigned_abs() < 1 << 10))
    }

    fn states(section: Tag) -> Tag {
        if section.has("block_states") { section.get("block_states") } else { section }
    }

    pub fn palette(section: Tag) -> Tag {
        Chunk::states(section).either(["palette", "Palette"])
    }

    /// Into a palette of this length. One of one has no data at all.
    pub fn indices(self, section: Tag<'a>, length: usize) -> Outcome<PackedIndices<'a>> {
        if length == 1 {
            return Ok(PackedIndices::ZEROS);
        }
        PackedIndices::read(
            Chunk::states(section).either(["data", "BlockStates"]),
            SECTION_CELLS,
            index_bits(length, 4),
            self.version < ALIGNED_INDICES,
        )
    }

    pub fn read_blocks(
        self,
        [x, z]: [i32; 2],
        builder: &mut Builder,
        numeric: &mut NumericIds,
    ) -> Outcome<()> {
        builder.version = self.version;
        builder.note_version();
        for section in self.sections() {
            let (cells, palette) = (
                section_cells(BlockPos::new(x, Chunk::section_y(section)?, z)),
                Chunk::palette(section),
            );
            if cells.intersection(builder.frame).is_none() {
                let is_too_far = !(BOTTOM..=TOP).contains(&(cells.min.y + builder.shift.y));
                if is_too_far
                    && palette
                        .items()
                        .any(|entry| entry.state().is_some_and(|state| state.name != "air"))
                {
                    builder.note(format!(
                        "this world has blocks beyond the heights that mobstep holds, {BOTTOM} \
                         to {TOP}; --offset moves another part of it into them"
                    ));
                }
            } else if section.has("Blocks") {
                numeric.read_section(section, cells.min, builder)?;
            } else if palette.exists() {
                let palette = builder.palette(palette)?;
                let indices = self.indices(section, palette.len())?;
                for (index, cell) in cells_in_order(cells.min, cells.size()).enumerate() {
                    builder.place(cell, &palette, indices.get(index))?;
                }
            }
        }
        for tags in self.block_entities() {
            if let Some(cell) = tags.cell() {
                builder.block_entity(cell, tags, tags);
            }
        }
        Ok(())
    }
}
