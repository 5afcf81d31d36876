//! One query of a Moving AI scenario, as a map with a crowd of one.

use std::path::Path;

use crate::crowd::CrowdSpec;
use crate::map::moving_ai::{GridQuery, read_grid, read_queries, to_scenario};
use crate::map::{Format, Loaded, decode};
use crate::math::{BlockBox, BlockPos};
use crate::rules::Rules;
use anyhow::{Context, Result};

use super::{Input, MapFlags, read_text};

pub fn is_scenario(bytes: &[u8]) -> bool {
    let text = decode("", &bytes[..bytes.len().min(24)]).unwrap_or_default();
    text.trim_start().strip_prefix("version").is_some_and(|rest| rest.trim_start().starts_with('1'))
}

pub fn open_query(
    source: &Input,
    path: &Path,
    flags: &MapFlags,
) -> Result<(Loaded, Vec<GridQuery>)> {
    let queries = read_queries(&source.name, &decode(&source.name, &source.bytes)?)?;
    let (number, count) = (flags.query.unwrap_or(1), queries.len());
    let query = queries
        .get(number.wrapping_sub(1))
        .with_context(|| format!("{}: there is no query {number}; it has {count}", source.name))?;
    let file = path.with_file_name(&query.map);
    let grids = read_grid(
        &file.display().to_string(),
        &read_text(&file).context("the scenario's grid must lie beside it")?,
    )?;
    let mut scenario =
        to_scenario(grids.around(query.start), flags.rules.unwrap_or(Rules::standard()))?;
    let [from, to] = [query.start, query.goal].map(|[x, z]| BlockBox::of(BlockPos::new(x, 1, z)));
    scenario.crowds.push(CrowdSpec::new(1, from, to));
    scenario.import.files.push(file);
    scenario.title = format!("Query {number} of {count}, on {}", query.map);
    let published = query
        .optimal
        .map(|length| format!(" Its published length is {length:.2}."))
        .unwrap_or_default();
    scenario.about = format!(
        "From {} to {}.{published} n steps through the search, P switches between JPS and A*, and G lists the queries.",
        from.min, to.min
    );
    Ok((Loaded { scenario, format: Format::MovingAi }, queries))
}
