//! Condenses the full block and mob data of a release into the tables of `core/data`.

mod blocks;
mod goals;
mod mobs;
mod spawn_lists;

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use flate2::read::GzDecoder;
use serde_json::Value;

use crate::in_repository;

/// The one release whose light masks are listed. The others' states are matched to it by name.
const LIGHT_SHAPES: &str = "light-shapes-26.2.jsonl.gz";

/// The data that exists for 26.2 alone, or that stands in where an older release's lacks a field.
struct Newest {
    kinds: Vec<Value>,
    seats: Vec<Value>,
    goals: Vec<Value>,
    natural: Value,
}

impl Newest {
    fn read(data: &Path) -> Result<Self> {
        let lines = |name: &str| read_lines(&data.join(format!("{name}-26.2.jsonl")));
        let natural = serde_json::from_slice(&fs::read(data.join("natural-26.2.json"))?)?;
        Ok(Newest {
            kinds: lines("mobs")?,
            seats: lines("seats")?,
            goals: lines("goals")?,
            natural,
        })
    }
}

#[derive(clap::Args)]
pub struct Args {
    /// The folder with blocks-RELEASE.jsonl.gz, mobs-RELEASE.jsonl, 26.2's further files and the arc tables
    data: PathBuf,
    release: String,
    /// For a new release: the one whose table gives the keys that the data lacks
    #[arg(long, value_name = "RELEASE")]
    like: Option<String>,
}

impl Args {
    pub fn run(&self) -> Result<()> {
        let Args { data, release, like } = self;
        let out = in_repository("core/data");
        let states = read_lines(&data.join(format!("blocks-{release}.jsonl.gz")))?;
        let light_shapes = read_lines(&data.join(LIGHT_SHAPES))?;
        let kinds = read_lines(&data.join(format!("mobs-{release}.jsonl")))?;
        let newest = Newest::read(data)?;
        let arcs = serde_json::from_slice(&fs::read(data.join("atan2-tables.json"))?)?;
        let old =
            fs::read_to_string(out.join(format!("mobs-{}.txt", like.as_ref().unwrap_or(release))))
                .context("there is no table of kinds to start from: name a release with --like")?;
        fs::write(
            out.join(format!("blocks-{release}.txt")),
            blocks::table(&states, &light_shapes, &newest.natural),
        )?;
        fs::write(out.join(format!("mobs-{release}.txt")), mobs::table(&kinds, &newest, &old))?;
        fs::write(out.join("spawn-lists.txt"), spawn_lists::table(&newest.natural))?;
        fs::write(out.join("goals.txt"), goals::table(&newest.goals))?;
        let colours = serde_json::from_slice(&fs::read(data.join("colours.json"))?)?;
        fs::write(in_repository("tui/src/ui/view/colours.txt"), colour_table(&colours))?;
        Ok(fs::write(out.join("arcs.rs"), arc_table(&arcs))?)
    }
}

pub fn write_legacy_blocks(legacy_json: &Path) -> Result<()> {
    let table = legacy_table(&serde_json::from_slice(&fs::read(legacy_json)?)?);
    Ok(fs::write(in_repository("core/data/legacy-blocks.txt"), table)?)
}

fn read_lines(path: &Path) -> Result<Vec<Value>> {
    let file = File::open(path).with_context(|| path.display().to_string())?;
    let zipped = path.extension().is_some_and(|extension| extension == "gz");
    let bytes: Box<dyn Read> = if zipped { Box::new(GzDecoder::new(file)) } else { Box::new(file) };
    BufReader::new(bytes).lines().map(|line| Ok(serde_json::from_str(&line?)?)).collect()
}

/// From `legacy.json` of the npm package minecraft-data.
fn legacy_table(legacy: &Value) -> String {
    const HEADER: &str = "\
# The block state of each numeric id and data value. Made by `cargo xtask`, from legacy.json
# of PrismarineJS minecraft-data (MIT licence, Copyright (c) PrismarineJS contributors).
";
    let line = |(id, state): (&String, &Value)| {
        // The format does not store the corners of stairs, and the source fills in arbitrary ones.
        let state = text(state)
            .trim_start_matches("minecraft:")
            .replace("shape=outer_right", "shape=straight");
        format!("{id} {state}\n")
    };
    HEADER.to_owned()
        + &legacy["blocks"].as_object().into_iter().flatten().map(line).collect::<String>()
}

fn colour_table(colours: &Value) -> String {
    let line = |(name, colour): (&String, &Value)| {
        format!("{name} {}\n", text(colour).trim_start_matches('#'))
    };
    let lines = String::from_iter(colours.as_object().into_iter().flatten().map(line));
    format!("# The mean colour of each block. Made by `cargo xtask`.\n{lines}")
}

fn arc_table(arcs: &Value) -> String {
    let rows = items(&arcs["asin_tab"]).iter().zip(items(&arcs["cos_tab"]));
    let bits = |value: &Value| value.as_f64().unwrap_or_default().to_bits();
    let rows: String = rows
        .map(|(arc, cosine)| format!("    [{:#018x}, {:#018x}],\n", bits(arc), bits(cosine)))
        .collect();
    format!("// The bits of asin(k / 256) and of its cosine. Made by `cargo xtask`.\n[\n{rows}]\n")
}

/// A list's items; none if the field is missing.
fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A number that the game holds as a float, in its shortest form.
fn float(value: &Value, missing: f32) -> f32 {
    value.as_f64().map_or(missing, |number| number as f32)
}

fn join<T: ToString>(parts: impl IntoIterator<Item = T>, separator: &str) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(separator)
}
