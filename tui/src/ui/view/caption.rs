//! The few lines under the map that say what is going on.

use mobstep_core::internals::Scene;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::{theme, write};

pub fn draw(scene: &Scene, area: Rect, buffer: &mut Buffer) {
    let (area, (text, tone)) = (write::inset(area), scene.caption());
    let colour = theme::colour(tone);
    let mut lines = write::wrapped(&text, area.width, colour);
    if lines.len() > area.height.into() {
        let more = "… (i for more)";
        lines.truncate(area.height.into());
        if let Some(last) = lines.last_mut() {
            let room = area.width.saturating_sub(more.len() as u16);
            *last = write::wrapped(&last.to_string(), room, colour).swap_remove(0);
            last.push_span(write::coloured(more, theme::FAINT));
        }
    }
    write::lines(buffer, area, lines);
}
