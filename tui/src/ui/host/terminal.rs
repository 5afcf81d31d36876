//! Taking the terminal over, and always giving it back.

use std::io::{self, Stdout};
use std::mem::ManuallyDrop;

use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use signal_hook::consts::SIGSTOP;

use super::frame_writer::FrameWriter;
use crate::ui;
use crate::ui::app::App;
use crate::ui::view::{Capabilities, Colours};

/// Clicks, drags and the wheel. The usual switch also reports every move, which a slow link feels.
const MOUSE_ON: &str = "\x1b[?1000h\x1b[?1002h\x1b[?1006h";
const MOUSE_OFF: &str = "\x1b[?1006l\x1b[?1002l\x1b[?1000l";

pub struct Screen {
    /// Dropping the terminal prints an error if the terminal is gone, and printing then panics.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<FrameWriter<Stdout>>>>,
    capabilities: Capabilities,
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(
        io::stdout(),
        EnterAlternateScreen,
        Clear(ClearType::All),
        cursor::Hide,
        Print(MOUSE_ON)
    )
}

/// Safe to call twice, and on a terminal that has hung up.
pub fn restore() {
    _ = execute!(io::stdout(), Print(MOUSE_OFF), ResetColor, LeaveAlternateScreen, cursor::Show);
    _ = terminal::disable_raw_mode();
}

impl Screen {
    pub fn enter(capabilities: Capabilities) -> io::Result<Self> {
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        let writer = FrameWriter::new(io::stdout(), capabilities.colours == Colours::Sixteen);
        let terminal = ManuallyDrop::new(Terminal::new(CrosstermBackend::new(writer))?);
        take_over().inspect_err(|_| restore())?;
        Ok(Screen { terminal, capabilities })
    }

    pub fn draw(&mut self, app: &mut App) -> io::Result<()> {
        self.terminal.draw(|frame| ui::render(app, self.capabilities, frame.buffer_mut()))?;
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
