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

/// Each quarter of a character shows the block at its middle.
fn draw_from_afar(world: &World, easel: &mut Easel) {
    let lens = easel.lens;
    for place in lens.area.positions() {
        let (column, row) = (f64::from(place.x - lens.area.x), f64::from(place.y - lens.area.y));
        let cells = [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)]
            .map(|(x, y)| lens.cell_at(column + x, row + y));
        let filled = (0..4).filter(|&quarter| !world.block(cells[quarter]).is_air());
        let look = filled.clone().find_map(|quarter| look_at(world, cells[quarter]));
        let character = &mut easel.buffer[place];
        character.set_char(QUARTERS[filled.map(|quarter| 1 << quarter).sum::<usize>()]);
        character.set_fg(theme::of_material(look.map_or(Material::Stone, |look| look.material))[0]);
        if !lens.is_side() && !world.block(cells[0].below()).is_air() {
            character.set_bg(theme::FLOOR);
        }
    }
    easel.legend.add_block("█", theme::of_material(Material::Stone)[0], "blocks");
}
