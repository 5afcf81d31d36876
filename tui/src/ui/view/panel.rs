//! Laying out the panel beside the map.

use mobstep_core::internals::{self, Scene, Tone};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Borders, Padding, Widget};

use super::write::{self, coloured, wrapped};
use super::{theme, velocity_space};
use crate::ui::app::Panel;

/// From this height on there is room for a blank line before each heading.
const MIN_HEIGHT_FOR_SPACING: u16 = 28;
const NAME_WIDTH: usize = 9;
const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub fn draw(scene: &Scene, panel: Panel, area: Rect, buffer: &mut Buffer) {
    let frame =
        Block::new().borders(Borders::LEFT).border_style(theme::FAINT).padding(Padding::left(1));
    let mut text = PanelText { lines: Vec::new(), area: frame.inner(area) };
    scene.describe(panel == Panel::Details, &mut text);
    write::lines(buffer, text.area, text.lines);
    frame.render(area, buffer);
}

struct PanelText {
    lines: Vec<Line<'static>>,
    area: Rect,
}

/// A name, as wide as the column of names.
fn padded(name: &str) -> String {
    format!("{name:<NAME_WIDTH$}")
}

impl internals::Panel for PanelText {
    fn width(&self) -> usize {
        self.area.width.into()
    }

    /// The screen's last column stays free.
    fn value_width(&self) -> usize {
        self.width().saturating_sub(NAME_WIDTH + 1)
    }

    fn room(&self) -> usize {
        usize::from(self.area.height).saturating_sub(self.lines.len())
    }

    fn heading(&mut self, title: &str) {
        if self.area.height >= MIN_HEIGHT_FOR_SPACING && !self.lines.is_empty() {
            self.lines.push(Line::default());
        }
        let title = coloured(format!("{title} "), theme::TEXT).bold();
        let rule = "─".repeat(self.width().saturating_sub(title.width() + 1));
        self.lines.push(Line::from(vec![title, coloured(rule, theme::FAINT)]));
    }

    fn text(&mut self, text: &str, tone: Tone) {
        self.lines.extend(wrapped(text, self.area.width, theme::colour(tone)));
    }

    fn hanging(&mut self, label: (&str, Tone), text: &str, tone: Tone) {
        let mut label = coloured(label.0, theme::colour(label.1));
        let indent = label.width();
        for mut line in
            wrapped(text, self.area.width.saturating_sub(indent as u16), theme::colour(tone))
        {
            line.spans.insert(0, std::mem::replace(&mut label, " ".repeat(indent).into()));
            self.lines.push(line);
        }
    }

    fn field(&mut self, name: &str, value: &str) {
        self.hanging((&padded(name), Tone::Dim), value, Tone::Text);
    }

    fn under_field(&mut self, text: &str, tone: Tone) {
        self.hanging((&padded(""), Tone::Text), text, tone);
    }

    fn figures(&mut self, figures: &[(&str, f32)]) {
        self.lines.push(Line::from_iter(figures.iter().flat_map(|(name, value)| {
            [
                coloured(format!("{name} "), theme::DIM),
                coloured(format!("{value:.2}  "), theme::TEXT),
            ]
        })));
    }

    fn gauge(&mut self, name: &str, used: u32, whole: u32) {
        let figures = format!(" {used}/{whole}");
        let width = self.value_width().saturating_sub(figures.len()) as u64;
        let filled = (width * u64::from(used)).div_ceil(whole.max(1).into()).min(width) as usize;
        self.lines.push(Line::from(vec![
            coloured(padded(name), theme::DIM),
            coloured("━".repeat(filled), theme::ACCENT),
            coloured("─".repeat(width as usize - filled), theme::FAINT),
            coloured(figures, theme::TEXT),
        ]));
    }

    fn sparkline(&mut self, name: &str, counts: &[u64]) {
        let most = counts.iter().copied().fold(1, u64::max);
        let bars = String::from_iter(
            counts.iter().map(|&count| BARS[(7 * count).div_ceil(most) as usize]),
        );
        self.hanging((&padded(name), Tone::Dim), &bars, Tone::Good);
    }

    fn velocity_space(
        &mut self,
        speed: f32,
        choice: Option<[[f32; 2]; 2]>,
        ruled_out_by: &dyn Fn([f32; 2]) -> usize,
    ) {
        self.lines.extend(velocity_space::lines(speed, choice, ruled_out_by, self.room()));
    }
}
