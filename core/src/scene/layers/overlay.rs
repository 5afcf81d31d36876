//! Colouring the slice by cost, reach, light or spawns. Each also writes a figure or a sign.

use super::Canvas;
use crate::math::BlockPos;
use crate::path::{PathTypeReader, Profile};
use crate::rules::{BlockFlags, Evaluator, PathType};
use crate::scene::{Overlay, Scene, Tone};
use crate::world::Light;

/// Zoomed far out, more cells are in view than can be looked at for each frame.
const MAX_CELLS: u64 = 100_000;
/// From this malus on the figure fills both columns, and needs a colour of its own to stand apart.
const HIGH_MALUS: f32 = 10.0;

pub fn draw(scene: &Scene, canvas: &mut dyn Canvas) {
    // The answer to a question is drawn as findings.
    if scene.overlay == Overlay::None || scene.overlay.is_question() {
        return;
    }
    let in_map =
        scene.world().bounds().and_then(|bounds| bounds.grown(1).intersection(canvas.cells()));
    let Some(in_map) = in_map else { return };
    if in_map.volume() > MAX_CELLS {
        return canvas.add_to_legend('!', Tone::Bad, "zoom in to see the overlay");
    }
    let is_open = |cell| !scene.world().block(cell).is(BlockFlags::CUBE);
    let cells = in_map.cells().filter(|&cell| is_open(cell));
    match scene.overlay {
        Overlay::Stroll => draw_chances(scene, "chance of a stroll, 1 to 9", canvas),
        Overlay::Spawnable => draw_chances(scene, "chance of a spawn, 1 to 9", canvas),
        Overlay::Flow => super::flow::draw_outcome(scene, canvas),
        Overlay::Drift => super::flow::draw_drifts(scene, canvas),
        Overlay::Cost => draw_costs(scene, cells, canvas),
        Overlay::Reach => draw_reach(scene, cells, canvas),
        Overlay::Light => scene
            .light_among(in_map)
            .into_iter()
            .filter(|&(cell, _)| is_open(cell))
            .for_each(|(cell, light)| draw_light(scene, cell, light, canvas)),
        Overlay::Spawns => draw_spawns(scene, cells, canvas),
        _ => {}
    }
}

fn draw_costs(scene: &Scene, cells: impl Iterator<Item = BlockPos>, canvas: &mut dyn Canvas) {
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
                canvas.tint(cell, Tone::Bad);
                canvas.mark(cell, '×', Tone::Bad, "impassable");
            }
            0.0 => canvas.tint(cell, Tone::Good),
            malus => {
                canvas.tint(cell, if malus < HIGH_MALUS { Tone::Notable } else { Tone::Strong });
                canvas.figure(
                    cell,
                    &format!("{:.0}", malus.min(99.0)),
                    if malus < HIGH_MALUS { Tone::Notable } else { Tone::Text },
                    ('8', "cost"),
                );
            }
        }
    }
}

fn draw_reach(scene: &Scene, cells: impl Iterator<Item = BlockPos>, canvas: &mut dyn Canvas) {
    let reach = &scene.overlay_data.reach;
    for cell in cells {
        let elsewhere = [cell.above(), cell.below()]
            .into_iter()
            .filter(|_| !canvas.is_side() && scene.world().block(cell).is_air());
        if let Some(reached) =
            [cell].into_iter().chain(elsewhere).find(|&cell| reach.contains(cell))
        {
            canvas.tint(reached, Tone::Good);
            canvas.mark(reached, '✓', Tone::Good, "can get here");
        }
    }
    for &[ledge, landing] in &reach.drops {
        canvas.tint(landing.with_y(ledge.y), Tone::Strong);
        canvas.mark(landing.with_y(ledge.y), '▼', Tone::Notable, "one-way drop");
    }
}

/// What a mob perceives: the greater of block light, and sky light less the night's dimming.
fn draw_light(scene: &Scene, cell: BlockPos, light: Light, canvas: &mut dyn Canvas) {
    let level = light.perceived(&scene.world().setting);
    let (tint, tone) = match (level, light.block) {
        (0, _) => (Tone::Neutral, Tone::Dim),
        (_, 0) => (Tone::Neutral, Tone::Neutral),
        (..8, _) => (Tone::Notable, Tone::Notable),
        _ => (Tone::Strong, Tone::Notable),
    };
    canvas.tint(cell, tint);
    canvas.figure(cell, &format!("{level:x}"), tone, ('0', "light, 0 to f"));
}

fn draw_spawns(scene: &Scene, cells: impl Iterator<Item = BlockPos>, canvas: &mut dyn Canvas) {
    let spawns = &scene.overlay_data.spawns;
    let most = spawns.values().map(|counts| counts[0]).max().unwrap_or(0);
    for (cell, &[made, _]) in cells.filter_map(|cell| Some((cell, spawns.get(&cell)?))) {
        if made == 0 {
            canvas.tint(cell, Tone::Bad);
            canvas.mark(cell, '×', Tone::Bad, "always fails");
        } else {
            canvas.tint(cell, Tone::Good);
            canvas.figure(
                cell,
                &(9 * made).div_ceil(most).to_string(),
                Tone::Good,
                ('9', "spawns, 1 to 9"),
            );
        }
    }
}

fn draw_chances(scene: &Scene, meaning: &str, canvas: &mut dyn Canvas) {
    let chances = &scene.overlay_data.chances;
    let most = chances.values().copied().fold(0.0, f64::max);
    for (&cell, chance) in chances {
        if canvas.shows(cell) {
            canvas.tint(cell, Tone::Good);
            canvas.figure(
                cell,
                &format!("{:.0}", (9.0 * chance / most).ceil()),
                Tone::Good,
                ('9', meaning),
            );
        }
    }
}
