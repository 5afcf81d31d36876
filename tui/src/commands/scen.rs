//! `scen`: a Moving AI scenario, checked against its published lengths.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use mobstep_core::internals::crowd::plan::GridSearch;
use mobstep_core::internals::crowd::{Moves, Planner};
use mobstep_core::internals::map::moving_ai::{GridQuery, Grids, read_grid, read_queries};
use mobstep_core::internals::map::{decode, expand_home};
use serde::Serialize;

use super::{Outcome, Output};
use crate::input::{moves_parser, read_source, read_text};
use crate::text::grouped;

/// Published lengths have as few as two decimals.
const TOLERANCE: f64 = 0.01;
const MAX_LISTED: usize = 10;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The scenario
    #[arg(value_name = "FILE.scen")]
    file: String,
    /// The grid [default: the file that the scenario names, beside it]
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Jump point search, or plain A* on the same grid
    #[arg(long, default_value = "jps", value_parser = PossibleValuesParser::new(Planner::NAMES).map(|name| Planner::named(&name).unwrap_or_default()))]
    planner: Planner,
    /// Straight and diagonal moves, or only straight ones
    #[arg(long, default_value = "8", value_parser = moves_parser())]
    moves: Moves,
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

impl Args {
    pub fn run(&self, output: &mut Output) -> Result<Outcome> {
        let source = read_source(&self.file)?;
        let mut queries = read_queries(&source.name, &decode(&source.name, &source.bytes)?)?;
        let mut report =
            Report { planner: self.planner, queries: queries.len(), ..Report::default() };
        let (progress, mut search) =
            (output.progress("Routing", Some(queries.len() as u64)), GridSearch::new(self.moves));
        let has_diagonals =
            queries.iter().any(|query| query.optimal.is_some_and(|length| length.fract() != 0.0));
        if self.moves == Moves::Four && has_diagonals {
            report.note = Some("The published lengths are for 8 moves");
            queries.iter_mut().for_each(|query| query.optimal = None);
        } else if queries.iter().any(|query| query.optimal.is_none()) {
            report.note = Some("No length is published");
        }
        for same_map in queries.chunk_by(|a, b| a.map == b.map || self.map.is_some()) {
            let grids = self.grids(&same_map[0].map)?;
            search.make_room(&grids.land);
            let (first, started) = (report.lengths.len(), Instant::now());
            for query in same_map {
                let routed =
                    search.find(grids.around(query.start), self.planner, query.start, query.goal);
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
        output.report(&report, &report)?;
        Ok(Outcome::of_check(report.problems.is_empty()))
    }

    fn grids(&self, named: &str) -> Result<Grids> {
        let path = expand_home(
            self.map.clone().unwrap_or_else(|| Path::new(&self.file).with_file_name(named)),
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
