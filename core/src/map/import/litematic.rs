//! Litematica's `.litematic`.

use super::Outcome;
use super::builder::{Builder, PackedIndices, cells_in_order, index_bits};
use super::legacy::LAST_NUMERIC;
use super::nbt::Tag;
use crate::limits;
use crate::math::{BlockBox, BlockPos};

/// Version 1 lays its entities out in another way.
const VERSIONS: std::ops::RangeInclusive<i32> = 2..=7;
/// Earlier versions hold the block names of 1.12.
const FIRST_FLAT: i32 = 5;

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
    builder.version = root.get("MinecraftDataVersion").int().unwrap_or(if version < FIRST_FLAT {
        LAST_NUMERIC
    } else {
        0
    });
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
                builder.block_entity(extent.min + cell, tags, tags);
            }
        }
        let position = region.get("Position").need(Tag::cell)?.corner();
        for tags in region.get("Entities").items() {
            builder.entity(tags, tags, tags.get("Pos").vector().map(|at| at + position));
        }
    }
    Ok(())
}

fn blocks(region: Tag, extent: BlockBox, builder: &mut Builder) -> Outcome<()> {
    let palette = builder.palette(region.get("BlockStatePalette"))?;
    let bits = index_bits(palette.len(), 2);
    let indices =
        PackedIndices::read(region.get("BlockStates"), extent.volume() as usize, bits, true)?;
    for (index, cell) in cells_in_order(extent.min, extent.size()).enumerate() {
        builder.place(cell, &palette, indices.get(index))?;
    }
    Ok(())
}
