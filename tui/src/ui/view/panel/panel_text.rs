//! The lines of the panel, as they are put together.

use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};

use crate::ui::view::theme;
use crate::ui::view::write::{coloured, wrapped};

/// From this height on there is room for a blank line before each heading.
const MIN_HEIGHT_FOR_SPACING: u16 = 28;

pub struct PanelText {
    pub lines: Vec<Line<'static>>,
    pub width: u16,
    height: u16,
}

impl PanelText {
    pub fn new(area: Rect) -> Self {
        PanelText { lines: Vec::new(), width: area.width, height: area.height }
    }

    /// The rows that are left.
    pub fn room(&self) -> usize {
        usize::from(self.height).saturating_sub(self.lines.len())
    }

    pub fn heading(&mut self, title: &str) {
        if self.height >= MIN_HEIGHT_FOR_SPACING && !self.lines.is_empty() {
            self.lines.push(Line::default());
        }
        let title = coloured(format!("{title} "), theme::TEXT).bold();
        let rule = "─".repeat(usize::from(self.width).saturating_sub(title.width() + 1));
        self.lines.push(Line::from(vec![title, coloured(rule, theme::FAINT)]));
    }

    pub fn text(&mut self, text: &str, colour: Color) {
        self.lines.extend(wrapped(text, self.width, colour));
    }

    /// Text after a label, and indented as far when it wraps.
    pub fn hanging(&mut self, mut label: Span<'static>, text: &str, colour: Color) {
        let indent = label.width();
        for mut line in wrapped(text, self.width.saturating_sub(indent as u16), colour) {
            line.spans.insert(0, std::mem::replace(&mut label, " ".repeat(indent).into()));
            self.lines.push(line);
        }
    }

    pub fn field(&mut self, name: &str, value: impl ToString) {
        self.hanging(coloured(format!("{name:<9}"), theme::DIM), &value.to_string(), theme::TEXT);
    }

    /// A bar that shows how much of something is used, with its figures after it.
    pub fn gauge(&mut self, name: &str, used: u32, whole: u32) {
        let figures = format!(" {used}/{whole}");
        let width = u64::from(self.width).saturating_sub(figures.len() as u64 + 10);
        let filled = (width * u64::from(used)).div_ceil(whole.max(1).into()).min(width) as usize;
        self.lines.push(Line::from(vec![
            coloured(format!("{name:<9}"), theme::DIM),
            coloured("━".repeat(filled), theme::ACCENT),
            coloured("─".repeat(width as usize - filled), theme::FAINT),
            coloured(figures, theme::TEXT),
        ]));
    }
}
