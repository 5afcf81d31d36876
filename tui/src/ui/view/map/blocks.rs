//! The blocks of the slice, and the floor beneath it.

use mobstep_core::internals::{Aabb, BlockBox, BlockPos, BlockView, Scene};
use ratatui::style::Color;

use super::canvas::arrow;
use super::painter::{Painter, QUARTERS};
use crate::ui::view::{colours, theme};
use crate::ui::viewport::Viewport;

const FLOOR_SHADE: i8 = -3;

pub fn draw(scene: &Scene, painter: &mut Painter) {
    if painter.viewport.scale < 1.0 {
        return draw_zoomed_out(scene, painter);
    }
    for cell in painter.viewport.cells().cells() {
        if !painter.viewport.is_side() {
            draw_floor(scene, cell, painter);
        }
    }
    for cell in painter.viewport.cells().cells() {
        draw_block(scene, cell, painter);
    }
}

pub fn colour_of(block: BlockView, shade: i8) -> Color {
    // Leaves have the colour of grass, and a glyph of thin strokes needs more light than a full block.
    let own = if block.is_leaves() {
        -3
    } else if block.has_height() {
        0
    } else {
        3
    };
    colours::of_block(block, shade + own)
}

/// The way that the fluid in a cell flows, as far as that lies in the view.
fn current(block: BlockView, viewport: &Viewport) -> Option<char> {
    let (flow, is_falling) = block.current()?;
    let down = if viewport.is_side() { f64::from(is_falling) } else { flow[viewport.down] };
    // More than half of the way to a diagonal.
    let [across, down] = [flow[viewport.across], down]
        .map(|part| if part.abs() < 0.38 { 0 } else { part.signum() as i32 });
    match (across, down) {
        (0, 0) => is_falling.then_some('▾'),
        _ => Some(arrow(across, down)),
    }
}

/// Draws a fluid that flows, and says whether the cell holds one.
fn draw_current(
    scene: &Scene,
    cell: BlockPos,
    glyph: &str,
    colour: Color,
    painter: &mut Painter,
) -> bool {
    let Some(arrow) = current(scene.block_at(cell), &painter.viewport) else { return false };
    let sign = glyph.chars().next().unwrap_or('~');
    tile(cell, &format!("{sign}{arrow}"), colour, painter);
    let (shown, meaning) = if arrow == '▾' { (arrow, "falling") } else { ('→', "current") };
    painter.legend.add_block(&format!("{sign}{shown}"), colour, meaning);
    true
}

fn cube(cell: BlockPos) -> Aabb {
    Aabb::of_cells(BlockBox::of(cell))
}

/// Repeats a glyph over the whole of a cell.
pub fn tile(cell: BlockPos, glyph: &str, colour: Color, painter: &mut Painter) {
    let mut symbols = glyph.chars().cycle();
    painter.cover(&cube(cell), |character, _| {
        _ = character.set_char(symbols.next().unwrap_or(' ')).set_fg(colour);
    });
}

fn draw_floor(scene: &Scene, cell: BlockPos, painter: &mut Painter) {
    let (block, floor) = (scene.block_at(cell), scene.block_at(cell.below()));
    let Some((glyph, letter)) = floor.glyph_and_letter() else { return };
    let colour = colour_of(floor, FLOOR_SHADE);
    painter.tint_cell(cell, theme::FLOOR);
    if !block.is_air() || block.is_ungenerated() {
        return;
    }
    if floor.is_cube() && "#G".contains(letter) {
        painter.write(cell, "·", colour);
        painter.legend.add_block("·", colour, "floor");
    } else if !draw_current(scene, cell.below(), glyph, colour, painter) {
        tile(cell, glyph, colour, painter);
        painter.legend.add_block(glyph, colour, &format!("{} below", floor.name()));
    }
}

fn draw_block(scene: &Scene, cell: BlockPos, painter: &mut Painter) {
    let (block, viewport) = (scene.block_at(cell), painter.viewport);
    let Some((glyph, _)) = block.glyph_and_letter() else { return };
    let colour = colour_of(block, 0);
    // From above, a slab's outline is that of a wall, so only a glyph tells them apart.
    let shape_tells = |parts: &[Aabb]| {
        if viewport.is_side() {
            viewport.scale > 1.0 || block.is_plain()
        } else {
            viewport.scale > 1.0 && parts.iter().all(|part| part.size().x * part.size().z < 0.5)
        }
    };
    if let Some((parts, origin)) = block.partial_shape().filter(|shape| shape_tells(shape.0)) {
        for part in parts {
            painter.shade(&part.shifted(origin), colour, '█');
        }
        if !block.is_plain() {
            painter.write(cell, glyph, colour);
        }
    } else if !draw_current(scene, cell, glyph, colour, painter) {
        tile(cell, glyph, colour, painter);
    }
    painter.legend.add_block(glyph, colour, block.name());
}

/// Each quarter of a character is filled if a block is in its upper or its lower half.
fn draw_zoomed_out(scene: &Scene, painter: &mut Painter) {
    let viewport = painter.viewport;
    for place in viewport.area.positions() {
        let column = f64::from(place.x - viewport.area.x);
        let row = f64::from(place.y - viewport.area.y);
        let middle = viewport.cell_at(column + 0.5, row + 0.5);
        if scene.block_at(middle).is_ungenerated() {
            let colour = colour_of(scene.block_at(middle), 0);
            painter.buffer[place].set_char('?').set_fg(colour);
            painter.legend.add_block("?", colour, "not generated");
            continue;
        }
        let block_in = |quarter: u8| {
            let x = column + 0.5 * f64::from(quarter % 2);
            let y = row + 0.5 * f64::from(quarter / 2);
            let halves = [0.125, 0.375].map(|down| viewport.cell_at(x + 0.25, y + down));
            halves.into_iter().find(|&cell| !scene.block_at(cell).is_air())
        };
        let blocks = [0, 1, 2, 3].map(block_in);
        let filled =
            (0..4).filter(|&quarter| blocks[quarter].is_some()).map(|quarter| 1 << quarter);
        let character = painter.buffer[place].set_char(QUARTERS[filled.sum::<usize>()]);
        if let Some(cell) = blocks.into_iter().flatten().next() {
            character.set_fg(colour_of(scene.block_at(cell), 0));
        }
        if !viewport.is_side() && !scene.block_at(middle.below()).is_air() {
            character.set_bg(theme::FLOOR);
        }
    }
    painter.legend.add_block("█", theme::DIM, "blocks");
}
