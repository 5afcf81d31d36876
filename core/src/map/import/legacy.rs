//! The numeric block ids of 1.12 and before, in MCEdit's `.schematic` and in chunks.

use rustc_hash::FxHashMap;

use super::Outcome;
use super::builder::{Builder, cells_in_order, schematic_size};
use super::nbt::{Tag, state_from};
use crate::math::{BlockBox, BlockPos, Vec3};
use crate::rules::{StateId, StateText};
use crate::world::SECTION_CELLS;

const TABLE: &str = include_str!("../../../data/legacy-blocks.txt");
/// The data version of 1.12.2.
pub const LAST_NUMERIC: i32 = 1343;

pub fn read(root: Tag, builder: &mut Builder) -> Outcome<()> {
    match root.get("Materials").string() {
        Some("Pocket") => return Err(
            "it has the block ids of Bedrock Edition, and mobstep reads those of Java Edition only"
                .into(),
        ),
        Some("Classic") => {
            return Err(
                "it has the block ids of Minecraft Classic, which mobstep does not read".into()
            );
        }
        _ => {}
    }
    builder.version = LAST_NUMERIC;
    builder.cover_from_corner(BlockPos::ZERO, schematic_size(root)?)?;
    blocks(root, builder)?;
    builder.mark_old(builder.frame);
    for tags in root.get("TileEntities").items() {
        if let Some(cell) = tags.cell() {
            builder.block_entity(cell, tags, tags);
        }
    }
    // WorldEdit leaves entities in the world's coordinates.
    let origin = Vec3::from(
        ["WEOriginX", "WEOriginY", "WEOriginZ"].map(|key| root.get(key).float().unwrap_or(0.0)),
    );
    let origin = builder.origin_of_entities(root.get("Entities"), origin, true);
    for tags in root.get("Entities").items() {
        builder.entity(tags, tags, tags.get("Pos").vector().map(|at| at - origin));
    }
    Ok(())
}

fn blocks(root: Tag, builder: &mut Builder) -> Outcome<()> {
    let volume = builder.frame.volume() as usize;
    let whole = |key| root.get(key).need(|tag| tag.bytes().filter(|bytes| bytes.len() >= volume));
    let (ids, data) = (whole("Blocks")?, whole("Data")?);
    let high = root.get("AddBlocks").bytes().unwrap_or(&[]);
    // Schematica lists the names of the ids that it saved, modded ones among them.
    let names = root.get("SchematicaMapping").entries();
    // Ids above 255 keep their upper bits two to a byte. The two tools order those differently.
    let swapped = usize::from(!names.is_empty());
    let mut numeric = NumericIds::default();
    numeric.names.extend(
        names.iter().filter_map(|(name, id)| Some((id.int()? as usize, (*name).to_owned()))),
    );
    for (index, cell) in cells_in_order(BlockPos::ZERO, builder.frame.size()).enumerate() {
        let id = nibble(high, index ^ swapped) << 8 | usize::from(ids[index] as u8);
        let state = numeric.state(id, data[index] as usize & 15, builder)?;
        builder.place(cell, &[state], 0)?;
    }
    Ok(())
}

/// Half a byte, the low one first; 0 beyond the end.
fn nibble(bytes: &[i8], index: usize) -> usize {
    bytes.get(index / 2).map_or(0, |&pair| usize::from(pair as u8 >> (4 * (index % 2)) & 15))
}

/// The states of numeric ids, each looked up once.
#[derive(Default)]
pub struct NumericIds {
    /// By id and data value. Empty until the first lookup.
    known: Vec<Option<StateId>>,
    table: FxHashMap<&'static str, &'static str>,
    /// The file's own names for ids.
    names: FxHashMap<usize, String>,
}

impl NumericIds {
    #[inline]
    fn state(&mut self, id: usize, data: usize, builder: &mut Builder) -> Outcome<StateId> {
        if let Some(&Some(state)) = self.known.get(id << 4 | data) {
            return Ok(state);
        }
        if self.known.is_empty() {
            self.known = vec![None; 1 << 16];
            self.table.extend(TABLE.lines().filter_map(|line| line.split_once(' ')));
        }
        // The highest bit is often a flag. Like the game, any other unlisted value gives the block's first state.
        let listed = [data, data & 7]
            .into_iter()
            .chain(0..16)
            .find_map(|data| self.table.get(format!("{id}:{data}").as_str()));
        let text = listed.copied().or(self.names.get(&id).map(String::as_str)).and_then(state_from);
        let text = text
            .unwrap_or_else(|| StateText { name: format!("legacy:{id}"), properties: Vec::new() });
        Ok(*self.known[id << 4 | data].insert(builder.state(text)?))
    }

    /// A section of a chunk, whose lowest cell is `corner`.
    pub fn read_section(
        &mut self,
        section: Tag,
        corner: BlockPos,
        builder: &mut Builder,
    ) -> Outcome<()> {
        let array = |key, length| {
            section.get(key).need(|tag| tag.bytes().filter(|bytes| bytes.len() >= length))
        };
        let (ids, data) = (array("Blocks", SECTION_CELLS)?, array("Data", SECTION_CELLS / 2)?);
        let high = section.get("Add").bytes().unwrap_or(&[]);
        builder.mark_old(BlockBox { min: corner, max: corner.offset(15, 15, 15) });
        for (index, cell) in cells_in_order(corner, BlockPos::new(16, 16, 16)).enumerate() {
            let state = self.state(
                nibble(high, index) << 8 | usize::from(ids[index] as u8),
                nibble(data, index),
                builder,
            )?;
            builder.place(cell, &[state], 0)?;
        }
        Ok(())
    }
}
