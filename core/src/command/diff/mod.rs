//! `diff`: the first expansion or tick at which two sides differ.

mod compare;
mod side;

use std::fmt::{self, Display};

use crate::rules::Rules;
use crate::sim::MAX_TICKS;
use anyhow::{Result, ensure};
use compare::{Compared, Difference, first_difference};
use serde::Serialize;
use serde_json::Value;
use side::Side;

use super::{Input, MapInput, Outcome, Output, checks};
use crate::text::counted;

const DEFAULT_TICKS: u64 = 200;
/// Another program's trace has been through its number printing.
const TRACE_TOLERANCE: f64 = 1e-6;

/// The first expansion or tick at which two maps, releases, kinds or traces differ.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Diff {
    /// Side B. With none, the map again: under another release, unless `other_mob` is given.
    pub other: Option<Input>,
    /// The release of side B.
    pub other_rules: Option<String>,
    /// The mob kind of side B.
    pub other_mob: Option<String>,
    /// How many ticks to compare. With none, 200, or all of a trace.
    pub ticks: Option<u64>,
    /// Numbers this close count as equal. With none, 0, or 1e-6 against a trace.
    pub tolerance: Option<f64>,
}

#[derive(Serialize)]
struct Report {
    same: bool,
    first: Option<Difference>,
    compared: Compared,
    #[serde(skip)]
    labels: [String; 2],
}

impl Diff {
    pub(super) fn answer(&self, map: &MapInput, output: &mut Output) -> Result<Outcome> {
        checks::at_most("--ticks", self.ticks, MAX_TICKS)?;
        let other_rules = self.other_rules.as_deref().map(Rules::named).transpose()?;
        ensure!(
            self.tolerance.is_none_or(|tolerance| tolerance >= 0.0),
            "--tolerance must be 0 or more"
        );
        let source = map.input;
        let a = Side::open(source, &map.flags, output)?;
        let mut flags = map.flags.clone();
        flags.rules = other_rules.or(flags.rules);
        flags.mob = self.other_mob.clone().or(flags.mob);
        let b = match &self.other {
            Some(other) => Side::open(other, &flags, output)?,
            None => {
                ensure!(
                    a.rules().is_some(),
                    "{} is a trace: give a map or another trace to compare it with",
                    source.name
                );
                if self.other_rules.is_none() && self.other_mob.is_none() {
                    flags.rules = a.rules().map(Rules::counterpart);
                }
                Side::open(source, &flags, output)?
            }
        };
        let has_trace = a.rules().is_none() || b.rules().is_none();
        let tolerance = self.tolerance.unwrap_or(if has_trace { TRACE_TOLERANCE } else { 0.0 });
        let ticks =
            self.ticks.or(a.recorded_ticks().max(b.recorded_ticks())).unwrap_or(DEFAULT_TICKS);
        let labels = [a.label.clone(), b.label.clone()];
        let progress = output.progress("Comparing", None);
        let (first, compared) = first_difference([a, b], ticks, tolerance)?;
        drop(progress);
        let report = Report { same: first.is_none(), first, compared, labels };
        output.write(&report, &report)?;
        Ok(Outcome::of_check(report.same))
    }
}

fn plainly(value: &Value) -> String {
    match value {
        Value::Null => "nothing".into(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// One row for each number of a side, under the name of its field.
fn rows(side: &Value) -> Vec<(String, String)> {
    let Value::Object(fields) = side else { return Vec::new() };
    let row = |(key, value): (&String, &Value)| match value {
        Value::Array(parts) => ["x", "y", "z"]
            .iter()
            .zip(parts)
            .map(|(axis, part)| (format!("{key} {axis}"), plainly(part)))
            .collect(),
        _ => vec![(key.clone(), plainly(value))],
    };
    fields.iter().flat_map(row).collect()
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [label_a, label_b] = &self.labels;
        let Some(Difference { what, index, entity, a, b }) = &self.first else {
            let expansions = counted(self.compared.expansions, "expansion");
            let ticks = counted(self.compared.ticks, "tick");
            return writeln!(
                f,
                "{label_a} and {label_b} are the same, over {expansions} and {ticks}."
            );
        };
        let whose = entity.map(|id| format!(", for entity {id}")).unwrap_or_default();
        writeln!(f, "They first differ at {what} {index}{whose}:\n")?;
        let (a, b, width) = (rows(a), rows(b), label_a.len().max(24));
        writeln!(f, "  {:<10} {label_a:<width$}  {label_b}", "")?;
        for (name, _) in if a.len() < b.len() { &b } else { &a } {
            let [a, b] = [&a, &b]
                .map(|side| side.iter().find(|row| row.0 == *name).map_or("-", |row| &row.1));
            writeln!(f, "{} {name:<10} {a:<width$}  {b}", if a == b { ' ' } else { '>' })?;
        }
        Ok(())
    }
}
