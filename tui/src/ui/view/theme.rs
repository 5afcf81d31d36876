//! The colours. They are indexed, since a pan then costs half the bytes that RGB would.
//! Glyphs carry the meaning: colour only helps.

use ratatui::style::Color::{self, Indexed};

use crate::ui::scene::Tone;

pub const BACKGROUND: Color = Indexed(233);
pub const BAR: Color = Indexed(236);
pub const FLOOR: Color = Indexed(235);
pub const TEXT: Color = Indexed(253);
pub const DIM: Color = Indexed(246);
pub const FAINT: Color = Indexed(241);
pub const ACCENT: Color = Indexed(221);
pub const GOOD: Color = Indexed(114);
pub const BAD: Color = Indexed(203);
pub const COOL: Color = Indexed(75);
pub const PATH: Color = Indexed(87);
pub const GHOST: Color = Indexed(176);
pub const MOB: Color = Indexed(173);

/// Backgrounds for cells.
pub const GOOD_TINT: Color = Indexed(22);
pub const BAD_TINT: Color = Indexed(52);
pub const COOL_TINT: Color = Indexed(17);
pub const WARM_TINT: Color = Indexed(58);
pub const HOT_TINT: Color = Indexed(94);

pub const SPAWN_TINT: Color = Indexed(238);
pub const BOX_TINT: Color = Indexed(24);

/// A tone's colour for glyphs, and for the cell behind them.
pub fn of_tone(tone: Tone) -> [Color; 2] {
    match tone {
        Tone::Good => [GOOD, GOOD_TINT],
        Tone::Notable => [ACCENT, WARM_TINT],
        Tone::Bad => [BAD, BAD_TINT],
        Tone::Plain => [COOL, COOL_TINT],
    }
}
