//! Looking through a whole world for the places worth opening.

use std::path::Path;

use rayon::prelude::*;

use super::chunk::Chunk;
use super::kind_names::name_of;
use super::nbt::Tag;
use super::region::{RegionFile, chunks_of};
use super::spawners;
use super::world_folder::WorldFolder;
use crate::map::MapError;
use crate::math::BlockPos;
use crate::rules::Rules;

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct FoundSpawner {
    pub at: BlockPos,
    pub kind: String,
}

/// Every spawner of a world, and a message for each part of it that could not be read. `progress` is
/// called for each region that is done, with the number of regions in all.
pub fn spawners_in_world(
    path: &Path,
    rules: &'static Rules,
    progress: &(dyn Fn(usize) + Sync),
) -> Result<(Vec<FoundSpawner>, Vec<String>), MapError> {
    let folder = WorldFolder::locate(path)
        .map_err(|message| MapError::new(&path.display().to_string(), message))?;
    let regions = folder.regions();
    let search = |&region: &[i32; 2]| {
        let (mut spawners, mut problems) = (Vec::new(), Vec::new());
        match folder.blocks_file(region).map_or(Ok(None), |path| RegionFile::open(&path)) {
            Ok(None) => {}
            Err(problem) => problems.push(problem),
            Ok(Some(mut file)) => {
                for chunk in chunks_of(region).filter_map(|at| file.chunk(at).transpose()) {
                    match chunk {
                        Ok(root) => {
                            spawners.extend(spawners_in(Chunk::of(Tag::root(&root)), rules));
                        }
                        Err(problem) => problems.push(problem),
                    }
                }
            }
        }
        progress(regions.len());
        (spawners, problems)
    };
    let (spawners, problems): (Vec<_>, Vec<_>) = regions.par_iter().map(search).unzip();
    Ok((spawners.concat(), problems.concat()))
}

fn spawners_in(chunk: Chunk, rules: &'static Rules) -> impl Iterator<Item = FoundSpawner> {
    let all = chunk
        .block_entities()
        .filter(|&tags| matches!(name_of(tags, tags).as_deref(), Some("mob_spawner" | "spawner")));
    all.filter_map(move |tags| {
        let at = tags.cell()?;
        Some(FoundSpawner { at, kind: spawners::read(tags, at, rules).label().to_owned() })
    })
}
