//! The `mobstep` program: a terminal UI, and commands that print text or JSON.

mod appearance;
mod cli;
mod commands;
mod input;
mod progress;
mod text;
mod ui;

use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;
use cli::Cli;
use commands::{Outcome, Output};
use mobstep_core::internals::map::printable;

const CHECK_FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    let cli = Cli::parse_from(input::rejoin_coordinates(std::env::args_os()));
    let mut stdout = BufWriter::new(io::stdout());
    let outcome = commands::execute(&cli, &mut Output::for_shell(&mut stdout, cli.json));
    let flushed = stdout.flush();
    match outcome.and_then(|outcome| Ok(flushed.map(|()| outcome)?)) {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::CheckFailed) => ExitCode::from(CHECK_FAILED),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            _ = writeln!(io::stderr(), "error: {}", printable(&format!("{error:#}")));
            ExitCode::from(BAD_INPUT)
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
