//! A box of a world.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Outcome;
use super::builder::Builder;
use super::chunk::Chunk;
use super::legacy::NumericIds;
use super::level::Level;
use super::nbt::Tag;
use super::region::RegionFile;
use super::spawn_lists::SpawnLists;
use super::world_folder::WorldFolder;
use crate::map::{LoadOptions, MapError};
use crate::math::{Aabb, BOTTOM, BlockBox, BlockPos, TOP};
use crate::rules::{Category, Dimension, Outside};
use crate::sim::Scenario;
use crate::spawn::far_limit;

pub fn read_world(path: &Path, options: &LoadOptions) -> Result<Scenario, MapError> {
    read_box(path, options).map_err(|message| MapError::new(&path.display().to_string(), message))
}

fn read_box(path: &Path, options: &LoadOptions) -> Outcome<Scenario> {
    let folder = WorldFolder::locate(path)?;
    let cells = options.region.ok_or(
        "a world is too large to open whole: take a box of it with --box \
         X,Y,Z:X,Y,Z or --around X,Y,Z",
    )?;
    check_heights(cells, options.offset.y)?;
    let mut builder = Builder::new(options);
    builder.cover(cells)?;
    builder.scenario.world.setting.dimension = folder.dimension;
    builder.scenario.world.setting.outside = Outside::Dark;
    builder.scenario.is_cut_out = true;
    builder.scenario.import.knows_dimension = true;
    builder.scenario.import.notes.extend(folder.note.clone());

    let (mut finished, mut saved, mut numeric) = (BTreeSet::new(), 0, NumericIds::default());
    let mut lists = SpawnLists::default();
    each_chunk(
        &mut builder,
        |region| folder.blocks_file(region),
        |builder, chunk, at| {
            saved += 1;
            if chunk.is_finished() && !(chunk.lacks_depths() && cells.min.y < 0) {
                finished.insert(at);
            }
            chunk.read_blocks(at, builder, &mut numeric)?;
            lists.read_chunk(chunk, at, builder)?;
            read_entities(builder, chunk);
            Ok(())
        },
    )?;
    if saved == 0 {
        return Err(format!("no chunk of the box {cells} has been generated"));
    }
    each_chunk(
        &mut builder,
        |region| folder.entities_file(region),
        |builder, chunk, _| {
            read_entities(builder, chunk);
            Ok(())
        },
    )?;
    builder.scenario.world.ungenerated = ungenerated(cells, &finished, builder.shift).into();
    let level = folder.root().map(Level::read).unwrap_or_default();
    lists.finish(&folder, level.seed, &mut builder);
    let (import, shift) = (&mut builder.scenario.import, builder.shift);
    import.world_seed = level.seed.map(i64::cast_unsigned);
    import.world_spawn =
        level.spawn.filter(|_| folder.dimension == Dimension::Overworld).map(|cell| cell + shift);
    let in_range = Aabb::of_cells(cells).grown(far_limit(Category::Monster));
    import.player = level
        .players
        .iter()
        .find(|player| player.0 == folder.dimension && in_range.contains(player.1))
        .map(|player| player.1 + shift.corner());
    builder.finish().map(super::settle)
}

/// A world may have heights of its own. A box of those has to be moved into the usual ones.
fn check_heights(cells: BlockBox, offset: i32) -> Outcome<()> {
    let (low, high) = (cells.min.y + offset, cells.max.y + offset);
    let way = (BOTTOM - low).max(0) + (TOP - high).min(0);
    let cure = match high - low <= TOP - BOTTOM {
        _ if low >= BOTTOM && high <= TOP => return Ok(()),
        true => format!("--offset 0,{},0 moves the box into them", offset + way),
        false => "take a lower box".into(),
    };
    Err(format!(
        "y = {} to {} is out of range: mobstep holds the heights {BOTTOM} to {TOP}; {cure}",
        cells.min.y, cells.max.y
    ))
}

fn read_entities(builder: &mut Builder, chunk: Chunk) {
    let inside = Aabb::of_cells(builder.frame);
    for tags in chunk.entities() {
        if let Some(at) = tags.get("Pos").vector().filter(|&at| inside.contains(at)) {
            builder.entity(tags, tags, Some(at));
        }
    }
}

/// The columns of chunks (a shift of 4) or of regions (9) that a box touches.
fn columns(cells: BlockBox, shift: u32) -> impl Iterator<Item = [i32; 2]> {
    let [min, max] =
        [cells.min, cells.max].map(|corner| BlockPos::new(corner.x >> shift, 0, corner.z >> shift));
    BlockBox { min, max }.cells().map(|column| [column.x, column.z])
}

/// Visits the saved chunks that the builder's box touches.
fn each_chunk(
    builder: &mut Builder,
    file_of: impl Fn([i32; 2]) -> Option<PathBuf>,
    mut visit: impl FnMut(&mut Builder, Chunk, [i32; 2]) -> Outcome<()>,
) -> Outcome<()> {
    let cells = builder.frame;
    for (region, path) in columns(cells, 9).filter_map(|region| Some((region, file_of(region)?))) {
        let Some(mut file) = RegionFile::open(&path)? else { continue };
        builder.scenario.import.files.push(path);
        for at @ [x, z] in columns(cells, 4).filter(|chunk| chunk.map(|value| value >> 5) == region)
        {
            if let Some(root) = file.chunk(at)? {
                visit(builder, Chunk::of(Tag::root(&root)), at)
                    .map_err(|why| format!("chunk {x} {z}: {why}"))?;
            }
        }
    }
    Ok(())
}

/// The parts of a box that no finished chunk covers, with neighbours along z joined.
fn ungenerated(cells: BlockBox, finished: &BTreeSet<[i32; 2]>, shift: BlockPos) -> Vec<BlockBox> {
    let mut parts: Vec<BlockBox> = Vec::new();
    for [x, z] in columns(cells, 4).filter(|chunk| !finished.contains(chunk)) {
        let min = BlockPos::new(x << 4, cells.min.y, z << 4);
        let Some(part) =
            cells.intersection(BlockBox { min, max: min.offset(15, 0, 15).with_y(cells.max.y) })
        else {
            continue;
        };
        let part = BlockBox { min: part.min + shift, max: part.max + shift };
        match parts.last_mut() {
            Some(last) if last.min.x == part.min.x && last.max.z + 1 == part.min.z => {
                last.max.z = part.max.z;
            }
            _ => parts.push(part),
        }
    }
    parts
}
