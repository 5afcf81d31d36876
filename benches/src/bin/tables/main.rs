//! Condenses the full block and mob data of a release into the tables of `core/data`.
//!
//! Usage: `cargo run -p mobstep-benches --bin tables -- DATA_FOLDER core/data [LEGACY_JSON]`

mod blocks;
mod mobs;

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use flate2::read::GzDecoder;
use mobstep_core::internals::rules::Rules;
use serde_json::Value;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The one release whose light masks are listed. The others' states are matched to it by name.
const LIGHT_SHAPES: &str = "light-shapes-26.2.jsonl.gz";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [data, out, legacy @ ..] = arguments.as_slice() else {
        return Err("usage: tables DATA_FOLDER OUTPUT_FOLDER [LEGACY_JSON]".into());
    };
    let (data, out) = (Path::new(data), Path::new(out));
    let light_shapes = read_lines(&data.join(LIGHT_SHAPES))?;
    for release in Rules::all().map(|rules| rules.name) {
        let states = read_lines(&data.join(format!("blocks-{release}.jsonl.gz")))?;
        let table = blocks::table(&states, &light_shapes);
        fs::write(out.join(format!("blocks-{release}.txt")), table)?;
        let kinds = read_lines(&data.join(format!("mobs-{release}.jsonl")))?;
        fs::write(out.join(format!("mobs-{release}.txt")), mobs::table(&kinds))?;
    }
    if let [path] = legacy {
        fs::write(
            out.join("legacy-blocks.txt"),
            legacy_table(&serde_json::from_slice(&fs::read(path)?)?),
        )?;
    }
    let arcs = serde_json::from_slice(&fs::read(data.join("atan2-tables.json"))?)?;
    Ok(fs::write(out.join("arcs.rs"), arc_table(&arcs))?)
}

fn read_lines(path: &Path) -> Result<Vec<Value>> {
    let file = File::open(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let zipped = path.extension().is_some_and(|extension| extension == "gz");
    let bytes: Box<dyn Read> = if zipped { Box::new(GzDecoder::new(file)) } else { Box::new(file) };
    BufReader::new(bytes).lines().map(|line| Ok(serde_json::from_str(&line?)?)).collect()
}

/// From `legacy.json` of the npm package minecraft-data.
fn legacy_table(legacy: &Value) -> String {
    const HEADER: &str = "\
# The block state of each numeric id and data value. Made by the `tables` tool, from legacy.json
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

fn arc_table(arcs: &Value) -> String {
    let rows = items(&arcs["asin_tab"]).iter().zip(items(&arcs["cos_tab"]));
    let bits = |value: &Value| value.as_f64().unwrap_or_default().to_bits();
    let rows: String = rows
        .map(|(arc, cosine)| format!("    [{:#018x}, {:#018x}],\n", bits(arc), bits(cosine)))
        .collect();
    format!(
        "// The bits of asin(k / 256) and of its cosine. Made by the `tables` tool.\n[\n{rows}]\n"
    )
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

/// The names whose condition holds, as one word of a table.
fn flag_list<'a>(flags: impl IntoIterator<Item = (&'a str, bool)>) -> String {
    let set = join(flags.into_iter().filter(|flag| flag.1).map(|flag| flag.0), ",");
    if set.is_empty() { "-".into() } else { set }
}
