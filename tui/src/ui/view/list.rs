//! A list to choose from, over the whole screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::prelude::{Stylize, Widget};
use ratatui::text::Line;

use super::write::{self, coloured, shortened};
use super::{bars, theme};
use crate::ui::app::List;
use crate::ui::layout::list_panes;

fn columns(cells: [&str; 4], width: u16) -> String {
    let widths = [24, 27, 29, 20].map(|percent| usize::from(width.min(100)) * percent / 100);
    let pad = |(cell, width): (&str, usize)| {
        format!("{:<width$}", shortened(cell, width.saturating_sub(1)))
    };
    cells.into_iter().zip(widths).map(pad).collect()
}

pub fn draw(list: &List, can_go_back: bool, buffer: &mut Buffer) {
    let screen = buffer.area;
    let ([filter, headings, rows, message], header) =
        (list_panes(screen).map(write::inset), Rect { height: 1, ..screen });
    write::blank(buffer, header, theme::BAR);
    let count = format!("  {} of {}", (list.chosen + 1).min(list.shown.len()), list.shown.len());
    Line::from(vec![
        bars::brand(),
        coloured(format!(" {}", list.title), theme::TEXT).bold(),
        coloured(count, theme::DIM),
    ])
    .render(header, buffer);
    let invitation = if list.takes_coordinates() {
        "/ filters. Or type X Y Z, or a box as X,Y,Z:X,Y,Z."
    } else {
        "/ filters."
    };
    let typed = match list.is_typing {
        true => vec![
            coloured("/", theme::ACCENT).bold(),
            coloured(&list.filter, theme::TEXT),
            coloured(" ", theme::TEXT).reversed(),
        ],
        false => vec![coloured(invitation, theme::DIM)],
    };
    Line::from(typed).render(filter, buffer);
    let names: [String; 4] = std::array::from_fn(|column| match list.sorted_by == Some(column) {
        true => format!("{} ▾", list.headings[column]),
        false => list.headings[column].split(',').next().unwrap_or_default().into(),
    });
    let width = rows.width.saturating_sub(2);
    Line::from(
        coloured(
            format!("  {}", columns(names.each_ref().map(String::as_str), width)),
            theme::TEXT,
        )
        .bold(),
    )
    .render(headings, buffer);
    let lines = list.shown.iter().enumerate().skip(list.first_on_screen(rows.height)).map(
        |(place, row)| {
            let text = columns(row.cells.each_ref().map(String::as_str), width);
            Line::from(if place == list.chosen {
                coloured(format!("> {text}"), theme::ACCENT).reversed()
            } else {
                coloured(format!("  {text}"), theme::DIM)
            })
        },
    );
    write::lines(buffer, rows, lines);
    let nothing =
        if list.total() > 0 { "Nothing passes the filter." } else { "The list is empty." };
    if let Some(text) = list.problem.as_deref().or(list.shown.is_empty().then_some(nothing)) {
        write::lines(buffer, message, write::wrapped(text, message.width, theme::BAD));
    }
    let hints = match list.is_typing {
        true => vec![("↑ ↓", "choose"), ("Enter", "go there"), ("Tab", "sort"), ("Esc", "clear")],
        false => vec![
            ("j k", "choose"),
            ("Enter", "go there"),
            ("/", "filter"),
            ("s", "sort"),
            ("?", "help"),
            ("q", if can_go_back { "back" } else { "quit" }),
        ],
    };
    write::hints(buffer, Rect { y: screen.bottom() - 1, ..header }, &hints, 2);
}
