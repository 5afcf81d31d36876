//! A program on a pseudo-terminal, and the screen that it has drawn there.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Only a test that is going to fail waits this long.
const TIMEOUT: Duration = Duration::from_secs(10);

pub struct Pty {
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    pub parser: vt100::Parser,
    /// Every byte that the program has sent.
    pub sent: Vec<u8>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
}

pub fn size(columns: u16, rows: u16) -> PtySize {
    PtySize { rows, cols: columns, ..PtySize::default() }
}

/// With a terminal of 256 colours and a UTF-8 locale.
pub fn command(program: &str, arguments: &[&str]) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    command.args(arguments);
    command.env_clear();
    command.env("TERM", "xterm-256color");
    command.env("LANG", "C.UTF-8");
    command
}

impl Pty {
    pub fn start(command: CommandBuilder, size: PtySize) -> Self {
        let pair = native_pty_system().openpty(size).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let ((sender, output), mut buffer) = (mpsc::channel(), [0; 4096]);
        thread::spawn(move || {
            while let Ok(count @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..count].to_vec()).is_ok()
            {}
        });
        let keyboard = pair.master.take_writer().unwrap();
        let parser =
            vt100::Parser::new(size.rows.try_into().unwrap(), size.cols.try_into().unwrap(), 0);
        Pty { child, master: pair.master, parser, sent: Vec::new(), keyboard, output }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Takes in what comes within this time, and says whether anything did.
    pub fn listen(&mut self, time: Duration) -> bool {
        let Ok(bytes) = self.output.recv_timeout(time) else { return false };
        self.parser.process(&bytes);
        self.sent.extend(bytes);
        true
    }

    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&mut Pty) -> bool) -> &mut Self {
        let started = Instant::now();
        while !holds(self) {
            assert!(
                started.elapsed() < TIMEOUT,
                "waited in vain for {what} in\n{}",
                self.parser.screen().contents()
            );
            if !self.listen(Duration::from_millis(20)) {
                thread::sleep(Duration::from_millis(2));
            }
        }
        self
    }

    /// Waits for text, and for the end of the frame that shows it.
    pub fn see(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |pty| pty.parser.screen().contents().contains(text));
        while self.listen(Duration::from_millis(15)) {}
        self
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        _ = self.child.kill();
    }
}
