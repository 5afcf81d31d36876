//! Pages of text over the map: the help, and what the map is about.

use mobstep_core::internals::Scene;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Padding, Widget};

use super::theme;
use super::write::{self, coloured};
use crate::ui::app::{COMMANDS, KEYS, Page};

const MAX_WIDTH: u16 = 84;
/// The border and the padding, on both sides.
const FRAME: (u16, u16) = (4, 2);

const THE_JOB: [(&str, &str); 7] = [
    ("G  /  E", "Find it: places, a block by name, the entities"),
    ("z  T  < >", "See it: all of it, its surface, level by level"),
    (":rates", "Measure it. :collector and :player place those"),
    ("V 8l 8j 4>", "Select a box; a number repeats the key after it"),
    ("x  b  y Y  u", "Clear it, fill it, copy and paste it; undo"),
    ("o", "Where mobs spawn, stay and die; the gain is at right"),
    (":export a.mcfunction", "The changes as commands; or a.litematic, a.schem"),
];

fn help() -> Vec<Line<'static>> {
    let heading = |text: &str| Line::from(coloured(text, theme::TEXT).bold());
    let row = |keys: String, does: &str| {
        Line::from(vec![
            coloured(format!(" {keys:<21}"), theme::ACCENT),
            coloured(does, theme::DIM),
        ])
    };
    let mut lines = vec![heading("A farm, from your world and back")];
    lines.extend(THE_JOB.map(|(keys, does)| row(keys.into(), does)));
    for (group, bindings) in KEYS {
        lines.push(heading(group));
        lines.extend(bindings.iter().map(|binding| row(binding.label(), binding.does)));
    }
    lines.push(heading("Commands"));
    lines.extend(
        COMMANDS
            .iter()
            .map(|command| row(format!(":{} {}", command.name, command.argument), command.does)),
    );
    lines
}

fn about(scene: &Scene, width: u16) -> Vec<Line<'static>> {
    let wrapped = |(text, tone): (String, _)| write::wrapped(&text, width, theme::colour(tone));
    let paragraphs = Vec::from_iter(scene.about_paragraphs().into_iter().map(wrapped));
    paragraphs.join(&Line::default())
}

/// The page's lines, and the box that shows them.
fn lay_out(page: Page, scene: Option<&Scene>, screen: Rect) -> (Vec<Line<'static>>, Rect) {
    let width = screen.width.min(MAX_WIDTH);
    let lines = match (page, scene) {
        (Page::About, Some(scene)) => about(scene, width.saturating_sub(FRAME.0)),
        _ => help(),
    };
    // The status line and the hints stay in sight.
    let room = Rect { height: screen.height.saturating_sub(2), ..screen };
    let height = (lines.len() + usize::from(FRAME.1)).min(room.height.into()) as u16;
    (lines, room.centered(Constraint::Length(width), Constraint::Length(height)))
}

pub fn last_scroll(page: Page, scene: Option<&Scene>, screen: Rect) -> u16 {
    let (lines, area) = lay_out(page, scene, screen);
    u16::try_from(lines.len())
        .unwrap_or(u16::MAX)
        .saturating_sub(area.height.saturating_sub(FRAME.1))
}

pub fn draw(page: Page, scroll: u16, scene: Option<&Scene>, buffer: &mut Buffer) {
    let screen = buffer.area;
    let (lines, area) = lay_out(page, scene, screen);
    let title =
        coloured(if page == Page::Help { " Help " } else { " About " }, theme::ACCENT).bold();
    let more = if scroll < last_scroll(page, scene, screen) { " ↓ more " } else { "" };
    let frame =
        Block::bordered().border_style(theme::FAINT).padding(Padding::horizontal(1)).title(title);
    let frame = frame.title_bottom(Line::from(coloured(more, theme::ACCENT)).right_aligned());
    write::blank(buffer, area, theme::BACKGROUND);
    write::lines(buffer, frame.inner(area), lines.into_iter().skip(scroll.into()));
    frame.render(area, buffer);
    let hints = [("j k", "scroll"), ("Space", "next page"), ("Esc", "close")];
    write::hints(buffer, Rect { y: screen.bottom() - 1, height: 1, ..screen }, &hints, 1);
}
