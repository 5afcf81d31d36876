//! Sponge's `.schem`, as WorldEdit saves it.

use super::Outcome;
use super::builder::{Builder, cells_in_order, schematic_size};
use super::entities::name_of;
use super::nbt::{Tag, state_from};
use crate::math::BlockPos;
use crate::rules::StateId;

pub fn read(root: Tag, builder: &mut Builder) -> Outcome<()> {
    // Version 1 is laid out like version 2, and some of its files do not state it.
    let version = root.get("Version").int().unwrap_or(1);
    if !(1..=3).contains(&version) {
        return Err(format!(
            "it is a Sponge schematic of version {version}, and mobstep reads 1 to 3"
        ));
    }
    builder.version = root.get("DataVersion").int().unwrap_or(0);
    let size = schematic_size(root)?;
    builder.cover_from_corner(BlockPos::ZERO, size)?;
    // Some files of version 3 have the layout of version 2, so the tags decide.
    let blocks = if root.has("Blocks") { root.get("Blocks") } else { root };
    let palette = palette(blocks.get("Palette"), builder)?;
    let mut bytes = blocks.either(["BlockData", "Data"]).need(Tag::bytes)?.iter();
    for cell in cells_in_order(BlockPos::ZERO, size) {
        builder.place(
            cell,
            &palette,
            varint(&mut bytes).ok_or("its block data is cut off or corrupt")?,
        )?;
    }
    for tags in blocks.either(["BlockEntities", "TileEntities"]).items() {
        if let Some(cell) = tags.get("Pos").cell() {
            builder.block_entity(cell, own_tags(tags));
        }
    }
    // WorldEdit leaves entities of version 2 in the world's coordinates.
    let origin = root.get("Offset").cell().filter(|_| version < 3).unwrap_or_default().corner();
    for tags in root.get("Entities").items() {
        let at = tags
            .get("Pos")
            .vector()
            .map(|at| if builder.is_near(at - origin) { at - origin } else { at });
        builder.entity(name_of(tags), own_tags(tags), at);
    }
    Ok(())
}

fn own_tags(tags: Tag) -> Tag {
    if tags.has("Data") { tags.get("Data") } else { tags }
}

fn palette(tag: Tag, builder: &mut Builder) -> Outcome<Vec<StateId>> {
    /// Indices need not be dense, but no real one is anywhere near this.
    const MAX_INDEX: i32 = 1 << 20;
    let mut palette = Vec::new();
    for (name, index) in tag.need(|tag| tag.exists().then(|| tag.entries()))? {
        let index =
            index.need(|tag| tag.int().filter(|index| (0..MAX_INDEX).contains(index)))? as usize;
        palette.resize(palette.len().max(index + 1), StateId::AIR);
        palette[index] =
            builder
                .state(state_from(name).ok_or_else(|| {
                    format!("`{name:.80}` in its palette is not a block state")
                })?)?;
    }
    Ok(palette)
}

/// Seven bits a byte, lowest first. A set top bit, which makes the byte negative, means that more follow.
fn varint<'a>(bytes: &mut impl Iterator<Item = &'a i8>) -> Option<usize> {
    let mut value = 0;
    for shift in [0, 7, 14, 21, 28] {
        let byte = *bytes.next()?;
        value |= (byte as usize & 0x7F) << shift;
        if byte >= 0 {
            return Some(value);
        }
    }
    None
}
