//! `reach`: every block that a mob can get to, and whether its pen holds.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use crate::explain::{self, PenVerdict, check_pen, declined, reach};
use crate::math::{BlockBox, BlockPos};
use crate::sim::{Repeats, Scenario, Scratch, State};
use crate::trace::EntityId;
use crate::world::World;
use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use super::checks;
use super::path::draw_way;
use super::run::repeats::{self, in_percent};
use super::{MapInput, Outcome, Output};
use crate::text::appearance::initial;
use crate::text::{Picture, counted, mob_heading};

const MAX_LEVELS_DRAWN: usize = 6;
const USUAL_REPEATS: u32 = 32;
const WANDERING_TICKS: u64 = 6000;
const MAX_MOBS_LISTED: usize = 8;

/// Every block that a mob can get to, and whether its pen holds.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reach {
    /// Check that no mob in this box can leave it.
    pub inside: Option<[[i32; 3]; 2]>,
    /// With `inside`, also let the mobs wander for five minutes, so many times. With none, 32 on a map with `ai`.
    pub repeats: Option<u32>,
}

#[derive(Serialize)]
struct Report<'a> {
    entity: EntityId,
    kind: &'static str,
    blocks: Vec<BlockPos>,
    way_out: Option<Vec<BlockPos>>,
    drops: Vec<[BlockPos; 2]>,
    cut_short: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    holds: Option<bool>,
    /// One for each mob in the box.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    mobs: Vec<PenVerdict>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wandering: Option<Repeats>,
    #[serde(skip)]
    heading: String,
    #[serde(skip)]
    pen: Option<BlockBox>,
    #[serde(skip)]
    world: &'a World,
}

impl Reach {
    pub(super) fn answer(&self, map: &MapInput, output: &mut Output) -> Result<Outcome> {
        let inside = self.inside.map(checks::cells).transpose()?;
        repeats::check(self.repeats)?;
        let opened = map.open(output)?;
        let (state, scenario) = (State::placed(&opened.scenario)?, &opened.scenario);
        // Of a pen, the question is about a mob that is in it.
        let is_penned = |id: &EntityId| {
            inside.is_some_and(|pen| pen.contains(scenario.mobs[id.index()].at.cell()))
        };
        let penned = opened
            .subject
            .into_iter()
            .chain((0..scenario.mobs.len() as u32).map(EntityId))
            .find(is_penned);
        let row = penned.or(opened.subject).and_then(|id| state.entities.row_of(id));
        let (row, search_mob) = row
            .and_then(|row| Some((row, state.entities.search_mob(row, &state.world)?)))
            .context("the map has no mob: give one with --mob KIND --from X,Y,Z")?;
        let (progress, mut scratch) = (output.progress("Exploring", None), Scratch::default());
        let found = match reach(&state.world, &search_mob, inside, &mut scratch.tick.pathfinder) {
            Err(why) if inside.is_none() => {
                bail!(declined(why, search_mob.attributes.kind))
            }
            found => found.unwrap_or_else(|_| explain::Reach {
                blocks: vec![search_mob.at.cell()],
                ..Default::default()
            }),
        };
        let asked = (0..scenario.mobs.len())
            .filter(|&other| other == row || is_penned(&EntityId(other as u32)));
        let mobs =
            Vec::from_iter(asked.filter_map(|row| check_pen(&state, row, inside?, &mut scratch)));
        drop(progress);
        let has_ai = scenario.mobs.iter().any(|mob| mob.decides(scenario.ai));
        let repeats = self.repeats.or(has_ai.then_some(USUAL_REPEATS)).filter(|_| inside.is_some());
        let wandering = repeats
            .map(|count| {
                repeats::measure(
                    &Scenario { ai: true, ..scenario.clone() },
                    count,
                    WANDERING_TICKS,
                    inside,
                    output,
                )
            })
            .transpose()?;
        let has_leaked =
            wandering.as_ref().and_then(|found| found.out).is_some_and(|out| out.share > 0.0);
        let way_out = mobs.iter().find_map(|verdict| verdict.way_out.clone());
        ensure!(
            inside.is_none() || way_out.is_some() || !found.cut_short,
            "the box has more than {} blocks to get to, which is the limit",
            found.blocks.len()
        );
        let report = Report {
            entity: state.entities.identities[row].id,
            kind: search_mob.attributes.kind.name,
            way_out,
            wandering,
            holds: inside.map(|_| !has_leaked && mobs.iter().all(|verdict| verdict.holds)),
            mobs,
            blocks: found.blocks,
            drops: found.drops,
            cut_short: found.cut_short,
            heading: mob_heading(scenario, &state, row),
            pen: inside,
            world: &state.world,
        };
        output.write(&report, &report)?;
        Ok(Outcome::of_check(report.holds != Some(false)))
    }
}

impl Report<'_> {
    fn draw_levels(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = self.blocks[0];
        let mut levels =
            Vec::from_iter(BTreeSet::from_iter(self.blocks.iter().map(|block| block.y)));
        levels.sort_by_key(|y| y.abs_diff(start.y));
        for &y in levels.iter().take(MAX_LEVELS_DRAWN) {
            let mut picture = Picture::new(self.world, y);
            let ledges =
                self.drops.iter().map(|&[ledge, _]| (ledge, 'v', "a one-way drop starts here"));
            let blocks = self.blocks.iter().map(|&block| (block, 'o', "it can get here"));
            let marks = blocks.chain(ledges).chain([(start, initial(self.kind), self.kind)]);
            for (cell, letter, meaning) in marks.filter(|mark| mark.0.y == y) {
                picture.mark(cell, letter, meaning);
            }
            write!(f, "\n{picture}")?;
        }
        match levels.len().saturating_sub(MAX_LEVELS_DRAWN) {
            0 => Ok(()),
            more => writeln!(
                f,
                "\nNot drawn: {}. --json lists every block.",
                counted(more, "more level")
            ),
        }
    }
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let blocks = counted(self.blocks.len(), "block");
        let drops = counted(self.drops.len(), "one-way drop");
        let at_least = if self.cut_short { "at least " } else { "" };
        writeln!(f, "{} can get to {at_least}{blocks}, with {drops}.", self.heading)?;
        let Some(pen) = self.pen else { return self.draw_levels(f) };
        let leaking = self.mobs.iter().find(|verdict| verdict.way_out.is_some());
        let verdict = match (self.holds, leaking) {
            (Some(true), _) => "holds",
            (_, Some(_)) => "leaks",
            _ if self
                .wandering
                .as_ref()
                .and_then(|found| found.out)
                .is_some_and(|out| out.share > 0.0) =>
            {
                "leaks"
            }
            _ => "is not shown to hold",
        };
        writeln!(f, "The pen {pen} {verdict}.")?;
        let mut notable = Vec::from_iter(&self.mobs);
        notable.sort_by_key(|mob| mob.holds);
        for PenVerdict { entity, kind, text, false_ways, .. } in
            notable.iter().take(MAX_MOBS_LISTED)
        {
            writeln!(f, "  {kind} {entity}: {text}")?;
            for walk in false_ways.iter().take(MAX_MOBS_LISTED) {
                writeln!(
                    f,
                    "    Its search accepts a way that its body cannot pass. {}",
                    walk.text
                )?;
            }
        }
        if let Some(Repeats { repeats, out: Some(out), runs_with_a_leak: Some(runs), .. }) =
            self.wandering
        {
            writeln!(
                f,
                "Left to wander and push for five minutes, {repeats} times: {} of the mobs get out, in {} of the runs.",
                in_percent(out),
                in_percent(runs)
            )?;
        }
        if let Some((mob, way)) = leaking.zip(self.way_out.as_ref()) {
            writeln!(
                f,
                "The way out: {}.",
                Vec::from_iter(way.iter().map(BlockPos::to_string)).join(", ")
            )?;
            return write!(f, "\n{}", draw_way(self.world, mob.kind, way));
        }
        let pushing = if self.wandering.is_some() {
            ""
        } else {
            "mobs pushing each other out (--repeats tries that), "
        };
        writeln!(f, "Not covered: {pushing}blows, teleports, and babies (--baby asks about one).")?;
        self.draw_levels(f)
    }
}
