//! Where a command's report, warnings and progress go.

use std::fmt::{self, Display};
use std::io::{self, Write};

use super::{Monitor, classified};
use crate::Error;
use crate::map::printable;
use anyhow::Result;
use serde::Serialize;
use serde_json::value::RawValue;

use super::Outcome;
use crate::command::progress::Progress;

/// Where a command's report goes, and in which form.
pub struct Output<'a> {
    sink: &'a mut (dyn Write + Send),
    pub(crate) json: bool,
    id: Option<Box<RawValue>>,
    monitor: Option<&'a dyn Monitor>,
    /// For the JSON, whose reader may have no monitor.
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
    /// Reports for people to read. Their wording may change.
    pub fn text(sink: &'a mut (dyn Write + Send)) -> Self {
        Output { sink, json: false, id: None, monitor: None, warnings: Vec::new() }
    }

    /// Each report as one line of JSON, whose fields are kept in every later release.
    pub fn json(sink: &'a mut (dyn Write + Send)) -> Self {
        Output { json: true, ..Output::text(sink) }
    }

    /// Begins each JSON report with this `id`.
    #[must_use]
    pub fn with_id(self, id: impl Serialize) -> Self {
        Output { id: serde_json::value::to_raw_value(&id).ok(), ..self }
    }

    /// Tells `monitor` of warnings and progress.
    #[must_use]
    pub fn with_monitor(self, monitor: &'a dyn Monitor) -> Self {
        Output { monitor: Some(monitor), ..self }
    }

    /// Writes a report of the caller's own, in whichever form was chosen. `json` must be an object.
    ///
    /// # Errors
    /// If it is none, or the sink fails.
    pub fn report(&mut self, json: impl Serialize, text: impl Display) -> Result<Outcome, Error> {
        self.write(json, text).map_err(classified)
    }

    pub(crate) fn write(&mut self, json: impl Serialize, text: impl Display) -> Result<Outcome> {
        if self.json { self.write_json(json) } else { self.write_text(text) }
    }

    pub(crate) fn write_json(&mut self, report: impl Serialize) -> Result<Outcome> {
        let mut serializer =
            serde_json::Serializer::with_formatter(&mut *self.sink, EscapingControls);
        let warnings = std::mem::take(&mut self.warnings);
        Reply { id: self.id.as_deref(), report, warnings }
            .serialize(&mut serializer)
            .map_err(io::Error::from)?;
        writeln!(self.sink)?;
        self.sink.flush()?;
        Ok(Outcome::Done)
    }

    pub(crate) fn write_text(&mut self, text: impl Display) -> Result<Outcome> {
        self.sink.write_all(printable(&text.to_string()).as_bytes())?;
        Ok(Outcome::Done)
    }

    pub(crate) fn warn(&mut self, warnings: impl IntoIterator<Item = impl Display>) {
        for warning in warnings.into_iter().map(|warning| printable(&warning.to_string())) {
            self.monitor.inspect(|monitor| monitor.warn(&warning));
            self.warnings.push(warning);
        }
    }

    pub(crate) fn progress(&self, doing: &str, total: Option<u64>) -> Progress<'a> {
        Progress::start(self.monitor, doing, total)
    }
}

impl fmt::Debug for Output<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Output").field("json", &self.json).finish_non_exhaustive()
    }
}
