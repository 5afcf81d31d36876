//! Telling a caller how long work is going.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// Hears what a command has to say before its report. Calls may come from any thread.
pub trait Monitor: Sync {
    /// Something could change the answer. A JSON report lists these too.
    fn warn(&self, _text: &str) {}
    /// A stage of the work begins: "Reading", "Searching". Stages do not overlap.
    fn begin(&self, _doing: &str) {}
    /// So much of the stage is done. Not every stage can tell.
    fn advance(&self, _done: u64, _total: u64) {}
    /// The stage is over.
    fn end(&self) {}
}

/// One stage, which ends when this is dropped. The default tells no one.
#[derive(Default)]
pub struct Progress<'a> {
    monitor: Option<&'a dyn Monitor>,
    done: AtomicU64,
    total: AtomicU64,
}

impl<'a> Progress<'a> {
    pub fn start(monitor: Option<&'a dyn Monitor>, doing: &str, total: Option<u64>) -> Self {
        monitor.inspect(|monitor| monitor.begin(doing));
        let progress = Progress { monitor, done: 0.into(), total: total.unwrap_or(0).into() };
        progress.advance(0);
        progress
    }

    pub fn set_total(&self, total: u64) {
        self.total.store(total, Relaxed);
    }

    pub fn advance(&self, amount: u64) {
        if let (Some(monitor), total @ 2..) = (self.monitor, self.total.load(Relaxed)) {
            monitor.advance(self.done.fetch_add(amount, Relaxed) + amount, total);
        }
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        self.monitor.inspect(|monitor| monitor.end());
    }
}
