//! What is wrong with an input, and where.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// Text with each control character but the newline replaced, so that it is safe in a terminal.
pub fn printable(text: &str) -> String {
    let is_unsafe = |c: char| {
        c.is_control() && c != '\n'
            || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    text.chars()
        .map(|c| {
            if c == '\t' {
                ' '
            } else if is_unsafe(c) {
                '?'
            } else {
                c
            }
        })
        .collect()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapError {
    pub file: String,
    /// Counted from 1.
    pub line: Option<usize>,
    pub column: Option<usize>,
    /// The file could not be read at all.
    pub is_io: bool,
    pub message: String,
    /// The offending text, with a mark under it.
    pub excerpt: String,
}

impl std::error::Error for MapError {}

impl MapError {
    pub fn new(file: &str, message: impl fmt::Display) -> Self {
        MapError {
            file: printable(file),
            line: None,
            column: None,
            is_io: false,
            message: printable(&message.to_string()),
            excerpt: String::new(),
        }
    }

    pub fn io(file: &str, message: impl fmt::Display) -> Self {
        MapError { is_io: true, ..MapError::new(file, message) }
    }

    /// An error about these bytes of a text.
    pub fn at(file: &str, text: &str, span: Range<usize>, message: impl fmt::Display) -> Self {
        /// A JSON map may be one line of megabytes.
        const CONTEXT: usize = 60;
        let boundary = |at: usize| {
            (0..=at.min(text.len())).rev().find(|&at| text.is_char_boundary(at)).unwrap_or(0)
        };
        let start = boundary(span.start.min(text.trim_end().len().saturating_sub(1)));
        let line = text[..start].matches('\n').count() + 1;
        let first = text[..start]
            .rfind('\n')
            .map_or(0, |at| at + 1)
            .max(boundary(start.saturating_sub(CONTEXT)));
        let last = text[start..]
            .find('\n')
            .map_or(text.len(), |at| start + at)
            .min(boundary(start + CONTEXT));
        let end = boundary(span.end).clamp(start, last);
        let [before, marked, after] =
            [first..start, start..end, end..last].map(|part| printable(&text[part]));
        let shown = format!("{before}{marked}{after}");
        let mark = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
        let report = Level::ERROR
            .primary_title("")
            .element(Snippet::source(&shown).line_start(line).annotation(mark));
        let rendered = Renderer::plain().render(&[report]);
        let excerpt = rendered.split_once('\n').map_or("", |parts| parts.1).to_owned();
        let column = text[..start].chars().rev().take_while(|&c| c != '\n').count() + 1;
        MapError { line: Some(line), column: Some(column), excerpt, ..MapError::new(file, message) }
    }

    /// An error about a part of a text, given as a slice of it.
    pub fn about(file: &str, text: &str, part: &str, message: impl fmt::Display) -> Self {
        MapError::at(file, text, span_of(text, part), message)
    }
}

/// Where a slice of a text lies in it.
pub fn span_of(text: &str, part: &str) -> Range<usize> {
    let start = (part.as_ptr() as usize).saturating_sub(text.as_ptr() as usize);
    start..start + part.len()
}

impl fmt::Display for MapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}\n{}", self.file, self.message, self.excerpt),
            None => write!(f, "{}: {}", self.file, self.message),
        }
    }
}
