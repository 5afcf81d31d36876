//! The commands. Each builds a report, which is printed as text or as JSON.

mod batch;
pub mod bench;
pub mod convert;
pub mod diff;
pub mod drift;
pub mod info;
pub mod manual;
pub mod mobs;
mod output;
pub mod path;
pub mod rates;
pub mod reach;
pub mod releases;
pub mod run;
pub mod scen;
pub mod show;
pub mod spawnable;
pub mod sweep;
pub mod village;
pub mod why;

use anyhow::{Result, anyhow, bail};
pub use output::Output;

use crate::cli::{Cli, Command};
use crate::input::{self, MapFlags, NeedsBox, Opened, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Done,
    CheckFailed,
}

impl Outcome {
    fn of_check(passed: bool) -> Self {
        if passed { Outcome::Done } else { Outcome::CheckFailed }
    }
}

#[derive(Debug, clap::Args)]
pub struct MapArgs {
    /// A map file, a sketch, a build, a world folder, an example's name, or - for standard input
    map: String,
    #[command(flatten)]
    flags: MapFlags,
}

impl MapArgs {
    fn open(&self, output: &mut Output) -> Result<Opened> {
        open(&input::read_source(&self.map)?, &self.flags, output)
    }
}

fn open(source: &Source, flags: &MapFlags, output: &mut Output) -> Result<Opened> {
    let opened = source.open(flags, &output.progress("Reading", None))?;
    output.warn(&opened.warnings);
    Ok(opened)
}

pub fn execute(cli: &Cli, output: &mut Output) -> Result<Outcome> {
    let is_bench = matches!(cli.command, Some(Command::Bench(_)));
    let outcome = match cli.threads.or(is_bench.then_some(1)) {
        Some(threads) => {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build();
            let pool = pool.map_err(|error| anyhow!("cannot start {threads} threads: {error}"))?;
            pool.install(|| dispatch(cli, output))
        }
        None => dispatch(cli, output),
    };
    // Looking at a world is a fair question. Anything else needs a part of it.
    let only_looks = matches!(cli.command, None | Some(Command::Info(_)));
    match outcome.as_ref().map_err(anyhow::Error::downcast_ref::<NeedsBox>) {
        Err(Some(listing)) if only_looks => output.report(listing, format_args!("{listing}\n")),
        _ => outcome,
    }
}

fn dispatch(cli: &Cli, output: &mut Output) -> Result<Outcome> {
    let Some(command) = &cli.command else {
        return crate::ui::run(cli.map.as_deref(), &cli.flags, cli.ascii).map(|()| Outcome::Done);
    };
    if cli.map.is_some() || cli.flags != MapFlags::default() {
        bail!("the command comes first, and then its map and flags: mobstep COMMAND MAP --flags");
    }
    match command {
        Command::Path(args) => args.run(output),
        Command::Why(args) => args.run(output),
        Command::Reach(args) => args.run(output),
        Command::Drift(args) => args.run(output),
        Command::Spawnable(args) => args.run(output),
        Command::Claims(args) => args.run(output),
        Command::Melee(args) => args.run(output),
        Command::Golems(args) => args.run(output),
        Command::Releases(args) => args.run(output),
        Command::Diff(args) => args.run(output),
        Command::Mobs(args) => args.run(output),
        Command::Sweep(args) => args.run(output),
        Command::Run(args) => args.run(output),
        Command::Rates(args) => args.run(output),
        Command::Scen(args) => args.run(output),
        Command::Info(args) => args.run(output),
        Command::Show(args) => args.run(output),
        Command::Convert(args) => args.run(output),
        Command::Bench(args) => args.run(output),
        Command::Batch => batch::serve(output),
        Command::Examples(args) => args.run(output),
        Command::Completions { shell } => manual::completions(*shell, output),
        Command::Man => manual::man_page(output),
    }
}
