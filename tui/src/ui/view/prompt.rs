//! The `:` line with its completions, and the question about unsaved edits.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::theme;
use super::write::{self, coloured};
use crate::ui::app::Prompt;
use crate::ui::layout::Panes;

const MAX_LISTED: usize = 8;

pub fn draw(prompt: &Prompt, panes: &Panes, buffer: &mut Buffer) {
    let rows = prompt.completions.len().min(MAX_LISTED).min(usize::from(panes.status.y) / 2);
    let first = prompt.chosen.map_or(0, |chosen| (chosen + 1).saturating_sub(rows));
    let listed =
        prompt.completions.iter().enumerate().skip(first).take(rows).map(|(index, completion)| {
            let is_chosen = prompt.chosen == Some(index);
            let label = format!("{} {:<22} ", if is_chosen { '>' } else { ' ' }, completion.label);
            let label = if is_chosen {
                coloured(label, theme::ACCENT).reversed()
            } else {
                coloured(label, theme::TEXT)
            };
            Line::from(vec![label, coloured(format!(" {}", completion.remark), theme::DIM)])
        });
    let mut heading = prompt.usage().unwrap_or_else(|| "Commands".into());
    if prompt.completions.len() > rows {
        heading += &format!(" ({} match; ↑ ↓ Tab)", prompt.completions.len());
    }
    let height = (rows as u16 + 1).max(panes.caption.height);
    let area = Rect { y: panes.status.y - height, height, ..panes.status };
    write::blank(buffer, area, theme::FLOOR);
    write::lines(
        buffer,
        write::inset(area),
        [coloured(heading, theme::DIM).into()].into_iter().chain(listed),
    );

    let hidden = prompt
        .line
        .chars()
        .count()
        .saturating_sub(usize::from(panes.hints.width).saturating_sub(3));
    let typed: String = prompt.line.chars().skip(hidden).collect();
    write::blank(buffer, panes.hints, theme::BACKGROUND);
    let line = [
        coloured(":", theme::ACCENT).bold(),
        coloured(typed, theme::TEXT),
        coloured(" ", theme::TEXT).reversed(),
    ];
    Line::from_iter(line).render(panes.hints, buffer);
}

pub fn draw_confirmation(panes: &Panes, buffer: &mut Buffer) {
    write::blank(buffer, panes.caption, theme::BACKGROUND);
    let question = coloured("There are unsaved edits. Lose them?", theme::ACCENT).bold();
    write::lines(buffer, write::inset(panes.caption), [question.into()]);
    write::hints(buffer, panes.hints, &[("y", "lose them"), ("s", "save first"), ("n", "stay")], 3);
}
