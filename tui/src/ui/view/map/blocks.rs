//! The blocks of the slice, and the floor beneath it.

use super::search::arrow;
use crate::ui::view::colours;
use crate::ui::viewport::Viewport;
use mobstep_core::internals::math::{Aabb, BlockBox, BlockPos};
use mobstep_core::internals::rules::{BlockFlags, Role};
use mobstep_core::internals::world::World;
use ratatui::style::Color;

use super::painter::{Painter, QUARTERS};
use crate::ui::view::theme;
use mobstep_core::internals::text::{appearance_at, name_at};

const FLOOR_SHADE: i8 = -3;

pub fn draw(world: &World, painter: &mut Painter) {
    if painter.viewport.scale < 1.0 {
        return draw_zoomed_out(world, painter);
    }
    for cell in painter.viewport.cells().cells() {
        if !painter.viewport.is_side() {
            draw_floor(world, cell, painter);
        }
    }
    for cell in painter.viewport.cells().cells() {
        draw_block(world, cell, painter);
    }
}

pub fn colour_at(world: &World, cell: BlockPos, shade: i8) -> Color {
    // Leaves have the colour of grass, and a glyph of thin strokes needs more light than a full block.
    let block = world.block(cell);
    let own = if block.role == Role::Leaves {
        -3
    } else if block.top == 0 {
        3
    } else {
        0
    };
    colours::of_block(name_at(world, cell), shade + own)
}

/// The way that the fluid in a cell flows, as far as that lies in the view.
fn current(world: &World, cell: BlockPos, viewport: &Viewport) -> Option<char> {
    let block = world.block(cell);
    let flow = world.flow(
        cell,
        block,
        block.fluid.filter(|_| matches!(block.role, Role::Water | Role::Lava))?,
    );
    let down = if viewport.is_side() {
        if block.is(BlockFlags::FALLING) { 1.0 } else { 0.0 }
    } else {
        flow[viewport.down]
    };
    // More than half of the way to a diagonal.
    let [across, down] = [flow[viewport.across], down]
        .map(|part| if part.abs() < 0.38 { 0 } else { part.signum() as i32 });
    match (across, down) {
        (0, 0) => block.is(BlockFlags::FALLING).then_some('▾'),
        _ => Some(arrow(across, down)),
    }
}

/// Draws a fluid that flows, and says whether the cell holds one.
fn draw_current(
    world: &World,
    cell: BlockPos,
    glyph: &str,
    colour: Color,
    painter: &mut Painter,
) -> bool {
    let Some(arrow) = current(world, cell, &painter.viewport) else { return false };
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

fn draw_floor(world: &World, cell: BlockPos, painter: &mut Painter) {
    let Some(look) = appearance_at(world, cell.below()) else { return };
    let colour = colour_at(world, cell.below(), FLOOR_SHADE);
    painter.tint(cell, theme::FLOOR);
    if !world.block(cell).is_air() || world.is_ungenerated(cell) {
        return;
    }
    if world.block(cell.below()).is(BlockFlags::CUBE) && "#G".contains(look.letter) {
        painter.write(cell, "·", colour);
        painter.legend.add_block("·", colour, "floor");
    } else if !draw_current(world, cell.below(), look.glyph, colour, painter) {
        tile(cell, look.glyph, colour, painter);
        painter.legend.add_block(
            look.glyph,
            colour,
            &format!("{} below", name_at(world, cell.below())),
        );
    }
}

fn draw_block(world: &World, cell: BlockPos, painter: &mut Painter) {
    let Some(look) = appearance_at(world, cell) else { return };
    let (block, colour) = (world.block(cell), colour_at(world, cell, 0));
    let has_own_shape =
        !world.is_ungenerated(cell) && block.is(BlockFlags::SHAPED) && !block.is(BlockFlags::CUBE);
    // From above, a slab's outline is that of a wall, so only a glyph tells them apart.
    let shape_tells = if painter.viewport.is_side() {
        painter.viewport.scale > 1.0 || block.role == Role::Plain
    } else {
        painter.viewport.scale > 1.0
            && block.shape.boxes.iter().all(|part| part.size().x * part.size().z < 0.5)
    };
    if has_own_shape && shape_tells {
        for part in &block.shape.boxes {
            painter.fill(&part.shifted(block.shape.origin(cell)), colour, '█');
        }
        if block.role != Role::Plain {
            painter.write(cell, look.glyph, colour);
        }
    } else if !draw_current(world, cell, look.glyph, colour, painter) {
        tile(cell, look.glyph, colour, painter);
    }
    painter.legend.add_block(look.glyph, colour, name_at(world, cell));
}

/// Each quarter of a character is filled if a block is in its upper or its lower half.
fn draw_zoomed_out(world: &World, painter: &mut Painter) {
    let viewport = painter.viewport;
    for place in viewport.area.positions() {
        let column = f64::from(place.x - viewport.area.x);
        let row = f64::from(place.y - viewport.area.y);
        if world.is_ungenerated(viewport.cell_at(column + 0.5, row + 0.5)) {
            let colour = colour_at(world, viewport.cell_at(column + 0.5, row + 0.5), 0);
            painter.buffer[place].set_char('?').set_fg(colour);
            painter.legend.add_block("?", colour, "not generated");
            continue;
        }
        let block_in = |quarter: u8| {
            let x = column + 0.5 * f64::from(quarter % 2);
            let y = row + 0.5 * f64::from(quarter / 2);
            let halves = [0.125, 0.375].map(|down| viewport.cell_at(x + 0.25, y + down));
            halves.into_iter().find(|&cell| !world.block(cell).is_air())
        };
        let blocks = [0, 1, 2, 3].map(block_in);
        let filled =
            (0..4).filter(|&quarter| blocks[quarter].is_some()).map(|quarter| 1 << quarter);
        let character = painter.buffer[place].set_char(QUARTERS[filled.sum::<usize>()]);
        if let Some(cell) = blocks.into_iter().flatten().next() {
            character.set_fg(colour_at(world, cell, 0));
        }
        if !viewport.is_side()
            && !world.block(viewport.cell_at(column + 0.5, row + 0.5).below()).is_air()
        {
            character.set_bg(theme::FLOOR);
        }
    }
    painter.legend.add_block("█", theme::DIM, "blocks");
}
