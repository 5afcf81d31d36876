//! Warnings on standard error, and a line of progress that appears once work has proved long.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use mobstep_core::command::Monitor;

const DELAY: Duration = Duration::from_millis(700);
const REDRAW: Duration = Duration::from_millis(100);
const BAR: &str = "{msg} [{bar:30}] {percent}%, {eta} left";
const SPINNER: &str = "{msg} {spinner} {elapsed}";

/// Progress is shown only on a terminal.
#[derive(Default)]
pub struct StandardError(Mutex<Option<Shown>>);

struct Shown {
    bar: ProgressBar,
    /// Dropping this ends the thread, which draws even while the work reports nothing.
    alive: Sender<()>,
    thread: JoinHandle<()>,
}

fn style(template: &str) -> ProgressStyle {
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    style.progress_chars("=> ").tick_chars("|/-\\ ")
}

impl StandardError {
    fn shown(&self) -> MutexGuard<'_, Option<Shown>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Monitor for StandardError {
    fn warn(&self, text: &str) {
        _ = writeln!(io::stderr(), "warning: {text}");
    }

    fn begin(&self, doing: &str) {
        if !io::stderr().is_terminal() {
            return;
        }
        let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden())
            .with_style(style(SPINNER))
            .with_message(doing.to_owned());
        let ((alive, ended), drawn) = (mpsc::channel(), bar.clone());
        let thread = thread::spawn(move || {
            let mut wait = DELAY;
            while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                if wait == DELAY {
                    drawn.set_draw_target(ProgressDrawTarget::stderr());
                }
                drawn.tick();
                wait = REDRAW;
            }
            drawn.finish_and_clear();
        });
        *self.shown() = Some(Shown { bar, alive, thread });
    }

    fn advance(&self, done: u64, total: u64) {
        if let Some(Shown { bar, .. }) = &*self.shown() {
            if bar.length() != Some(total) {
                bar.set_length(total);
                bar.set_style(style(BAR));
            }
            bar.set_position(done);
        }
    }

    fn end(&self) {
        if let Some(Shown { alive, thread, .. }) = self.shown().take() {
            drop(alive);
            _ = thread.join();
        }
    }
}
