//! Colouring the slice by cost, reach, light or spawns. Each also writes a figure or a sign.

use mobstep_core::internals::math::BlockPos;
use mobstep_core::internals::path::{Profile, Typing};
use mobstep_core::internals::rules::{BlockFlags, Evaluator, PathType};

use super::Easel;
use crate::ui::scene::{Overlay, Scene};
use crate::ui::view::theme;

/// Zoomed far out, more cells are in view than can be looked at for each frame.
const MOST_CELLS: u64 = 100_000;
/// From this malus on the figure fills both columns, and needs a colour of its own to stand apart.
const DEAR: f32 = 10.0;

pub fn draw(scene: &Scene, easel: &mut Easel) {
    let in_map =
        scene.world().bounds().and_then(|bounds| bounds.grown(1).intersection(easel.lens.cells()));
    let Some(in_map) = in_map.filter(|cells| cells.volume() <= MOST_CELLS) else { return };
    let cells = in_map.cells().filter(|&cell| !scene.world().block(cell).is(BlockFlags::CUBE));
    match scene.overlay {
        Overlay::None => {}
        Overlay::Cost => draw_costs(scene, cells, easel),
        Overlay::Reach => draw_reach(scene, cells, easel),
        Overlay::Light => cells.for_each(|cell| draw_light(scene, cell, easel)),
        Overlay::Spawns => draw_spawns(scene, cells, easel),
    }
}

fn draw_costs(scene: &Scene, cells: impl Iterator<Item = BlockPos>, easel: &mut Easel) {
    let world = scene.world();
    let Some(seeker) = scene.walker_row().and_then(|row| scene.state().entities.seeker(row, world))
    else {
        return;
    };
    let profile = Profile::of(world, &seeker);
    for cell in cells {
        let kind = Typing { world, profile: &profile }.node_type(cell);
        match profile.costs[kind] {
            _ if kind == PathType::Open && profile.evaluator != Evaluator::Fly => {}
            ..0.0 => {
                easel.tint(cell, theme::BAD_TINT);
                easel.mark(cell, '×', theme::BAD, "impassable");
            }
            0.0 => easel.tint(cell, theme::GOOD_TINT),
            malus => {
                easel.tint(cell, if malus < DEAR { theme::WARM_TINT } else { theme::HOT_TINT });
                let is_seen = easel.write(
                    cell,
                    &format!("{:.0}", malus.min(99.0)),
                    if malus < DEAR { theme::ACCENT } else { theme::TEXT },
                );
                easel.explain(is_seen, '8', theme::ACCENT, "cost");
            }
        }
    }
}

fn draw_reach(scene: &Scene, cells: impl Iterator<Item = BlockPos>, easel: &mut Easel) {
    let reach = &scene.survey.reach;
    for cell in cells {
        let elsewhere = [cell.above(), cell.below()]
            .into_iter()
            .filter(|_| !easel.lens.is_side() && scene.world().block(cell).is_air());
        if let Some(reached) =
            [cell].into_iter().chain(elsewhere).find(|&cell| reach.contains(cell))
        {
            easel.tint(reached, theme::GOOD_TINT);
            easel.mark(reached, '✓', theme::GOOD, "can get here");
        }
    }
    for &[ledge, landing] in &reach.drops {
        easel.tint(landing.with_y(ledge.y), theme::HOT_TINT);
        easel.mark(landing.with_y(ledge.y), '▼', theme::ACCENT, "one-way drop");
    }
}

/// What a mob perceives: the greater of block light, and sky light less the night's dimming.
fn draw_light(scene: &Scene, cell: BlockPos, easel: &mut Easel) {
    let light = scene.light_at(cell);
    let level = light.perceived(&scene.world().setting);
    let (tint, colour) = match (level, light.block) {
        (0, _) => (theme::COOL_TINT, theme::DIM),
        (_, 0) => (theme::COOL_TINT, theme::COOL),
        (..8, _) => (theme::WARM_TINT, theme::ACCENT),
        _ => (theme::HOT_TINT, theme::ACCENT),
    };
    easel.tint(cell, tint);
    let is_seen = easel.write(cell, &format!("{level:x}"), colour);
    easel.explain(is_seen, '0', colour, "light, 0 to f");
}

fn draw_spawns(scene: &Scene, cells: impl Iterator<Item = BlockPos>, easel: &mut Easel) {
    let spawns = &scene.survey.spawns;
    let most = spawns.values().map(|counts| counts[0]).max().unwrap_or(0);
    for (cell, &[made, _]) in cells.filter_map(|cell| Some((cell, spawns.get(&cell)?))) {
        if made == 0 {
            easel.tint(cell, theme::BAD_TINT);
            easel.mark(cell, '×', theme::BAD, "always fails");
        } else {
            easel.tint(cell, theme::GOOD_TINT);
            let is_seen = easel.write(cell, &(9 * made).div_ceil(most).to_string(), theme::GOOD);
            easel.explain(is_seen, '9', theme::GOOD, "spawns, 1 to 9");
        }
    }
}
