//! The coordinates along the top and the left of a view.

use mobstep_core::internals::BlockPos;
use ratatui::buffer::Buffer;
use ratatui::style::Style;

use crate::ui::view::theme;
use crate::ui::viewport::Viewport;

pub fn draw(viewport: &Viewport, cursor: BlockPos, buffer: &mut Buffer) {
    let (frame, area, cells) = (viewport.frame, viewport.area, viewport.cells());
    let style =
        |is_cursors: bool| Style::new().fg(if is_cursors { theme::ACCENT } else { theme::FAINT });
    let gutter = usize::from(area.x - frame.x);
    buffer.set_stringn(
        frame.x,
        frame.y,
        format!("{}\\{}", viewport.down, viewport.across),
        gutter,
        theme::DIM,
    );

    let widest = [cells.min, cells.max].map(|cell| cell[viewport.across].to_string().len());
    let least_step = (widest[0].max(widest[1]) + 2) as f64 / (2.0 * viewport.scale);
    let mut steps = (0..7).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i32.pow(power)));
    let step = steps.find(|&step| f64::from(step) >= least_step).unwrap_or(1);
    let mut cell = cells.min;
    for across in (cells.min[viewport.across]..=cells.max[viewport.across])
        .filter(|across| across % step == 0)
    {
        cell[viewport.across] = across;
        let (label, column) = (across.to_string(), viewport.project(cell.centre())[0] - 1.0);
        if let Some(place) =
            viewport.place(column, 0.0).filter(|place| place.x + label.len() as u16 <= area.right())
        {
            buffer.set_string(place.x, frame.y, label, style(across == cursor[viewport.across]));
        }
    }

    for row in 0..area.height {
        let cell = viewport.cell_at(0.5, f64::from(row) + 0.5);
        let is_its_middle = viewport.scale < 1.0
            || (viewport.project(cell.centre())[1] - 0.25).floor() == f64::from(row);
        if is_its_middle {
            let label =
                format!("{:>width$}", cell[viewport.down], width = gutter.saturating_sub(1));
            buffer.set_stringn(
                frame.x,
                area.y + row,
                label,
                gutter,
                style(cell[viewport.down] == cursor[viewport.down]),
            );
        }
    }
}
