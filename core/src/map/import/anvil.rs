//! A box of a world folder, from 1.18 on.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::builder::{Builder, cells_in_order, index_bits};
use super::entities::name_of;
use super::nbt::Tag;
use super::region::{RegionFile, region_path, regions_in};
use super::{Outcome, spawners};
use crate::map::{LoadOptions, MapError};
use crate::math::{Aabb, BlockBox, BlockPos};
use crate::rules::{Dimension, Outside, Rules};
use crate::sim::Scenario;
use crate::world::{SECTION_CELLS, section_cells};

/// The data version from which chunks have today's layout.
const FIRST_VERSION: i32 = 2844;
/// Where a world keeps the overworld's `region` and `entities`, newest layout last.
const OVERWORLD: [&str; 2] = ["", "dimensions/minecraft/overworld"];

/// The folder that holds `region`, and the dimension that its name tells.
fn locate(folder: &Path) -> Outcome<(PathBuf, Dimension)> {
    let Some(home) =
        OVERWORLD.iter().map(|inner| folder.join(inner)).find(|home| home.join("region").is_dir())
    else {
        return Err(if folder.join("db").is_dir() {
            "this is a Bedrock Edition world, and mobstep reads those of Java Edition only".into()
        } else {
            "this folder is not a world: it has no `region` folder in it".into()
        });
    };
    let full = home.canonicalize().unwrap_or_else(|_| home.clone());
    let dimension = match full.file_name().and_then(|name| name.to_str()) {
        Some("DIM-1" | "the_nether") => Dimension::Nether,
        Some("DIM1" | "the_end") => Dimension::End,
        _ => Dimension::Overworld,
    };
    Ok((home, dimension))
}

pub fn read_world(folder: &Path, options: LoadOptions) -> Result<Scenario, MapError> {
    read_box(folder, options)
        .map_err(|message| MapError::new(&folder.display().to_string(), message))
}

fn read_box(folder: &Path, options: LoadOptions) -> Outcome<Scenario> {
    let (home, dimension) = locate(folder)?;
    let cells = options.region.ok_or("a world is too large to open whole: take a box of it with --box X,Y,Z:X,Y,Z or --around X,Y,Z")?;
    let mut builder = Builder::new(options);
    builder.cover(cells)?;
    let setting = &mut builder.scenario.world.setting;
    (setting.dimension, setting.outside, builder.scenario.is_cut_out) =
        (dimension, Outside::Dark, true);
    if each_chunk(&home.join("region"), cells, |chunk, at| read_chunk(chunk, at, &mut builder))?
        == 0
    {
        return Err(format!("no chunk of the box {cells} has been generated"));
    }
    each_chunk(&home.join("entities"), cells, |chunk, _| {
        for tags in chunk.get("Entities").items() {
            if let Some(at) =
                tags.get("Pos").vector().filter(|&at| Aabb::of_cells(cells).contains(at))
            {
                builder.entity(name_of(tags), tags, Some(at));
            }
        }
        Ok(())
    })?;
    Ok(builder.finish())
}

/// Visits the saved chunks that a box touches, and says how many there were.
fn each_chunk(
    folder: &Path,
    cells: BlockBox,
    mut visit: impl FnMut(Tag, [i32; 2]) -> Outcome<()>,
) -> Outcome<usize> {
    let columns = |cells: BlockBox, shift: u32| {
        let [min, max] = [cells.min, cells.max]
            .map(|corner| BlockPos::new(corner.x >> shift, 0, corner.z >> shift));
        BlockBox { min, max }.cells().map(|column| [column.x, column.z])
    };
    let mut count = 0;
    for region in columns(cells, 9) {
        let Some(mut file) = RegionFile::open(&region_path(folder, region))? else { continue };
        for at @ [x, z] in columns(cells, 4).filter(|chunk| chunk.map(|value| value >> 5) == region)
        {
            if let Some(chunk) = file.chunk(at)? {
                visit(Tag::root(&chunk), at).map_err(|why| format!("chunk {x} {z}: {why}"))?;
                count += 1;
            }
        }
    }
    Ok(count)
}

fn check_version(chunk: Tag) -> Outcome<i32> {
    let version = chunk
        .get("DataVersion")
        .int()
        .filter(|&version| version >= FIRST_VERSION && !chunk.has("Level"));
    version.ok_or_else(|| "it was last saved before 1.18: visit it in a newer game, or use Optimize World, to upgrade it".into())
}

fn read_chunk(chunk: Tag, [x, z]: [i32; 2], builder: &mut Builder) -> Outcome<()> {
    builder.version = check_version(chunk)?;
    for section in chunk.get("sections").items() {
        let y = section.get("Y").need(|tag| i8::try_from(tag.int()?).ok())?;
        let states = section.get("block_states");
        let cells = section_cells(BlockPos::new(x, y.into(), z));
        if !states.exists() || cells.intersection(builder.frame).is_none() {
            continue;
        }
        let palette = builder.palette(states.get("palette"))?;
        // An index never runs on into the next word, and a palette of one has no data at all.
        let bits = index_bits(palette.len(), 4);
        let is_whole = |words: &&[i64]| words.len() * (64 / bits) >= SECTION_CELLS;
        let words = if palette.len() == 1 {
            &[]
        } else {
            states.get("data").need(|tag| tag.longs().filter(is_whole))?
        };
        for (index, cell) in cells_in_order(cells.min, cells.size()).enumerate() {
            let word = words.get(index / (64 / bits)).map_or(0, |&word| word as u64);
            builder.place(
                cell,
                &palette,
                (word >> (index % (64 / bits) * bits)) as usize & ((1 << bits) - 1),
            )?;
        }
    }
    for tags in chunk.get("block_entities").items() {
        if let Some(cell) = tags.cell() {
            builder.block_entity(cell, tags);
        }
    }
    Ok(())
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct FoundSpawner {
    pub at: BlockPos,
    pub kind: String,
}

/// Every spawner of a world, and a message for each part of it that could not be read.
pub fn spawners_in_world(
    folder: &Path,
    rules: &'static Rules,
) -> Result<(Vec<FoundSpawner>, Vec<String>), MapError> {
    let (home, _) =
        locate(folder).map_err(|message| MapError::new(&folder.display().to_string(), message))?;
    let search = |region: [i32; 2]| {
        let mut file = match RegionFile::open(&region_path(&home.join("region"), region)) {
            Ok(Some(file)) => file,
            other => return other.err().into_iter().map(Err).collect(),
        };
        let chunks =
            (0..32 * 32).map(|index| [region[0] * 32 + index % 32, region[1] * 32 + index / 32]);
        let found = chunks.map(|at| {
            file.chunk(at)?.map_or(Ok(Vec::new()), |chunk| spawners_in(Tag::root(&chunk), rules))
        });
        found.collect::<Vec<_>>()
    };
    let (mut spawners, mut problems) = (Vec::new(), Vec::new());
    for found in
        regions_in(&home.join("region")).into_par_iter().flat_map_iter(search).collect::<Vec<_>>()
    {
        match found {
            Ok(found) => spawners.extend(found),
            Err(problem) => problems.push(problem),
        }
    }
    Ok((spawners, problems))
}

fn spawners_in(chunk: Tag, rules: &'static Rules) -> Outcome<Vec<FoundSpawner>> {
    check_version(chunk).map_err(|why| format!("a chunk is passed over, since {why}"))?;
    let all = chunk
        .get("block_entities")
        .items()
        .filter(|&tags| name_of(tags).as_deref() == Some("mob_spawner"));
    let found = |tags: Tag| {
        tags.cell()
            .map(|at| FoundSpawner { at, kind: spawners::read(tags, at, rules).label().to_owned() })
    };
    Ok(all.filter_map(found).collect())
}
