//! What the terminal can show, and bringing a finished frame down to that.

use std::env;

use ratatui::buffer::Buffer;
use ratatui::style::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    None,
    Sixteen,
    Indexed,
}

#[derive(Clone, Copy, Debug)]
pub struct Capabilities {
    pub colours: Colours,
    pub ascii: bool,
}

/// Each ASCII character, after those that it stands in for.
const ASCII_FALLBACKS: [(&str, char); 26] = [
    ("█", '#'),
    ("▓", '8'),
    ("▒▛▜▙▟", '&'),
    ("░▚▞", ':'),
    ("▀▘▝", '"'),
    ("▄▁▂", '_'),
    ("▖▗·…", '.'),
    ("▌▐│╎┤├", '|'),
    ("═╞╡━▃▅", '='),
    ("┼┌┐└┘±", '+'),
    ("─╌", '-'),
    ("┬", 'T'),
    ("→", '>'),
    ("←", '<'),
    ("↑▲▴", '^'),
    ("↓▼▾", 'v'),
    ("↗↙", '/'),
    ("↘↖", '\\'),
    ("◆●", '*'),
    ("•×", 'x'),
    ("○", 'o'),
    ("°", '\''),
    ("▆▇", '%'),
    ("✓", 'Y'),
    ("§", 'P'),
    ("✗", 'N'),
];

impl Capabilities {
    pub fn detect(wants_ascii: bool) -> Self {
        let variable = |name: &str| env::var(name).ok().filter(|value| !value.is_empty());
        let locale =
            ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable).unwrap_or_default();
        let term = variable("TERM").unwrap_or_default();
        let is_rich = ["256", "direct", "kitty", "alacritty", "foot", "wezterm", "ghostty"]
            .iter()
            .any(|word| term.contains(word));
        let colours = if variable("NO_COLOR").is_some() || term == "dumb" || term.starts_with("vt")
        {
            Colours::None
        } else if is_rich || variable("COLORTERM").is_some() {
            Colours::Indexed
        } else {
            Colours::Sixteen
        };
        Capabilities {
            colours,
            ascii: wants_ascii || !locale.to_lowercase().replace('-', "").contains("utf8"),
        }
    }

    /// Whether two colours can share a character, as its upper and its lower half.
    pub(super) fn has_half_blocks(self) -> bool {
        self.colours == Colours::Indexed && !self.ascii
    }

    pub(super) fn adapt(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            if cell.symbol().contains(char::is_control) {
                cell.set_char('?');
            } else if self.ascii && !cell.symbol().is_ascii() {
                let fallback = ASCII_FALLBACKS.iter().find(|entry| entry.0.contains(cell.symbol()));
                cell.set_char(fallback.map_or('?', |entry| entry.1));
            }
            match self.colours {
                // Any other colour would be sent as a reset, which also ends reverse video.
                Colours::None => (cell.fg, cell.bg) = (Color::Reset, Color::Reset),
                Colours::Sixteen => {
                    (cell.fg, cell.bg) =
                        (among_sixteen(cell.fg, false), among_sixteen(cell.bg, true));
                }
                Colours::Indexed => {}
            }
        }
    }
}

/// The nearest of the first 16 colours. Dark backgrounds all become black, so that text shows.
fn among_sixteen(colour: Color, is_background: bool) -> Color {
    const BRIGHT: u8 = 8;
    let Color::Indexed(index) = colour else { return colour };
    Color::Indexed(match index {
        0..16 => index,
        16..232 => {
            let levels = [(index - 16) / 36, (index - 16) / 6 % 6, (index - 16) % 6];
            let most = levels.into_iter().max().unwrap_or(0);
            let hue = (0..3)
                .filter(|&channel| 3 * levels[channel] >= 2 * most)
                .map(|channel| 1 << channel)
                .sum::<u8>();
            match (is_background, most) {
                (true, ..=2) => 0,
                (false, 4..) => hue + BRIGHT,
                _ => hue,
            }
        }
        232..238 => 0,
        238..243 if is_background => 0,
        238..243 => BRIGHT,
        243..252 => 7,
        _ => 7 + BRIGHT,
    })
}
