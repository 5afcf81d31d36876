//! What the glyphs on screen mean. It lists only what was drawn.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::text::Line;

use crate::ui::view::theme;
use crate::ui::view::write::{self, coloured};

struct Entry {
    glyph: String,
    colour: Color,
    meaning: String,
    /// How many cells the block fills. Rare blocks are the telling ones, so they are listed first.
    count: usize,
}

#[derive(Default)]
pub struct Legend {
    marks: Vec<Entry>,
    blocks: Vec<Entry>,
}

impl Legend {
    pub fn add_mark(&mut self, symbol: char, colour: Color, meaning: &str) {
        if !meaning.is_empty() && self.marks.iter().all(|entry| entry.meaning != meaning) {
            self.marks.push(Entry {
                glyph: symbol.into(),
                colour,
                meaning: meaning.into(),
                count: 0,
            });
        }
    }

    /// Lists a block in the order of these calls, however often it is seen.
    pub fn add_once(&mut self, glyph: &str, colour: Color, name: &str) {
        if self.blocks.iter().all(|entry| entry.meaning != name) {
            self.add_block(glyph, colour, name);
        }
    }

    pub fn add_block(&mut self, glyph: &str, colour: Color, name: &str) {
        match self.blocks.iter_mut().find(|entry| entry.meaning == name) {
            Some(entry) => entry.count += 1,
            None => self.blocks.push(Entry {
                glyph: glyph.trim().into(),
                colour,
                meaning: name.into(),
                count: 1,
            }),
        }
    }

    pub fn draw(mut self, area: Rect, buffer: &mut Buffer) {
        let (area, mut lines) = (write::inset(area), vec![Line::default()]);
        self.blocks.sort_by_key(|entry| entry.count);
        // What was drawn last is on top, and matters most.
        for entry in self.marks.into_iter().rev().chain(self.blocks) {
            let spans = [
                coloured(entry.glyph, entry.colour),
                coloured(format!(" {}  ", entry.meaning), theme::DIM),
            ];
            let width = spans[0].width() + spans[1].width() - 2;
            match lines.last_mut().filter(|line| line.width() + width <= area.width.into()) {
                Some(line) => line.spans.extend(spans),
                None => lines.push(Line::from_iter(spans)),
            }
        }
        write::lines(buffer, area, lines);
    }
}
