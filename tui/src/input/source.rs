//! Finding what a MAP argument names, and loading it.

use super::grid_query::{is_scenario, open_query};
use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use mobstep_core::internals::limits;
use mobstep_core::internals::map::moving_ai::GridQuery;
use mobstep_core::internals::map::{self, Format, Loaded};
use mobstep_core::internals::math::{BlockBox, BlockPos};
use mobstep_core::internals::rules::{Rules, nearest};
use mobstep_core::internals::sim::Scenario;
use mobstep_core::internals::trace::EntityId;
use serde::Serialize;

use super::MapFlags;
use super::flags::{box_around, offset_for};
use crate::progress::Progress;
use crate::text::counted;

/// Where a map came from.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Path(PathBuf),
    Example(&'static mobstep_maps::Example),
    /// Standard input, or a JSON object in place of a name.
    Stream,
}

impl Origin {
    pub fn path(&self) -> Option<PathBuf> {
        if let Origin::Path(path) = self { Some(path.clone()) } else { None }
    }
}

#[derive(Clone, Debug)]
pub struct Opened {
    pub name: String,
    pub origin: Origin,
    pub format: Format,
    pub scenario: Scenario,
    /// The id of the mob that the flags, or else the map, ask about.
    pub subject: Option<EntityId>,
    pub warnings: Vec<String>,
    /// All the queries of a Moving AI scenario, of which the map is one.
    pub queries: Vec<GridQuery>,
}

/// A MAP argument, found but not yet understood.
pub struct Source {
    pub name: String,
    pub origin: Origin,
    /// Empty for a world.
    pub bytes: Vec<u8>,
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    let name = path.display().to_string();
    let file = File::open(path).with_context(|| format!("{name}: cannot open it"))?;
    Ok(map::read_limited(&name, file, limits::FILE_BYTES)?)
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(map::decode(&path.display().to_string(), &read_file(path)?)?)
}

/// A file of that name wins over an example.
pub fn read_source(argument: &str) -> Result<Source> {
    let path = &*map::expand_home(argument);
    let source = |name: &str, origin, bytes| Ok(Source { name: name.to_owned(), origin, bytes });
    if argument == "-" {
        let name = "standard input";
        source(name, Origin::Stream, map::read_limited(name, std::io::stdin(), limits::FILE_BYTES)?)
    } else if map::is_world(path) {
        source(argument, Origin::Path(path.into()), Vec::new())
    } else if path.exists() {
        source(argument, Origin::Path(path.into()), read_file(path)?)
    } else if argument.starts_with('{') && argument.ends_with('}') {
        source("map", Origin::Stream, argument.into())
    } else if let Some(example) = mobstep_maps::find(argument) {
        Ok(Source::of_example(example))
    } else if argument.contains(['/', '.']) {
        source(argument, Origin::Path(path.into()), read_file(path)?)
    } else {
        let guess = nearest(argument, mobstep_maps::all().iter().map(|example| example.name));
        bail!(
            "`{argument:.80}` is not a file, a command or an example; the nearest example is `{}`",
            guess.unwrap_or_default()
        )
    }
}

impl Source {
    pub fn of_example(example: &'static mobstep_maps::Example) -> Self {
        let (name, bytes) = (example.name.to_owned(), example.text.into());
        Source { name, origin: Origin::Example(example), bytes }
    }

    pub fn open(&self, flags: &MapFlags, progress: &Progress) -> Result<Opened> {
        let (options, mut queries) = (flags.load_options(), Vec::new());
        let Loaded { mut scenario, format } = match &self.origin {
            Origin::Path(path) if is_scenario(&self.bytes) => {
                let loaded;
                (loaded, queries) = open_query(self, path, flags)?;
                loaded
            }
            _ if flags.query.is_some() => bail!(
                "{}: --query chooses a query of a Moving AI scenario, and this is none",
                self.name
            ),
            Origin::Path(path) if map::is_world(path) && options.region.is_none() => {
                bail!(NeedsBox::of(path, flags.rules.unwrap_or(Rules::standard()), progress)?)
            }
            Origin::Path(path) if map::is_world(path) => map::load_path(path, options)?,
            Origin::Path(path) => {
                map::load_bytes(&self.name, &self.bytes, path.parent().unwrap_or(path), options)?
            }
            _ => map::load_bytes(&self.name, &self.bytes, Path::new(""), options)?,
        };
        let subject = flags.apply(&mut scenario)?.map(|index| EntityId(index as u32));
        let (name, origin) = (self.name.clone(), self.origin.clone());
        Ok(Opened {
            name,
            origin,
            format,
            subject,
            warnings: map::warnings(&scenario),
            queries,
            scenario,
        })
    }
}

pub fn open(argument: &str, flags: &MapFlags) -> Result<Opened> {
    read_source(argument)?.open(flags, &Progress::default())
}

#[derive(Debug, Serialize)]
struct ListedSpawner {
    kind: String,
    at: BlockPos,
    #[serde(rename = "box")]
    region: BlockBox,
    /// For a spawner beyond the usual heights.
    #[serde(skip_serializing_if = "Option::is_none")]
    offset: Option<BlockPos>,
}

/// A world folder was given with no box. This lists the places worth opening.
#[derive(Debug, Serialize, thiserror::Error)]
pub struct NeedsBox {
    world: String,
    world_spawners: Vec<ListedSpawner>,
    /// The chunks and region files that could not be read.
    unread: Vec<String>,
}

impl NeedsBox {
    fn of(folder: &Path, rules: &'static Rules, progress: &Progress) -> Result<Self> {
        let count_region = |total: usize| {
            progress.set_total(total as u64);
            progress.advance(1);
        };
        let map::Places { places: found, unread, .. } =
            map::places_in_world(folder, rules, &[map::PlaceKind::Spawner], &count_region)?;
        let listed = |found: map::Place| ListedSpawner {
            region: box_around(found.at, offset_for(found.at)),
            offset: Some(BlockPos::new(0, offset_for(found.at), 0)).filter(|offset| offset.y != 0),
            kind: found.name,
            at: found.at,
        };
        let world_spawners = found.into_iter().map(listed).collect();
        Ok(NeedsBox { world: folder.display().to_string(), world_spawners, unread })
    }
}

impl fmt::Display for NeedsBox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{} is a world: take a part of it with --box X,Y,Z:X,Y,Z or --around X,Y,Z.",
            self.world
        )?;
        write!(f, "It holds {}.", counted(self.world_spawners.len(), "spawner"))?;
        for ListedSpawner { kind, at, region, offset } in &self.world_spawners {
            write!(f, "\n  {kind:<14} at {at:<18} --box {region}")?;
            offset.iter().try_for_each(|offset| write!(f, " --offset 0,{},0", offset.y))?;
        }
        if let Some(first) = self.unread.first() {
            write!(
                f,
                "\n{} could not be read. The first: {first}",
                counted(self.unread.len(), "part")
            )?;
        }
        Ok(())
    }
}
