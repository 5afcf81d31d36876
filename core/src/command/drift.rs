//! `drift`: whether the map's streams carry a mob to their end, and how long they take.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};

use crate::explain::{self, Fate, MAX_SETTLING_TICKS, drift, drifts, settle};
use crate::math::{BlockPos, Vec3};
use crate::sim::{MobSpec, Scratch, State};
use crate::world::World;
use anyhow::{Result, ensure};
use serde::Serialize;

use super::checks;
use super::input::MapFlags;
use super::{MapInput, Outcome, Output};
use crate::text::{Picture, counted, flow_warning, seconds};

const MAX_LISTED: usize = 6;

/// Whether the streams carry a mob to their end, and where it comes to rest instead.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Drift {
    /// The end of the stream. With none, any collector, or else any drop of three blocks.
    pub into: Option<[[i32; 3]; 2]>,
}

#[derive(Serialize)]
struct Report<'a> {
    kind: &'static str,
    /// Whether it is carried to the end from every cell.
    carries: bool,
    mean_ticks: Option<f64>,
    longest_ticks: Option<u64>,
    /// Where mobs come to rest instead.
    rests: Vec<BlockPos>,
    cells: Vec<explain::Drift>,
    #[serde(skip)]
    world: &'a World,
}

impl Drift {
    pub(super) fn answer(&self, map: &MapInput, output: &mut Output) -> Result<Outcome> {
        let into = self.into.map(checks::cells).transpose()?;
        // The kind and the start are this command's own business, and need no mob on the map.
        let MapFlags { mob, from, baby, .. } = &map.flags;
        let flags = MapFlags { mob: None, from: None, baby: false, ..map.flags.clone() };
        let scenario = MapInput { flags, ..*map }.open(output)?.scenario;
        let kind = mob
            .as_deref()
            .map_or(Ok(scenario.usual_kind()), |name| scenario.rules().mob_kind(name))?;
        let attributes =
            MobSpec { baby: *baby, ..MobSpec::new(kind, Vec3::ZERO) }.attributes(scenario.rules());
        let (progress, mut scratch) = (output.progress("Drifting", None), Scratch::default());
        let settled = settle(&State::placed(&scenario)?, &mut scratch);
        let cells = match from {
            Some(at) => vec![drift(&settled, attributes, at.cell(), into, &mut scratch)],
            None => drifts(&settled, attributes, into),
        };
        drop(progress);
        ensure!(
            !cells.is_empty(),
            "the map has no water over a floor, with room for {}",
            kind.with_article()
        );
        output.warn(flow_warning(&settled));
        output.warn((settled.tick >= MAX_SETTLING_TICKS).then(|| {
            format!(
                "the fluids have not come to rest in {MAX_SETTLING_TICKS} ticks, which is the limit"
            )
        }));
        let times = Vec::from_iter(
            cells.iter().filter(|cell| cell.fate == Fate::Carried).map(|cell| cell.ticks),
        );
        let report = Report {
            kind: kind.name,
            carries: times.len() == cells.len(),
            mean_ticks: (!times.is_empty())
                .then(|| times.iter().sum::<u64>() as f64 / times.len() as f64),
            longest_ticks: times.iter().copied().max(),
            rests: Vec::from_iter(BTreeSet::from_iter(
                cells.iter().filter(|cell| cell.fate == Fate::Rests).map(|cell| cell.to),
            )),
            cells,
            world: &settled.world,
        };
        output.write(&report, &report)
    }
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let carried = self.cells.iter().filter(|cell| cell.fate == Fate::Carried).count();
        write!(
            f,
            "The water carries the {} to its end from {carried} of {}",
            self.kind,
            counted(self.cells.len(), "cell")
        )?;
        match self.mean_ticks.zip(self.longest_ticks) {
            Some((mean, longest)) => writeln!(
                f,
                ", in {:.1} s on average and {:.1} s at most.",
                mean * seconds(1),
                seconds(longest)
            )?,
            None => writeln!(f, ".")?,
        }
        let mut others = BTreeMap::<_, usize>::new();
        self.cells
            .iter()
            .filter(|cell| cell.fate != Fate::Carried)
            .for_each(|cell| *others.entry((cell.fate, cell.to)).or_default() += 1);
        let mut others = Vec::from_iter(others);
        others.sort_by_key(|entry| std::cmp::Reverse(entry.1));
        for ((fate, at), count) in others.iter().take(MAX_LISTED) {
            let what = match fate {
                Fate::Dies => "dies",
                Fate::Rests => "comes to rest",
                _ => "is lost, or still adrift,",
            };
            writeln!(f, "  From {} it {what} at {at}.", counted(*count, "cell"))?;
        }
        for y in BTreeSet::from_iter(self.cells.iter().map(|cell| cell.from.y))
            .into_iter()
            .rev()
            .take(MAX_LISTED)
        {
            let mut picture = Picture::new(self.world, y);
            for cell in self.cells.iter().filter(|cell| cell.from.y == y) {
                let (letter, meaning) = if cell.fate == Fate::Carried {
                    ('o', "carried to the end")
                } else {
                    ('x', "not carried")
                };
                picture.mark(cell.from, letter, meaning);
            }
            self.rests
                .iter()
                .filter(|cell| cell.y == y)
                .for_each(|&cell| picture.mark(cell, 'R', "comes to rest here"));
            write!(f, "\n{picture}")?;
        }
        Ok(())
    }
}
