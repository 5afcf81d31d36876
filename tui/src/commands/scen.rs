//! `scen`: a Moving AI scenario, checked against its published lengths.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use mobstep_core::internals::crowd::Planner;
use mobstep_core::internals::crowd::plan::{GridSearch, WalkGrid};
use mobstep_core::internals::map::decode;
use mobstep_core::internals::map::moving_ai::{GridQuery, read_grid, read_queries};
use serde::Serialize;

use super::{Outcome, Output};
use crate::input::{read_source, read_text};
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
}

#[derive(Default, Serialize)]
struct Report {
    planner: Planner,
    queries: usize,
    optimal: usize,
    lengths: Vec<Option<f64>>,
    expanded: u64,
    search_seconds: f64,
    /// One sentence for each query that did not give its published length.
    problems: Vec<String>,
}

impl Args {
    pub fn run(&self, output: &mut Output) -> Result<Outcome> {
        let source = read_source(&self.file)?;
        let queries = read_queries(&source.name, &decode(&source.name, &source.bytes)?)?;
        let mut report =
            Report { planner: self.planner, queries: queries.len(), ..Report::default() };
        let (progress, mut search) = (output.progress(queries.len() as u64), GridSearch::default());
        for same_map in queries.chunk_by(|a, b| a.map == b.map || self.map.is_some()) {
            let grid = self.grid(&same_map[0].map)?;
            search.make_room(&grid);
            let (first, started) = (report.lengths.len(), Instant::now());
            for query in same_map {
                let routed = search.find(&grid, self.planner, query.start, query.goal);
                report.lengths.push(routed.length);
                report.expanded += u64::from(routed.expanded);
                progress.advance(1);
            }
            report.search_seconds += started.elapsed().as_secs_f64();
            let results = same_map.iter().zip(&report.lengths[first..]);
            report
                .problems
                .extend(results.filter_map(|(query, &length)| problem(&grid, query, length)));
        }
        drop(progress);
        report.optimal = report.queries - report.problems.len();
        output.report(&report, &report)?;
        Ok(Outcome::of_check(report.problems.is_empty()))
    }

    fn grid(&self, named: &str) -> Result<WalkGrid> {
        let path = self.map.clone().unwrap_or_else(|| Path::new(&self.file).with_file_name(named));
        let text =
            read_text(&path).context("the scenario's grid is needed (--map FILE names it)")?;
        Ok(read_grid(&path.display().to_string(), &text)?)
    }
}

fn problem(grid: &WalkGrid, query: &GridQuery, length: Option<f64>) -> Option<String> {
    let mut ends = [("start", query.start), ("goal", query.goal)].into_iter();
    let what = match (length, ends.find(|end| !grid.is_free(end.1))) {
        (Some(length), _) if (length - query.optimal).abs() <= TOLERANCE => return None,
        (Some(length), _) => format!("the length is {length:.4}"),
        (None, Some((end, [x, z]))) if grid.contains([x, z]) => {
            format!("its {end} {x} {z} is inside a wall")
        }
        (None, Some((end, [x, z]))) => format!("its {end} {x} {z} is outside the map"),
        (None, None) => "there is no route".into(),
    };
    Some(format!("line {}: {what}, and {} is published", query.line, query.optimal))
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} of {} queries give the published length.", self.optimal, self.queries)?;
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
