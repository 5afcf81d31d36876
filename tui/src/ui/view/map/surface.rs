//! The first block that is seen along each line of sight: from above, or from the south.

use std::collections::BTreeMap;

use mobstep_core::internals::{Aabb, BlockBox, BlockPos, Scene};
use rustc_hash::FxHashMap;

use super::blocks::{colour_of, tile};
use super::painter::Painter;
use crate::ui::view::theme;
use crate::ui::viewport::Viewport;

/// From low to high, for a terminal that cannot shade by colour.
const RAMP: [char; 8] = ['.', ':', '-', '=', '+', '*', '#', '%'];
const MAX_LISTED: usize = 10;

struct Surface<'a> {
    scene: &'a Scene,
    viewport: Viewport,
    /// What is looked at.
    cells: BlockBox,
    known: FxHashMap<BlockPos, Option<BlockPos>>,
}

impl Surface<'_> {
    fn first_block(&mut self, mut cell: BlockPos) -> Option<BlockPos> {
        let (scene, cells, depth) = (self.scene, self.cells, self.viewport.depth);
        cell[depth] = cells.max[depth];
        *self.known.entry(cell).or_insert_with(|| scene.first_block_seen(cell, depth, cells))
    }

    /// The nearest block in the upper or the lower half of a character, so that thin things show at any scale.
    fn in_half(&mut self, column: u16, half_row: u16) -> Option<BlockPos> {
        let (viewport, depth) = (self.viewport, self.viewport.depth);
        let samples = [[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]]
            .map(|[x, y]| viewport.cell_at(f64::from(column) + x, (f64::from(half_row) + y) / 2.0));
        samples.into_iter().filter_map(|cell| self.first_block(cell)).max_by_key(|cell| cell[depth])
    }
}

/// Lighter the nearer it is, and at an edge that faces the top of the screen, as on the game's maps.
fn shade(height: f64, rise: i32) -> i8 {
    (5.0 * height - 3.0).round() as i8 + rise.clamp(-2, 2) as i8
}

pub fn draw(scene: &Scene, has_half_blocks: bool, painter: &mut Painter) {
    let (viewport, Some(mut cells)) = (painter.viewport, scene.bounds()) else { return };
    if scene.camera.is_cut {
        cells.max.y = cells.max.y.min(scene.camera.cursor.y);
    }
    let colour_at = |cell, shade| colour_of(scene.block_at(cell), shade);
    let (mut surface, area, depth) = (
        Surface { scene, viewport, cells, known: FxHashMap::default() },
        viewport.area,
        viewport.depth,
    );
    let halves = Vec::from_iter(
        (0..2 * area.height)
            .map(|row| Vec::from_iter((0..area.width).map(|column| surface.in_half(column, row)))),
    );
    let seen = || halves.iter().flatten().flatten();
    let (low, high) = seen().fold((i32::MAX, i32::MIN), |(low, high), cell| {
        (low.min(cell[depth]), high.max(cell[depth]))
    });
    let height = |cell: BlockPos| {
        if high > low { f64::from(cell[depth] - low) / f64::from(high - low) } else { 0.5 }
    };
    // The halves that one block takes on screen, down the way.
    let stride = (2.0 * viewport.scale).ceil() as usize;
    let colour = |column: usize, row: usize| {
        halves[row][column].map(|cell| {
            let behind =
                row.checked_sub(stride).and_then(|row| halves[row][column]).unwrap_or(cell);
            // A step of one block is the lie of the land, and would only make stripes.
            colour_at(cell, shade(height(cell), (cell[depth] - behind[depth]) / 2))
        })
    };
    for place in area.positions() {
        let (column, row) = (usize::from(place.x - area.x), 2 * usize::from(place.y - area.y));
        let ([upper, lower], character) =
            ([row, row + 1].map(|row| colour(column, row)), &mut painter.buffer[place]);
        match halves[row][column].or(halves[row + 1][column]) {
            None if scene
                .block_at(
                    viewport
                        .cell_at(column as f64 + 0.5, row as f64 / 2.0 + 0.5)
                        .with_y(cells.min.y),
                )
                .is_ungenerated() =>
            {
                character.set_char('?').set_fg(theme::FAINT);
                painter.legend.add_block("?", theme::FAINT, "not generated");
            }
            None => {}
            Some(_) if has_half_blocks => {
                _ = character
                    .set_char('▀')
                    .set_fg(upper.unwrap_or(theme::BACKGROUND))
                    .set_bg(lower.unwrap_or(theme::BACKGROUND));
            }
            Some(cell) => {
                let sign = if scene.block_at(cell).has_fluid() {
                    '~'
                } else {
                    RAMP[(height(cell) * 7.0).round() as usize]
                };
                character.set_char(sign).set_fg(colour_at(cell, 0));
            }
        }
    }
    let mut counts = BTreeMap::<&str, (usize, BlockPos)>::new();
    for &cell in seen() {
        counts.entry(scene.block_at(cell).name()).or_insert((0, cell)).0 += 1;
        if let Some((glyph, _)) = scene
            .block_at(cell)
            .glyph_and_letter()
            .filter(|&(_, letter)| viewport.scale >= 1.0 && !"#&_G%".contains(letter))
        {
            tile(cell, glyph, colour_at(cell, 2), painter);
            painter.tint_box(&Aabb::of_cells(BlockBox::of(cell)), colour_at(cell, -4));
        }
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|entry| std::cmp::Reverse(entry.1.0));
    painter.explain(!has_half_blocks && !viewport.is_side(), '%', theme::DIM, "high, . low");
    for (name, (_, cell)) in counts.into_iter().take(MAX_LISTED) {
        painter.legend.add_once("█", colour_at(cell, 0), name);
    }
}
