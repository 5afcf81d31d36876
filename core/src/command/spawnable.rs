//! `spawnable`: every cell where a kind can spawn naturally.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};

use crate::explain::{Proofing, Survey};
use crate::math::BlockPos;
use crate::rules::Category;
use crate::world::World;
use anyhow::Result;
use serde::Serialize;

use super::input::MapFlags;
use super::{MapInput, Outcome, Output};
use crate::api::checks::entity_cell;
use crate::text::{Picture, counted, spawn_chances_in_words};

const MAX_LEVELS_DRAWN: usize = 6;

/// Every cell where a kind can spawn naturally.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Spawnable {
    /// Say for this cell which test each kind fails.
    pub at: Option<[i32; 3]>,
    /// Propose few torches that leave monsters no cell, and check them.
    pub proof: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    spawnable: BTreeMap<&'static str, Vec<(i32, i32, i32, f64)>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    at: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    torches: Option<Vec<BlockPos>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    left_after_torches: Option<Vec<BlockPos>>,
    #[serde(skip)]
    world: &'a World,
}

impl Spawnable {
    pub(super) fn answer(&self, map: &MapInput, output: &mut Output) -> Result<Outcome> {
        let asked = self.at.map(entity_cell).transpose()?;

        // `--mob` names a kind here, and needs no mob on the map.
        let flags = MapFlags { mob: None, live: true, ..map.flags.clone() };
        let scenario = MapInput { flags, ..*map }.open(output)?.scenario;
        let (progress, mut survey) =
            (output.progress("Surveying", None), Survey::new(&scenario, &scenario.world));
        let kinds = match &map.flags.mob {
            Some(name) => vec![scenario.rules().mob_kind(name)?],
            None => survey.kinds(Category::ALL),
        };
        let flat = |cells: Vec<(BlockPos, f64)>| {
            cells.into_iter().map(|(cell, chance)| (cell.x, cell.y, cell.z, chance)).collect()
        };
        let spawnable =
            survey.cells(&kinds).into_iter().map(|(kind, cells)| (kind, flat(cells))).collect();
        let at =
            asked.map(|cell| spawn_chances_in_words(&mut survey, &kinds, cell)).unwrap_or_default();
        let (torches, left_after_torches) = self
            .proof
            .then(|| survey.proof())
            .map(|Proofing { torches, left }| (torches, left))
            .unzip();
        drop(progress);
        let report = Report { spawnable, at, torches, left_after_torches, world: &scenario.world };
        output.write(&report, &report)
    }
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.at.is_empty() {
            return self.at.iter().try_for_each(|line| writeln!(f, "{line}"));
        }
        let cells = BTreeSet::from_iter(
            self.spawnable.values().flatten().map(|&(x, y, z, _)| BlockPos::new(x, y, z)),
        );
        writeln!(f, "Something can spawn naturally in {}.", counted(cells.len(), "cell"))?;
        for (kind, cells) in self.spawnable.iter().filter(|entry| !entry.1.is_empty()) {
            writeln!(f, "  {kind:<18} {}", cells.len())?;
        }
        if let Some((torches, left)) = self.torches.as_ref().zip(self.left_after_torches.as_ref()) {
            let places = Vec::from_iter(torches.iter().map(BlockPos::to_string)).join(", ");
            writeln!(
                f,
                "Tried: with {}, monsters have {} left. {places}",
                counted(torches.len(), "torch"),
                counted(left.len(), "cell")
            )?;
        }
        for y in
            BTreeSet::from_iter(cells.iter().map(|cell| cell.y)).into_iter().take(MAX_LEVELS_DRAWN)
        {
            let mut picture = Picture::new(self.world, y);
            cells
                .iter()
                .filter(|cell| cell.y == y)
                .for_each(|&cell| picture.mark(cell, 's', "spawnable"));
            self.torches
                .iter()
                .flatten()
                .filter(|cell| cell.y == y)
                .for_each(|&cell| picture.mark(cell, 'i', "a torch to place"));
            write!(f, "\n{picture}")?;
        }
        Ok(())
    }
}
