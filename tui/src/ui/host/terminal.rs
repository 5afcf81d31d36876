//! Taking the terminal over, and always giving it back.

use std::io::{self, Stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use signal_hook::consts::SIGSTOP;

use super::frame_writer::FrameWriter;
use crate::ui::view::{Capabilities, Colours};

/// Clicks, drags and the wheel. The usual switch also reports every move, which a slow link feels.
const MOUSE_ON: &str = "\x1b[?1000h\x1b[?1002h\x1b[?1006h";
const MOUSE_OFF: &str = "\x1b[?1006l\x1b[?1002l\x1b[?1000l";

pub const DRAWING_THREAD: &str = "drawing";

pub struct Screen {
    /// Dropping the terminal prints an error if the terminal is gone, and printing then panics.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<FrameWriter<Stdout>>>>,
}

/// Whether frames may be drawn. After a panic on another thread they may not.
static IS_TAKEN_OVER: Mutex<bool> = Mutex::new(false);

fn taken_over() -> MutexGuard<'static, bool> {
    IS_TAKEN_OVER.lock().unwrap_or_else(PoisonError::into_inner)
}

fn take_over() -> io::Result<()> {
    *taken_over() = true;
    terminal::enable_raw_mode()?;
    execute!(
        io::stdout(),
        EnterAlternateScreen,
        Clear(ClearType::All),
        cursor::Hide,
        EnableBracketedPaste,
        Print(MOUSE_ON)
    )
}

/// Safe to call twice, and on a terminal that has hung up.
pub fn restore() {
    // A panic while drawing would find the lock held.
    if thread::current().name() != Some(DRAWING_THREAD) || !thread::panicking() {
        *taken_over() = false;
    }
    _ = execute!(
        io::stdout(),
        Print(MOUSE_OFF),
        DisableBracketedPaste,
        ResetColor,
        LeaveAlternateScreen,
        cursor::Show
    );
    _ = terminal::disable_raw_mode();
}

impl Screen {
    pub fn enter(capabilities: Capabilities, bytes_sent: Arc<AtomicUsize>) -> io::Result<Self> {
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        let writer =
            FrameWriter::new(io::stdout(), capabilities.colours == Colours::Sixteen, bytes_sent);
        let terminal = ManuallyDrop::new(Terminal::new(CrosstermBackend::new(writer))?);
        take_over().inspect_err(|_| restore())?;
        Ok(Screen { terminal })
    }

    /// A frame of another size than the terminal's is cut or padded, until the next one comes.
    pub fn draw(&mut self, buffer: &Buffer) -> io::Result<()> {
        let is_taken_over = taken_over();
        if !*is_taken_over {
            return Ok(());
        }
        self.terminal.draw(|frame| {
            for place in frame.area().intersection(buffer.area).positions() {
                frame.buffer_mut()[place] = buffer[place].clone();
            }
        })?;
        Ok(())
    }

    /// Stops the process. It goes on with the signal that calls for [`Screen::resume`].
    pub fn suspend(&mut self) -> io::Result<()> {
        restore();
        signal_hook::low_level::raise(SIGSTOP)?;
        take_over()
    }

    pub fn resume(&mut self) -> io::Result<()> {
        // After a stop that could not be caught, the shell has reset modes that crossterm thinks set.
        terminal::disable_raw_mode()?;
        take_over()?;
        // The screen is blank now, and so must be the frame that the next is compared with.
        self.terminal.swap_buffers();
        Ok(())
    }
}
