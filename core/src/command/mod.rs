//! The commands of the `mobstep` program, for any program to run. Needs the `commands` feature.
//!
//! Each is a struct of its settings. It reads an [`Input`] as [`MapOptions`] say, and writes a report to an [`Output`],
//! as text or as the JSON that the manual's page on commands lists. Messages name settings by their flags.
//!
//! ```
//! use mobstep_core::command::{Input, MapOptions, Output, Why};
//!
//! let input = Input::from_reader("pen", "..#..\nZ.#.X\n..#..".as_bytes())?;
//! let (mut options, mut json) = (MapOptions::default(), Vec::new());
//! options.mob = Some("villager".into());
//! Why::default().run(&input, &options, &mut Output::json(&mut json))?;
//! assert!(String::from_utf8_lossy(&json).contains(r#""arrives":false"#));
//! # Ok::<(), mobstep_core::Error>(())
//! ```

mod avoid;
mod bench;
mod checks;
mod convert;
mod diff;
mod drift;
mod info;
pub(crate) mod input;
mod mobs;
mod output;
mod path;
pub(crate) mod progress;
pub(crate) mod rates;
mod reach;
pub(crate) mod releases;
mod run;
mod scen;
mod show;
mod spawnable;
mod sweep;
pub(crate) mod village;
mod why;

use std::io;

use anyhow::Result;
pub use avoid::avoid;
pub use input::{Input, MapOptions, parse_box, parse_cell, parse_point};
use input::{MapFlags, Opened};
pub use mobs::Mobs;
pub use output::Output;
pub use progress::Monitor;
pub use scen::Scen;

use crate::api::Classify;
use crate::map::{self, MapError};
use crate::rules::{self, Rules, UnknownName};
use crate::sim::SetupError;
use crate::{Error, ErrorKind};

/// How a command that wrote its report came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// It checks nothing, or what it checks holds.
    Done,
    /// A pen leaks, two sides differ, a zombie gets in, or a route is not of its published length.
    CheckFailed,
}

impl Outcome {
    fn of_check(passed: bool) -> Self {
        if passed { Outcome::Done } else { Outcome::CheckFailed }
    }
}

struct MapInput<'a> {
    input: &'a Input,
    flags: MapFlags,
}

impl MapInput<'_> {
    fn open(&self, output: &mut Output) -> Result<Opened> {
        let opened = Opened::of(self.input, &self.flags, &output.progress("Reading", None))?;
        output.warn(&opened.warnings);
        Ok(opened)
    }
}

macro_rules! about_a_map {
    ($($($module:ident)::+ => $command:ident),* $(,)?) => {$(
        pub use $($module)::+::$command;

        impl $command {
            /// Opens the map, and writes the report.
            ///
            /// # Errors
            /// If the map or a setting is wrong, the map has nothing to ask about, or the output fails.
            pub fn run(
                &self,
                input: &Input,
                options: &MapOptions,
                output: &mut Output,
            ) -> Result<Outcome, Error> {
                MapFlags::of(options)
                    .and_then(|flags| self.answer(&MapInput { input, flags }, output))
                    .map_err(classified)
            }
        }
    )*};
}

about_a_map! {
    bench => Bench, convert => Convert, diff => Diff, drift => Drift, info => Info, path => Paths,
    rates => Rates, reach => Reach, releases => Releases, run => Run, show => Show,
    spawnable => Spawnable, sweep => Sweeps, village::claims => Claims, village::golems => Golems,
    village::melee => Melee, why => Why,
}

/// Keeps the whole message, with the kind and the place of its cause.
fn classified(error: anyhow::Error) -> Error {
    let known = error
        .downcast_ref::<Error>()
        .cloned()
        .or_else(|| error.downcast_ref::<MapError>().cloned().map(Error::in_file))
        .or_else(|| error.downcast_ref::<io::Error>().map(Error::of_io));
    let kind = error
        .downcast_ref::<UnknownName>()
        .map(Classify::kind)
        .or(error.downcast_ref::<SetupError>().map(Classify::kind));
    known
        .unwrap_or_else(|| Error::new(kind.unwrap_or(ErrorKind::InvalidInput), ""))
        .saying(format!("{error:#}"))
}

/// The names of the releases that have rules.
pub fn releases() -> impl Iterator<Item = &'static str> {
    Rules::all().map(|rules| rules.name)
}

/// The candidate that a mistyped name most likely means.
pub fn nearest_name<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    rules::nearest(name, candidates)
}

/// A text without the control characters that a terminal would obey. An error may quote them from a file.
pub fn printable(text: &str) -> String {
    map::printable(text)
}
