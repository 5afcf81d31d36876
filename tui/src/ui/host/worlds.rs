//! Listing the places of a world, and the flags that open one.

use mobstep_core::internals::map::PlaceKind;
use std::path::{Path, PathBuf};

use anyhow::Result;
use mobstep_core::internals::map;
use mobstep_core::internals::math::{BOTTOM, BlockBox, BlockPos, TOP};
use mobstep_core::internals::rules::Rules;

use crate::ui::app::WorldPlaces;
use mobstep_core::internals::input::Progress;
use mobstep_core::internals::input::{MapFlags, offset_for};

/// The folders of a world's dimensions. A server keeps the Nether and the End beside its world.
fn folders_of(world: &Path) -> Vec<PathBuf> {
    let beside = ["_nether", "_the_end"].map(|ending| {
        world.with_file_name(format!("{}{ending}", world.file_name().unwrap_or_default().display()))
    });
    let others = beside.into_iter().filter(|folder| folder.join("level.dat").is_file());
    [world.into()]
        .into_iter()
        .chain(others)
        .flat_map(|folder| map::dimensions_of(&folder))
        .collect()
}

pub fn list_places(world: &Path, flags: &MapFlags, progress: &Progress) -> Result<WorldPlaces> {
    let count_region = |total: usize| {
        progress.set_total(total as u64);
        progress.advance(1);
    };
    let of_folder = |folder: PathBuf| {
        map::places_in_world(
            &folder,
            flags.rules.unwrap_or(Rules::standard()),
            PlaceKind::ALL,
            &count_region,
        )
        .map(|places| (folder, places))
    };
    let name = world
        .canonicalize()
        .unwrap_or(world.into())
        .file_name()
        .unwrap_or_default()
        .display()
        .to_string();
    Ok(WorldPlaces {
        name,
        dimensions: folders_of(world).into_iter().map(of_folder).collect::<Result<_, _>>()?,
    })
}

/// The box is cut to the heights that are held, once it has been moved into them.
pub fn flags_for_place(cells: BlockBox, at: BlockPos, flags: MapFlags) -> MapFlags {
    let up = offset_for(at);
    let [min, max] =
        [cells.min, cells.max].map(|corner| corner.with_y(corner.y.clamp(BOTTOM - up, TOP - up)));
    MapFlags {
        region: Some(BlockBox { min, max }),
        around: None,
        offset: (up != 0).then_some(BlockPos::new(0, up, 0)),
        ..flags
    }
}
