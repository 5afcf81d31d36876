//! Finding the region files of a world, in each of the ways that the game, servers and people keep them.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::Outcome;
use super::chunk::Chunk;
use super::nbt::Tag;
use super::region::{
    HEADER_BYTES, RegionFile, chunks_of, is_region_header, region_name, region_of_name, regions_in,
};
use crate::rules::Dimension;

/// Where a dimension may lie in a world's folder. An upgrade can leave an older layout behind, so the
/// newer comes first. A server's `world_nether` holds no overworld.
const LAYOUTS: [&str; 6] = [
    "dimensions/minecraft/overworld",
    "",
    "dimensions/minecraft/the_nether",
    "DIM-1",
    "dimensions/minecraft/the_end",
    "DIM1",
];

/// Whether this is a folder or a region file, either of which needs a box.
pub fn is_world(path: &Path) -> bool {
    let mut header = Vec::new();
    let mut read = || File::open(path)?.take(HEADER_BYTES as u64).read_to_end(&mut header);
    path.is_dir() || path.is_file() && read().is_ok() && is_region_header(&header)
}

/// The folder of each dimension that a world has, the overworld first. Each can be opened as a world.
pub fn dimensions_of(world: &Path) -> Vec<PathBuf> {
    let has_regions = |folder: &PathBuf| !regions_in(&folder.join("region")).is_empty();
    let all = Vec::from_iter(
        LAYOUTS
            .chunks(2)
            .filter_map(|layouts| layouts.iter().map(|inner| world.join(inner)).find(has_regions)),
    );
    if all.is_empty() { vec![world.into()] } else { all }
}

/// One dimension of a world.
pub struct WorldFolder {
    blocks: PathBuf,
    /// A region file that was named by itself, and its coordinates.
    only: Option<(PathBuf, [i32; 2])>,
    pub dimension: Dimension,
    pub note: Option<String>,
}

impl WorldFolder {
    pub fn locate(path: &Path) -> Outcome<Self> {
        let full = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
        let mut found = LAYOUTS
            .iter()
            .map(|inner| path.join(inner).join("region"))
            .chain([path.into()])
            .filter(|folder| !regions_in(folder).is_empty());
        let (blocks, only) =
            match found.next() {
                Some(folder) => (full(&folder), None),
                None if path.is_file() => {
                    (full(path).with_file_name(""), Some((path.into(), lone_region(path)?)))
                }
                None if path.join("db").is_dir() => return Err(
                    "this is a Bedrock Edition world, and mobstep reads those of Java Edition only"
                        .into(),
                ),
                None => return Err(
                    "this folder is not a world: it has no `region` folder with .mca files in it"
                        .into(),
                ),
            };
        let dimension =
            match blocks.parent().and_then(Path::file_name).and_then(|name| name.to_str()) {
                Some("DIM-1" | "the_nether") => Dimension::Nether,
                Some("DIM1" | "the_end") => Dimension::End,
                _ => Dimension::Overworld,
            };
        let has_left_over = found.next() == Some(path.join("region"));
        let note = has_left_over.then(|| {
            format!(
                "the world is read from {}, as the game does; its `region` folder is \
                 left over from an upgrade",
                LAYOUTS[0]
            )
        });
        Ok(WorldFolder { blocks, only, dimension, note })
    }

    /// The folder of `level.dat`, which lies at most four above a dimension's regions.
    pub fn root(&self) -> Option<&Path> {
        self.blocks.ancestors().take(5).find(|folder| folder.join("level.dat").is_file())
    }

    pub fn regions(&self) -> Vec<[i32; 2]> {
        self.only.as_ref().map_or_else(|| regions_in(&self.blocks), |only| vec![only.1])
    }

    pub fn blocks_file(&self, region: [i32; 2]) -> Option<PathBuf> {
        match &self.only {
            Some((path, own)) => (*own == region).then(|| path.clone()),
            None => Some(self.blocks.join(region_name(region))),
        }
    }

    /// From 1.17 entities have a folder of their own, beside `region`.
    pub fn entities_file(&self, region: [i32; 2]) -> Option<PathBuf> {
        let has_layout = self.blocks.ends_with("region") && self.blocks_file(region).is_some();
        has_layout.then(|| self.blocks.with_file_name("entities").join(region_name(region)))
    }
}

/// A lone file may have been renamed, so its chunks say where it lies, if they can.
fn lone_region(path: &Path) -> Outcome<[i32; 2]> {
    let named = region_of_name(path);
    let mut file = RegionFile::open(path)?.ok_or("it is empty")?;
    let first = chunks_of(named.unwrap_or_default()).find_map(|at| file.chunk(at).ok()?);
    let root = first.as_ref().map(Tag::root);
    if root.is_some_and(|root| root.has("Position") && root.has("Entities")) {
        return Err(
            "this region file holds entities and no blocks: give the one in the `region` folder"
                .into(),
        );
    }
    let stated =
        root.and_then(|root| Chunk::of(root).position()).map(|chunk| chunk.map(|value| value >> 5));
    stated.or(named).ok_or_else(|| {
        "this region file has no chunk that says where it lies: name it r.X.Z.mca".into()
    })
}
