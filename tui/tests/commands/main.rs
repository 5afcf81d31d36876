//! The commands, through the real binary.

mod cases;
mod inputs;
mod manual;
mod usage;
mod worlds;

use assert_cmd::Command;
use serde_json::Value;

fn mobstep(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mobstep"));
    command.args(line.split_whitespace());
    command
}

/// What a command prints, on standard output and then standard error, given its exit status.
fn printed(command: &mut Command, status: i32) -> String {
    let output = command.assert().code(status).get_output().clone();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn replies(requests: impl Into<Vec<u8>>) -> Vec<Value> {
    printed(mobstep("batch").write_stdin(requests), 0)
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}
