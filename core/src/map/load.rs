//! Choosing a reader by what an input holds, never by its name.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::{MapError, decode, file, import, moving_ai, sketch};
use crate::limits;
use crate::math::{BlockBox, BlockPos};
use crate::rules::Rules;
use crate::sim::Scenario;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Toml,
    Json,
    Sketch,
    MovingAi,
    Build,
    World,
}

#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    /// Overrides the map's own.
    pub rules: Option<&'static Rules>,
    /// The box to take from a world folder.
    pub region: Option<BlockBox>,
    /// Added to the coordinates of a build or a world.
    pub offset: BlockPos,
    /// What some letters of a sketch stand for.
    pub letters: Vec<(char, String)>,
    /// How many `base` keys have been followed to get here.
    pub depth: usize,
}

impl LoadOptions {
    pub(super) fn rules(&self) -> &'static Rules {
        self.rules.unwrap_or(Rules::standard())
    }
}

#[derive(Clone, Debug)]
pub struct Loaded {
    pub scenario: Scenario,
    pub format: Format,
}

/// A leading `~` stands for the home folder, as in a shell.
pub fn expand_home(path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}

/// Reads everything, unless that is more than `limit` bytes.
pub fn read_limited(name: &str, source: impl Read, limit: u64) -> Result<Vec<u8>, MapError> {
    let mut bytes = Vec::new();
    source
        .take(limit + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| MapError::io(name, format!("cannot read it: {error}")))?;
    if bytes.len() as u64 > limit {
        return Err(MapError::new(
            name,
            format!("it is larger than the limit of {} MiB", limit >> 20),
        ));
    }
    Ok(bytes)
}

pub fn load_path(path: &Path, options: LoadOptions) -> Result<Loaded, MapError> {
    let name = path.display().to_string();
    if import::is_world(path) {
        return Ok(Loaded { scenario: import::read_world(path, &options)?, format: Format::World });
    }
    let file = File::open(path)
        .map_err(|error| MapError::io(&name, format!("cannot open it: {error}")))?;
    load_bytes(
        &name,
        &read_limited(&name, file, limits::FILE_BYTES)?,
        path.parent().unwrap_or(Path::new("")),
        options,
    )
}

/// `name` is for messages, and `folder` is where a `base` file is looked for.
pub fn load_bytes(
    name: &str,
    bytes: &[u8],
    folder: &Path,
    options: LoadOptions,
) -> Result<Loaded, MapError> {
    if options.region.is_some() {
        return Err(MapError::new(
            name,
            "a box can only be taken from a world folder or a region file",
        ));
    }
    if options.letters.is_empty()
        && let Some(scenario) = import::read_binary(name, bytes, &options)?
    {
        return Ok(Loaded { scenario, format: Format::Build });
    }
    let text = decode(name, bytes)?;
    let format = if options.letters.is_empty() { text_format(&text) } else { Format::Sketch };
    if options.offset != BlockPos::ZERO && format != Format::Build {
        return Err(MapError::new(name, "only a build or a world can be given an offset"));
    }
    let scenario = match format {
        Format::Toml => file::read_toml(name, &text, folder, options)?,
        Format::Json => return load_json(name, &text, folder, options),
        Format::Sketch => sketch::read(name, &text, &options)?,
        Format::MovingAi => {
            moving_ai::to_scenario(&moving_ai::read_grid(name, &text)?.land, options.rules())
                .map_err(|error| MapError::new(name, error))?
        }
        Format::Build | Format::World => import::read_snbt(name, &text, &options)?,
    };
    Ok(Loaded { scenario, format })
}

pub fn load_json(
    name: &str,
    text: &str,
    folder: &Path,
    options: LoadOptions,
) -> Result<Loaded, MapError> {
    Ok(Loaded { scenario: file::read_json(name, text, folder, options)?, format: Format::Json })
}

fn text_format(text: &str) -> Format {
    // No sketch has a bracket in it. Its rails are `=`, but no key is spelled with its letters alone.
    let is_key = |key: &str| {
        key.len() > 1
            && key.chars().all(|c| c.is_ascii_alphabetic() || c == '_')
            && !key.chars().all(sketch::knows)
    };
    let is_toml = |line: &str| {
        line.trim_start().starts_with('[')
            || line.split_once('=').is_some_and(|(key, _)| is_key(key.trim().trim_matches('"')))
    };
    match text.trim_start().strip_prefix('{').map(str::trim_start) {
        Some(inside) if !inside.starts_with(['"', '}']) && text.contains("size:") => Format::Build,
        Some(_) => Format::Json,
        None if moving_ai::is_grid(text) => Format::MovingAi,
        None if text.lines().any(is_toml) => Format::Toml,
        None => Format::Sketch,
    }
}
