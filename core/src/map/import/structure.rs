//! The game's structure files: `.nbt`, and the `.snbt` of game tests.

use super::Outcome;
use super::builder::Builder;
use super::legacy::LAST_NUMERIC;
use super::nbt::Tag;
use crate::math::BlockPos;

pub fn read(root: Tag, builder: &mut Builder) -> Outcome<()> {
    // The first structures, of 1.10, state only a version of their own format.
    builder.version =
        root.get("DataVersion").int().unwrap_or(if root.has("version") { LAST_NUMERIC } else { 0 });
    builder.cover_from_corner(BlockPos::ZERO, root.get("size").need(Tag::cell)?)?;
    // Shipwrecks and the like come with several palettes to choose from.
    let palette =
        builder.palette(root.get("palettes").items().next().unwrap_or(root.get("palette")))?;
    for block in root.either(["blocks", "data"]).need(|list| list.exists().then(|| list.items()))? {
        let (cell, state) = (block.get("pos").need(Tag::cell)?, block.get("state"));
        if !builder.frame.contains(cell) {
            return Err(format!("it has a block at {cell}, outside its own size"));
        }
        match state.int() {
            Some(index) => builder.place(cell, &palette, index as u32 as usize)?,
            None => {
                let own = builder.saved_states(vec![state.need(Tag::state)?])?;
                builder.place(cell, &own, 0)?;
            }
        }
        builder.block_entity(cell, block.get("nbt"), block.get("nbt"));
    }
    for entity in root.get("entities").items() {
        builder.entity(entity.get("nbt"), entity.get("nbt"), entity.get("pos").vector());
    }
    Ok(())
}
