//! Pages of text over the map: the help, and what the map is about.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Padding, Widget};

use super::write::{self, coloured};
use super::{caption, theme};
use crate::ui::app::{COMMANDS, KEYS, Page};
use crate::ui::scene::Scene;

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
    let scenario = scene.scenario();
    let (shown, colour) = caption::caption(scene);
    let size =
        scenario.world.bounds().map(|bounds| format!("From {} to {}. ", bounds.min, bounds.max));
    let facts = format!(
        "{}\n{}\n{}Seed {}.",
        scenario.title,
        scene.document.name,
        size.unwrap_or_default(),
        scenario.seed
    );
    let mut paragraphs =
        vec![(scenario.about.clone(), theme::TEXT), (facts.trim().into(), theme::DIM)];
    let more = scene
        .answer
        .as_ref()
        .map(|answer| &answer.details[..])
        .or(scene.findings().map(|found| found.lines.get(1..).unwrap_or_default()));
    paragraphs.insert(0, (more.unwrap_or_default().join("\n"), theme::TEXT));
    if shown != scenario.about {
        paragraphs.insert(0, (shown, colour));
    }
    paragraphs.retain(|paragraph| !paragraph.0.is_empty());
    let paragraphs: Vec<_> =
        paragraphs.iter().map(|(text, colour)| write::wrapped(text, width, *colour)).collect();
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
