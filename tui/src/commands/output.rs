//! Where a command's report, warnings and progress go.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use mobstep_core::internals::map::printable;
use serde::Serialize;
use serde_json::value::RawValue;

use super::Outcome;

/// Work that is over sooner than this shows no progress bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(400);

pub struct Output<'a> {
    sink: &'a mut (dyn Write + Send),
    pub json: bool,
    /// The `id` of the batch request being answered.
    id: Option<&'a RawValue>,
    /// A batch writes nothing to standard error, which its caller may not be reading.
    quiet: bool,
}

#[derive(Serialize)]
struct Reply<'a, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a RawValue>,
    #[serde(flatten)]
    report: T,
}

/// JSON lets the control characters from 127 up stand bare, and a terminal would obey them.
struct EscapingControls;

impl serde_json::ser::Formatter for EscapingControls {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        writer: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let mut rest = text;
        while let Some((at, control)) = rest.char_indices().find(|(_, c)| c.is_control()) {
            write!(writer, "{}\\u{:04x}", &rest[..at], control as u32)?;
            rest = &rest[at + control.len_utf8()..];
        }
        writer.write_all(rest.as_bytes())
    }
}

impl<'a> Output<'a> {
    pub fn for_shell(sink: &'a mut (dyn Write + Send), json: bool) -> Self {
        Output { sink, json, id: None, quiet: false }
    }

    pub fn for_request<'b>(&'b mut self, id: Option<&'b RawValue>) -> Output<'b> {
        Output { sink: self.sink, json: true, id, quiet: true }
    }

    /// Prints whichever form was asked for.
    pub fn report(&mut self, json: impl Serialize, text: impl Display) -> Result<Outcome> {
        if self.json { self.write_json(json) } else { self.write_text(text) }
    }

    pub fn write_json(&mut self, report: impl Serialize) -> Result<Outcome> {
        let mut serializer =
            serde_json::Serializer::with_formatter(&mut *self.sink, EscapingControls);
        Reply { id: self.id, report }.serialize(&mut serializer).map_err(io::Error::from)?;
        writeln!(self.sink)?;
        self.sink.flush()?;
        Ok(Outcome::Done)
    }

    pub fn write_text(&mut self, text: impl Display) -> Result<Outcome> {
        self.write_verbatim(printable(&text.to_string()).as_bytes())
    }

    /// For text that is part of the program, and may hold tabs.
    pub fn write_verbatim(&mut self, bytes: &[u8]) -> Result<Outcome> {
        self.sink.write_all(bytes)?;
        Ok(Outcome::Done)
    }

    pub fn warn(&self, warnings: impl IntoIterator<Item = impl Display>) {
        if self.quiet {
            return;
        }
        for warning in warnings {
            _ = writeln!(io::stderr(), "warning: {}", printable(&warning.to_string()));
        }
    }

    pub fn progress(&self, total: u64) -> Progress {
        let style = ProgressStyle::with_template("[{bar:40}] {percent}%, {eta} left")
            .unwrap_or_else(|_| ProgressStyle::default_bar())
            .progress_chars("=> ");
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden());
        let can_show = !self.quiet && io::IsTerminal::is_terminal(&io::stderr());
        Progress(can_show.then(|| bar.with_style(style).with_finish(ProgressFinish::AndClear)))
    }
}

/// A bar on standard error that appears once the work has proved long, and goes when dropped.
#[derive(Default)]
pub struct Progress(Option<ProgressBar>);

impl Progress {
    pub fn advance(&self, amount: u64) {
        let Some(bar) = &self.0 else { return };
        bar.inc(amount);
        if bar.is_hidden() && bar.elapsed() > PROGRESS_DELAY {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }
}
