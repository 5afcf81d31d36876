//! Colouring the slice by cost, reach, light or spawns. Each also writes a figure or a sign.

use mobstep_core::internals::math::BlockPos;
use mobstep_core::internals::path::{PathTypeReader, Profile};
use mobstep_core::internals::rules::{BlockFlags, Evaluator, PathType};
use mobstep_core::internals::world::Light;

use super::Painter;
use crate::ui::scene::{Overlay, Scene};
use crate::ui::view::theme;

/// Zoomed far out, more cells are in view than can be looked at for each frame.
const MAX_CELLS: u64 = 100_000;
/// From this malus on the figure fills both columns, and needs a colour of its own to stand apart.
const HIGH_MALUS: f32 = 10.0;

pub fn draw(scene: &Scene, painter: &mut Painter) {
    let in_map = scene
        .world()
        .bounds()
        .and_then(|bounds| bounds.grown(1).intersection(painter.viewport.cells()));
    let Some(in_map) = in_map.filter(|cells| cells.volume() <= MAX_CELLS) else { return };
    let is_open = |cell| !scene.world().block(cell).is(BlockFlags::CUBE);
    let cells = in_map.cells().filter(|&cell| is_open(cell));
    match scene.overlay {
        Overlay::Stroll => draw_chances(scene, "chance of a stroll, 1 to 9", painter),
        Overlay::Spawnable => draw_chances(scene, "chance of a spawn, 1 to 9", painter),
        Overlay::Flow => super::flow::draw_outcome(scene, painter),
        Overlay::Drift => super::flow::draw_drifts(scene, painter),
        Overlay::Cost => draw_costs(scene, cells, painter),
        Overlay::Reach => draw_reach(scene, cells, painter),
        Overlay::Light => scene
            .light_among(in_map)
            .into_iter()
            .filter(|&(cell, _)| is_open(cell))
            .for_each(|(cell, light)| draw_light(scene, cell, light, painter)),
        Overlay::Spawns => draw_spawns(scene, cells, painter),
        // The others are findings.
        _ => {}
    }
}

fn draw_costs(scene: &Scene, cells: impl Iterator<Item = BlockPos>, painter: &mut Painter) {
    let world = scene.world();
    let Some(search_mob) =
        scene.walker_row().and_then(|row| scene.state().entities.search_mob(row, world))
    else {
        return;
    };
    let profile = Profile::of(world, &search_mob);
    for cell in cells {
        let kind = PathTypeReader { world, profile: &profile }.node_type(cell);
        match profile.costs[kind] {
            _ if kind == PathType::Open && profile.evaluator != Evaluator::Fly => {}
            ..0.0 => {
                painter.tint(cell, theme::BAD_TINT);
                painter.mark(cell, '×', theme::BAD, "impassable");
            }
            0.0 => painter.tint(cell, theme::GOOD_TINT),
            malus => {
                painter.tint(
                    cell,
                    if malus < HIGH_MALUS { theme::WARM_TINT } else { theme::HOT_TINT },
                );
                let is_seen = painter.write(
                    cell,
                    &format!("{:.0}", malus.min(99.0)),
                    if malus < HIGH_MALUS { theme::ACCENT } else { theme::TEXT },
                );
                painter.explain(is_seen, '8', theme::ACCENT, "cost");
            }
        }
    }
}

fn draw_reach(scene: &Scene, cells: impl Iterator<Item = BlockPos>, painter: &mut Painter) {
    let reach = &scene.overlay_data.reach;
    for cell in cells {
        let elsewhere = [cell.above(), cell.below()]
            .into_iter()
            .filter(|_| !painter.viewport.is_side() && scene.world().block(cell).is_air());
        if let Some(reached) =
            [cell].into_iter().chain(elsewhere).find(|&cell| reach.contains(cell))
        {
            painter.tint(reached, theme::GOOD_TINT);
            painter.mark(reached, '✓', theme::GOOD, "can get here");
        }
    }
    for &[ledge, landing] in &reach.drops {
        painter.tint(landing.with_y(ledge.y), theme::HOT_TINT);
        painter.mark(landing.with_y(ledge.y), '▼', theme::ACCENT, "one-way drop");
    }
}

/// What a mob perceives: the greater of block light, and sky light less the night's dimming.
fn draw_light(scene: &Scene, cell: BlockPos, light: Light, painter: &mut Painter) {
    let level = light.perceived(&scene.world().setting);
    let (tint, colour) = match (level, light.block) {
        (0, _) => (theme::COOL_TINT, theme::DIM),
        (_, 0) => (theme::COOL_TINT, theme::COOL),
        (..8, _) => (theme::WARM_TINT, theme::ACCENT),
        _ => (theme::HOT_TINT, theme::ACCENT),
    };
    painter.tint(cell, tint);
    let is_seen = painter.write(cell, &format!("{level:x}"), colour);
    painter.explain(is_seen, '0', colour, "light, 0 to f");
}

fn draw_spawns(scene: &Scene, cells: impl Iterator<Item = BlockPos>, painter: &mut Painter) {
    let spawns = &scene.overlay_data.spawns;
    let most = spawns.values().map(|counts| counts[0]).max().unwrap_or(0);
    for (cell, &[made, _]) in cells.filter_map(|cell| Some((cell, spawns.get(&cell)?))) {
        if made == 0 {
            painter.tint(cell, theme::BAD_TINT);
            painter.mark(cell, '×', theme::BAD, "always fails");
        } else {
            painter.tint(cell, theme::GOOD_TINT);
            let is_seen = painter.write(cell, &(9 * made).div_ceil(most).to_string(), theme::GOOD);
            painter.explain(is_seen, '9', theme::GOOD, "spawns, 1 to 9");
        }
    }
}

fn draw_chances(scene: &Scene, meaning: &str, painter: &mut Painter) {
    let chances = &scene.overlay_data.chances;
    let most = chances.values().copied().fold(0.0, f64::max);
    for (&cell, chance) in chances {
        if painter.shows(cell) {
            painter.tint(cell, theme::GOOD_TINT);
            let is_seen =
                painter.write(cell, &format!("{:.0}", (9.0 * chance / most).ceil()), theme::GOOD);
            painter.explain(is_seen, '9', theme::GOOD, meaning);
        }
    }
}
