//! Putting text on the screen.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::theme;

pub fn coloured(text: impl Into<String>, colour: Color) -> Span<'static> {
    text.into().fg(colour)
}

pub fn wrapped(text: &str, width: u16, colour: Color) -> Vec<Line<'static>> {
    let options = textwrap::Options::new(width.max(1).into())
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(|line| coloured(line, colour).into()).collect()
}

/// As many as fit, one to a row.
pub fn lines<'a>(buffer: &mut Buffer, area: Rect, lines: impl IntoIterator<Item = Line<'a>>) {
    for (row, line) in area.rows().zip(lines) {
        line.render(row, buffer);
    }
}

pub fn blank(buffer: &mut Buffer, area: Rect, background: Color) {
    Clear.render(area, buffer);
    buffer.set_style(area, Style::new().fg(theme::TEXT).bg(background));
}

/// A column in from each side.
pub fn inset(area: Rect) -> Rect {
    area.inner(Margin::new(1, 0))
}

/// Keys and what they do. Those that do not fit are left out, but never the last `kept`.
pub fn hints(buffer: &mut Buffer, area: Rect, hints: &[(&str, &str)], kept: usize) {
    let width = |hints: &[(&str, &str)]| {
        hints.iter().map(|hint| hint.0.len() + hint.1.len() + 3).sum::<usize>()
    };
    let mut shown = hints.to_vec();
    while shown.len() > kept && width(&shown) > area.width.into() {
        shown.remove(shown.len() - kept - 1);
    }
    blank(buffer, area, theme::BACKGROUND);
    let spans = shown.iter().flat_map(|(key, does)| {
        [
            coloured(format!(" {key}"), theme::ACCENT).bold(),
            coloured(format!(" {does} "), theme::DIM),
        ]
    });
    Line::from_iter(spans).render(area, buffer);
}

/// In at most so many columns, with a mark where it is cut.
pub fn shortened(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.into();
    }
    let mut used = 1;
    let fits = |letter: &char| {
        used += letter.width().unwrap_or(0);
        used <= width
    };
    text.chars().take_while(fits).chain((width > 0).then_some('…')).collect()
}
