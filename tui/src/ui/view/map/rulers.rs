//! The coordinates along the top and the left of a view.

use mobstep_core::internals::math::BlockPos;
use ratatui::buffer::Buffer;
use ratatui::style::Style;

use crate::ui::lens::Lens;
use crate::ui::view::theme;

pub fn draw(lens: &Lens, cursor: BlockPos, buffer: &mut Buffer) {
    let (frame, area, cells) = (lens.frame, lens.area, lens.cells());
    let style =
        |is_cursors: bool| Style::new().fg(if is_cursors { theme::ACCENT } else { theme::FAINT });
    let gutter = usize::from(area.x - frame.x);
    buffer.set_stringn(
        frame.x,
        frame.y,
        format!("{}\\{}", lens.down, lens.across),
        gutter,
        theme::DIM,
    );

    let widest = [cells.min, cells.max].map(|cell| cell[lens.across].to_string().len());
    let least_step = (widest[0].max(widest[1]) + 2) as f64 / (2.0 * lens.scale);
    let mut steps = (0..7).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i32.pow(power)));
    let step = steps.find(|&step| f64::from(step) >= least_step).unwrap_or(1);
    let mut cell = cells.min;
    for across in
        (cells.min[lens.across]..=cells.max[lens.across]).filter(|across| across % step == 0)
    {
        cell[lens.across] = across;
        let (label, column) = (across.to_string(), lens.project(cell.centre())[0] - 1.0);
        if let Some(place) =
            lens.place(column, 0.0).filter(|place| place.x + label.len() as u16 <= area.right())
        {
            buffer.set_string(place.x, frame.y, label, style(across == cursor[lens.across]));
        }
    }

    for row in 0..area.height {
        let cell = lens.cell_at(0.5, f64::from(row) + 0.5);
        let is_its_middle =
            lens.scale < 1.0 || (lens.project(cell.centre())[1] - 0.25).floor() == f64::from(row);
        if is_its_middle {
            let label = format!("{:>width$}", cell[lens.down], width = gutter.saturating_sub(1));
            buffer.set_stringn(
                frame.x,
                area.y + row,
                label,
                gutter,
                style(cell[lens.down] == cursor[lens.down]),
            );
        }
    }
}
