//! `path`: each mob's search.

use std::fmt::{self, Display};

use crate::explain::declined;
use crate::math::BlockPos;
use crate::path::{Path, Pathfinder, Query};
use crate::sim::{Scenario, State};
use crate::trace::{EntityId, Listener, SearchEvent, TraceEvent};
use crate::world::World;
use anyhow::Result;
use serde::Serialize;

use super::{MapInput, Outcome, Output};
use crate::text::appearance::initial;
use crate::text::{Picture, counted, ending_in_words, mob_heading, path_in_words};

pub const NO_AIM: &str =
    "No mob has an aim. Give one a `goto`, or ask with --mob KIND --from X,Y,Z --to X,Y,Z.\n";

/// Each mob's path search.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Paths {
    /// List every node expanded, with its g and f.
    pub trace: bool,
}

/// x, y, z, g and f.
pub type Pop = (i32, i32, i32, f32, f32);

#[derive(Serialize)]
pub struct Found<'a> {
    pub entity: EntityId,
    kind: &'static str,
    pub nodes: Vec<BlockPos>,
    types: Vec<&'static str>,
    reached: bool,
    target: BlockPos,
    distance: Option<u32>,
    expanded: u32,
    /// Why no search ran.
    #[serde(skip_serializing_if = "Option::is_none")]
    declined: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pops: Option<Vec<Pop>>,
    #[serde(skip)]
    heading: String,
    #[serde(skip)]
    path: Path,
    #[serde(skip)]
    world: &'a World,
}

#[derive(Serialize)]
struct Report<'a> {
    paths: Vec<Found<'a>>,
}

impl Paths {
    pub(super) fn answer(&self, map: &MapInput, output: &mut Output) -> Result<Outcome> {
        let scenario = map.open(output)?.scenario;
        let state = State::placed(&scenario)?;
        let progress = output.progress("Searching", None);
        let report = Report { paths: find_all(&scenario, &state, self.trace) };
        drop(progress);
        output.write(&report, &report)
    }
}

/// One for each mob with an aim.
pub fn find_all<'a>(scenario: &Scenario, state: &'a State, trace: bool) -> Vec<Found<'a>> {
    let (mut pathfinder, world) = (Pathfinder::default(), &state.world);
    let mut find = |row: usize, query: Query| {
        let (mut path, mut pops) = (Path::default(), Vec::new());
        let mut listen = |event| {
            if let TraceEvent::Search(SearchEvent::Popped(node)) = event {
                pops.push((node.at.x, node.at.y, node.at.z, node.g, node.f));
            }
        };
        let searched = if trace {
            query.run_observed(&mut pathfinder, &mut path, &mut Listener(&mut listen))
        } else {
            query.run(&mut pathfinder, &mut path)
        };
        let identity = state.entities.identities[row];
        Found {
            entity: identity.id,
            kind: identity.kind,
            nodes: path.cells().collect(),
            types: path.nodes.iter().map(|node| world.rules().type_name(node.kind)).collect(),
            reached: path.reached(),
            target: path.target,
            distance: path.distance(),
            expanded: path.expanded,
            declined: searched.err().map(|why| declined(why, query.search_mob.attributes.kind)),
            pops: trace.then_some(pops),
            heading: mob_heading(scenario, state, row),
            path,
            world,
        }
    };
    state.rows_with_orders().filter_map(|row| Some(find(row, state.query(row)?))).collect()
}

/// A way seen from above, on the level of its first block.
pub fn draw_way<'a>(world: &'a World, kind: &str, way: &[BlockPos]) -> Picture<'a> {
    let start = way.first().copied().unwrap_or_default();
    let mut picture = Picture::new(world, start.y);
    for &cell in way {
        match cell.y - start.y {
            0 => picture.mark(cell, 'o', "path"),
            1.. => picture.mark(cell, 'u', "path, higher up"),
            _ => picture.mark(cell, 'd', "path, lower down"),
        }
    }
    picture.mark(start, initial(kind), kind);
    picture
}

impl Display for Found<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}.", self.heading, path_in_words(&self.path))?;
        if let Some(reason) = &self.declined {
            return writeln!(f, "{reason}");
        }
        let expanded = counted(self.expanded, "node");
        let ending = ending_in_words(self.path.ending);
        let hint = if self.reached { "" } else { " `mobstep why` names the cause." };
        writeln!(f, "The search expanded {expanded}, until {ending}.{hint}\n")?;
        let mut picture = draw_way(self.world, self.kind, &self.nodes);
        picture.mark(self.target, 'X', "target");
        writeln!(f, "{picture}")?;
        for (node, kind) in self.nodes.iter().zip(&self.types) {
            writeln!(f, "  {node:<14} {kind}")?;
        }
        if let Some(pops) = &self.pops {
            writeln!(f, "\n{:>6}  {:<14} {:>9} {:>9}", "pop", "node", "g", "f")?;
            for (number, &(x, y, z, g, total)) in (1..).zip(pops) {
                writeln!(f, "{number:>6}  {:<14} {g:>9.3} {total:>9.3}", BlockPos::new(x, y, z))?;
            }
        }
        Ok(())
    }
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let paths: Vec<_> = self.paths.iter().map(Found::to_string).collect();
        if paths.is_empty() { f.write_str(NO_AIM) } else { f.write_str(&paths.join("\n")) }
    }
}
