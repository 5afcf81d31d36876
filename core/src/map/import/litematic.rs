//! Litematica's `.litematic`.

use super::Outcome;
use super::builder::{Builder, cells_in_order, index_bits};
use super::entities::name_of;
use super::nbt::Tag;
use crate::map::limits;
use crate::math::{BlockBox, BlockPos};

/// Earlier versions hold the block names of 1.12.
const VERSIONS: std::ops::RangeInclusive<i32> = 4..=7;

/// A region's position is one of its corners, and its size is negative where that is the far one.
fn extent(region: Tag) -> Outcome<BlockBox> {
    let position = region.get("Position").need(Tag::cell)?;
    let size = region.get("Size").need(Tag::cell)?;
    Ok(BlockBox::between(
        position,
        position + size.zip(BlockPos::ZERO, |length, _| length - length.signum()),
    ))
}

pub fn read(root: Tag, builder: &mut Builder) -> Outcome<()> {
    let version = root.get("Version").need(Tag::int)?;
    if !VERSIONS.contains(&version) {
        return Err(format!(
            "it is a litematic of version {version}, and mobstep reads {} to {}",
            VERSIONS.start(),
            VERSIONS.end()
        ));
    }
    builder.version = root.get("MinecraftDataVersion").int().unwrap_or(0);
    let regions = root.get("Regions").entries();
    let extents = regions.iter().map(|region| extent(region.1)).collect::<Outcome<Vec<_>>>()?;
    let whole = extents.iter().copied().reduce(BlockBox::union).ok_or("it has no regions")?;
    builder.cover_from_corner(whole.min, whole.size())?;
    if extents.iter().map(|extent| extent.volume()).sum::<u64>() > limits::VOLUME {
        return Err(format!(
            "its regions add up to more than the limit of {} blocks",
            limits::VOLUME
        ));
    }
    for ((_, region), extent) in regions.into_iter().zip(extents) {
        blocks(region, extent, builder)?;
        for tags in region.get("TileEntities").items() {
            if let Some(cell) = tags.cell() {
                builder.block_entity(extent.min + cell, tags);
            }
        }
        let position = region.get("Position").need(Tag::cell)?.corner();
        for tags in region.get("Entities").items() {
            builder.entity(name_of(tags), tags, tags.get("Pos").vector().map(|at| at + position));
        }
    }
    Ok(())
}

fn blocks(region: Tag, extent: BlockBox, builder: &mut Builder) -> Outcome<()> {
    let palette = builder.palette(region.get("BlockStatePalette"))?;
    let bits = index_bits(palette.len(), 2);
    let is_whole = |words: &&[i64]| words.len() as u64 * 64 >= extent.volume() * bits as u64;
    let words = region.get("BlockStates").need(|tag| tag.longs().filter(is_whole))?;
    for (bit, cell) in (0..).step_by(bits).zip(cells_in_order(extent.min, extent.size())) {
        // An index may run on into the next word.
        let word = |index: usize| u128::from(words.get(index).map_or(0, |&word| word as u64));
        let index = (word(bit / 64 + 1) << 64 | word(bit / 64)) >> (bit % 64);
        builder.place(cell, &palette, index as usize & ((1 << bits) - 1))?;
    }
    Ok(())
}
