//! The grid maps and scenarios of the Moving AI benchmarks.

use super::MapError;
use super::sketch::WALL_HEIGHT;
use crate::crowd::plan::{Cell, WalkGrid};
use crate::math::{BlockBox, BlockPos};
use crate::rules::Rules;
use crate::sim::Scenario;
use crate::world::{MAX_SPAN, WorldError};

/// Multi-agent maps add `E`, and use it and `S` for free cells with a purpose.
const LAND: &str = ".GSE";
const WATER: char = 'W';
const BLOCKED: &str = "@OT";

/// Water can be crossed, but no move leads between it and land.
pub struct Grids {
    pub land: WalkGrid,
    pub water: WalkGrid,
}

impl Grids {
    /// The grid on which a route from this cell lies.
    pub fn around(&self, start: Cell) -> &WalkGrid {
        if self.water.is_free(start) { &self.water } else { &self.land }
    }
}

pub(super) fn is_grid(text: &str) -> bool {
    let mut words = text.split_whitespace();
    words.next() == Some("type") && words.next().is_some_and(|word| !word.starts_with('='))
}

pub fn read_grid(file: &str, text: &str) -> Result<Grids, MapError> {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let (mut width, mut height) = (None, None);
    for line in lines.by_ref().take_while(|&line| line != "map") {
        let length = |number: &str| {
            let length = number
                .trim()
                .parse::<usize>()
                .ok()
                .filter(|length| (1..=MAX_SPAN as usize).contains(length));
            length.ok_or_else(|| {
                MapError::about(file, text, number, format!("expected a size from 1 to {MAX_SPAN}"))
            })
        };
        match line.split_once(char::is_whitespace) {
            Some(("type", _)) => {}
            Some(("width", number)) => width = Some(length(number)?),
            Some(("height", number)) => height = Some(length(number)?),
            _ => {
                return Err(MapError::about(
                    file,
                    text,
                    line,
                    "expected `type`, `height`, `width` or `map`, as in a Moving AI map",
                ));
            }
        }
    }
    let (width, height) = width
        .zip(height)
        .ok_or_else(|| MapError::new(file, "the header lacks `width` or `height`"))?;
    let rows: Vec<&str> = lines.take(height + 1).collect();
    for row in &rows {
        if let Some(bad) =
            row.matches(|c: char| !BLOCKED.contains(c) && !LAND.contains(c) && c != WATER).next()
        {
            return Err(MapError::about(
                file,
                text,
                bad,
                format!("unknown character `{bad}`; a Moving AI map has . G S E @ O T W"),
            ));
        } else if row.len() != width {
            return Err(MapError::about(
                file,
                text,
                row,
                format!("this row has {} cells, and the header says {width}", row.len()),
            ));
        }
    }
    if rows.len() != height {
        let count = if rows.len() > height { "more".into() } else { rows.len().to_string() };
        return Err(MapError::new(
            file,
            format!("the header says {height} rows, but there are {count}"),
        ));
    }
    let grid = |holds: fn(char) -> bool| {
        WalkGrid::new([0, 0], width as i32, height as i32, |[x, z]| {
            holds(rows[z as usize].as_bytes()[x as usize].into())
        })
    };
    Ok(Grids { land: grid(|cell| LAND.contains(cell)), water: grid(|cell| cell == WATER) })
}

/// A floor at y = 0, with walls on it.
pub fn to_scenario(grid: &WalkGrid, rules: &'static Rules) -> Result<Scenario, WorldError> {
    let (mut scenario, stone) = (Scenario::new(rules), rules.blocks().builtin("stone"));
    scenario.world.include(BlockBox::between(
        BlockPos::ZERO,
        BlockPos::new(grid.width - 1, 0, grid.depth - 1),
    ))?;
    for cell @ [x, z] in grid.cells() {
        let top = if grid.is_free(cell) { 0 } else { WALL_HEIGHT };
        for y in 0..=top {
            scenario.world.place(BlockPos::new(x, y, z), stone)?;
        }
    }
    Ok(scenario)
}

#[derive(Clone, Debug, PartialEq)]
pub struct GridQuery {
    /// In the scenario file, counted from 1.
    pub line: usize,
    /// The map's file name, without the folders that the scenario gives: those mislead.
    pub map: String,
    pub start: Cell,
    pub goal: Cell,
    /// `None` if the scenario publishes no length.
    pub optimal: Option<f64>,
}

pub fn read_queries(file: &str, text: &str) -> Result<Vec<GridQuery>, MapError> {
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|line| !line.1.is_empty());
    let header = lines.next().map_or(text, |line| line.1);
    if !matches!(header.split_whitespace().collect::<Vec<_>>()[..], ["version", "1" | "1.0"]) {
        return Err(MapError::about(
            file,
            text,
            header,
            "a Moving AI scenario begins with `version 1`",
        ));
    }
    let query = |(line, row): (usize, &str)| {
        let mut words: Vec<&str> = row.split_whitespace().collect();
        // Some scenarios leave the length out: then only six numbers follow the map's name.
        if words.iter().rev().take_while(|word| word.parse::<f64>().is_ok()).count() == 6 {
            words.push("0");
        }
        let [_bucket, ref name @ .., _width, _height, x0, z0, x1, z1, optimal] = words[..] else {
            return Err(MapError::about(
                file,
                text,
                row,
                "expected bucket, map, width, height, start x, start y, goal x, goal y and length",
            ));
        };
        let whole = |word: &str| {
            word.parse::<u16>()
                .map(i32::from)
                .map_err(|_| MapError::about(file, text, word, "expected a coordinate"))
        };
        let length = optimal.parse::<f64>().ok().filter(|length| length.is_finite());
        let length =
            length.ok_or_else(|| MapError::about(file, text, optimal, "expected a length"))?;
        let (start, goal) = ([whole(x0)?, whole(z0)?], [whole(x1)?, whole(z1)?]);
        Ok(GridQuery {
            line,
            map: name.join(" ").rsplit(['/', '\\']).next().unwrap_or_default().to_owned(),
            start,
            goal,
            // Others put 0 or -1 in its place.
            optimal: (length > 0.0 || length == 0.0 && start == goal).then_some(length),
        })
    };
    lines.map(query).collect()
}
