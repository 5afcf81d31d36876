//! `scen`: a Moving AI scenario, checked against its published lengths.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};

use crate::crowd::plan::GridSearch;
use crate::crowd::{Moves, Planner};
use crate::map::moving_ai::{GridQuery, Grids, read_grid, read_queries};
use crate::map::{decode, expand_home};
use serde::Serialize;

use super::input::read_text;
use super::{Input, classified};
use super::{Outcome, Output};
use crate::Error;
use crate::text::grouped;

/// Published lengths have as few as two decimals.
const TOLERANCE: f64 = 0.01;
const MAX_LISTED: usize = 10;

/// Runs a Moving AI scenario against its published lengths.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scen {
    /// The grid. With none, the file that the scenario names, beside it.
    pub grid: Option<PathBuf>,
    /// Plain A*, in place of jump point search.
    pub a_star: bool,
    /// Only straight moves.
    pub without_diagonals: bool,
}

#[derive(Default, Serialize)]
struct Report {
    planner: Planner,
    queries: usize,
    optimal: usize,
    /// The queries with a route, but no published length to check it against.
    unchecked: usize,
    /// Why they have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'static str>,
    lengths: Vec<Option<f64>>,
    expanded: u64,
    search_seconds: f64,
    /// One sentence for each query that did not give its published length.
    problems: Vec<String>,
}

impl Scen {
    /// Writes the report.
    ///
    /// # Errors
    /// If the scenario or its grid cannot be read, or the output fails.
    pub fn run(&self, scenario: &Input, output: &mut Output) -> Result<Outcome, Error> {
        self.answer(scenario, output).map_err(classified)
    }

    fn answer(&self, source: &Input, output: &mut Output) -> Result<Outcome> {
        let planner = if self.a_star { Planner::AStar } else { Planner::Jps };
        let moves = if self.without_diagonals { Moves::Four } else { Moves::Eight };
        let mut queries = read_queries(&source.name, &decode(&source.name, &source.bytes)?)?;
        let mut report = Report { planner, queries: queries.len(), ..Report::default() };
        let (progress, mut search) =
            (output.progress("Routing", Some(queries.len() as u64)), GridSearch::new(moves));
        let has_diagonals =
            queries.iter().any(|query| query.optimal.is_some_and(|length| length.fract() != 0.0));
        if moves == Moves::Four && has_diagonals {
            report.note = Some("The published lengths are for 8 moves");
            queries.iter_mut().for_each(|query| query.optimal = None);
        } else if queries.iter().any(|query| query.optimal.is_none()) {
            report.note = Some("No length is published");
        }
        for same_map in queries.chunk_by(|a, b| a.map == b.map || self.grid.is_some()) {
            let grids = self.grids(source, &same_map[0].map)?;
            search.make_room(&grids.land);
            let (first, started) = (report.lengths.len(), Instant::now());
            for query in same_map {
                let routed =
                    search.find(grids.around(query.start), planner, query.start, query.goal);
                report.lengths.push(routed.length);
                report.expanded += u64::from(routed.expanded);
                progress.advance(1);
            }
            report.search_seconds += started.elapsed().as_secs_f64();
            let results = same_map.iter().zip(&report.lengths[first..]);
            report
                .problems
                .extend(results.filter_map(|(query, &length)| problem(&grids, query, length)));
        }
        drop(progress);
        let results = queries.iter().zip(&report.lengths);
        report.unchecked =
            results.filter(|(query, length)| query.optimal.is_none() && length.is_some()).count();
        report.optimal = report.queries - report.problems.len() - report.unchecked;
        output.write(&report, &report)?;
        Ok(Outcome::of_check(report.problems.is_empty()))
    }

    fn grids(&self, source: &Input, named: &str) -> Result<Grids> {
        let path = expand_home(
            self.grid.clone().unwrap_or_else(|| Path::new(&source.name).with_file_name(named)),
        );
        let text =
            read_text(&path).context("the scenario's grid is needed (--map FILE names it)")?;
        Ok(read_grid(&path.display().to_string(), &text)?)
    }
}

fn problem(grids: &Grids, query: &GridQuery, length: Option<f64>) -> Option<String> {
    let grid = grids.around(query.start);
    let mut ends = [("start", query.start), ("goal", query.goal)].into_iter();
    let what = match (length, ends.find(|end| !grid.is_free(end.1))) {
        (Some(length), _)
            if query.optimal.is_none_or(|optimal| (length - optimal).abs() <= TOLERANCE) =>
        {
            return None;
        }
        (Some(length), _) => format!("the length is {length:.4}"),
        (None, Some((_, goal)))
            if grids.around(goal).is_free(goal) && grid.is_free(query.start) =>
        {
            "no move leads between land and water".into()
        }
        (None, Some((end, [x, z]))) if grid.contains([x, z]) => {
            format!("its {end} {x} {z} is inside a wall")
        }
        (None, Some((end, [x, z]))) => format!("its {end} {x} {z} is outside the map"),
        (None, None) => "there is no route".into(),
    };
    let published = query.optimal.map(|length| format!(", and {length} is published"));
    Some(format!("line {}: {what}{}", query.line, published.unwrap_or_default()))
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.unchecked < self.queries || self.queries == 0 {
            writeln!(
                f,
                "{} of {} queries give the published length.",
                self.optimal,
                self.queries - self.unchecked
            )?;
        }
        if let Some(note) = self.note {
            let lengths = Vec::from_iter(
                self.lengths
                    .iter()
                    .take(MAX_LISTED)
                    .map(|length| length.map_or("none".into(), |length| format!("{length:.2}"))),
            );
            let more = if self.queries > MAX_LISTED { ", ...; --json lists all" } else { "" };
            writeln!(
                f,
                "{note}, so {} not checked. Lengths: {}{more}.",
                if self.unchecked == 1 {
                    "1 query is".into()
                } else {
                    format!("{} queries are", self.unchecked)
                },
                lengths.join(", ")
            )?;
        }
        self.problems.iter().take(MAX_LISTED).try_for_each(|problem| writeln!(f, "  {problem}"))?;
        if self.problems.len() > MAX_LISTED {
            writeln!(f, "  and {} more", self.problems.len() - MAX_LISTED)?;
        }
        let rate = grouped(self.queries as f64 / self.search_seconds.max(f64::EPSILON));
        let (planner, expanded) = (self.planner, grouped(self.expanded as f64));
        writeln!(
            f,
            "{planner} expanded {expanded} nodes in {:.3} s: {rate} queries a second.",
            self.search_seconds
        )
    }
}
