//! From places in the world to characters: text on cells, and boxes to a quarter of a character.

use mobstep_core::internals::{Aabb, BlockBox, BlockPos, Canvas, Vec3};
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

use super::Legend;
use crate::ui::view::theme;
use crate::ui::viewport::Viewport;

/// By the quarters that are filled: 1 top left, 2 top right, 4 bottom left, 8 bottom right.
pub const QUARTERS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];
const ALL_QUARTERS: usize = 15;

pub struct Painter<'a> {
    pub viewport: Viewport,
    pub buffer: &'a mut Buffer,
    pub legend: &'a mut Legend,
}

fn symbol_of(cell: &Cell) -> char {
    cell.symbol().chars().next().unwrap_or(' ')
}

/// Writes over a cell. What was a solid block stays in sight as the background.
pub fn overwrite(cell: &mut Cell, symbol: char, colour: Color) {
    match symbol_of(cell) {
        '█' => cell.bg = theme::FAINT,
        '▀' => cell.bg = theme::BACKGROUND,
        _ => {}
    }
    cell.set_char(symbol).set_fg(colour);
}

impl Painter<'_> {
    /// The halves of characters that a box covers: left, top, right, bottom. Never none.
    fn halves(&self, bounds: &Aabb) -> [i64; 4] {
        let [left, top, right, bottom] = self.viewport.project_box(bounds).map(|edge| 2.0 * edge);
        let span = |low: f64, high: f64| match [low, high].map(|edge| edge.round() as i64) {
            [low, high] if low < high => [low, high],
            _ => [0, 1].map(|end| low.midpoint(high).floor() as i64 + end),
        };
        let ([left, right], [top, bottom]) = (span(left, right), span(top, bottom));
        [left, top, right, bottom]
    }

    /// Visits each character that a box touches, with the quarters of it that are covered.
    pub fn cover(&mut self, bounds: &Aabb, mut visit: impl FnMut(&mut Cell, usize)) -> bool {
        let ([left, top, right, bottom], area) = (self.halves(bounds), self.viewport.area);
        let within =
            |low: i64, high: i64, length: u16| low.max(0) / 2..((high + 1) / 2).min(length.into());
        let mut is_seen = false;
        for row in within(top, bottom, area.height) {
            for column in within(left, right, area.width) {
                let is_covered = |quarter: &i64| {
                    (left..right).contains(&(2 * column + quarter % 2))
                        && (top..bottom).contains(&(2 * row + quarter / 2))
                };
                let quarters = (0..4).filter(is_covered).map(|quarter| 1 << quarter).sum();
                visit(&mut self.buffer[(area.x + column as u16, area.y + row as u16)], quarters);
                is_seen = true;
            }
        }
        is_seen
    }

    /// Draws a box at its true size, and says whether any of it is in view.
    pub fn shade(&mut self, bounds: &Aabb, colour: Color, solid: char) -> bool {
        self.cover(bounds, |cell, mut quarters| {
            let old = if symbol_of(cell) == solid {
                Some(ALL_QUARTERS)
            } else {
                QUARTERS.iter().position(|&known| known == symbol_of(cell))
            };
            match old {
                Some(old) if cell.fg == colour => quarters |= old,
                Some(ALL_QUARTERS) => cell.bg = cell.fg,
                _ => {}
            }
            cell.set_char(if quarters == ALL_QUARTERS { solid } else { QUARTERS[quarters] })
                .set_fg(colour);
        })
    }

    pub fn tint_box(&mut self, bounds: &Aabb, colour: Color) -> bool {
        self.cover(bounds, |cell, _| cell.bg = colour)
    }

    pub fn tint_cell(&mut self, cell: BlockPos, colour: Color) {
        let cube = Aabb::of_cells(BlockBox::of(cell));
        if self.viewport.sees_all {
            self.cover(&cube, |cell, _| _ = cell.set_char(' ').set_bg(colour));
        } else if self.shows(cell) {
            self.tint_box(&cube, colour);
        }
    }

    /// Writes text from the middle of a cell's column, whichever slice the cell is in.
    pub fn write(&mut self, cell: BlockPos, text: &str, colour: Color) -> bool {
        let Some(start) = self.viewport.spot(cell.centre()) else { return false };
        let room = if self.viewport.scale < 1.0 { 1 } else { self.viewport.area.right() - start.x };
        for (x, symbol) in (start.x..start.x + room).zip(text.chars()) {
            overwrite(&mut self.buffer[(x, start.y)], symbol, colour);
        }
        true
    }

    /// A letter on a plate of colour.
    pub fn plate(&mut self, point: Vec3, letter: char, colour: Color) -> bool {
        let Some(spot) = self.viewport.spot(point) else { return false };
        self.buffer[spot].set_char(letter).set_fg(theme::BACKGROUND).set_bg(colour).modifier =
            Modifier::BOLD;
        true
    }

    pub fn explain(&mut self, is_seen: bool, symbol: char, colour: Color, meaning: &str) {
        if is_seen {
            self.legend.add_mark(symbol, colour, meaning);
        }
    }

    /// The edge of a box, drawn just inside it wherever there is only floor.
    pub fn trace_edge(&mut self, bounds: &Aabb, colour: Color, meaning: &str) {
        if !self.viewport.cuts(bounds) {
            return;
        }
        let ([left, top, right, bottom], area) = (self.halves(bounds), self.viewport.area);
        let [left, top, right, bottom] =
            [left, top, right - 1, bottom - 1].map(|half| half.div_euclid(2));
        let mut is_seen = false;
        for place in area.positions() {
            let (column, row) = (i64::from(place.x - area.x), i64::from(place.y - area.y));
            let is_inside = (left..=right).contains(&column) && (top..=bottom).contains(&row);
            let symbol = match (column == left, column == right, row == top, row == bottom) {
                _ if !is_inside || !" ·".contains(self.buffer[place].symbol()) => continue,
                (true, _, true, _) => '┌',
                (_, true, true, _) => '┐',
                (true, _, _, true) => '└',
                (_, true, _, true) => '┘',
                (false, false, false, false) => continue,
                (_, _, false, false) => '╎',
                _ => '╌',
            };
            self.buffer[place].set_char(symbol).set_fg(colour);
            is_seen = true;
        }
        self.explain(is_seen, '╌', colour, meaning);
    }

    /// Reverse video, which needs no colour.
    pub fn draw_cursor(&mut self, cursor: BlockPos) {
        let Some(spot) = self.viewport.spot(cursor.centre()) else { return };
        let width = if self.viewport.scale < 1.0 { 1 } else { 2 };
        for x in spot.x..(spot.x + width).min(self.viewport.area.right()) {
            let cell = &mut self.buffer[(x, spot.y)];
            // An entity's letter keeps its plate.
            if cell.modifier == Modifier::BOLD {
                cell.modifier |= Modifier::UNDERLINED;
                continue;
            }
            match symbol_of(cell) {
                '▀' if self.viewport.sees_all => _ = cell.set_char('+'),
                '█' => _ = cell.set_char('#'),
                symbol
                    if QUARTERS.contains(&symbol)
                        && self.viewport.scale == 1.0
                        && cell.fg == theme::ACCENT =>
                {
                    _ = cell.set_char(' ');
                }
                _ => {}
            }
            cell.set_fg(theme::TEXT).set_bg(theme::BACKGROUND).modifier =
                Modifier::REVERSED | Modifier::BOLD;
        }
    }
}
