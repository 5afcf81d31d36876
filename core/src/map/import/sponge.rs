//! Sponge's `.schem`, as WorldEdit saves it.

use super::Outcome;
use super::builder::{Builder, cells_in_order, schematic_size};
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
    // Version 3 may hold entities alone.
    if version < 3 || root.has("Blocks") || root.has("Palette") {
        read_blocks(blocks, size, builder)?;
    }
    for tags in blocks.either(["BlockEntities", "TileEntities"]).items() {
        if let Some(cell) = tags.get("Pos").cell() {
            builder.block_entity(cell, tags, own_tags(tags));
        }
    }
    // The format has entities relative to the schematic, but WorldEdit leaves those of version 2 in the world.
    let origin =
        if version < 3 { root.get("Offset").cell().unwrap_or_default() } else { BlockPos::ZERO };
    let entities = root.get("Entities");
    let origin = builder.origin_of_entities(
        entities,
        origin.corner(),
        root.get("Metadata").has("WEOffsetX"),
    );
    for tags in entities.items() {
        builder.entity(tags, own_tags(tags), tags.get("Pos").vector().map(|at| at - origin));
    }
    Ok(())
}

fn read_blocks(blocks: Tag, size: BlockPos, builder: &mut Builder) -> Outcome<()> {
    let palette = palette(blocks.get("Palette"), builder)?;
    let mut bytes = blocks.either(["BlockData", "Data"]).need(Tag::bytes)?.iter();
    for cell in cells_in_order(BlockPos::ZERO, size) {
        builder.place(
            cell,
            &palette,
            varint(&mut bytes).ok_or("its block data is cut off or corrupt")?,
        )?;
    }
    Ok(())
}

fn own_tags(tags: Tag) -> Tag {
    if tags.has("Data") { tags.get("Data") } else { tags }
}

fn palette(tag: Tag, builder: &mut Builder) -> Outcome<Vec<StateId>> {
    /// Indices need not be dense, but no real one is anywhere near this.
    const MAX_INDEX: i32 = 1 << 20;
    let entries = tag.need(|tag| tag.exists().then(|| tag.entries()))?;
    let text = |&(name, _): &(&str, Tag)| {
        state_from(name).ok_or_else(|| format!("`{name:.80}` in its palette is not a block state"))
    };
    let states = builder.saved_states(entries.iter().map(text).collect::<Outcome<_>>()?)?;
    let mut palette = Vec::new();
    for ((_, index), state) in entries.into_iter().zip(states) {
        let index =
            index.need(|tag| tag.int().filter(|index| (0..MAX_INDEX).contains(index)))? as usize;
        palette.resize(palette.len().max(index + 1), StateId::AIR);
        palette[index] = state;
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
