//! The selected unit's route, and the search for it.

use mobstep_core::internals::crowd::{Moves, Planner, UnitView};
use mobstep_core::internals::math::{Aabb, BlockPos};

use super::Painter;
use super::search::draw_way;
use crate::ui::scene::{RouteReplay, Scene};
use crate::ui::view::theme;

/// The cells from one corner to the next, without the last.
fn leg(from: BlockPos, to: BlockPos, moves: Moves) -> impl Iterator<Item = BlockPos> {
    let toward = move |at: &BlockPos| {
        let step = to.zip(*at, |to, at| (to - at).signum());
        Some(
            *at + if moves == Moves::Four && step.z != 0 {
                BlockPos { x: 0, ..step }
            } else {
                step
            },
        )
    };
    std::iter::successors(Some(from), toward).take_while(move |&at| at != to)
}

fn through(corners: &[BlockPos], moves: Moves) -> Vec<BlockPos> {
    corners
        .windows(2)
        .flat_map(|pair| leg(pair[0], pair[1], moves))
        .chain(corners.last().copied())
        .collect()
}

pub fn draw(scene: &Scene, painter: &mut Painter) {
    for crowd in scene.state().crowds.specs.iter() {
        painter.outline(&Aabb::of_cells(crowd.to), theme::GOOD, "crowd's goal");
    }
    let Some(unit) = scene.unit() else { return };
    match &scene.replay.route {
        Some(route) => draw_search(route, &unit, scene.planner == Some(Planner::Jps), painter),
        None => {
            let corners: Vec<_> = [unit.at.cell()].into_iter().chain(unit.route()).collect();
            draw_way(&through(&corners, unit.spec.moves)[1..], theme::PATH, "route", painter);
        }
    }
}

fn draw_search(route: &RouteReplay, unit: &UnitView, jumps: bool, painter: &mut Painter) {
    let (y, moves) = (unit.level.y, unit.spec.moves);
    let block = |[x, z]: [i32; 2]| BlockPos::new(x, y, z);
    let Some((current, ..)) = route.current else { return };
    for &cell in route.parents.keys().filter(|cell| !route.expanded.contains(*cell)) {
        painter.mark(block(cell), '○', theme::GOOD, if jumps { "jump point" } else { "open" });
    }
    for &cell in &route.expanded {
        painter.tint(block(cell), theme::COOL_TINT);
        painter.mark(block(cell), '•', theme::COOL, "expanded");
    }
    if route.outcome.is_some() {
        let back = std::iter::successors(Some(current), |cell| route.parents.get(cell).copied());
        let mut corners: Vec<_> = back.take(route.expanded.len()).map(block).collect();
        corners.reverse();
        draw_way(&through(&corners, moves), theme::PATH, "route", painter);
    } else {
        for &(end, found) in &route.scans {
            let scan = through(&[block(current), block(end)], moves);
            scan.iter().for_each(|&cell| painter.tint(cell, theme::WARM_TINT));
            draw_way(&scan, theme::ACCENT, "scan", painter);
            let (sign, colour, meaning) = if found {
                ('○', theme::GOOD, "jump point")
            } else {
                ('×', theme::BAD, "dead end")
            };
            painter.mark(block(end), sign, colour, meaning);
        }
        for &cell in &route.forced {
            painter.mark(block(cell), '!', theme::GHOST, "forced");
        }
        painter.mark(block(current), '◆', theme::ACCENT, "current");
    }
    painter.mark(block(route.goal), 'X', theme::BAD, "target");
}
