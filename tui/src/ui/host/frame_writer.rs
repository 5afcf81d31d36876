//! Sending each frame in one write, with the colour codes that the terminal knows.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Crossterm writes even the first 16 colours as `38;5;N`, which older terminals do not read.
pub struct FrameWriter<W> {
    inner: W,
    frame: Vec<u8>,
    bytes_sent: Arc<AtomicUsize>,
    uses_old_codes: bool,
}

impl<W> FrameWriter<W> {
    pub fn new(inner: W, uses_old_codes: bool, bytes_sent: Arc<AtomicUsize>) -> Self {
        FrameWriter { inner, frame: Vec::new(), bytes_sent, uses_old_codes }
    }
}

fn with_old_codes(frame: &str) -> String {
    let mut sequences = frame.split('\x1b');
    let mut result = sequences.next().unwrap_or_default().to_owned();
    for sequence in sequences {
        let length = sequence.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(0);
        let mut code = sequence[..length].to_owned();
        // From 15 down, so that 1 is not taken for the start of 15.
        for colour in (0..16).rev().filter(|_| sequence[length..].starts_with('m')) {
            let plain = if colour < 8 { 30 + colour } else { 90 + colour - 8 };
            code = code.replace(&format!("38;5;{colour}"), &plain.to_string());
            code = code.replace(&format!("48;5;{colour}"), &(plain + 10).to_string());
        }
        result.extend(["\x1b", &code, &sequence[length..]]);
    }
    result
}

impl<W: Write> Write for FrameWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.frame.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.uses_old_codes {
            self.frame = with_old_codes(&String::from_utf8_lossy(&self.frame)).into();
        }
        self.inner.write_all(&self.frame)?;
        self.bytes_sent.fetch_add(self.frame.len(), Ordering::Relaxed);
        self.frame.clear();
        self.inner.flush()
    }
}
