//! A line on standard error that appears once work has proved long, and goes when the work is done.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_millis(700);
const REDRAW: Duration = Duration::from_millis(100);
const BAR: &str = "{msg} [{bar:30}] {percent}%, {eta} left";
const SPINNER: &str = "{msg} {spinner} {elapsed}";

/// The default shows nothing, as does any if standard error is no terminal.
#[derive(Default)]
pub struct Progress(Option<Shown>);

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

impl Progress {
    /// With no total, or a total of one, only the time is shown.
    pub fn start(doing: &str, total: Option<u64>) -> Self {
        if !io::stderr().is_terminal() {
            return Progress(None);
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
        let progress = Progress(Some(Shown { bar, alive, thread }));
        total.inspect(|&total| progress.set_total(total));
        progress
    }

    pub fn set_total(&self, total: u64) {
        if let Some(Shown { bar, .. }) = &self.0
            && total > 1
            && bar.length() != Some(total)
        {
            bar.set_length(total);
            bar.set_style(style(BAR));
        }
    }

    pub fn advance(&self, amount: u64) {
        if let Some(Shown { bar, .. }) = &self.0 {
            bar.inc(amount);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(Shown { alive, thread, .. }) = self.0.take() {
            drop(alive);
            _ = thread.join();
        }
    }
}
