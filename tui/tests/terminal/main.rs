//! The UI as a user meets it: the real binary on a pseudo-terminal.

#![cfg(unix)]

mod editing;
mod keeping_work;
mod life_cycle;
mod pty;
#[path = "../commands/worlds.rs"]
mod worlds;

use portable_pty::CommandBuilder;
use pty::Pty;

fn mobstep(arguments: &[&str]) -> CommandBuilder {
    pty::command(env!("CARGO_BIN_EXE_mobstep"), arguments)
}

/// At 80x24, once the first frame is there.
fn start(command: CommandBuilder) -> Pty {
    let mut pty = Pty::start(command, pty::size(80, 24));
    pty.see("q quit");
    pty
}

fn exit_code(pty: &mut Pty) -> u32 {
    pty.wait_until("the end", |pty| pty.child.try_wait().unwrap().is_some())
        .child
        .wait()
        .unwrap()
        .exit_code()
}
