//! How the marks, paths and boxes of a scene's layers look in characters.

use mobstep_core::internals::{Aabb, Axis, BlockBox, BlockPos, Canvas, Tone, Vec3};
use ratatui::layout::Position;

use super::painter::{Painter, overwrite};
use crate::ui::view::theme::{self, colour};

/// Not the full block, so that an entity is told from a wall without colour.
const BODY: char = '▓';

pub fn arrow(across: i32, down: i32) -> char {
    const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', '◆', '→'], ['↙', '↓', '↘']];
    ARROWS[(down.signum() + 1) as usize][(across.signum() + 1) as usize]
}

impl Canvas for Painter<'_> {
    fn cells(&self) -> BlockBox {
        self.viewport.cells()
    }

    fn slice(&self) -> (Axis, i32) {
        (self.viewport.depth, self.viewport.slice)
    }

    fn sees_all(&self) -> bool {
        self.viewport.sees_all
    }

    fn tint(&mut self, cell: BlockPos, tone: Tone) {
        self.tint_cell(cell, theme::tint(tone));
    }

    /// In the view from above, a mark in another slice points the way there.
    fn mark(&mut self, cell: BlockPos, symbol: char, tone: Tone, meaning: &str) {
        let is_seen = if self.shows(cell) {
            self.write(cell, &symbol.to_string(), colour(tone))
        } else if self.is_side() {
            self.write(cell, &symbol.to_string(), theme::FAINT)
        } else {
            let (way, words) =
                if cell.y > self.viewport.slice { ('▴', "above") } else { ('▾', "below") };
            let is_seen = self.write(cell, &format!("{symbol}{way}"), theme::FAINT);
            self.explain(is_seen, way, theme::FAINT, words);
            is_seen
        };
        self.explain(is_seen, symbol, colour(tone), meaning);
    }

    /// It takes the second column of the cell.
    fn badge(&mut self, cell: BlockPos, symbol: char, tone: Tone, meaning: &str) {
        let spot = self.viewport.spot(cell.centre()).map(|spot| Position { x: spot.x + 1, ..spot });
        if let Some(spot) =
            spot.filter(|&spot| self.shows(cell) && self.viewport.area.contains(spot))
        {
            overwrite(&mut self.buffer[spot], symbol, colour(tone));
            self.add_to_legend(symbol, tone, meaning);
        }
    }

    fn figure(&mut self, cell: BlockPos, text: &str, tone: Tone, (sample, meaning): (char, &str)) {
        let is_seen = self.write(cell, text, colour(tone));
        self.explain(is_seen, sample, colour(tone), meaning);
    }

    fn label(&mut self, point: Vec3, letter: char, tone: Tone, meaning: &str) {
        let is_seen = self.plate(point, letter, colour(tone));
        self.explain(is_seen, letter, colour(tone), meaning);
    }

    /// Arrows from each cell to the next, with a sign where the way leaves the level.
    fn way(&mut self, cells: &[BlockPos], tone: Tone, meaning: &str) {
        let viewport = self.viewport;
        let nexts = cells.iter().skip(1).chain(cells.last());
        let mut moves =
            Vec::from_iter(cells.iter().zip(nexts).map(|(&cell, &next)| (cell, next - cell)));
        moves.sort_by_key(|&(cell, _)| self.shows(cell));
        let is_seen = cells.iter().any(|cell| viewport.spot(cell.centre()).is_some());
        self.explain(is_seen, '→', colour(tone), meaning);
        for (cell, step) in moves {
            let down = if viewport.is_side() { -step.y } else { step[viewport.down] };
            self.mark(cell, arrow(step[viewport.across], down), tone, "");
            if step.y != 0 && !viewport.is_side() {
                let (sign, words) =
                    if step.y > 0 { ('▲', "goes up") } else { ('▼', "goes down") };
                self.badge(cell, sign, tone, words);
            }
        }
    }

    fn fill(&mut self, bounds: &Aabb, pattern: char, tone: Tone, meaning: &str) {
        let is_seen = self.shade(bounds, colour(tone), pattern);
        self.explain(is_seen, pattern, colour(tone), meaning);
    }

    fn outline(&mut self, bounds: &Aabb, tone: Tone, meaning: &str) {
        self.trace_edge(bounds, colour(tone), meaning);
    }

    fn selected_box(&mut self, cells: BlockBox) {
        let bounds = Aabb::of_cells(cells);
        if !self.viewport.cuts(&bounds) {
            return;
        }
        self.cover(&bounds, |cell, _| {
            // A solid block would hide its tint.
            match cell.symbol() {
                "█" => _ = cell.set_char('▒'),
                " " => _ = cell.set_char('·'),
                _ => {}
            }
            cell.set_bg(theme::tint(Tone::Path));
        });
        self.outline(&bounds, Tone::Path, "box");
    }

    fn entity(&mut self, bounds: &Aabb, letter: char, tone: Tone, meaning: &str) {
        let middle = (bounds.min + bounds.max) * 0.5;
        if self.sees_all() {
            self.label(middle, letter, tone, meaning);
        } else if self.viewport.cuts(bounds) {
            let is_seen = self.shade(bounds, colour(tone), BODY);
            self.plate(middle, letter, colour(tone));
            self.explain(is_seen, letter, colour(tone), meaning);
        } else {
            self.mark(middle.with_y(bounds.min.y).cell(), letter, tone, meaning);
        }
    }

    fn unit(&mut self, bounds: &Aabb, letter: char, tone: Tone, meaning: &str) {
        if !self.viewport.cuts(bounds) {
            return;
        }
        if self.viewport.scale < 1.0 {
            return self.fill(bounds, BODY, tone, meaning);
        }
        // At the usual scale a unit is about one character, and boxes would run together.
        if self.viewport.scale > 1.0 {
            self.fill(bounds, BODY, tone, "");
        }
        self.label(
            ((bounds.min + bounds.max) * 0.5).with_y(bounds.min.y + 1.0),
            letter,
            tone,
            meaning,
        );
    }

    fn add_to_legend(&mut self, symbol: char, tone: Tone, meaning: &str) {
        self.legend.add_mark(symbol, colour(tone), meaning);
    }
}
