//! The list of examples, with a preview of the chosen one.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::write::{self, coloured};
use super::{bars, map, theme};
use crate::ui::app::{Entry, Picker};
use crate::ui::framing::top_viewport;
use crate::ui::layout::picker_panes;

pub fn draw(picker: &Picker, can_go_back: bool, buffer: &mut Buffer) {
    let screen = buffer.area;
    let ([list, about, preview], header) = (picker_panes(screen), Rect { height: 1, ..screen });
    write::blank(buffer, header, theme::BAR);
    let welcome = [
        bars::brand(),
        coloured(" Pick a map", theme::TEXT).bold(),
        coloured(", or open your own: mobstep FILE", theme::DIM),
    ];
    Line::from_iter(welcome).render(header, buffer);

    let line = |entry: Entry| match entry {
        Entry::Topic(topic) => coloured(topic, theme::TEXT).bold(),
        Entry::Example(index) if index == picker.chosen => {
            coloured(format!("> {:<19}", picker.example().name), theme::ACCENT).bold().reversed()
        }
        Entry::Example(index) => {
            coloured(format!("  {}", mobstep_maps::all()[index].name), theme::DIM)
        }
    };
    write::lines(
        buffer,
        write::inset(list),
        picker.entries(list.height).into_iter().map(line).map(Line::from),
    );
    if let Some(scene) = &picker.preview {
        let area = write::inset(about);
        let title = coloured(picker.example().title(), theme::ACCENT).bold();
        let text = write::wrapped(scene.about(), area.width, theme::TEXT);
        write::lines(buffer, area, [title.into()].into_iter().chain(text));
        map::draw(
            scene,
            top_viewport(&scene.camera, preview),
            false,
            &mut map::Legend::default(),
            buffer,
        );
    }
    let mut hints = vec![("j k", "choose"), ("Enter", "open"), ("?", "help"), ("q", "quit")];
    hints.extend(can_go_back.then_some(("Esc", "back")));
    write::hints(buffer, Rect { y: screen.bottom() - 1, ..header }, &hints, 2);
}
