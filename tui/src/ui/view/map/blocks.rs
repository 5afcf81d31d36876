//! The blocks of the slice, and the floor beneath it.

use mobstep_core::internals::math::{Aabb, BlockBox, BlockPos};
use mobstep_core::internals::rules::{BlockFlags, Role};
use mobstep_core::internals::world::World;
use ratatui::style::Color;

use super::easel::{Easel, QUARTERS};
use crate::look::{Material, look_at};
use crate::ui::view::theme;

pub fn draw(world: &World, easel: &mut Easel) {
    if easel.lens.scale < 1.0 {
        return draw_from_afar(world, easel);
    }
    for cell in easel.lens.cells().cells() {
        if !easel.lens.is_side() {
            draw_floor(world, cell, easel);
        }
    }
    for cell in easel.lens.cells().cells() {
        draw_block(world, cell, easel);
    }
}

fn cube(cell: BlockPos) -> Aabb {
    Aabb::of_cells(BlockBox::of(cell))
}

/// Repeats a glyph over the whole of a cell.
fn tile(cell: BlockPos, glyph: &str, colour: Color, easel: &mut Easel) {
    let mut symbols = glyph.chars().cycle();
    easel.cover(&cube(cell), |character, _| {
        _ = character.set_char(symbols.next().unwrap_or(' ')).set_fg(colour);
    });
}

fn draw_floor(world: &World, cell: BlockPos, easel: &mut Easel) {
    let Some(look) = look_at(world, cell.below()) else { return };
    let colour = theme::of_material(look.material)[1];
    easel.tint(cell, theme::FLOOR);
    if !world.block(cell).is_air() {
        return;
    }
    if world.block(cell.below()).is(BlockFlags::CUBE) && "#G".contains(look.letter) {
        easel.write(cell, "·", colour);
        easel.legend.add_block("·", colour, "floor");
    } else {
        tile(cell, look.glyph, colour, easel);
        easel.legend.add_block(
            look.glyph,
            colour,
            &format!("{} below", world.name_at(cell.below())),
        );
    }
}

fn draw_block(world: &World, cell: BlockPos, easel: &mut Easel) {
    let Some(look) = look_at(world, cell) else { return };
    let (block, colour) = (world.block(cell), theme::of_material(look.material)[0]);
    let has_own_shape = block.is(BlockFlags::SHAPED) && !block.is(BlockFlags::CUBE);
    // From above, a slab's outline is that of a wall, so only a glyph tells them apart.
    let shape_tells = if easel.lens.is_side() {
        easel.lens.scale > 1.0 || block.role == Role::Plain
    } else {
        easel.lens.scale > 1.0
            && block.shape.boxes.iter().all(|part| part.size().x * part.size().z < 0.5)
    };
    if has_own_shape && shape_tells {
        for part in &block.shape.boxes {
            easel.fill(&part.shifted(block.shape.origin(cell)), colour, '█');
        }
        if block.role != Role::Plain {
            easel.write(cell, look.glyph, colour);
        }
    } else {
        tile(cell, look.glyph, colour, easel);
    }
    easel.legend.add_block(look.glyph, colour, world.name_at(cell));
}

/// Each quarter of a character is filled if a block is in its upper or its lower half.
fn draw_from_afar(world: &World, easel: &mut Easel) {
    let lens = easel.lens;
    for place in lens.area.positions() {
        let (column, row) = (f64::from(place.x - lens.area.x), f64::from(place.y - lens.area.y));
        let block_in = |quarter: u8| {
            let (x, y) =
                (column + 0.5 * f64::from(quarter % 2), row + 0.5 * f64::from(quarter / 2));
            let halves = [0.125, 0.375].map(|down| lens.cell_at(x + 0.25, y + down));
            halves.into_iter().find(|&cell| !world.block(cell).is_air())
        };
        let blocks = [0, 1, 2, 3].map(block_in);
        let filled =
            (0..4).filter(|&quarter| blocks[quarter].is_some()).map(|quarter| 1 << quarter);
        let character = easel.buffer[place].set_char(QUARTERS[filled.sum::<usize>()]);
        if let Some(look) = blocks.into_iter().flatten().find_map(|cell| look_at(world, cell)) {
            character.set_fg(theme::of_material(look.material)[0]);
        }
        if !lens.is_side() && !world.block(lens.cell_at(column + 0.5, row + 0.5).below()).is_air() {
            character.set_bg(theme::FLOOR);
        }
    }
    easel.legend.add_block("█", theme::of_material(Material::Stone)[0], "blocks");
}
