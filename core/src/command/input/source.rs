//! Reading an input, and opening it as a map.

use super::grid_query::{is_scenario, open_query};
use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};

use crate::limits;
use crate::map::moving_ai::GridQuery;
use crate::map::{self, Format, Loaded};
use anyhow::{Context, Result, bail};

use crate::rules::Rules;
use crate::sim::Scenario;
use crate::trace::EntityId;

use super::{MapFlags, NeedsBox};
use crate::Error;
use crate::command::{classified, progress::Progress};
use std::io::Read;

#[derive(Clone, Debug)]
pub struct Opened {
    pub name: String,
    /// `None` if it came from no file.
    pub path: Option<PathBuf>,
    pub format: Format,
    pub scenario: Scenario,
    /// The id of the mob that the flags, or else the map, ask about.
    pub subject: Option<EntityId>,
    pub warnings: Vec<String>,
    /// All the queries of a Moving AI scenario, of which the map is one.
    pub queries: Vec<GridQuery>,
}

/// A map file, a sketch, a grid, a build, a world folder or a trace: found, but not yet understood.
#[derive(Clone)]
pub struct Input {
    pub(crate) name: String,
    pub(crate) path: Option<PathBuf>,
    /// Empty for a world.
    pub(crate) bytes: Vec<u8>,
}

impl Input {
    /// A file or a world folder. A leading `~` is the home folder.
    ///
    /// # Errors
    /// If it cannot be read, or is beyond the limit of size.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (name, path) = (path.as_ref().display().to_string(), map::expand_home(path));
        let bytes =
            if map::is_world(&path) { Vec::new() } else { read_file(&path).map_err(classified)? };
        Ok(Input { name, path: Some(path), bytes })
    }

    /// What a file would hold. Messages call it `name`, and a `base` is looked for in the current folder.
    ///
    /// # Errors
    /// If it cannot be read, or is beyond the limit of size.
    pub fn from_reader(name: &str, reader: impl Read) -> Result<Self, Error> {
        let bytes = map::read_limited(name, reader, limits::FILE_BYTES).map_err(Error::in_file)?;
        Ok(Input { name: name.to_owned(), path: None, bytes })
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("name", &self.name).finish_non_exhaustive()
    }
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    let name = path.display().to_string();
    let file = File::open(path).with_context(|| format!("{name}: cannot open it"))?;
    Ok(map::read_limited(&name, file, limits::FILE_BYTES)?)
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(map::decode(&path.display().to_string(), &read_file(path)?)?)
}

impl Opened {
    pub fn of(input: &Input, flags: &MapFlags, progress: &Progress) -> Result<Opened> {
        let (options, mut queries) = (flags.load_options(), Vec::new());
        let Loaded { mut scenario, format } = match &input.path {
            Some(path) if is_scenario(&input.bytes) => {
                let loaded;
                (loaded, queries) = open_query(input, path, flags)?;
                loaded
            }
            _ if flags.query.is_some() => bail!(
                "{}: --query chooses a query of a Moving AI scenario, and this is none",
                input.name
            ),
            Some(path) if map::is_world(path) && options.region.is_none() => {
                bail!(NeedsBox::of(path, flags.rules.unwrap_or(Rules::standard()), progress)?)
            }
            Some(path) if map::is_world(path) => map::load_path(path, options)?,
            Some(path) => {
                map::load_bytes(&input.name, &input.bytes, path.parent().unwrap_or(path), options)?
            }
            _ => map::load_bytes(&input.name, &input.bytes, Path::new(""), options)?,
        };
        let subject = flags.apply(&mut scenario)?.map(|index| EntityId(index as u32));
        let (name, path) = (input.name.clone(), input.path.clone());
        Ok(Opened {
            name,
            path,
            format,
            subject,
            warnings: map::warnings(&scenario),
            queries,
            scenario,
        })
    }
}
