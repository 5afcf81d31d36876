//! The event loop. Input and signal threads feed one channel; this thread drains it, and then draws
//! once, and only if something has changed.

mod files;
mod frame_writer;
mod terminal;

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use crossterm::event::{self, Event, MouseEventKind};
use files::Files;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;
use terminal::Screen;

use super::app::{App, Effect};
use super::scene::Scene;
use super::view::Capabilities;
use crate::input::{self, MapFlags};

/// At most 25 frames a second, which a slow link can carry.
const FRAME: Duration = Duration::from_millis(40);
/// How long a job may work before keys are heard again.
const WORK_SLICE: Duration = Duration::from_millis(30);
/// How often the terminal and the map's file are checked on.
const WATCH: Duration = Duration::from_millis(500);
/// A repeat of a key that has waited this long is dropped, so that held keys do not pile up.
const STALE: Duration = Duration::from_millis(400);

const NO_TERMINAL: &str = "the UI needs a terminal. Without one, use a command: `mobstep path MAP`, \
    `mobstep why MAP`, `mobstep run MAP`, `mobstep show MAP`; `mobstep --help` lists them all";

enum Message {
    Input(Event, Instant),
    Signal(i32),
    InputEnded,
}

struct Host {
    app: App,
    files: Files,
    screen: Screen,
    is_dirty: bool,
    is_done: bool,
    /// The signal that ended the loop.
    fatal_signal: Option<i32>,
    last_input: Option<Event>,
}

pub fn run(map: Option<&str>, flags: &MapFlags, ascii: bool) -> Result<()> {
    let opened = map.map(|map| input::open(map, flags)).transpose()?;
    // A map may come through standard input. Keys are then read from the terminal itself.
    ensure!(
        io::stdout().is_terminal() && (io::stdin().is_terminal() || map == Some("-")),
        NO_TERMINAL
    );
    let files = Files::new(opened.as_ref(), flags);
    let app = App::new(opened.map(Scene::new).transpose()?);
    let (sender, messages) = mpsc::channel();
    forward_signals(sender.clone())?;
    let screen = Screen::enter(Capabilities::detect(ascii))?;
    forward_input(sender);
    let mut host = Host {
        app,
        files,
        screen,
        is_dirty: true,
        is_done: false,
        fatal_signal: None,
        last_input: None,
    };
    let outcome = host.serve(&messages);
    terminal::restore();
    if let Some(signal) = host.fatal_signal {
        signal_hook::low_level::emulate_default_handler(signal)?;
    }
    // Once the terminal is gone there is nobody to tell.
    if io::stdout().is_terminal() { outcome } else { Ok(()) }
}

/// The thread is never joined: on a closed terminal, reading may never return.
fn forward_input(sender: Sender<Message>) {
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            let is_noise =
                matches!(event, Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved);
            if !is_noise && sender.send(Message::Input(event, Instant::now())).is_err() {
                return;
            }
        }
        _ = sender.send(Message::InputEnded);
    });
}

fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    let mut signals = Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP, SIGCONT])?;
    thread::spawn(move || {
        signals.forever().try_for_each(|signal| sender.send(Message::Signal(signal)))
    });
    Ok(())
}

impl Host {
    fn serve(&mut self, messages: &Receiver<Message>) -> Result<()> {
        let mut next_frame = Instant::now();
        let mut next_watch = Instant::now() + WATCH;
        let mut clock = Instant::now();
        // Keys that were typed ahead must find the screen's size known.
        self.screen.draw(&mut self.app)?;
        while !self.is_done {
            let job = self.app.scene.as_ref().filter(|scene| scene.job.is_some());
            let wake = match job {
                Some(scene) if !scene.is_playing() => Instant::now(),
                Some(_) => clock + FRAME,
                None if self.is_dirty => next_frame,
                None => next_watch,
            };
            let was_playing = job.is_some_and(Scene::is_playing);
            let first = messages.recv_timeout(wake.saturating_duration_since(Instant::now())).ok();
            for message in first.into_iter().chain(messages.try_iter()) {
                self.receive(message)?;
                if self.is_done {
                    return Ok(());
                }
            }
            let elapsed = std::mem::replace(&mut clock, Instant::now()).elapsed();
            if let Some(scene) = &mut self.app.scene
                && was_playing
            {
                scene.pass_time(elapsed.as_secs_f64());
            }
            self.work();
            if clock >= next_watch {
                next_watch = clock + WATCH;
                self.is_done = !io::stdout().is_terminal();
                self.is_dirty |= self.files.reload_if_changed(&mut self.app);
            }
            if self.is_dirty && Instant::now() >= next_frame {
                (self.is_dirty, next_frame) = (false, clock + FRAME);
                self.screen.draw(&mut self.app)?;
            }
        }
        Ok(())
    }

    fn work(&mut self) {
        let deadline = Instant::now() + WORK_SLICE;
        if let Some(scene) = &mut self.app.scene {
            self.is_dirty |= scene.work(&mut || Instant::now() >= deadline);
        }
    }

    fn receive(&mut self, message: Message) -> Result<()> {
        self.is_dirty = true;
        match message {
            Message::Input(event, sent) => {
                // No input causes a panic, so the test of what follows one has to ask for it.
                debug_assert!(std::env::var_os("MOBSTEP_PANIC_ON_KEY").is_none());
                let is_repeat = self.last_input.replace(event.clone()).as_ref() == Some(&event);
                if !is_repeat || sent.elapsed() < STALE || self.app.is_typing() {
                    self.app.handle(&event);
                    self.carry_out_effects()?;
                    self.work();
                }
            }
            Message::Signal(SIGTSTP) => self.screen.suspend()?,
            Message::Signal(SIGCONT) => self.screen.resume()?,
            Message::Signal(signal) => (self.is_done, self.fatal_signal) = (true, Some(signal)),
            Message::InputEnded => self.is_done = true,
        }
        Ok(())
    }

    fn carry_out_effects(&mut self) -> Result<()> {
        while let Some(effect) = self.app.effects.pop() {
            match effect {
                Effect::Quit => self.is_done = true,
                Effect::Suspend => self.screen.suspend()?,
                _ => {
                    let outcome = self.files.carry_out(effect, &mut self.app);
                    self.app.report(outcome);
                }
            }
        }
        Ok(())
    }
}
