//! The drawing thread. It owns the terminal and does no other work, so it hears keys and signals at once.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyModifiers};
use ratatui::buffer::Buffer;
use signal_hook::consts::{SIGCONT, SIGTSTP};

use super::terminal::{self, Screen};
use crate::ui::view::{Capabilities, draw_busy};

/// Work that has not heard an Esc or a Ctrl-C after this long is interrupted.
const GRACE: Duration = Duration::from_millis(60);
/// After this long, Ctrl-C ends the program without waiting for the work, if that loses no edit.
const LAST_GRACE: Duration = Duration::from_millis(130);
/// Work is said to be going on once it has taken this long.
const BUSY_AFTER: Duration = Duration::from_millis(500);
/// How often the work is looked at: usually, and while it owes an answer to a key that stops it.
const WATCH: Duration = Duration::from_millis(100);
const CLOSE_WATCH: Duration = Duration::from_millis(10);

pub enum Message {
    Input(Event),
    InputEnded,
    Signal(i32),
    Frame(Buffer),
    Suspend,
    Quit,
}

/// What the working thread and the drawing thread know of each other.
#[derive(Default)]
pub struct Shared {
    /// What the terminal has been sent since the last frame was rendered, or the last key came.
    pub bytes_sent: Arc<AtomicUsize>,
    pub interrupt: Arc<AtomicBool>,
    /// Goes up as the working thread begins a piece of work, and again as it ends it. So it is odd in between.
    pub activity: AtomicU64,
    /// How many of the keys that stop work the working thread has come to.
    pub stops_heard: AtomicU64,
    pub has_unsaved_edits: AtomicBool,
}

fn is_ctrl_c(event: &Event) -> bool {
    event.as_key_press_event().is_some_and(|key| {
        key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL)
    })
}

pub fn stops_work(event: &Event) -> bool {
    is_ctrl_c(event) || event.as_key_press_event().is_some_and(|key| key.code == KeyCode::Esc)
}

pub struct Drawing {
    pub screen: Screen,
    pub capabilities: Capabilities,
    pub shared: Arc<Shared>,
    pub input: Sender<(Event, Instant)>,
}

/// The keys that stop work: how many have been passed on, and the oldest that is not yet heard.
#[derive(Default)]
struct Stops {
    sent: u64,
    unheard_since: Option<Instant>,
    wants_to_quit: bool,
}

impl Drawing {
    /// Returns once the working thread asks it to. Anything else that ends the UI ends the process here,
    /// since the working thread may be busy for a long time yet.
    pub fn serve(mut self, messages: &Receiver<Message>) {
        let outcome = self.run(messages);
        terminal::restore();
        match outcome {
            Ok(Ending::Asked) => return,
            Ok(Ending::Signal(signal)) => {
                _ = signal_hook::low_level::emulate_default_handler(signal);
            }
            // Once the terminal is gone there is nobody to tell.
            Err(error) if io::stdout().is_terminal() => {
                _ = io::Write::write_fmt(&mut io::stderr(), format_args!("error: {error}\n"));
                std::process::exit(crate::BAD_INPUT.into());
            }
            Ok(Ending::AtOnce) | Err(_) => {}
        }
        std::process::exit(0);
    }

    fn run(&mut self, messages: &Receiver<Message>) -> io::Result<Ending> {
        let (mut frame, mut stops) = (Buffer::default(), Stops::default());
        let mut activity = (0, Instant::now());
        let mut shown_seconds = None;
        while io::stdout().is_terminal() {
            let first = messages
                .recv_timeout(if stops.unheard_since.is_some() { CLOSE_WATCH } else { WATCH })
                .ok();
            let mut is_dirty = false;
            for message in first.into_iter().chain(messages.try_iter()) {
                match message {
                    Message::Input(event) => self.pass_on(event, &mut stops),
                    Message::Frame(new) => (frame, is_dirty) = (new, true),
                    Message::Suspend | Message::Signal(SIGTSTP) => self.screen.suspend()?,
                    Message::Signal(SIGCONT) => {
                        self.screen.resume()?;
                        is_dirty = true;
                    }
                    Message::Signal(signal) => return Ok(Ending::Signal(signal)),
                    Message::InputEnded => return Ok(Ending::AtOnce),
                    Message::Quit => return Ok(Ending::Asked),
                }
            }
            if self.enforce(&mut stops) {
                return Ok(Ending::AtOnce);
            }
            let now = self.shared.activity.load(Relaxed);
            if now != activity.0 {
                activity = (now, Instant::now());
            }
            let busy_for = activity.1.elapsed();
            let seconds = (now % 2 == 1 && busy_for >= BUSY_AFTER).then_some(busy_for.as_secs());
            if is_dirty || seconds != shown_seconds {
                shown_seconds = seconds;
                let mut shown = frame.clone();
                seconds.inspect(|&seconds| draw_busy(seconds, self.capabilities, &mut shown));
                self.screen.draw(&shown)?;
            }
        }
        Ok(Ending::AtOnce)
    }

    fn pass_on(&self, event: Event, stops: &mut Stops) {
        if stops_work(&event) {
            stops.sent += 1;
            stops.unheard_since.get_or_insert_with(Instant::now);
            stops.wants_to_quit |= is_ctrl_c(&event);
        }
        // The working thread is gone only when the program is ending.
        _ = self.input.send((event, Instant::now()));
    }

    /// Interrupts work that is deaf to a key that stops it. Says whether the program should end now.
    fn enforce(&self, stops: &mut Stops) -> bool {
        if self.shared.stops_heard.load(Relaxed) >= stops.sent {
            *stops = Stops { sent: stops.sent, ..Stops::default() };
        }
        let waited = stops.unheard_since.map_or(Duration::ZERO, |since| since.elapsed());
        self.shared.interrupt.store(waited >= GRACE, Relaxed);
        stops.wants_to_quit && waited >= LAST_GRACE && !self.shared.has_unsaved_edits.load(Relaxed)
    }
}

enum Ending {
    /// By the working thread.
    Asked,
    AtOnce,
    Signal(i32),
}
