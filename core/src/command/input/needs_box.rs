//! The answer to a world that is given with no box.

use std::fmt;
use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use super::{box_around, offset_for};
use crate::command::progress::Progress;
use crate::map;
use crate::math::{BlockBox, BlockPos};
use crate::rules::Rules;
use crate::text::counted;

#[derive(Debug, Serialize)]
struct ListedSpawner {
    kind: String,
    at: BlockPos,
    #[serde(rename = "box")]
    region: BlockBox,
    /// For a spawner beyond the usual heights.
    #[serde(skip_serializing_if = "Option::is_none")]
    offset: Option<BlockPos>,
}

/// A world folder was given with no box. This lists the places worth opening.
#[derive(Debug, Serialize)]
pub struct NeedsBox {
    world: String,
    world_spawners: Vec<ListedSpawner>,
    /// The chunks and region files that could not be read.
    unread: Vec<String>,
}

impl std::error::Error for NeedsBox {}

impl NeedsBox {
    pub fn of(folder: &Path, rules: &'static Rules, progress: &Progress) -> Result<Self> {
        let count_region = |total: usize| {
            progress.set_total(total as u64);
            progress.advance(1);
        };
        let map::Places { places: found, unread, .. } =
            map::places_in_world(folder, rules, &[map::PlaceKind::Spawner], &count_region)?;
        let listed = |found: map::Place| ListedSpawner {
            region: box_around(found.at, offset_for(found.at)),
            offset: Some(BlockPos::new(0, offset_for(found.at), 0)).filter(|offset| offset.y != 0),
            kind: found.name,
            at: found.at,
        };
        let world_spawners = found.into_iter().map(listed).collect();
        Ok(NeedsBox { world: folder.display().to_string(), world_spawners, unread })
    }
}

impl fmt::Display for NeedsBox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{} is a world: take a part of it with --box X,Y,Z:X,Y,Z or --around X,Y,Z.",
            self.world
        )?;
        write!(f, "It holds {}.", counted(self.world_spawners.len(), "spawner"))?;
        for ListedSpawner { kind, at, region, offset } in &self.world_spawners {
            write!(f, "\n  {kind:<14} at {at:<18} --box {region}")?;
            offset.iter().try_for_each(|offset| write!(f, " --offset 0,{},0", offset.y))?;
        }
        if let Some(first) = self.unread.first() {
            write!(
                f,
                "\n{} could not be read. The first: {first}",
                counted(self.unread.len(), "part")
            )?;
        }
        Ok(())
    }
}
