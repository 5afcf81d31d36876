//! Each block's own colour, brought to the nearest of the terminal's 256.

use std::cell::RefCell;
use std::sync::LazyLock;

use mobstep_core::internals::BlockView;
use ratatui::style::Color;
use rustc_hash::FxHashMap;

/// Lightness, and two axes of hue, in the Oklab space.
type Lab = [f32; 3];

/// For a block that the table lacks.
const UNKNOWN: u32 = 0xD7_5F_87;
/// The terminal has few dark colours, and its greys would win unless hue counted for more.
const HUE_WEIGHT: f32 = 2.5;
const SATURATION: f32 = 1.25;

static OWN: LazyLock<FxHashMap<&str, u32>> = LazyLock::new(|| {
    let rows = include_str!("colours.txt").lines().filter_map(|line| line.split_once(' '));
    rows.filter_map(|(name, colour)| Some((name, u32::from_str_radix(colour, 16).ok()?))).collect()
});

/// The colour cube and the greys. The first 16 differ from one terminal to the next.
static TERMINAL: LazyLock<Vec<(u8, Lab)>> = LazyLock::new(|| {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let rgb = |index: u8| match index {
        232.. => [8 + 10 * (index - 232); 3],
        _ => [36, 6, 1].map(|place| level((index - 16) / place % 6)),
    };
    (16..=u8::MAX).map(|index| (index, oklab(rgb(index)))).collect()
});

/// The matrices are those of Björn Ottosson's definition.
fn oklab(rgb: [u8; 3]) -> Lab {
    let times = |matrix: [[f32; 3]; 3], vector: [f32; 3]| {
        matrix.map(|row| row.iter().zip(vector).map(|(a, b)| a * b).sum::<f32>())
    };
    let linear = rgb.map(|channel| (f32::from(channel) / 255.0).powf(2.2));
    let cones = times(
        [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]],
        linear,
    );
    times(
        [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]],
        cones.map(f32::cbrt),
    )
}

/// `shade` is from about -6 to 3, in steps of lightness that can be told apart. Dark blocks are lifted, so that they
/// show on black.
pub fn of_block(block: BlockView, shade: i8) -> Color {
    thread_local! { static KNOWN: RefCell<FxHashMap<(u32, i8), u8>> = RefCell::default(); }
    let own =
        OWN.get(block.name()).or_else(|| OWN.get(block.newest_name())).copied().unwrap_or(UNKNOWN);
    let nearest = || {
        let [_, red, green, blue] = own.to_be_bytes();
        let [lightness, a, b] = oklab([red, green, blue]);
        let lightness = (0.25 + 0.7 * lightness + 0.04 * f32::from(shade)).max(0.3);
        let distance = |[other, c, d]: Lab| {
            (other - lightness).powi(2)
                + HUE_WEIGHT * ((c - SATURATION * a).powi(2) + (d - SATURATION * b).powi(2))
        };
        TERMINAL
            .iter()
            .min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))
            .map_or(0, |entry| entry.0)
    };
    Color::Indexed(
        KNOWN.with_borrow_mut(|known| *known.entry((own, shade)).or_insert_with(nearest)),
    )
}
