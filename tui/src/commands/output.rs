//! Where a command's report, warnings and progress go.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Result;
use mobstep_core::internals::map::printable;
use serde::Serialize;
use serde_json::value::RawValue;

use super::Outcome;
use crate::progress::Progress;

pub struct Output<'a> {
    sink: &'a mut (dyn Write + Send),
    pub json: bool,
    /// The `id` of the batch request being answered.
    id: Option<&'a RawValue>,
    /// A batch writes nothing to standard error, which its caller may not be reading.
    quiet: bool,
    /// JSON carries them too, since a batch has no other way to tell.
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Reply<'a, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a RawValue>,
    #[serde(flatten)]
    report: T,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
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
        Output { sink, json, id: None, quiet: false, warnings: Vec::new() }
    }

    pub fn for_request<'b>(&'b mut self, id: Option<&'b RawValue>) -> Output<'b> {
        Output { sink: self.sink, json: true, id, quiet: true, warnings: Vec::new() }
    }

    /// Prints whichever form was asked for.
    pub fn report(&mut self, json: impl Serialize, text: impl Display) -> Result<Outcome> {
        if self.json { self.write_json(json) } else { self.write_text(text) }
    }

    pub fn write_json(&mut self, report: impl Serialize) -> Result<Outcome> {
        let mut serializer =
            serde_json::Serializer::with_formatter(&mut *self.sink, EscapingControls);
        let warnings = std::mem::take(&mut self.warnings);
        Reply { id: self.id, report, warnings }
            .serialize(&mut serializer)
            .map_err(io::Error::from)?;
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

    pub fn warn(&mut self, warnings: impl IntoIterator<Item = impl Display>) {
        for warning in warnings.into_iter().map(|warning| printable(&warning.to_string())) {
            if !self.quiet {
                _ = writeln!(io::stderr(), "warning: {warning}");
            }
            self.warnings.push(warning);
        }
    }

    pub fn progress(&self, doing: &str, total: Option<u64>) -> Progress {
        if self.quiet { Progress::default() } else { Progress::start(doing, total) }
    }
}
