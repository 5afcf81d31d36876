//! The `mobstep` program: a terminal UI, and commands that print text or JSON.

mod cli;
mod commands;

mod monitor;

mod ui;

use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;
use cli::Cli;
use commands::map_flags::rejoin_coordinates;
use mobstep_core::command::{Outcome, Output, printable};
use monitor::StandardError;

const CHECK_FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    let cli = Cli::parse_from(rejoin_coordinates(std::env::args_os()));
    let mut stdout = BufWriter::new(io::stdout());
    let (form, monitor) =
        (if cli.json { Output::json } else { Output::text }, StandardError::default());
    let outcome = commands::execute(&cli, &mut form(&mut stdout).with_monitor(&monitor));
    let flushed = stdout.flush();
    match outcome.and_then(|outcome| Ok(flushed.map(|()| outcome)?)) {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(_) => ExitCode::from(CHECK_FAILED),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            _ = writeln!(io::stderr(), "error: {}", printable(&format!("{error:#}")));
            ExitCode::from(BAD_INPUT)
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
        || error
            .downcast_ref::<mobstep_core::Error>()
            .is_some_and(|error| error.kind() == mobstep_core::ErrorKind::BrokenPipe)
}
