//! The UI's threads. This one does all the work: it takes in keys, and then renders once, and only if
//! something has changed. Another draws its frames, and can interrupt it. Two more wait for input and
//! for signals.

mod drawing;
mod files;
mod frame_writer;
mod keyboard;
mod pacing;
mod terminal;

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use crossterm::event::Event;
use drawing::{Drawing, Message, Shared, stops_work};
use mobstep_core::command::{Info, MapOptions, Outcome, Output};
use mobstep_core::internals::{Places, Scene, interruptible};
use pacing::{FRAME, Pacing};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;
use terminal::{DRAWING_THREAD, Screen};

use super::app::{App, Effect};
use super::view::Capabilities;
use crate::commands::read_input;
use crate::monitor::StandardError;

/// How long a job may work before keys are heard again.
const WORK_SLICE: Duration = Duration::from_millis(30);
/// How often the map's files are checked on.
const WATCH: Duration = Duration::from_millis(500);
/// A repeat of a key that has waited this long is dropped, so that held keys do not pile up.
const STALE: Duration = Duration::from_millis(400);

const NO_TERMINAL: &str = "the UI needs a terminal. Without one, use a command: `mobstep path MAP`, \
    `mobstep why MAP`, `mobstep run MAP`, `mobstep show MAP`; `mobstep --help` lists them all";

struct Host {
    app: App,
    /// Those of the command line.
    options: MapOptions,
    capabilities: Capabilities,
    drawing: Sender<Message>,
    shared: Arc<Shared>,
    is_dirty: bool,
    is_done: bool,
    last_input: Option<Event>,
}

/// With no terminal, a world that has no box is listed to `output`.
pub fn run(
    map: Option<&str>,
    options: &MapOptions,
    ascii: bool,
    output: &mut Output,
) -> Result<Outcome> {
    // A map may come through standard input. Keys are then read from the terminal itself.
    let has_terminal =
        io::stdout().is_terminal() && (io::stdin().is_terminal() || map == Some("-"));
    let has_box = options.region.is_some() || options.around.is_some();
    let world = map.and_then(Places::world_named).filter(|_| !has_box);
    if let Some(map) = map.filter(|_| world.is_some() && !has_terminal) {
        return Ok(Info::default().run(&read_input(map)?, options, output)?);
    }
    let monitor = StandardError::default();
    let open = |map| Scene::open(&read_input(map)?, options, Some(&monitor));
    let scene = map.filter(|_| world.is_none()).map(open).transpose()?;
    ensure!(has_terminal, NO_TERMINAL);
    let mut app = App::new(scene);
    app.places = world.map(|world| Places::of(&world, options, Some(&monitor))).transpose()?;
    app.show_first_dialog();
    serve(app, options, ascii).map(|()| Outcome::Done)
}

fn serve(app: App, options: &MapOptions, ascii: bool) -> Result<()> {
    let (drawing, messages) = mpsc::channel();
    let (input, events) = mpsc::channel();
    let (capabilities, shared) = (Capabilities::detect(ascii), Arc::<Shared>::default());
    forward_signals(drawing.clone())?;
    let server = Drawing {
        screen: Screen::enter(capabilities, shared.bytes_sent.clone())?,
        capabilities,
        shared: shared.clone(),
        input,
    };
    let server = thread::Builder::new()
        .name(DRAWING_THREAD.into())
        .spawn(move || server.serve(&messages))
        .inspect_err(|_| terminal::restore())?;
    forward_input(drawing.clone());
    let mut host = Host {
        app,
        options: options.clone(),
        capabilities,
        drawing,
        shared,
        is_dirty: true,
        is_done: false,
        last_input: None,
    };
    host.serve(&events);
    _ = host.drawing.send(Message::Quit);
    server.join().map_err(|panic| std::panic::resume_unwind(panic))
}

/// The thread is never joined: on a closed terminal, reading may never return.
fn forward_input(sender: Sender<Message>) {
    thread::spawn(move || {
        while let Ok(events) = keyboard::read() {
            if events.into_iter().any(|event| sender.send(Message::Input(event)).is_err()) {
                return;
            }
        }
        _ = sender.send(Message::InputEnded);
    });
}

fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    let mut signals = Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP, SIGCONT])?;
    thread::spawn(move || {
        signals.forever().all(|signal| sender.send(Message::Signal(signal)).is_ok())
    });
    Ok(())
}

impl Host {
    fn serve(&mut self, events: &Receiver<(Event, Instant)>) {
        let mut clock = Instant::now();
        let (mut pacing, mut next_watch) = (Pacing::new(clock), clock + WATCH);
        // Keys that were typed ahead must find the screen's size known.
        self.interruptibly(Host::render);
        while !self.is_done {
            let job = self.app.scene.as_ref().filter(|scene| scene.is_busy());
            let wake = match job {
                Some(scene) if !scene.is_playing() => Instant::now(),
                Some(_) => clock + FRAME,
                None if self.is_dirty => pacing.next_frame,
                None => next_watch,
            };
            let was_playing = job.is_some_and(Scene::is_playing);
            let first = events.recv_timeout(wake.saturating_duration_since(Instant::now()));
            self.is_done = first == Err(mpsc::RecvTimeoutError::Disconnected);
            // A key must act on the map as it is on disk, however lately that changed.
            if first.is_ok() || Instant::now() >= next_watch {
                next_watch = Instant::now() + WATCH;
                self.interruptibly(|host| {
                    host.is_dirty |= host.app.scene.as_mut().is_some_and(Scene::reload_if_changed);
                });
            }
            for (event, sent) in first.into_iter().chain(events.try_iter()) {
                pacing.heard_input(sent);
                self.shared.bytes_sent.store(0, Relaxed);
                self.receive(event, sent);
                if self.is_done {
                    return;
                }
            }
            let elapsed = std::mem::replace(&mut clock, Instant::now()).elapsed();
            if let Some(scene) = &mut self.app.scene
                && was_playing
            {
                scene.pass_time(elapsed.as_secs_f64());
            }
            self.interruptibly(Host::work);
            if self.is_dirty && pacing.is_due(Instant::now(), was_playing) {
                pacing.drew(clock, self.shared.bytes_sent.swap(0, Relaxed));
                self.interruptibly(Host::render);
            }
        }
    }

    /// Does a piece of work that the drawing thread can see going on, and stop.
    fn interruptibly(&mut self, work: impl FnOnce(&mut Host)) {
        let shared = self.shared.clone();
        shared.activity.fetch_add(1, Relaxed);
        if interruptible(&shared.interrupt, || work(self)).is_err() {
            self.app.stop();
            self.is_dirty = true;
        }
        shared.activity.fetch_add(1, Relaxed);
        let has_edits = self.app.scene.as_ref().is_some_and(|scene| scene.has_unsaved_edits());
        shared.has_unsaved_edits.store(has_edits, Relaxed);
    }

    fn render(&mut self) {
        let (width, height) = crossterm::terminal::size().unwrap_or_default();
        let mut frame = Buffer::empty(Rect::new(0, 0, width, height));
        super::render(&mut self.app, self.capabilities, &mut frame);
        self.is_dirty = false;
        _ = self.drawing.send(Message::Frame(frame));
    }

    fn work(&mut self) {
        let deadline = Instant::now() + WORK_SLICE;
        if let Some(scene) = &mut self.app.scene {
            self.is_dirty |= scene.work(&mut || Instant::now() >= deadline);
        }
    }

    fn receive(&mut self, event: Event, sent: Instant) {
        // No input causes a panic, so the test of what follows one has to ask for it.
        debug_assert!(std::env::var_os("MOBSTEP_PANIC_ON_KEY").is_none());
        self.is_dirty = true;
        if stops_work(&event) {
            self.shared.stops_heard.fetch_add(1, Relaxed);
            self.shared.interrupt.store(false, Relaxed);
            // The key that stopped some work does nothing more, unless it asks to quit.
            if self.app.take_stop(&event) {
                return;
            }
        }
        let is_repeat = self.last_input.replace(event.clone()).as_ref() == Some(&event);
        if !is_repeat || sent.elapsed() < STALE || self.app.is_typing() {
            self.interruptibly(|host| {
                host.app.handle(&event);
                host.carry_out_effects();
            });
            self.interruptibly(Host::work);
        }
    }

    fn carry_out_effects(&mut self) {
        while let Some(effect) = self.app.effects.pop() {
            match effect {
                Effect::Quit => self.is_done = true,
                Effect::Suspend => _ = self.drawing.send(Message::Suspend),
                _ => {
                    let outcome = files::carry_out(effect, &self.options, &mut self.app);
                    self.app.report(outcome);
                }
            }
        }
    }
}
