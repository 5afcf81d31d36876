//! MCEdit's `.schematic`, which holds the numeric block ids of 1.12 and before.

use rustc_hash::FxHashMap;

use super::Outcome;
use super::builder::{Builder, cells_in_order, schematic_size};
use super::entities::name_of;
use super::nbt::{Tag, state_from};
use crate::math::{BlockPos, Vec3};
use crate::rules::{Role, StateId, StateText};
use crate::world::{World, WorldError, join_neighbours};

const TABLE: &str = include_str!("../../../data/legacy-blocks.txt");
/// The data version of 1.12.2.
const LAST_NUMERIC: i32 = 1343;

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
    connect(&mut builder.scenario.world).map_err(|error| error.to_string())?;
    for tags in root.get("TileEntities").items() {
        if let Some(cell) = tags.cell() {
            builder.block_entity(cell, tags);
        }
    }
    // WorldEdit leaves entities in the world's coordinates.
    let origin = Vec3::from(
        ["WEOriginX", "WEOriginY", "WEOriginZ"].map(|key| root.get(key).float().unwrap_or(0.0)),
    );
    for tags in root.get("Entities").items() {
        let at = tags
            .get("Pos")
            .vector()
            .map(|at| if builder.is_near(at - origin) { at - origin } else { at });
        builder.entity(name_of(tags), tags, at);
    }
    Ok(())
}

fn blocks(root: Tag, builder: &mut Builder) -> Outcome<()> {
    let (size, volume) = (builder.frame.size(), builder.frame.volume() as usize);
    let whole = |key| root.get(key).need(|tag| tag.bytes().filter(|bytes| bytes.len() >= volume));
    let ids = whole("Blocks")?;
    let data = whole("Data")?;
    let high = root.get("AddBlocks").bytes().unwrap_or(&[]);
    let table: FxHashMap<&str, &str> =
        TABLE.lines().filter_map(|line| line.split_once(' ')).collect();
    // Schematica lists the names of the ids that it saved, modded ones among them.
    let names = root.get("SchematicaMapping").entries();
    let mut known = vec![None::<StateId>; 1 << 16];
    for (index, cell) in cells_in_order(BlockPos::ZERO, size).enumerate() {
        // Ids above 255 keep their upper bits two to a byte. The two tools order those differently.
        let upper = high.get(index / 2).map_or(0, |&pair| {
            pair as u8 >> (4 * ((index + usize::from(!names.is_empty())) % 2)) & 15
        });
        let (id, variant) =
            (usize::from(upper) << 8 | usize::from(ids[index] as u8), data[index] as usize & 15);
        let state = match known[id << 4 | variant] {
            Some(state) => state,
            None => {
                let listed = [variant, variant & 7, 0]
                    .iter()
                    .find_map(|variant| table.get(format!("{id}:{variant}").as_str()));
                let named = names
                    .iter()
                    .find(|entry| entry.1.int() == Some(id as i32))
                    .map(|entry| entry.0);
                let text = listed.copied().or(named).and_then(state_from);
                let text = text.unwrap_or_else(|| StateText {
                    name: format!("legacy:{id}"),
                    properties: Vec::new(),
                });
                *known[id << 4 | variant].insert(builder.state(text)?)
            }
        };
        builder.place(cell, &[state], 0)?;
    }
    Ok(())
}

/// Works out what the format does not store: how fences join, and what a door's halves share.
fn connect(world: &mut World) -> Result<(), WorldError> {
    let (saved, blocks) = (world.clone(), world.rules().blocks());
    for (cell, state) in saved.cells() {
        let copy = |state: StateId, key: &str, from: BlockPos| {
            let value = saved.property(from, key).filter(|_| saved.block(from).role == Role::Door);
            value.and_then(|value| blocks.with(state, key, value)).unwrap_or(state)
        };
        let whole = match saved.block(cell).role {
            Role::Fence | Role::Wall | Role::Pane => join_neighbours(&saved, cell, false),
            Role::Door if saved.property(cell, "half") == Some("lower") => {
                copy(state, "hinge", cell.above())
            }
            Role::Door => copy(copy(state, "facing", cell.below()), "open", cell.below()),
            _ => continue,
        };
        world.set(cell, whole)?;
    }
    Ok(())
}
