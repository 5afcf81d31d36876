//! Stopping long work from another thread.
//!
//! Every loop that can run long calls [`checkpoint`]. Under [`interruptible`], a raised flag unwinds from
//! there, so that no algorithm has to pass a refusal up by hand. Whatever the work was changing may be left
//! half changed, and its owner must replace it. Outside [`interruptible`] a checkpoint does nothing.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

thread_local! {
    static FLAG: RefCell<Option<Arc<AtomicBool>>> = const { RefCell::new(None) };
}

#[derive(Debug, PartialEq, Eq)]
pub struct Interrupted;

/// Runs `work` on this thread, until its first checkpoint after `flag` is raised.
pub fn interruptible<T>(
    flag: &Arc<AtomicBool>,
    work: impl FnOnce() -> T,
) -> Result<T, Interrupted> {
    let outer = FLAG.replace(Some(flag.clone()));
    let outcome = catch_unwind(AssertUnwindSafe(work));
    FLAG.set(outer);
    outcome
        .map_err(|cause| if cause.is::<Interrupted>() { Interrupted } else { resume_unwind(cause) })
}

#[inline]
pub fn checkpoint() {
    if FLAG.with_borrow(|flag| flag.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))) {
        resume_unwind(Box::new(Interrupted));
    }
}

/// Parsers have no checkpoints, so they run on a thread that an interruption leaves behind. That thread then stops at
/// its own next checkpoint.
#[cfg(feature = "internals")]
pub fn on_own_thread<T: Send + 'static>(
    work: impl FnOnce() -> anyhow::Result<T> + Send + 'static,
) -> anyhow::Result<T> {
    use std::sync::mpsc::{self, RecvTimeoutError};

    struct RaisedOnDrop(Arc<AtomicBool>);
    impl Drop for RaisedOnDrop {
        fn drop(&mut self) {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    let ((sender, receiver), flag) = (mpsc::channel(), Arc::<AtomicBool>::default());
    let _left_behind = RaisedOnDrop(flag.clone());
    std::thread::spawn(move || interruptible(&flag, || _ = sender.send(work())));
    loop {
        match receiver.recv_timeout(std::time::Duration::from_millis(10)) {
            Ok(outcome) => return outcome,
            Err(RecvTimeoutError::Timeout) => checkpoint(),
            Err(RecvTimeoutError::Disconnected) => {
                anyhow::bail!("The work ended without a result.")
            }
        }
    }
}
