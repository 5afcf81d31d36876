//! The blocks of the slice, and the floor beneath it.

use mobstep_core::internals::math::{Aabb, BlockBox, BlockPos};
use mobstep_core::internals::rules::{BlockFlags, Role};
use mobstep_core::internals::world::World;
use ratatui::style::Color;

use super::painter::{Painter, QUARTERS};
use crate::appearance::{Material, appearance_at, name_at};
use crate::ui::view::theme;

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

fn cube(cell: BlockPos) -> Aabb {
    Aabb::of_cells(BlockBox::of(cell))
}

/// Repeats a glyph over the whole of a cell.
fn tile(cell: BlockPos, glyph: &str, colour: Color, painter: &mut Painter) {
    let mut symbols = glyph.chars().cycle();
    painter.cover(&cube(cell), |character, _| {
        _ = character.set_char(symbols.next().unwrap_or(' ')).set_fg(colour);
    });
}

fn draw_floor(world: &World, cell: BlockPos, painter: &mut Painter) {
    let Some(look) = appearance_at(world, cell.below()) else { return };
    let colour = theme::of_material(look.material)[1];
    painter.tint(cell, theme::FLOOR);
    if !world.block(cell).is_air() || world.is_ungenerated(cell) {
        return;
    }
    if world.block(cell.below()).is(BlockFlags::CUBE) && "#G".contains(look.letter) {
        painter.write(cell, "·", colour);
        painter.legend.add_block("·", colour, "floor");
    } else {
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
    let (block, colour) = (world.block(cell), theme::of_material(look.material)[0]);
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
    } else {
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
            let colour = theme::of_material(Material::Odd)[0];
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
        if let Some(look) = blocks.into_iter().flatten().find_map(|cell| appearance_at(world, cell))
        {
            character.set_fg(theme::of_material(look.material)[0]);
        }
        if !viewport.is_side()
            && !world.block(viewport.cell_at(column + 0.5, row + 0.5).below()).is_air()
        {
            character.set_bg(theme::FLOOR);
        }
    }
    painter.legend.add_block("█", theme::of_material(Material::Stone)[0], "blocks");
}
