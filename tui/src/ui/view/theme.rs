//! The colours. They are indexed, since a pan then costs half the bytes that RGB would.
//! Glyphs carry the meaning: colour only helps.

use mobstep_core::internals::Tone;
use ratatui::style::Color::{self, Indexed};

pub const BACKGROUND: Color = Indexed(233);
pub const BAR: Color = Indexed(236);
pub const FLOOR: Color = Indexed(235);
pub const TEXT: Color = Indexed(253);
pub const DIM: Color = Indexed(246);
pub const FAINT: Color = Indexed(241);
pub const ACCENT: Color = Indexed(221);
pub const GOOD: Color = Indexed(114);
pub const BAD: Color = Indexed(203);

pub fn colour(tone: Tone) -> Color {
    match tone {
        Tone::Text => TEXT,
        Tone::Dim => DIM,
        Tone::Faint => FAINT,
        Tone::Good => GOOD,
        Tone::Bad => BAD,
        Tone::Neutral => Indexed(75),
        Tone::Notable | Tone::Strong => ACCENT,
        Tone::Secondary => Indexed(176),
        Tone::Path => Indexed(87),
        Tone::Mob => Indexed(173),
    }
}

/// For the background of a cell.
pub fn tint(tone: Tone) -> Color {
    match tone {
        Tone::Good => Indexed(22),
        Tone::Bad => Indexed(52),
        Tone::Neutral => Indexed(17),
        Tone::Notable => Indexed(58),
        Tone::Strong => Indexed(94),
        Tone::Path => Indexed(24),
        Tone::Text | Tone::Dim | Tone::Faint | Tone::Secondary | Tone::Mob => Indexed(238),
    }
}
