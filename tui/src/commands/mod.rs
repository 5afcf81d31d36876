//! From a command line or a batch request to a command of the library.

pub mod arguments;
mod batch;
pub mod manual;
pub mod map_flags;
mod source;

use anyhow::{Result, anyhow, bail};
use map_flags::MapArgs;
use mobstep_core::command::{Outcome, Output, nearest_name};
pub use source::{example_input, read_input};

use crate::cli::{Cli, Command};

pub fn unknown_name<'a>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> anyhow::Error {
    let hint = nearest_name(name, known).map(|nearest| format!("; did you mean `{nearest}`?"));
    anyhow!("unknown {what} `{name:.80}`{}", hint.unwrap_or_default())
}

pub fn execute(cli: &Cli, output: &mut Output) -> Result<Outcome> {
    let is_bench = matches!(cli.command, Some(Command::Bench(_)));
    match cli.threads.or(is_bench.then_some(1)) {
        Some(threads) => {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build();
            let pool = pool.map_err(|error| anyhow!("cannot start {threads} threads: {error}"))?;
            pool.install(|| dispatch(cli, output))
        }
        None => dispatch(cli, output),
    }
}

fn dispatch(cli: &Cli, output: &mut Output) -> Result<Outcome> {
    let Some(command) = &cli.command else {
        return crate::ui::run(cli.map.as_deref(), &cli.flags.options(), cli.ascii, output);
    };
    if cli.map.is_some() || cli.flags != MapArgs::default() {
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
        Command::Batch => batch::serve(),
        Command::Examples(args) => args.run(output),
        Command::Completions { shell } => manual::completions(*shell),
        Command::Man => manual::man_page(),
    }
}
